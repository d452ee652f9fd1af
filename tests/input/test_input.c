/* Buttons, keys and joysticks, in built games. */
#include "../../runtime/include/blit80/input.h"
#include "support/check.h"
#include "support/play.h"

#include <string.h>

static const char *const TARGETS[] = {"zx48", "zx128", "host:zx48", "ti86", "host:ti86"};
static const char *const SPECTRUMS[] = {"zx48", "host:zx48"};

/* Runs a statement once, and then watches the keys. */
static Play *watch(const char *target, const char *statement) {
    g_autofree char *code = g_strdup_printf("uint8_t held, presses, any, any_down, bound;\n"
                                            "char initial;\n"
                                            "int main(void) {\n"
                                            "    %s;\n"
                                            "    bound = b80_bound(B80_FIRE);\n"
                                            "    for (;;) {\n"
                                            "        held = b80_buttons();\n"
                                            "        presses += b80_pressed(B80_FIRE) != 0;\n"
                                            "        any = b80_key_any();\n"
                                            "        any_down = b80_key_down(any);\n"
                                            "        initial = *b80_key_name(any);\n"
                                            "        b80_wait();\n"
                                            "    }\n"
                                            "}",
                                            statement);
    g_autofree char *dir = game_folder("input", "", code);
    return play_start(dir, target, NULL);
}

static uint32_t held_by(Play *play, const char *names) {
    play_hold(play, names);
    play_frames(play, 3);
    return play_variable(play, "held", 1);
}

static uint32_t held_by_row(Play *play, int32_t row, int32_t bits) {
    Keys keys = {0};
    keys.rows[row] = (uint8_t)bits;
    machine_set_keys(play->machine, keys);
    play_frames(play, 3);
    return play_variable(play, "held", 1);
}

static void assert_buttons_have_their_keys(Play *play, bool calculator) {
    static const char *const KEYS[2][8] = {
        {"p", "o", "a", "q", "space", "m", "enter", "x"},
        {"right", "left", "down", "up", "2nd", "alpha", "enter", "exit"}};
    for (int32_t bit = 0; bit < 8; bit++)
        assert_int_equal(held_by(play, KEYS[calculator][bit]), 1 << bit);
    assert_int_equal(held_by(play, "left up fire"), B80_LEFT | B80_UP | B80_FIRE);
    assert_int_equal(held_by(play, ""), 0);
    assert_int_equal(play_variable(play, "presses", 1), 2);
}

static void assert_every_key_is_found(Play *play) {
    for (int32_t key = 0; key < B80_KEY_COUNT; key++) {
        const char *name = key_name(machine_target(play->machine), key / 8, key % 8);
        if (!name)
            continue;
        held_by_row(play, key / 8, 1 << key % 8);
        assert_int_equal(play_variable(play, "any", 1), key);
        assert_true(play_variable(play, "any_down", 1));
        if (strlen(name) == 1)
            assert_int_equal(play_variable(play, "initial", 1), g_ascii_toupper(*name));
        else
            assert_int_not_equal(play_variable(play, "initial", 1), 0);
    }
    held_by(play, "");
    assert_int_equal(play_variable(play, "any", 1), B80_KEY_NONE);
    assert_false(play_variable(play, "any_down", 1));
    assert_int_equal(play_variable(play, "initial", 1), 0);
}

static void keys_and_buttons_are_read(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++) {
        g_autoptr(Play) play = watch(TARGETS[i], "");
        assert_buttons_have_their_keys(play, g_str_has_suffix(TARGETS[i], "ti86"));
        assert_every_key_is_found(play);
    }
}

static void keys_can_be_redefined(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++) {
        g_autoptr(Play) play =
            watch(TARGETS[i],
                  "b80_bind(B80_FIRE | B80_UP, B80_KEY_7); b80_bind(B80_START, B80_KEY_NONE)");
        /* On the Spectrum, 7 and 6 are no longer a Sinclair joystick's right and left. */
        assert_int_equal(held_by(play, "7"), B80_FIRE | B80_UP);
        assert_int_equal(play_variable(play, "bound", 1), play_variable(play, "any", 1));
        assert_int_equal(held_by(play, "6 fire enter"), 0);
        assert_int_equal(held_by(play, "left"), B80_LEFT);
    }
}

static void choosing_a_key_does_not_press_it(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++) {
        g_autoptr(Play) play = watch(TARGETS[i], "b80_bind(B80_FIRE, b80_key_wait())");
        held_by(play, "enter"); /* down before the wait, so not the choice */
        held_by(play, "");
        assert_int_equal(held_by(play, "3"), B80_FIRE);
        assert_int_equal(play_variable(play, "presses", 1), 0);
        held_by(play, "");
        held_by(play, "3");
        assert_int_equal(play_variable(play, "presses", 1), 1);
    }
}

static void joysticks_are_read(G_GNUC_UNUSED void **state) {
    static const char *const SINCLAIR[2][5] = {{"7", "6", "8", "9", "0"},
                                               {"2", "1", "3", "4", "5"}};
    for (size_t i = 0; i < G_N_ELEMENTS(SPECTRUMS); i++)
        for (int32_t second = 0; second < 2; second++) {
            g_autoptr(Play) play =
                watch(SPECTRUMS[i], second ? "b80_joysticks = B80_SINCLAIR_2" : "");
            for (int32_t bit = 0; bit < 5; bit++) {
                assert_int_equal(held_by_row(play, KEY_ROW_JOYSTICK, 1 << bit), !second << bit);
                assert_int_equal(held_by(play, SINCLAIR[second][bit]), 1 << bit);
                assert_int_equal(held_by(play, SINCLAIR[!second][bit]), 0);
            }
        }
}

/* The port then gives the screen's bytes, so the first read is tried with the beam at many places
 * in the picture. The screen's attributes, 0x38, would read as up and fire. */
static void a_missing_kempston_presses_nothing(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder("no-kempston", "",
                                       "volatile uint16_t delay;\n"
                                       "uint8_t ever_held;\n"
                                       "int main(void) {\n"
                                       "    b80_wait();\n"
                                       "    while (delay)\n"
                                       "        delay--;\n"
                                       "    for (uint8_t i = 0; i < 200; i++)\n"
                                       "        ever_held |= b80_buttons();\n"
                                       "    return 0;\n"
                                       "}");
    static const char *const MODELS[] = {"zx48", "zx128"};
    for (size_t i = 0; i < G_N_ELEMENTS(MODELS); i++) {
        g_autoptr(Game) game = must_build(dir, MODELS[i]);
        for (uint16_t delay = 250; delay < 290; delay++) {
            MachineOptions options = {.no_kempston = true, .no_floating_bus = delay == 250};
            g_autoptr(Machine) machine = machine_open(game->target, game->path, &options, NULL);
            assert_true(machine_run_to_main(machine));
            machine_poke_word(machine, machine_symbol(machine, "_delay"), delay);
            assert_true(machine_run_to_return(machine, 50));
            assert_int_equal(machine_peek(machine, machine_symbol(machine, "_ever_held")), 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_buttons_are_read),
        cmocka_unit_test(keys_can_be_redefined),
        cmocka_unit_test(choosing_a_key_does_not_press_it),
        cmocka_unit_test(joysticks_are_read),
        cmocka_unit_test(a_missing_kempston_presses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
