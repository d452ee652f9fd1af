/* The host target: its time, its reports, and its life outside blit80 run. */
#include "support/check.h"
#include "support/play.h"
#include "support/process.h"

#include <string.h>

static void ticks_come_as_on_the_machine(void **state) {
    g_autofree char *dir = game_folder("host", "",
                                       "uint16_t count;\n"
                                       "static void tick(void) { count++; }\n"
                                       "int main(void) {\n"
                                       "    b80_wait();\n"
                                       "    b80_on_tick(tick);\n"
                                       "    for (uint8_t i = 0; i < 10; i++)\n"
                                       "        b80_wait();\n"
                                       "    b80_on_tick(0);\n"
                                       "}\n");
    g_autofree char *imitation = g_strconcat("host:", *state, NULL);
    for (const char *const *target = LIST(*state, imitation); *target; target++) {
        g_autoptr(Play) play = play_start(dir, *target, NULL);
        play_to_return(play, 13);
        assert_int_equal(play_variable(play, "count", 2), 10 * play->game->target->ticks_per_frame);
    }
}

static void time_passes_in_a_game_that_never_waits(G_GNUC_UNUSED void **state) {
    g_autofree char *dir =
        game_folder("host", "",
                    "uint8_t stage;\n"
                    "int main(void) {\n"
                    "    while (!b80_buttons()) {}\n"
                    "    stage = 1;\n"
                    "    for (uint16_t end = b80_ticks + 9; b80_ticks < end;) {}\n"
                    "    stage = 2;\n"
                    "    for (;;) {}\n"
                    "}\n");
    g_autoptr(Play) play = play_start(dir, "host:zx48", NULL);
    play_frames(play, 3);
    assert_int_equal(play_variable(play, "stage", 1), 0);
    play_hold(play, "fire");
    play_frames(play, 3);
    assert_int_equal(play_variable(play, "stage", 1), 1);
    play_frames(play, 20);
    assert_int_equal(play_variable(play, "stage", 1), 2);
}

static void misuse_is_reported_once_at_the_games_line(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder("host", "",
                                       "static void tick(void) {\n"
                                       "    b80_wait();\n"
                                       "}\n"
                                       "int main(void) {\n"
                                       "    b80_on_tick(tick);\n"
                                       "    for (;;) b80_wait();\n"
                                       "}\n");
    g_autoptr(Play) play = play_start(dir, "host:ti86", NULL);
    play_frames(play, 5);
    g_autofree char *messages = play_messages(play);
    assert_says(messages, "main.c:4: misuse: a tick handler must not wait");
    assert_string_equal(strchr(messages, '\n'), "\n");
}

static const char OVERFLOW[] = //
    "uint8_t lives[4];\n"
    "void lose(uint8_t player) {\n"
    "    uint8_t *volatile all = lives;\n"
    "    all[player]--;\n"
    "}\n"
    "int main(void) {\n"
    "    for (;; b80_wait())\n"
    "        lose((uint8_t)(b80_ticks / 10));\n"
    "}\n";

static void it_runs_alone_under_the_sanitizers(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder("host", "", OVERFLOW);
    g_autofree char *program = g_build_filename(dir, "build/host/game", NULL);
    g_free(process_run(dir, NULL, LIST(BLIT80, "build", "--target", "host", "--sanitize")));
    g_autofree char *quiet = process_run(dir, NULL, LIST(program, "39"));
    assert_string_equal(quiet, "");
    g_autofree char *report = NULL;
    assert_int_not_equal(process_finish(process_start(dir, NULL, LIST(program)), &report), 0);
    assert_says(report, "global-buffer-overflow");
    assert_says(report, "main.c:6");
}

/* gdb reads its commands from .gdbinit in its home, which is the game's folder. */
static void it_runs_under_gdb_alone_and_with_keys(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder("host", "",
                                       "uint8_t lives = 3;\n"
                                       "int main(void) {\n"
                                       "    while (!b80_buttons() && b80_ticks < 30)\n"
                                       "        b80_wait();\n"
                                       "    lives--;\n"
                                       "}\n");
    game_file(dir, "a.keys", "7\n1 fire\n", -1);
    game_file(dir, ".gdbinit",
              "set confirm off\nfile build/host/game\nbreak main.c:7\nrun\nprint "
              "b80_ticks\nrun\nprint lives\nquit\n",
              -1);
    const char *const *settings = LIST("XDG_CONFIG_HOME", "DEBUGINFOD_URLS");
    g_autofree char *with_keys = process_run(
        dir, settings,
        LIST(BLIT80, "run", "--target", "host", "--gdb", "--headless", "--keys", "a.keys"));
    assert_says(with_keys, "$1 = 7\n");
    assert_says(with_keys, "$2 = 3 ");
    g_autofree char *alone = process_run(dir, settings, LIST("gdb", "--quiet"));
    assert_says(alone, "$1 = 30\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(ticks_come_as_on_the_machine, "zx48"),
        cmocka_unit_test_prestate(ticks_come_as_on_the_machine, "ti86"),
        cmocka_unit_test(time_passes_in_a_game_that_never_waits),
        cmocka_unit_test(misuse_is_reported_once_at_the_games_line),
        cmocka_unit_test(it_runs_under_gdb_alone_and_with_keys),
        cmocka_unit_test(it_runs_alone_under_the_sanitizers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
