/* A terrain as rows of runs of equal looks. A look is what a cell of the screen shows at each
 * shift: a cell of the map and, at steps under 8, its neighbour to the right. */
#ifndef FIT_RUNS_H
#define FIT_RUNS_H

#include "fit/terrain.h"

enum { LONGEST_RUN = 64 };

typedef struct {
    uint32_t left, right; /* indices in the terrain's cells */
} Look;

typedef struct {
    int32_t first, length;
    uint32_t look;
    bool steady; /* it is the same at every shift; never so at step 8 */
} Run;

typedef struct {
    GArray *looks; /* Look; those with an animated cell last */
    uint32_t first_animated;
    uint32_t *grid;  /* the look of each cell */
    GPtrArray *rows; /* GArray of Run */
} Runs;

Runs *runs_new(const Terrain *terrain, bool smooth);
void runs_free(Runs *runs);

#endif
