/* blit80 run, with no window, as a user runs it. */
#include "import/audio.h"
#include "import/png_file.h"
#include "support/check.h"
#include "support/play.h"
#include "support/process.h"

#include <gif_lib.h>
#include <math.h>
#include <string.h>

/* A dot that leaves a trail, and is slow on purpose, so that frames differ between the targets. */
static const char TRAIL[] = //
    "uint8_t at[2] = {10, 10};\n"
    "int main(void) {\n"
    "    for (;;) {\n"
    "        b80_buttons();\n"
    "        at[0] += !!b80_held(B80_RIGHT);\n"
    "        at[1] += !!b80_held(B80_DOWN);\n"
    "        b80_pixel_set(at[0], at[1]);\n"
    "        for (volatile uint16_t i = 0; i < SLOWNESS; i++) {}\n"
    "        b80_wait();\n"
    "    }\n"
    "}\n";

static char *trail_folder(int32_t slowness) {
    g_autofree char *code = g_strdup_printf("#define SLOWNESS %d\n%s", slowness, TRAIL);
    return game_folder("command", "", code);
}

static char *path_in(const char *dir, const char *name) {
    return g_build_filename(dir, name, NULL);
}

static void assert_saved(const char *dir, const char *name, const void *bytes, size_t size) {
    g_autofree char *path = path_in(dir, name);
    g_autofree char *saved = NULL;
    size_t saved_size;
    assert_true(g_file_get_contents(path, &saved, &saved_size, NULL));
    assert_int_equal(saved_size, size);
    assert_memory_equal(saved, bytes, size);
}

/* Plays the GIF: it must last so many frames, and end as the screenshot. */
static void assert_gif(const char *path, int32_t frames, const Picture *last) {
    int error;
    GifFileType *gif = DGifOpenFileName(path, &error);
    if (!gif || DGifSlurp(gif) != GIF_OK)
        FAIL_TEST("%s is not a whole GIF", path);
    assert_true(gif->SWidth == last->width && gif->SHeight == last->height);
    g_autoptr(Picture) shown = picture_new(last->width, last->height);
    int32_t centiseconds = 0;
    for (int32_t i = 0; i < gif->ImageCount; i++) {
        GraphicsControlBlock control;
        assert_int_equal(DGifSavedExtensionToGCB(gif, i, &control), GIF_OK);
        centiseconds += control.DelayTime;
        const GifImageDesc *box = &gif->SavedImages[i].ImageDesc;
        for (int32_t at = 0; at < box->Width * box->Height; at++) {
            GifColorType colour = gif->SColorMap->Colors[gif->SavedImages[i].RasterBits[at]];
            *picture_at(shown, box->Left + at % box->Width, box->Top + at / box->Width) =
                (Colour){colour.Red, colour.Green, colour.Blue, 255};
        }
    }
    DGifCloseFile(gif, &error);
    assert_int_equal(centiseconds, 2 * frames);
    assert_memory_equal(shown->pixels, last->pixels, sizeof(Colour) * last->width * last->height);
}

static void keys_go_in_and_files_come_out(void **state) {
    const char *target = *state;
    g_autofree char *dir = trail_folder(0);
    game_file(dir, "a.keys", "3\n20 right\n7 right down\n", -1);
    g_autofree char *output =
        process_run(dir, NULL,
                    LIST(BLIT80, "run", "--target", target, "--headless", "--frames", "40",
                         "--keys", "a.keys", "--screenshot", "a.png", "--gif", "a.gif", "--wav",
                         "a.wav", "--save", "at:2:at.bin", "--scale", "2"));
    assert_says(output, "Ran 40 frames\n");
    assert_saved(dir, "at.bin", (uint8_t[]){37, 17}, 2);

    g_autofree char *png = path_in(dir, "a.png");
    g_autofree char *gif = path_in(dir, "a.gif");
    g_autofree char *wav = path_in(dir, "a.wav");
    g_autoptr(Picture) picture = png_file_read(png, NULL);
    assert_int_equal(picture->width, g_str_equal(target, "ti86") ? 256 : 512);
    int32_t dark = 0;
    for (int32_t i = 0; i < picture->width * picture->height; i++)
        dark += picture->pixels[i].green == 0;
    assert_int_equal(dark, 4 * 28);
    assert_int_equal(picture_at(picture, 2 * 37, 2 * 17)->green, 0);
    assert_gif(gif, 40, picture);
    assert_true(fabs(audio_seconds(wav, NULL) - 0.79) < 0.015);
}

