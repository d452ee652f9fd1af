/* What a cell of the screen can show. A look is a cell of the map and, at steps under 8, its
 * neighbour to the right. */
#ifndef FIT_LOOKS_H
#define FIT_LOOKS_H

#include "fit/terrain.h"

enum { LOOK_BYTES = 9, LOOK_ATTRIBUTE = 8 }; /* eight lines, and the attribute */

typedef struct {
    uint32_t left, right; /* indices in the terrain's cells */
} Look;

typedef struct {
    const Terrain *terrain;
    GArray *all; /* Look; those with an animated cell last. At step 8, one for each cell. */
    uint32_t first_animated;
    uint32_t *grid;
    uint8_t blank[LOOK_BYTES]; /* the commonest cell of one colour, or else a dark one */
} Looks;

Looks *looks_new(const Terrain *terrain, bool smooth);
void looks_free(Looks *looks);

/* The look of a cell of the map, or of the nearest. */
uint32_t looks_at(const Looks *looks, int32_t column, int32_t row);
/* The look moved left by 0 to 8 pixels. */
void look_bytes(const Looks *looks, uint32_t look, int32_t shift, uint8_t bytes[LOOK_BYTES]);

#endif
