#include "run/script.h"
#include "support/check.h"
#include "support/paths.h"

#include <string.h>

static Script *parse(const char *text, const char *target, GError **error) {
    g_autofree char *dir = scratch_dir("script");
    g_autofree char *path = g_build_filename(dir, "a.keys", NULL);
    assert_true(g_file_set_contents(path, text, -1, NULL));
    return script_read(path, target_find(target), error);
}

static void expect(Script *script, int32_t count, Keys keys) {
    for (int32_t i = 0; i < count; i++) {
        assert_false(script_ended(script));
        Keys next = script_next(script);
        assert_memory_equal(&next, &keys, sizeof keys);
    }
}

static void one_script_serves_both_machines(G_GNUC_UNUSED void **state) {
    const char *text = "\xEF\xBB\xBF# title\r\nClock Buttons\r\n\r\n 2\r"
                       "3\tRIGHT  fire # jump\n1 zx:z ti86:f1 1";
    g_autoptr(Script) zx = parse(text, "zx128", NULL);
    assert_int_equal(script_clock(zx), CLOCK_BUTTONS);
    expect(zx, 2, (Keys){0});
    expect(zx, 3, (Keys){.rows = {[5] = 1, [7] = 1}});
    expect(zx, 1, (Keys){.rows = {[0] = 2, [3] = 1}});
    assert_true(script_ended(zx));

    g_autoptr(Script) ti = parse(text, "ti86", NULL);
    expect(ti, 2, (Keys){0});
    expect(ti, 3, (Keys){.rows = {[0] = 4, [6] = 32}});
    expect(ti, 1, (Keys){.rows = {[4] = 2, [6] = 16}});
}

static void errors_give_the_line_and_the_cure(G_GNUC_UNUSED void **state) {
    static const char *const CASES[][2] = {
        {"5\r\nright 20", "a.keys:2: `right` is not a count"},
        {"0 left", "a.keys:1: `0` is not a count"},
        {"99999999999999999999", "is not a count from 1 to"},
        {"1\n\n1 rihgt", "a.keys:3: there is no key `rihgt`; did you mean \"right\"?"},
        {"1 f1", "zx48 has no key `f1`; write `ti86:f1`"},
        {"1 ti86:f9", "there is no key `f9`"},
        {"1 c64:a", "`c64:a` names no machine"},
        {"clock seconds", "write `clock frames` or `clock buttons`"},
        {"1\nclock frames", "a.keys:2: `clock` comes too late"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(parse(CASES[i][0], "zx48", &error));
        if (!strstr(error->message, CASES[i][1]))
            FAIL_TEST("%s", error->message);
    }
}

static void any_keys_survive_recording(void **state) {
    const Target *target = target_find(*state);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Script) recorded = script_new(target, CLOCK_BUTTONS);
    Keys keys = {0};
    for (int32_t i = 0; i < 3000; i++) {
        int32_t key = g_rand_int_range(random, 0, KEY_ROWS * 8);
        if (key_name(target, key / 8, key % 8))
            keys.rows[key / 8] ^= (uint8_t)(1 << key % 8);
        script_append(recorded, keys);
    }
    g_autofree char *dir = scratch_dir("script");
    g_autofree char *path = g_build_filename(dir, "b.keys", NULL);
    assert_true(script_write(recorded, path, NULL));
    g_autoptr(Script) read = script_read(path, target, NULL);
    assert_int_equal(script_clock(read), CLOCK_BUTTONS);
    while (!script_ended(recorded))
        expect(read, 1, script_next(recorded));
    assert_true(script_ended(read));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_script_serves_both_machines),
        cmocka_unit_test(errors_give_the_line_and_the_cure),
        cmocka_unit_test_prestate(any_keys_survive_recording, "zx48"),
        cmocka_unit_test_prestate(any_keys_survive_recording, "ti86"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
