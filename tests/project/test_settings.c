/* blit80.ini: the same settings however it was saved, and errors that say what to do. */
#include "project/settings.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/play.h"

#include <string.h>

static const SectionKind VIEW = {"view", false,
                                 (const char *const[]){"window", "scroll", "fast", NULL}};
static const SectionKind MAP = {"map", true, (const char *const[]){"file", "files", "key", NULL}};

static Settings *load(const char *text, gssize size, GError **error) {
    g_autofree char *dir = scratch_dir("settings");
    static const char *const FILES[] = {"a.c", "b.c", "my level #2 \"é\".tmx", "my file.c",
                                        "l ; 2.tmx"};
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
        game_file(dir, FILES[i], "", 0);
    game_file(dir, "blit80.ini", text, size);
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    g_ptr_array_add(kinds, (gpointer)&VIEW);
    g_ptr_array_add(kinds, (gpointer)&MAP);
    return settings_load(dir, kinds, NULL, error);
}

static const Section *first(Settings *settings, const char *kind) {
    assert_non_null(settings);
    assert_true(settings_sections(settings, kind)->len > 0);
    return settings_sections(settings, kind)->pdata[0];
}

static void assert_usual(const char *text, gssize size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = load(text, size, &error);
    if (!settings)
        FAIL_TEST("%s", error->message);
    int32_t window[2] = {0}, scroll = 0;
    const Section *view = first(settings, "view");
    assert_true(section_ints(view, "window", 0, 256, 2, window, NULL));
    assert_true(
        section_choice(view, "scroll", (const char *const[]){"x", "xy", NULL}, &scroll, NULL));
    assert_true(window[0] == 16 && window[1] == 8 && scroll == 1);
    assert_string_equal(section_name(first(settings, "map")), "one");
    assert_string_equal(section_text(first(settings, "map"), "key"), "#cd0000");
}

