/* The little of the TI-86's operating system that a game's start-up and loader call. */
#ifndef MACHINE_TI86_OS_H
#define MACHINE_TI86_OS_H

#include "machine/board.h"

typedef struct TiOs TiOs;

/* Stores the variables of a .86p or .86g, and starts its program as Asm( does. */
TiOs *ti_os_open(Machine *machine, const char *path, GError **error);
void ti_os_free(TiOs *os);
/* Does the work of the ROM's routine at an address. False when there is none. */
bool ti_os_call(TiOs *os, uint16_t address);

#endif
