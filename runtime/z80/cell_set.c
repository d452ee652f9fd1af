/* Changes a cell. Its block first becomes a copy that no other place shares. */
#include "blocks.h"

#include <string.h>

/* The place last found. Statics take half the time and code of a Z80's stack. */
static uint8_t *in_grid;
static uint16_t block;
static uint8_t within; /* the block, row by row */

static void find(uint16_t column, uint16_t row) {
    uint8_t down = (uint8_t)((uint8_t)row << 2);
    within = (uint8_t)((down & 12) | ((uint8_t)column & 3));
    column >>= 2;
    if (b80_layout.wide_grid)
        column += column;
    in_grid = b80_grid + b80_grid_rows[row >> 2] + column;
    block = b80_layout.wide_grid ? *(const uint16_t *)in_grid : *in_grid;
}

/* Entries are counted through all the blocks, four to each. */
static uint16_t *quad_at(uint16_t entry) {
    if (b80_layout.wide_quads)
        return b80_quads + ((const uint16_t *)b80_blocks)[entry] * 4;
    return b80_quads + b80_blocks[entry] * 4;
}

static uint16_t *found_cell(void) {
    /* Where each cell of a block comes, going quad by quad. */
    static const uint8_t ORDER[] = {0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15};
    uint8_t order = ORDER[within];
    return quad_at(block * 4 + (order >> 2)) + (uint8_t)(order & 3);
}

static uint8_t *kinds_of(uint16_t index) {
    return b80_kinds + 16 + index * 16;
}

static uint16_t *moving_of(uint16_t index) {
    return b80_moving + (uint16_t)(index - b80_layout.first_animated);
}

static void copy_quad(uint16_t from, uint16_t to) {
    static const uint16_t *source;
    static uint16_t quad;
    quad = b80_layout.next_quad;
    b80_layout.next_quad = quad + 1;
    if (b80_layout.wide_quads)
        ((uint16_t *)b80_blocks)[to] = quad;
    else
        b80_blocks[to] = (uint8_t)quad;
    source = quad_at(from);
    memcpy(b80_quads + quad * 4, source, 8);
}

static void make_own(void) {
    static uint16_t shared, moving;
    static const uint8_t *kinds;
    shared = block;
    block = b80_layout.next_block;
    b80_layout.next_block = block + 1;
    for (uint8_t quad = 0; quad < 4; quad++)
        copy_quad(shared * 4 + quad, block * 4 + quad);
    kinds = kinds_of(shared);
    if (b80_layout.has_kinds)
        memcpy(kinds_of(block), kinds, 16);
    moving = shared >= b80_layout.first_animated ? *moving_of(shared) : 0;
    *moving_of(block) = moving;
    if (b80_layout.wide_grid)
        *(uint16_t *)in_grid = block;
    else
        *in_grid = (uint8_t)block;
}

static void mark_moving(uint16_t cell) {
    static uint16_t bit;
    uint16_t *moving = moving_of(block);
    if (!*moving && cell < b80_layout.first_animated_cell)
        return;
    bit = (uint16_t)(1U << within);
    *moving |= bit;
    if (cell < b80_layout.first_animated_cell)
        *moving ^= bit;
}

bool b80_block_is_own(uint16_t column, uint16_t row) {
    find(column, row);
    return block >= b80_layout.first_spare;
}

uint16_t b80_cell_at(uint16_t column, uint16_t row) {
    find(column, row);
    return *found_cell();
}

void b80_cell_set(uint16_t column, uint16_t row, uint16_t cell, uint8_t kind) {
    if (!b80_block_is_own(column, row))
        make_own();
    *found_cell() = cell;
    if (b80_layout.has_kinds)
        kinds_of(block)[within] = kind;
    mark_moving(cell);
}