static void every_editor_gives_the_same(G_GNUC_UNUSED void **state) {
    static const char *const TEXTS[] = {
        "[view]\nwindow = 16 8\nscroll = xy\n[map one]\nkey = #cd0000\n",
        "[view]\r\nwindow = 16x8\r\nscroll = xy\r\n[map one]\r\nkey = #cd0000",
        "[view]\rwindow = 16, 8\rscroll = xy\r[map one]\rkey = #cd0000\r",
        "\xEF\xBB\xBF[view]\nwindow=16 X 8\nscroll: xy\n[map one]\nkey = \"#cd0000\"\n",
        "  [ VIEW ] ; c\n\tWindow = 16 8 ; c\n  SCROLL = XY # c\n [Map   one]\nkey = #cd0000 ; c",
        "# caf\xE9\n[view]\nwindow = 16 8\n[map one]\nkey = #cd0000\n[view]\nscroll = xy\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++)
        assert_usual(TEXTS[i], -1);
    gsize size = 0;
    g_autofree char *wide = g_convert(TEXTS[1], -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    assert_usual(wide, (gssize)size);
}

static void long_lines_stay_whole(G_GNUC_UNUSED void **state) {
    g_autofree char *filler = g_strnfill(100000, 'a');
    g_autofree char *text = g_strdup_printf("; %s\n[map one]\nkey = %s\n", filler, filler);
    g_autoptr(Settings) settings = load(text, -1, NULL);
    assert_string_equal(section_text(first(settings, "map"), "key"), filler);
}

static void overrides_apply_in_turn(G_GNUC_UNUSED void **state) {
    g_autoptr(Settings) settings =
        load("[map two:TI86]\nkey = a\n[map ONE : ti86]\nkey = b\n"
             "[map one]\nkey = c\nfile = d\n[view:zx]\n[map one:host]\nfile = e\n",
             -1, NULL);
    assert_string_equal(section_text(first(settings, "map"), "key"), "c");
    assert_int_equal(settings_sections(settings, "map")->len, 1);
    settings_override(settings, "ti86");
    settings_override(settings, "host");
    assert_int_equal(settings_sections(settings, "view")->len, 0);
    assert_string_equal(section_name(first(settings, "map")), "two");
    const Section *one = settings_sections(settings, "map")->pdata[1];
    assert_string_equal(section_name(one), "one");
    assert_string_equal(section_text(one, "key"), "b");
    assert_string_equal(section_text(one, "file"), "e");
    settings_override(settings, "zx");
    assert_int_equal(settings_sections(settings, "view")->len, 1);
}

static void assert_paths(const char *list, const char *expected) {
    g_autofree char *text = g_strconcat("[map one]\nfiles = ", list, NULL);
    g_autoptr(Settings) settings = load(text, -1, NULL);
    g_autoptr(GPtrArray) paths = section_paths(first(settings, "map"), "files", "b.c", NULL);
    assert_non_null(paths);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < paths->len; i++)
        g_string_append_printf(names, "%s|", strrchr(paths->pdata[i], '/') + 1);
    assert_string_equal(names->str, expected);
}

static void paths_keep_their_text(G_GNUC_UNUSED void **state) {
    assert_paths("", "b.c|");
    assert_paths("b.c, a.c", "b.c|a.c|");
    assert_paths("b.c *.c", "b.c|a.c|my file.c|");
    assert_paths("my file.c", "my file.c|");
    assert_paths("\"my file.c\" \"a.c\" ; both", "my file.c|a.c|");
    assert_paths("\"l ; 2.tmx\" ; quoted", "l ; 2.tmx|");
    assert_paths("my level #2 \"é\".tmx", "my level #2 \"é\".tmx|");
    assert_paths(".\\a.c", "a.c|");
}

static void faults_are_explained(G_GNUC_UNUSED void **state) {
    static const char *const CASES[][2] = {
        {"[veiw]\n", "blit80.ini:1: there is no [veiw] section; did you mean \"view\"?"},
        {"[view]\n\nwindwo = 1\n", ":3: [view] has no key \"windwo\"; did you mean \"window\"?"},
        {"[view]\nzebra = 1\n", "the choices are window, scroll and fast"},
        {"[view:ti68]\n", ":1: there is no target \"ti68\"; did you mean \"ti86\"?"},
        {"[view:ti86]\nscrol = x\n", "did you mean \"scroll\"?"},
        {"[map]\n", "[map] needs a name"},
        {"[view ti86]\n", "write [view:TARGET]"},
        {"[map my-level]\n", "\"my-level\" cannot be part of a name in C"},
        {"[view\n", ":1: \"[view\" is not a heading"},
        {"window = 1\n", "comes before any section"},
        {"[view]\nwindow 1 2\nscroll = x\n", ":2: \"window 1 2\" is not a setting"},
        {"[view]\nscroll = x\nScroll = y\n", ":3: \"Scroll\" was already set on line 2"},
        {"[view]\nwindow = 1 300\n",
         ":2: window is \"1 300\"; it must be 2 whole numbers, each from 0 to 256"},
        {"[view]\nwindow = 1 2 3\n", "it must be 2 whole numbers"},
        {"[view]\nwindow = 1 99999999999999999999\n", "it must be 2 whole numbers"},
        {"[view]\nfast = yse\n", "did you mean \"yes\"?"},
        {"[map one]\n", ":1: [map one] names no file; add file = PATH"},
        {"[map one]\nfile = My File.c\n", "did you mean \"my file.c\"?"},
        {"[map one]\nfile = .\n", "is not a file"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Settings) settings = load(CASES[i][0], -1, &error);
        int32_t window[2];
        bool fast = false;
        if (settings &&
            section_ints(settings_section(settings, &VIEW), "window", 0, 256, 2, window, &error) &&
            section_flag(first(settings, "view"), "fast", &fast, &error))
            g_free(section_path(first(settings, "map"), "file", &error));
        if (!error || !strstr(error->message, CASES[i][1]))
            FAIL_TEST("%s gave: %s", CASES[i][0], error ? error->message : "no error");
    }
}

static void damaged_files_never_crash(G_GNUC_UNUSED void **state) {
    static const char MARKS[] = "[]:;#=\" \n\r\0\xFF";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int32_t round = 0; round < 400; round++) {
        char text[] = "[view:zx] ; a\nwindow = \"1 2\" # b\n[map one]\nkey = #cd0000\n";
        for (int32_t i = 0; i < 3; i++)
            text[g_rand_int(random) % (sizeof text - 1)] = MARKS[g_rand_int(random) % sizeof MARKS];
        g_autoptr(GError) error = NULL;
        g_autoptr(Settings) settings = load(text, sizeof text - 1, &error);
        assert_true(settings ? !error : strstr(error->message, "blit80.ini") != NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_editor_gives_the_same), cmocka_unit_test(long_lines_stay_whole),
        cmocka_unit_test(overrides_apply_in_turn),     cmocka_unit_test(paths_keep_their_text),
        cmocka_unit_test(faults_are_explained),        cmocka_unit_test(damaged_files_never_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