static void a_script_of_button_reads_serves_every_speed(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = trail_folder(2000);
    game_file(dir, "a.keys", "clock buttons\n2\n9 right\n4 down\n", -1);
    for (const char *const *target = LIST("zx48", "ti86", "host"); *target; target++) {
        g_free(process_run(dir, NULL,
                           LIST(BLIT80, "run", "-t", *target, "--headless", "--keys", "a.keys",
                                "--save", "at:2:at.bin")));
        assert_saved(dir, "at.bin", (uint8_t[]){19, 14}, 2);
    }
}

static void with_no_display_it_writes_a_gif(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = trail_folder(0);
    g_autofree char *output =
        process_run(dir, LIST("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"),
                    LIST(BLIT80, "run", "--screenshot", "a.png", "--border"));
    assert_says(output, "No window, as there is no display");
    g_autofree char *png = path_in(dir, "a.png");
    g_autofree char *gif = path_in(dir, "build/zx48/game.gif");
    g_autoptr(Picture) picture = png_file_read(png, NULL);
    assert_int_equal(picture->width, 320);
    assert_gif(gif, 500, picture);
}

static void ear_hears_a_sound_file(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder("command", "",
                                       "__sfr __banked __at(0xFFFE) ula;\n"
                                       "uint8_t edges;\n"
                                       "int main(void) {\n"
                                       "    for (uint8_t last = 0; b80_ticks < 30;) {\n"
                                       "        uint8_t now = ula & 64;\n"
                                       "        edges += now > last;\n"
                                       "        last = now;\n"
                                       "    }\n"
                                       "}\n");
    g_autoptr(Audio) tone = audio_new(4410, 44100);
    for (int32_t i = 0; i < tone->count; i++)
        tone->samples[i] = (float)sin(2 * G_PI * 440 * i / tone->rate) / 2;
    g_autofree char *wav = path_in(dir, "tone.wav");
    assert_true(audio_write(tone, wav, NULL));
    g_autofree char *output = process_run(
        dir, NULL, LIST(BLIT80, "run", "--headless", "--ear", wav, "--save", "edges:1:edges.bin"));
    assert_says(output, "main returned");
    assert_saved(dir, "edges.bin", (uint8_t[]){44}, 1);
}

static void assert_refused(const char *dir, const char *const *arguments, const char *message) {
    g_autofree char *output = NULL;
    assert_int_equal(process_finish(process_start(dir, NULL, arguments), &output), 1);
    assert_says(output, message);
}

static void mistakes_are_named(G_GNUC_UNUSED void **state) {
    static const char *const CASES[][3] = {
        {"--frames", "0", "--frames is 0; give a number from 1 to"},
        {"--keys", "absent.keys", "absent.keys"},
        {"--keys", "main.c", "main.c:3: `int` is not a count"},
        {"--keys", "reads.keys", "the game has made none for 3000 frames"},
        {"--ear", "main.c", "main.c"},
        {"--gif", "absent/a.gif", "absent/a.gif: cannot write in absent"},
        {"--wav", "build", "build: cannot write it, as it is not a plain file"},
        {"--save", "score", "write NAME:BYTES:FILE"},
        {"--save", "score:2:a.bin", "the game has no variable `score` of 2 bytes"},
        {"--watch", NULL, "--watch needs the window"},
        {"--gdb", NULL, "add --target host"},
    };
    g_autofree char *dir = game_folder("command", "", "int main(void) { for (;;) b80_wait(); }");
    game_file(dir, "reads.keys", "clock buttons\n5 fire\n", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_refused(dir, LIST(BLIT80, "run", "--headless", CASES[i][0], CASES[i][1]),
                       CASES[i][2]);
}

static void a_crash_is_an_error_that_keeps_its_picture(void **state) {
    g_autofree char *dir = game_folder("command", "",
                                       "void (*volatile nowhere)(void);\n"
                                       "int main(void) { b80_wait(); b80_wait(); nowhere(); }");
    assert_refused(dir, LIST(BLIT80, "run", "-t", *state, "--headless", "--screenshot", "a.png"),
                   "crashed in frame 3");
    g_autofree char *png = path_in(dir, "a.png");
    assert_true(g_file_test(png, G_FILE_TEST_EXISTS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(keys_go_in_and_files_come_out, "zx48"),
        cmocka_unit_test_prestate(keys_go_in_and_files_come_out, "zx128"),
        cmocka_unit_test_prestate(keys_go_in_and_files_come_out, "ti86"),
        cmocka_unit_test_prestate(keys_go_in_and_files_come_out, "host"),
        cmocka_unit_test(a_script_of_button_reads_serves_every_speed),
        cmocka_unit_test(with_no_display_it_writes_a_gif),
        cmocka_unit_test(ear_hears_a_sound_file),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test_prestate(a_crash_is_an_error_that_keeps_its_picture, "zx48"),
        cmocka_unit_test_prestate(a_crash_is_an_error_that_keeps_its_picture, "host"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
