/* Follows docs/tutorial.md, by doing what each of its fenced blocks says. */
#include "../../runtime/include/blit80/motion.h"
#include "run/session.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/play.h"
#include "support/process.h"

static char *read_text(const char *dir, const char *name) {
    g_autofree char *path = g_build_filename(dir, name, NULL);
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        FAIL_TEST("cannot read %s", path);
    return text;
}

static void run_commands(char **dir, char **lines) {
    for (; *lines; lines++) {
        if (g_str_has_prefix(*lines, "cd ")) {
            g_autofree char *parent = *dir;
            *dir = g_build_filename(parent, *lines + strlen("cd "), NULL);
            continue;
        }
        assert_true(g_str_has_prefix(*lines, "blit80 "));
        bool window = g_str_has_prefix(*lines, "blit80 run") && !strstr(*lines, "--headless");
        g_autofree char *line = g_strconcat(*lines, window ? " --headless --frames 20" : "", NULL);
        g_auto(GStrv) words = g_strsplit(line, " ", -1);
        g_free(words[0]);
        words[0] = g_strdup(BINARY_DIR "/blit80");
        g_free(process_run(*dir, LIST("DISPLAY"), (const char *const *)words));
    }
}

static void apply_diff(const char *dir, char **lines) {
    g_autoptr(GString) before = g_string_new(NULL), after = g_string_new(NULL);
    for (; *lines; lines++) {
        if (**lines != '+')
            g_string_append_printf(before, "%s\n", *lines + 1);
        if (**lines != '-')
            g_string_append_printf(after, "%s\n", *lines + 1);
    }
    uint32_t places = 0;
    for (const char *const *name = LIST("main.c", "blit80.ini"); *name; name++) {
        g_autofree char *old = read_text(dir, *name);
        g_autoptr(GString) text = g_string_new(old);
        places += g_string_replace(text, before->str, after->str, 0);
        game_file(dir, *name, text->str, -1);
    }
    if (places != 1)
        FAIL_TEST("the new game has this in %u places:\n%s", places, before->str);
}

static void follow_block(char **dir, const char *kind, const char *body) {
    g_auto(GStrv) lines = g_strsplit(body, "\n", -1);
    if (g_str_equal(kind, "sh")) {
        run_commands(dir, lines);
    } else if (g_str_equal(kind, "diff")) {
        apply_diff(*dir, lines);
    } else if (g_str_equal(kind, "ini")) {
        g_autofree char *old = read_text(*dir, "blit80.ini");
        g_autofree char *text = g_strconcat(old, "\n", body, "\n", NULL);
        game_file(*dir, "blit80.ini", text, -1);
    } else {
        assert_string_equal(kind, "text");
        game_file(*dir, "walk.keys", body, -1);
    }
}

/* The robot must take three coins, get over the wall, and be sent back by the rival. */
static void assert_walk(const char *dir, const char *target) {
    enum { START_X = 24, WALL_END = 128, FRAMES = 600 };
    g_autoptr(Game) game = must_build(dir, target);
    g_autofree char *keys = g_build_filename(dir, "walk.keys", NULL);
    g_autoptr(Session) session = session_start(game, &(SessionOptions){.keys = keys}, NULL);
    assert_non_null(session);
    Machine *machine = session_machine(session);
    bool sent_back = false;
    for (b80_box hero = {0}; session_frames(session) < FRAMES;) {
        bool past_wall = hero.x > WALL_END;
        assert_true(session_step(session, (Keys){0}, NULL));
        assert_true(machine_read_variable(machine, "hero", &hero, sizeof hero, NULL));
        sent_back |= past_wall && hero.x < 2 * START_X;
    }
    uint8_t coins = 0;
    assert_true(machine_read_variable(machine, "coins", &coins, 1, NULL));
    assert_int_equal(coins, 3);
    assert_true(sent_back);
}

static bool exists(const char *dir, const char *name) {
    g_autofree char *path = g_build_filename(dir, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void the_tutorial_works(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("tutorial");
    g_autofree char *page = read_text(SOURCE_DIR, "docs/tutorial.md");
    g_autoptr(GRegex) fence =
        g_regex_new("^```(\\w+)\n(.*?)\n```$", G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(fence, page, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        follow_block(&dir, parts[1], parts[2]);
    }
    assert_true(exists(dir, "walk.gif"));
    assert_true(exists(dir, "build/zx48/scout.tap"));
    assert_true(exists(dir, "build/ti86/scout.86p") || exists(dir, "build/ti86/scout.86g"));
    assert_walk(dir, "zx48");
    assert_walk(dir, "ti86");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tutorial_works)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
