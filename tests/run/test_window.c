/* The real window, on a private X display. */
#include "run/window.h"
#include "support/check.h"
#include "support/display.h"
#include "support/play.h"

#include <SDL.h>

enum { WIDTH = 320, HEIGHT = 240, BLUE = 1, RED = 2, GREEN = 4, YELLOW = 6 };

/* The border turns red after ten frames of `right`, which also draws a line and sounds a tone. */
static const char GAME[] = //
    "int main(void) {\n"
    "    b80_border(FIRST);\n"
    "    b80_ay_tone(0, B80_AY_HZ(440));\n"
    "    b80_ay_mix(0, B80_AY_TONE);\n"
    "    for (uint8_t x = 0;; b80_wait()) {\n"
    "        bool right = b80_buttons() & B80_RIGHT;\n"
    "        b80_ay_volume(0, right ? 15 : 0);\n"
    "        if (right)\n"
    "            b80_pixel_xor(x++, 20);\n"
    "        if (x == 10)\n"
    "            b80_border(2);\n"
    "    }\n"
    "}\n";

static void write_game(const char *dir, const char *first) {
    g_autofree char *code =
        g_strdup_printf("#include <blit80.h>\n#define FIRST %s\n%s", first, GAME);
    game_file(dir, "main.c", code, -1);
}

static void await_border(const Display *display, int32_t colour) {
    for (int32_t waits = 0;; patience(&waits, "the border's colour")) {
        g_autoptr(Picture) screen = display_grab(display);
        const Colour *seen = picture_at(screen, 4, 4);
        if ((seen->blue > 0) * BLUE + (seen->red > 0) * RED + (seen->green > 0) * GREEN == colour)
            return;
    }
}

static void close_window(const Display *display, GSubprocess *process) {
    display_key(display, "key", "Escape");
    assert_int_equal(process_finish(process, NULL), 0);
}

static GBytes *read_bytes(const char *dir, const char *name) {
    g_autoptr(GFile) file = g_file_new_build_filename(dir, name, NULL);
    GBytes *bytes = g_file_load_bytes(file, NULL, NULL, NULL);
    assert_non_null(bytes);
    return bytes;
}

/* Counts the rises in SDL's raw output that come a period of 440 Hz after the one before. */
static int32_t count_periods(GBytes *raw) {
    size_t size;
    const float *samples = g_bytes_get_data(raw, &size);
    int32_t periods = 0;
    for (size_t i = 4, last = 0; i < size / sizeof *samples; i++) {
        if (samples[i] - samples[i - 4] > 0.15F && i - last > 10) {
            periods += i - last == 100 || i - last == 101;
            last = i;
        }
    }
    return periods;
}

static void it_shows_hears_and_records_a_player(void **state) {
    g_autofree char *dir = game_folder("window", "", "");
    write_game(dir, "1");
    g_autoptr(Display) display = display_start(dir, WIDTH, HEIGHT);
    GSubprocess *process =
        process_start(dir,
                      LIST(display->setting, "WAYLAND_DISPLAY", "SDL_VIDEODRIVER",
                           "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=sound.raw"),
                      LIST(BLIT80, "run", "-t", *state, "--scale", "1", "--record", "a.keys",
                           "--clock", "buttons", "--screenshot", "played.png"));
    await_border(display, BLUE);
    display_key(display, "keydown", "Right");
    await_border(display, RED);
    display_key(display, "keyup", "Right");
    display_key(display, "key", "z");
    g_usleep(G_USEC_PER_SEC / 2);
    close_window(display, process);

    g_autoptr(GBytes) sound = read_bytes(dir, "sound.raw");
    assert_true(count_periods(sound) > 20);
    g_autoptr(GBytes) keys = read_bytes(dir, "a.keys");
    assert_non_null(strstr(g_bytes_get_data(keys, NULL), " zx:z\n"));
    g_free(process_run(dir, NULL,
                       LIST(BLIT80, "run", "-t", "zx48", "--headless", "--keys", "a.keys",
                            "--screenshot", "replayed.png")));
    g_autoptr(GBytes) played = read_bytes(dir, "played.png");
    g_autoptr(GBytes) replayed = read_bytes(dir, "replayed.png");
    assert_true(g_bytes_equal(played, replayed));
}

static void it_rebuilds_on_a_change_and_outlives_a_mistake(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder("window", "", "");
    write_game(dir, "1");
    g_autoptr(Display) display = display_start(dir, WIDTH, HEIGHT);
    GSubprocess *process = process_start(
        dir, LIST(display->setting, "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "SDL_AUDIODRIVER=dummy"),
        LIST(BLIT80, "run", "--scale", "1", "--watch"));
    await_border(display, BLUE);
    write_game(dir, "4");
    await_border(display, GREEN);

    write_game(dir, "misspelt");
    for (int32_t waits = 0;; patience(&waits, "the compiler's error")) {
        g_autofree char *output = process_output(process);
        if (strstr(output, "misspelt"))
            break;
    }
    await_border(display, GREEN);
    write_game(dir, "6");
    await_border(display, YELLOW);
    close_window(display, process);
}

static void a_gamepad_holds_the_buttons(G_GNUC_UNUSED void **state) {
    g_setenv("SDL_VIDEODRIVER", "dummy", true);
    g_setenv("SDL_AUDIODRIVER", "dummy", true);
    g_setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", true);
    const Target *target = target_find("ti86");
    g_autoptr(Window) window = window_open(target, "gamepad", 1, NULL);
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    Keys keys, expected = {0};
    assert_true(window_poll(window, &keys));
    assert_memory_equal(&keys, &expected, sizeof keys);

    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, -30000);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, 3000);
    for (const char *const *name = LIST("fire", "up", "left"); *name; name++)
        keys_hold(&expected, target, *name);
    assert_true(window_poll(window, &keys));
    assert_memory_equal(&keys, &expected, sizeof keys);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(it_shows_hears_and_records_a_player, "zx128"),
        cmocka_unit_test_prestate(it_shows_hears_and_records_a_player, "host"),
        cmocka_unit_test(it_rebuilds_on_a_change_and_outlives_a_mistake),
        cmocka_unit_test(a_gamepad_holds_the_buttons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
