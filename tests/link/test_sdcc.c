/* A fault of SDCC's that the build works around. */
#include "link/compile.h"
#include "support/check.h"
#include "support/play.h"

static void a_word_keeps_its_byte_order(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder(
        "swap", "",
        "typedef struct { uint16_t size, cells; int16_t left; uint8_t frame, frames; } timer;\n"
        "uint16_t timers[] = {12, 0, 1000, 0x200, 50, 50};\n"
        "uint8_t count = 1; volatile int16_t left;\n"
        "uint8_t elapsed(void) { return 20; }\n"
        "void show(const timer *t) { (void)t; }\n"
        "bool run(void) {\n"
        "    uint8_t ms = elapsed(); bool changed = false; timer *t = (timer *)timers;\n"
        "    for (uint8_t i = count; i; i--) {\n"
        "        t->left = (int16_t)(t->left - ms);\n"
        "        if (t->left <= 0) {\n"
        "            do {\n"
        "                if (++t->frame == t->frames) t->frame = 0;\n"
        "                t->left = (int16_t)(t->left + ((int16_t *)(t + 1))[t->frame]);\n"
        "            } while (t->left <= 0);\n"
        "            show(t); changed = true; }\n"
        "        t = (timer *)((uint16_t *)t + t->size / 2); }\n"
        "    return changed; }\n"
        "int main(void) { run(); left = timers[2]; return 0; }");
    g_autoptr(Play) play = play_start(dir, "zx48", NULL);
    play_to_return(play, 5);
    assert_int_equal(play_variable(play, "left", 2), 980);
}

/* CMake compiles the runtime, with no second try. */
static void the_runtime_is_free_of_it(G_GNUC_UNUSED void **state) {
    int32_t files = 0;
    for (const char *const *target = TARGET_NAMES; *target; target++) {
        g_autofree char *folder = g_build_filename(BINARY_DIR, "objects", *target, NULL);
        g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
        for (const char *name; (name = g_dir_read_name(dir)) != NULL;) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            g_autofree char *text = NULL;
            if (!g_str_has_suffix(name, ".asm") || !g_file_get_contents(path, &text, NULL, NULL))
                continue;
            files++;
            if (g_regex_match_simple(SDCC_FAILED_SWAP, text, G_REGEX_RAW, 0))
                FAIL_TEST("%s: SDCC failed to swap two registers; rewrite the expression", path);
        }
    }
    assert_true(files > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_word_keeps_its_byte_order),
                                       cmocka_unit_test(the_runtime_is_free_of_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
