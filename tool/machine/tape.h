/* The Spectrum's tape, and what its ROM would do with one. */
#ifndef MACHINE_TAPE_H
#define MACHINE_TAPE_H

#include "machine/board.h"

typedef struct Tape Tape;

/* Reads a .tap, and runs its BASIC loader up to the first USR. */
Tape *tape_open(Machine *machine, const char *path, GError **error);
void tape_free(Tape *tape);
/* Does the work of the ROM's routine at an address. False when there is none. */
bool tape_rom_call(Tape *tape, uint16_t address);

#endif
