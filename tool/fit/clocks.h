/* Finds the cells that animated tiles touch, and when each of them changes. */
#ifndef FIT_CLOCKS_H
#define FIT_CLOCKS_H

#include "import/map.h"

typedef struct {
    GPtrArray *timings; /* GArray of uint32_t: milliseconds for each frame */
    uint32_t *cells;    /* 0, or 1 + an index in `timings` */
    bool approximate;   /* somewhere, a lower animation had to follow the timing of one above */
} Clocks;

Clocks clocks_find(const Map *map, int32_t columns, int32_t rows);
void clocks_clear(Clocks *clocks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clocks, clocks_clear)

/* The index of these durations among the timings, to which they are added if they are new. */
uint32_t timing_add(GPtrArray *timings, GArray *durations);

#endif
