#include "fit/blocks.h"

#include "base/pool.h"

static Block block_at(const Terrain *terrain, int32_t x, int32_t y, Pool *pool, bool with_kinds) {
    Block block = {0};
    Quad quads[4];
    for (int32_t row = 0; row < BLOCK_CELLS; row++)
        for (int32_t column = 0; column < BLOCK_CELLS; column++) {
            int32_t at = (y * BLOCK_CELLS + row) * terrain->columns + x * BLOCK_CELLS + column;
            int32_t within = row * BLOCK_CELLS + column;
            quads[(row & 2) + column / 2].cells[row % 2 * 2 + column % 2] = terrain->grid[at];
            block.moving |= (uint32_t)(terrain->grid[at] >= terrain->first_animated) << within;
            block.kinds[within] = with_kinds ? terrain->kinds[at] : 0;
        }
    for (int32_t i = 0; i < 4; i++)
        block.quads[i] = pool_add(pool, &quads[i]);
    return block;
}

Blocks *blocks_new(const Terrain *terrain, bool with_kinds) {
    g_autoptr(Pool) quads = pool_new(sizeof(Quad));
    g_autoptr(Pool) pool = pool_new(sizeof(Block));
    int32_t columns = terrain->columns / BLOCK_CELLS, rows = terrain->rows / BLOCK_CELLS;
    Blocks *blocks = g_new(Blocks, 1);
    *blocks = (Blocks){columns,
                       rows,
                       g_new(uint32_t, (size_t)columns * (size_t)rows),
                       g_array_ref(pool->records),
                       g_array_ref(quads->records),
                       0};
    for (int32_t animated = 0; animated < 2; animated++) {
        blocks->first_animated = pool->records->len;
        for (int32_t i = 0; i < columns * rows; i++) {
            Block block = block_at(terrain, i % columns, i / columns, quads, with_kinds);
            if ((block.moving != 0) == animated)
                blocks->grid[i] = pool_add(pool, &block);
        }
    }
    return blocks;
}

void blocks_free(Blocks *blocks) {
    g_free(blocks->grid);
    g_array_unref(blocks->blocks);
    g_array_unref(blocks->quads);
    g_free(blocks);
}
