/* The kinds of tile in a game: each different class and set of properties, over all its maps. */
#ifndef FIT_KINDS_H
#define FIT_KINDS_H

#include "import/map.h"

enum { LIMIT_KINDS = 256 };

typedef struct {
    char *class;
    json_t *properties;
    uint8_t flags;
} Kind;

/* An array of Kind, whose first has no class and no properties. */
GArray *kinds_new(void);

/* The kind of each 8x8 cell, from the tiles of every layer at its middle; upper tiles override
 * lower ones. The caller frees it. New kinds are added; one past the limit stands for all others.
 */
uint32_t *kinds_of_cells(GArray *kinds, const Map *map, int32_t columns, int32_t rows);
uint32_t kind_of_tile(GArray *kinds, const Tile *tile);

#endif
