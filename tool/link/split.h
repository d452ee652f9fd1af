/* Gives each function, constant and large variable in SDCC's assembly an area of its own, so that
 * each can be placed by itself. */
#ifndef LINK_SPLIT_H
#define LINK_SPLIT_H

#include <stdbool.h>
#include <stdint.h>

/* `unit` tells the static names of one source from those of another. `whole` keeps the code
 * together, for assembly written by hand may run on from one label to the next. */
char *split_assembly(const char *assembly, uint32_t unit, bool whole);

/* The bytes of stack that the code in an area of this name takes, not counting what it calls; 0
 * for data. */
int32_t split_frame(const char *area);
/* The name in the source of a symbol that stands for a static one; any other as it is. */
const char *split_symbol(const char *symbol);

#endif
