/* The command line, as a user meets it. */
#include "support/check.h"
#include "support/paths.h"
#include "support/play.h"
#include "support/process.h"

#include <glib/gstdio.h>
#include <string.h>

static const char EMPTY_MAIN[] = "int main(void) { return 0; }";

static void expect(const char *dir, const char *const *settings, const char *const *arguments,
                   int32_t status, const char *pattern) {
    g_autofree char *output = NULL;
    const int32_t ended = process_finish(process_start(dir, settings, arguments), &output);
    if (ended != status || !g_pattern_match_simple(pattern, output))
        FAIL_TEST("wanted %d and %s, but got %d and:\n%s", status, pattern, ended, output);
}

static GBytes *read_file(const char *dir, const char *name) {
    g_autofree char *path = g_build_filename(dir, name, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GBytes *bytes = g_file_load_bytes(file, NULL, NULL, NULL);
    assert_non_null(bytes);
    return bytes;
}

static void assert_file_is(const char *dir, const char *name, GBytes *expected) {
    g_autoptr(GBytes) bytes = read_file(dir, name);
    assert_true(g_bytes_equal(bytes, expected));
}

static void help_and_mistakes(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("cli-help");
    expect(dir, NULL, LIST(BLIT80, "--version"), 0, "blit80 " BLIT80_VERSION "\n");
    expect(dir, NULL, LIST(BLIT80), 1, "Usage:*");
    const char *const *commands = LIST("new", "build", "run", "profile", "convert");
    g_autoptr(GBytes) page = read_file(SOURCE_DIR, "docs/blit80.1");
    for (const char *const *command = commands; *command; command++) {
        g_autofree char *listed = g_strdup_printf("*\n  %s *Examples:*", *command);
        g_autofree char *example = g_strdup_printf("*Examples:*blit80 %s*", *command);
        g_autofree char *entry = g_strdup_printf(" %s \" ", *command);
        expect(dir, NULL, LIST(BLIT80, "--help"), 0, listed);
        expect(dir, NULL, LIST(BLIT80, *command, "--help"), 0, example);
        assert_non_null(strstr(g_bytes_get_data(page, NULL), entry));
    }
    expect(dir, NULL, LIST(BLIT80, "biuld"), 1, "*did you mean \"build\"?\n");
    expect(dir, NULL, LIST(BLIT80, "build", "--fast"), 1, "*--fast; see blit80 build --help\n");
    expect(dir, NULL, LIST(BLIT80, "build", "a", "b"), 1, "*too many arguments*");
    expect(dir, NULL, LIST(BLIT80, "build"), 1,
           "blit80: blit80.ini: there is no such file*blit80 new*");
    game_file(dir, "blit80.ini", "", 0);
    expect(dir, NULL, LIST(BLIT80, "build", "-t", "zx182"), 1, "*did you mean \"zx128\"?\n");
    expect(dir, NULL, LIST(BLIT80, "build"), 1, "*there is no file \"*.c\"*");
}

static void a_new_game_builds_everywhere_under_an_odd_name(G_GNUC_UNUSED void **state) {
    static const char NAME[] = "Zoë's \"$(best)\" game; 100%s *";
    static const char *const OUTPUTS[][2] = {{"zx48", "*Memory*Wrote */build/zx48/*.tap\n"},
                                             {"zx128", "*bank 7*.tap\n"},
                                             {"ti86", "*Asm(Zoesbest)*.86p\n"},
                                             {"host", "*Wrote */build/host/Zoë's *"}};
    g_autofree char *dir = scratch_dir("cli-new");
    expect(dir, NULL, LIST(BLIT80, "new", NAME), 0, "Made a game*");
    for (size_t i = 0; i < G_N_ELEMENTS(OUTPUTS); i++) {
        expect(dir, NULL, LIST(BLIT80, "build", NAME, "--target", OUTPUTS[i][0]), 0, OUTPUTS[i][1]);
        expect(dir, NULL,
               LIST(BLIT80, "run", NAME, "-t", OUTPUTS[i][0], "--headless", "--frames", "30"), 0,
               "*");
    }
}

static void new_never_overwrites(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("cli-keep");
    game_file(dir, "main.c", "mine", -1);
    expect(dir, NULL, LIST(BLIT80, "new", "."), 1, "*main.c: this is there already*");
    expect(dir, NULL, LIST("cat", "main.c", "blit80.ini"), 1, "mine*No such file*");
    expect(dir, NULL, LIST(BLIT80, "new", "main.c"), 1, "*cannot make this folder*");
}

static void colour_and_progress_need_a_terminal(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder("cli-colour", "", EMPTY_MAIN);
    const char *const *on_terminal = LIST("script", "-qec", "\"$TOOL\" build", "/dev/null");
    const char *tool = "TOOL=" BINARY_DIR "/blit80";
    expect(dir, LIST(tool, "TERM=xterm", "NO_COLOR"), on_terminal, 0, "*Compiling...*\033[32m#*");
    g_autofree char *plain = process_run(dir, LIST(tool, "TERM=xterm", "NO_COLOR=1"), on_terminal);
    g_autofree char *piped =
        process_run(dir, LIST("TERM=xterm", "NO_COLOR"), LIST(BLIT80, "build"));
    assert_null(strstr(plain, "\033[32m"));
    assert_null(strchr(piped, '\033'));
    expect(dir, NULL, LIST(BLIT80, "build", "--quiet"), 0, "");
}

/* Gives a setting of PATH under which a shell script comes before the program of that name. */
static char *stand_in(const char *dir, const char *program, const char *script) {
    g_autofree char *text = g_strconcat("#!/bin/sh\n", script, "\n", NULL);
    g_autofree char *path = g_build_filename(dir, program, NULL);
    game_file(dir, program, text, -1);
    g_chmod(path, 0755);
    return g_strconcat("PATH=", dir, ":", g_getenv("PATH"), NULL);
}

static void a_missing_or_old_sdcc_is_named(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder("cli-sdcc", "", EMPTY_MAIN);
    expect(dir, LIST("PATH=/nowhere"), LIST(BLIT80, "build"), 1,
           "*sdcc is not on the PATH; install SDCC 4.2*");
    g_autofree char *path = stand_in(dir, "sdcc", "echo SDCC : mcs51/z80 4.0.0 '#11528'");
    expect(dir, LIST(path), LIST(BLIT80, "build"), 1, "*SDCC 4.0 is too old*");
}

static void a_stopped_or_failed_build_leaves_the_last_game(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder("cli-stop", "", EMPTY_MAIN);
    expect(dir, NULL, LIST(BLIT80, "build"), 0, "*");
    g_autoptr(GBytes) good = read_file(dir, "build/zx48/game.tap");
    game_file(dir, "main.c", "char big[60000U]; int main(void) { return 0; }\n", -1);
    expect(dir, NULL, LIST(BLIT80, "build"), 1, "*does not fit*");
    assert_file_is(dir, "build/zx48/game.tap", good);

    /* The assembler gets half way through the changed source, and then the build is ended. */
    game_file(dir, "main.c", "int main(void) { return 1; }\n", -1);
    g_autofree char *path =
        stand_in(dir, "sdasz80", "echo XL3 > \"${3%.s}.rel\"; kill -KILL $PPID");
    expect(dir, LIST(path), LIST(BLIT80, "build"), -1, "*");
    assert_file_is(dir, "build/zx48/game.tap", good);
    game_file(dir, "main.c", "int main(void) { return 0; }\n", -1);
    expect(dir, NULL, LIST(BLIT80, "build"), 0, "*");
    assert_file_is(dir, "build/zx48/game.tap", good);
}

static void only_changed_sources_are_compiled(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder(
        "cli-cache", "", "#include \"value.h\"\nint main(void) { int idle; return VALUE; }");
    g_autofree char *real = g_find_program_in_path("sdcc");
    g_autofree char *script = g_strdup_printf(
        "case \"$*\" in *--debug*) echo compiled >&2;; esac; exec '%s' \"$@\" ", real);
    g_autofree char *path = stand_in(dir, "sdcc", script);
    game_file(dir, "value.h", "#define VALUE 1\n", -1);
    expect(dir, NULL, LIST(BLIT80, "build"), 0, "main.c:4: warning*idle*");
    game_file(dir, "value.h", "#define VALUE 1 /* the same */\n", -1);
    g_autofree char *same = process_run(dir, LIST(path), LIST(BLIT80, "build"));
    assert_true(!strstr(same, "compiled") && strstr(same, "main.c:4: warning"));
    game_file(dir, "value.h", "#define VALUE 2\n", -1);
    expect(dir, LIST(path), LIST(BLIT80, "build"), 0, "compiled\nmain.c:4: warning*");
}

static void the_host_target_can_be_debugged(G_GNUC_UNUSED void **state) {
    g_autofree char *dir =
        game_folder("cli-host", "", "uint8_t row[4], at = 4;\nint main(void) { return row[at]; }");
    expect(dir, NULL, LIST(BLIT80, "build", "-t", "host", "--sanitize"), 0, "*");
    expect(dir, NULL, LIST("gdb", "-batch", "-ex", "info line main", "build/host/game"), 0,
           "*Line 4 of \"main.c\"*");
    expect(dir, NULL,
           LIST(BLIT80, "run", "-t", "host", "--sanitize", "--headless", "--frames", "5"), 1,
           "*main.c:4*index 4 out of bounds*");
}

static void completion_offers_commands_options_and_targets(G_GNUC_UNUSED void **state) {
    static const char SCRIPT[] = ". \"$1\"; shift; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1));"
                                 "_blit80 \"$1\"; echo \"${COMPREPLY[*]}\"";
    static const char FILE_NAME[] = SOURCE_DIR "/tool/cli/completion.bash";
    g_autofree char *dir = scratch_dir("cli-complete");
    expect(dir, NULL, LIST("bash", "-c", SCRIPT, "-", FILE_NAME, BLIT80, "bu"), 0, "build\n");
    expect(dir, NULL, LIST("bash", "-c", SCRIPT, "-", FILE_NAME, BLIT80, "build", "--t"), 0,
           "--target\n");
    expect(dir, NULL, LIST("bash", "-c", SCRIPT, "-", FILE_NAME, BLIT80, "run", "-t", "z"), 0,
           "zx48 zx128\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_mistakes),
        cmocka_unit_test(a_new_game_builds_everywhere_under_an_odd_name),
        cmocka_unit_test(new_never_overwrites),
        cmocka_unit_test(colour_and_progress_need_a_terminal),
        cmocka_unit_test(a_missing_or_old_sdcc_is_named),
        cmocka_unit_test(a_stopped_or_failed_build_leaves_the_last_game),
        cmocka_unit_test(only_changed_sources_are_compiled),
        cmocka_unit_test(the_host_target_can_be_debugged),
        cmocka_unit_test(completion_offers_commands_options_and_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
