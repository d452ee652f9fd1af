/* Draws any part of a map, as Tiled does. */
#ifndef IMPORT_MAP_DRAW_H
#define IMPORT_MAP_DRAW_H

#include "import/map.h"

/* Replaces `part` with the map from x, y, `time` milliseconds into its animations. Empty places
 * are transparent. */
void map_draw(const Map *map, Picture *part, int32_t x, int32_t y, uint32_t time);

/* Draws one tile over a picture whose top left is at x, y. */
void placement_draw(const Placement *placement, Colour tint, Picture *part, int32_t x, int32_t y);

/* Where the tile of a grid entry is drawn, for a place whose top left is at x, y. */
Placement placement_in_grid(const Map *map, const Tile *tile, uint32_t flips, int32_t x, int32_t y);

/* Holds all that a placement draws. */
Box placement_bounds(const Placement *placement);

/* Holds all that a grid entry draws in any frame, from the top left of its place. */
Box entry_bounds(const Map *map, uint32_t entry);

#endif
