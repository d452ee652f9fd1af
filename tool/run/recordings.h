#ifndef RUN_RECORDINGS_H
#define RUN_RECORDINGS_H

#include "machine/machine.h"

/* Writes what a game has recorded so far, as recordings_export does. */
bool recordings_save(Machine *machine, bool native, const char *program, const char *path,
                     GError **error);

#endif
