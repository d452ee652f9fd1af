/* `make install` and `make package` from a clone of what is committed, which is then deleted. */
#include "base/process.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/process.h"

/* Without a limit on time, as a slow computer takes minutes to build the tool. */
static void make(const char *dir, const char *goal, const char *prefix) {
    g_autoptr(GPtrArray) command = command_new("make", "-C", "clone", goal, prefix,
                                               "CMAKE_FLAGS=-DCMAKE_BUILD_TYPE=Debug", NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *output = command_run(command, dir, NULL, &error);
    if (!output)
        FAIL_TEST("make %s: %s", goal, error->message);
}

static void assert_works(const char *dir, const char *prefix, const char *game) {
    g_autofree char *tool = g_build_filename(dir, prefix, "bin/blit80", NULL);
    g_free(process_run(dir, NULL, LIST(tool, "new", game)));
    const char *const *targets = LIST("zx48", "zx128", "ti86", "host");
    for (const char *const *target = targets; *target; target++) {
        g_autofree char *picture = g_strdup_printf("%s/%s/%s.png", dir, game, *target);
        g_free(process_run(dir, NULL, LIST(tool, "build", game, "--target", *target)));
        g_free(process_run(dir, NULL,
                           LIST(tool, "run", game, "--target", *target, "--headless", "--frames",
                                "50", "--screenshot", picture)));
        assert_true(g_file_test(picture, G_FILE_TEST_IS_REGULAR));
    }
    const char *const *files = LIST("man/man1/blit80.1", "bash-completion/completions/blit80",
                                    "doc/blit80/project.md", "doc/blit80/copyright");
    for (const char *const *file = files; *file; file++) {
        g_autofree char *path = g_build_filename(dir, prefix, "share", *file, NULL);
        assert_true(g_file_test(path, G_FILE_TEST_IS_REGULAR));
    }
}

static void both_ways_work_without_the_checkout(G_GNUC_UNUSED void **state) {
    if (!g_file_test(SOURCE_DIR "/.git", G_FILE_TEST_EXISTS))
        skip();
    g_autofree char *dir = scratch_dir("install");
    g_autofree char *url = g_filename_to_uri(SOURCE_DIR, NULL, NULL);
    g_autofree char *prefix = g_strconcat("PREFIX=", dir, "/my tools", NULL);
    g_free(process_run(dir, NULL, LIST("git", "clone", "-q", url, "clone")));
    make(dir, "install", prefix);
    make(dir, "package", prefix);
    g_free(process_run(dir, NULL,
                       LIST("sh", "-c", "mv clone/build/blit80_*.deb blit80.deb && rm -rf clone")));
    assert_works(dir, "my tools", "installed");

    g_autofree char *needs =
        process_run(dir, NULL, LIST("dpkg-deb", "--field", "blit80.deb", "Depends"));
    assert_true(g_pattern_match_simple("*sdcc*", needs) &&
                g_pattern_match_simple("*libspectrum*", needs));
    g_free(process_run(dir, NULL, LIST("dpkg-deb", "--extract", "blit80.deb", "root")));
    assert_works(dir, "root/usr", "packaged");
}

static void without_apt_the_missing_packages_are_named(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("no-apt");
    g_autofree char *program = g_find_program_in_path("make");
    g_autofree char *output = NULL;
    GSubprocess *process =
        process_start(dir, LIST("PATH=/nowhere"), LIST(program, "-f", SOURCE_DIR "/Makefile"));
    assert_int_not_equal(process_finish(process, &output), 0);
    assert_true(g_pattern_match_simple("*Install these packages*cmake*sdcc*libz80ex-dev*", output));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_ways_work_without_the_checkout),
        cmocka_unit_test(without_apt_the_missing_packages_are_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
