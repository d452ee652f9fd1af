/* Other programs, run by tests. Each is ended by force if it outlives its time or its test. */
#ifndef SUPPORT_PROCESS_H
#define SUPPORT_PROCESS_H

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

/* Starts a program in a folder, which is also its HOME and takes its output, as PROGRAM.log. The
 * settings are "NAME=value", or a bare "NAME" to unset it; both lists end with NULL. */
GSubprocess *process_start(const char *dir, const char *const *settings,
                           const char *const *arguments);
/* Waits for it, and gives its exit status, or -1 for a signal. The output may be NULL. */
int32_t process_finish(GSubprocess *process, char **output);
void process_kill(GSubprocess *process);
/* What it has printed so far. */
char *process_output(GSubprocess *process);

/* Runs a program that must succeed, and gives its output. */
char *process_run(const char *dir, const char *const *settings, const char *const *arguments);

#define BLIT80 (BINARY_DIR "/blit80")
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Waits a moment, for `while (!ready()) patience(&waits, "the window");`. It fails the test
 * after a minute. */
void patience(int32_t *waits, const char *what);

#endif
