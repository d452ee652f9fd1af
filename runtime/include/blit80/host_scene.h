/* The host target's maps and view, as the tool writes them. Games do not use this. */
#ifndef BLIT80_HOST_SCENE_H
#define BLIT80_HOST_SCENE_H

#include "blit80/scene.h"

/* A b80_map's `data`. Its grids are whole blocks of 4x4 cells, top row first. */
typedef struct {
    int32_t columns, rows;
    const uint16_t *grid;
    const uint8_t *kinds;
    const uint8_t *header, *cells, *clocks;
    int32_t cell_bytes, clock_bytes;
} b80_host_map;

typedef struct {
    int32_t x, y, width, height; /* the window */
    int32_t sprites;
    int32_t ticks;            /* of a picture */
    const b80_map *empty_map; /* for a game with no map of its own */
} b80_host_view_settings;

extern const b80_host_view_settings b80_host_view;

/* The lines and attribute of the cell at a place in the map in use. */
const uint8_t *b80_host_cell(int32_t column, int32_t row);
void b80_host_draw_placed(void);

#endif
