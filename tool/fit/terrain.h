/* A level made ready for one view: padded to whole blocks that cover every camera position, with
 * each cell's look held once, whatever its kind. */
#ifndef FIT_TERRAIN_H
#define FIT_TERRAIN_H

#include "build/view.h"
#include "fit/level.h"

enum { BLOCK_CELLS = 4 }; /* each way */

typedef struct {
    const Level *level;
    int32_t columns, rows;
    /* Indices in `cells`, top row first. If tiles may change, the stamps' cells follow in turn. */
    uint32_t *grid;
    uint8_t *kinds; /* beside the grid */
    GArray *cells;  /* Cell, with no kind; the animated ones last */
    uint32_t first_animated;
    bool one_attribute; /* every cell has the first one's */
    int32_t changes;    /* blocks that the game may change */
} Terrain;

/* `changes` is 0 for a game that changes no tile, and negative for the default. */
Terrain *terrain_new(const Level *level, const View *view, bool has_colour, int32_t changes);
void terrain_free(Terrain *terrain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terrain, terrain_free)

static inline const Cell *terrain_cell(const Terrain *terrain, uint32_t index) {
    return &g_array_index(terrain->cells, Cell, index);
}

/* The farthest that the camera goes, in pixels. */
int32_t camera_limit(int32_t pixels, int32_t window_cells, int32_t step);

#endif
