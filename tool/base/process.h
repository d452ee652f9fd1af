/* Runs other programs, with no shell. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include "base/error.h"

/* A list of arguments that owns its strings. These two take strings up to a NULL. */
GPtrArray *command_new(const char *program, ...) G_GNUC_NULL_TERMINATED;
void command_add(GPtrArray *command, ...) G_GNUC_NULL_TERMINATED;

/* Runs the command in `dir`, and gives its standard output. On failure the error is what it
 * complained of; on success that joins `warnings`. Both may be NULL. */
char *command_run(const GPtrArray *command, const char *dir, GString *warnings, GError **error);

#endif
