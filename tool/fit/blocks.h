/* A terrain as shared blocks of 32x32 pixels. A block is four shared quads, and a quad four cells:
 * top left, top right, bottom left, bottom right. */
#ifndef FIT_BLOCKS_H
#define FIT_BLOCKS_H

#include "fit/terrain.h"

typedef struct {
    uint32_t cells[4];
} Quad;

typedef struct {
    uint32_t quads[4];
    uint32_t moving;   /* a bit for each animated cell, top row first from bit 0 */
    uint8_t kinds[16]; /* top row first */
} Block;

typedef struct {
    int32_t columns, rows;
    uint32_t *grid; /* indices in `blocks` */
    GArray *blocks; /* Block; those with an animated cell last */
    GArray *quads;  /* Quad */
    uint32_t first_animated;
} Blocks;

/* Without kinds, blocks that look alike are one. */
Blocks *blocks_new(const Terrain *terrain, bool with_kinds);
void blocks_free(Blocks *blocks);

#endif
