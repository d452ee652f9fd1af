/* Changes a cell. Its block first becomes a copy that no other place shares. */
#include "blocks.h"

#include <string.h>

static uint16_t entry(const uint8_t *at, uint8_t wide) {
    return wide ? *(const uint16_t *)at : *at;
}

static void set_entry(uint8_t *at, uint8_t wide, uint16_t value) {
    at[0] = (uint8_t)value;
    if (wide)
        at[1] = (uint8_t)(value >> 8);
}

static uint8_t *in_grid(uint16_t column, uint16_t row) {
    return b80_grid + b80_grid_rows[row >> 2] + (column >> 2 << b80_layout.wide_grid);
}

static uint8_t *in_block(uint16_t block, uint8_t quad) {
    return b80_blocks + ((block * 4 + quad) << b80_layout.wide_quads);
}

static uint16_t *quad_of(uint16_t block, uint8_t quad) {
    return b80_quads + entry(in_block(block, quad), b80_layout.wide_quads) * 4;
}

static uint16_t *in_quad(uint16_t block, uint8_t column, uint8_t row) {
    return quad_of(block, (row & 2) | (column >> 1 & 1)) + (uint8_t)((row & 1) << 1 | (column & 1));
}

static uint16_t block_at(uint16_t column, uint16_t row) {
    return entry(in_grid(column, row), b80_layout.wide_grid);
}

static uint8_t *kinds_of(uint16_t block) {
    return b80_kinds + (block + 1) * 16;
}

static uint16_t copy_of(uint16_t block) {
    uint16_t copy = b80_layout.next_block++;
    for (uint8_t quad = 0; quad < 4; quad++) {
        memcpy(b80_quads + b80_layout.next_quad * 4, quad_of(block, quad), 8);
        set_entry(in_block(copy, quad), b80_layout.wide_quads, b80_layout.next_quad++);
    }
    if (b80_layout.has_kinds)
        memcpy(kinds_of(copy), kinds_of(block), 16);
    uint16_t first = b80_layout.first_animated;
    b80_moving[copy - first] = block >= first ? b80_moving[block - first] : 0;
    return copy;
}

bool b80_block_is_own(uint16_t column, uint16_t row) {
    return block_at(column, row) >= b80_layout.first_spare;
}

uint16_t b80_cell_at(uint16_t column, uint16_t row) {
    return *in_quad(block_at(column, row), (uint8_t)column, (uint8_t)row);
}

void b80_cell_set(uint16_t column, uint16_t row, uint16_t cell, uint8_t kind) {
    uint16_t block = block_at(column, row);
    if (block < b80_layout.first_spare) {
        block = copy_of(block);
        set_entry(in_grid(column, row), b80_layout.wide_grid, block);
    }
    *in_quad(block, (uint8_t)column, (uint8_t)row) = cell;

    uint8_t within = (uint8_t)((row & 3) << 2 | (column & 3));
    if (b80_layout.has_kinds)
        kinds_of(block)[within] = kind;
    uint16_t *moving = &b80_moving[block - b80_layout.first_animated];
    if (cell >= b80_layout.first_animated_cell)
        *moving = (uint16_t)(*moving | 1U << within);
    else if (*moving)
        *moving = (uint16_t)(*moving & ~(1U << within));
}
