#ifndef RUN_RECORDINGS_H
#define RUN_RECORDINGS_H

#include "build/game.h"
#include "machine/machine.h"

/* Writes what a game has recorded so far, as recordings_export does. */
bool recordings_save(const Game *game, Machine *machine, const char *path, GError **error);

#endif
