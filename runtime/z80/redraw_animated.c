/* Finds the animated cells on a surface. */
#include "blocks.h"

uint8_t b80_animation_count;
static uint8_t seen[B80_MOST_SURFACES];

/* For each set of four bits, the lowest that is set and the distance past the highest. */
static const uint8_t FIRST[] = {0, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0};
static const uint8_t SPAN[] = {0, 1, 1, 2, 1, 3, 2, 3, 1, 4, 3, 4, 2, 4, 3, 4};

/* Statics, because they are quicker than a Z80's stack. */
static uint16_t left, top;
static uint8_t blocks_across;

static void redraw_block(uint8_t across, uint16_t block) {
    uint16_t moving = b80_moving[block - b80_layout.first_animated];
    for (uint16_t row = top; moving; moving >>= 4, row++) {
        uint8_t cells = moving & 15;
        if (cells)
            b80_redraw_area((uint16_t)(left + 4 * across + FIRST[cells]), row, SPAN[cells], 1);
    }
}

static void scan_bytes(const uint8_t *blocks) {
    if (b80_layout.first_animated > UINT8_MAX)
        return;
    uint8_t first = (uint8_t)b80_layout.first_animated;
    for (uint8_t count = blocks_across; count; count--, blocks++)
        if (*blocks >= first)
            redraw_block((uint8_t)(blocks_across - count), *blocks);
}

static void scan_words(const uint16_t *blocks) {
    for (uint8_t count = blocks_across; count; count--, blocks++)
        if (*blocks >= b80_layout.first_animated)
            redraw_block((uint8_t)(blocks_across - count), *blocks);
}

void b80_redraw_animated(uint8_t surface) {
    if (seen[surface] == b80_animation_count)
        return;
    seen[surface] = b80_animation_count;
    if ((int16_t)b80_origin.column < 0) /* it holds nothing yet */
        return;
    left = b80_origin.column & 0xFFFC;
    blocks_across =
        (uint8_t)((b80_origin.column & 3) + b80_layout.columns + b80_layout.is_smooth + 3) >> 2;
    const uint8_t *grid = b80_grid + (left >> 2 << b80_layout.wide_grid);
    uint16_t bottom = (uint16_t)(b80_origin.row + b80_layout.rows);
    for (top = b80_origin.row & 0xFFFC; top < bottom; top += 4)
        if (b80_layout.wide_grid)
            scan_words((const uint16_t *)(grid + b80_grid_rows[top >> 2]));
        else
            scan_bytes(grid + b80_grid_rows[top >> 2]);
}
