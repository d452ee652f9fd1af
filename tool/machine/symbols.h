/* A program's symbols, from the .noi file that SDCC's linker writes. */
#ifndef MACHINE_SYMBOLS_H
#define MACHINE_SYMBOLS_H

#include <glib.h>
#include <stdint.h>

/* Names and their values. It is empty when the program has no .noi beside it. */
GHashTable *symbols_read(const char *program_path);
/* -1 when there is no such symbol. */
int32_t symbols_find(GHashTable *symbols, const char *name);

#endif
