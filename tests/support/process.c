#include "support/process.h"

#include "support/check.h"

#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { MOST_SECONDS = 90, WAIT_MICROSECONDS = 20000, MOST_WAITS = 3000 };

/* A failed test leaves through longjmp, and so cannot clean up. */
static void limit_life(G_GNUC_UNUSED void *user) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

GSubprocess *process_start(const char *dir, const char *const *settings,
                           const char *const *arguments) {
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_autofree char *name = g_path_get_basename(arguments[0]);
    char *log = g_strdup_printf("%s/%s.log", dir, name);
    unlink(log);
    g_subprocess_launcher_set_stdout_file_path(launcher, log);
    g_subprocess_launcher_set_cwd(launcher, dir);
    g_subprocess_launcher_set_child_setup(launcher, limit_life, NULL, NULL);
    g_subprocess_launcher_setenv(launcher, "HOME", dir, true);
    for (; settings && *settings; settings++) {
        g_auto(GStrv) parts = g_strsplit(*settings, "=", 2);
        if (parts[1])
            g_subprocess_launcher_setenv(launcher, parts[0], parts[1], true);
        else
            g_subprocess_launcher_unsetenv(launcher, parts[0]);
    }
    g_autoptr(GError) error = NULL;
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, arguments, &error);
    if (!process)
        FAIL_TEST("%s; `make test` installs what the tests need", error->message);
    g_object_set_data_full(G_OBJECT(process), "log", log, g_free);
    return process;
}

char *process_output(GSubprocess *process) {
    char *text;
    const char *log = g_object_get_data(G_OBJECT(process), "log");
    return g_file_get_contents(log, &text, NULL, NULL) ? text : g_strdup("");
}

int32_t process_finish(GSubprocess *process, char **output) {
    int64_t deadline = g_get_monotonic_time() + MOST_SECONDS * G_USEC_PER_SEC;
    while (g_subprocess_get_identifier(process) && g_get_monotonic_time() < deadline)
        g_usleep(WAIT_MICROSECONDS / 10);
    g_subprocess_force_exit(process);
    g_subprocess_wait(process, NULL, NULL);
    int32_t status =
        g_subprocess_get_if_exited(process) ? g_subprocess_get_exit_status(process) : -1;
    if (output)
        *output = process_output(process);
    g_object_unref(process);
    return status;
}

void process_kill(GSubprocess *process) {
    g_subprocess_force_exit(process);
    process_finish(process, NULL);
}

char *process_run(const char *dir, const char *const *settings, const char *const *arguments) {
    char *output;
    int32_t status = process_finish(process_start(dir, settings, arguments), &output);
    if (status != 0)
        FAIL_TEST("%s ended with %d:\n%.2000s", arguments[0], status, output);
    return output;
}

void patience(int32_t *waits, const char *what) {
    if (++*waits > MOST_WAITS)
        FAIL_TEST("waited in vain for %s", what);
    g_usleep(WAIT_MICROSECONDS);
}
