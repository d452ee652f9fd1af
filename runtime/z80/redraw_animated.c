/* Finds the animated cells on a surface. */
#include "blocks.h"

uint8_t b80_animation_count;
static uint8_t seen[B80_MOST_SURFACES];

/* For each set of four bits, the lowest that is set and the distance past the highest. */
static const uint8_t FIRST[] = {0, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0};
static const uint8_t SPAN[] = {0, 1, 1, 2, 1, 3, 2, 3, 1, 4, 3, 4, 2, 4, 3, 4};

/* Statics, because they are quicker than a Z80's stack. */
static uint16_t left, top, column;
static uint8_t blocks_across;
static const uint8_t *grid;

/* In skip_still.s. */
extern uint8_t b80_first_moving;
uint8_t b80_skip_still(uint8_t count, const uint8_t *end);

static void redraw_block(uint16_t block) {
    static uint16_t moving, row;
    if (block < b80_layout.first_animated)
        return;
    moving = b80_moving[(uint16_t)(block - b80_layout.first_animated)];
    for (row = top; moving; moving >>= 4, row++) {
        uint8_t cells = moving & 15;
        if (cells)
            b80_redraw_area(column + FIRST[cells], row, SPAN[cells], 1);
    }
}

static void scan_words(const uint16_t *blocks) {
    column = left;
    for (uint8_t count = blocks_across; count; count--, column += 4)
        redraw_block(*blocks++);
}

static void scan_bytes(const uint8_t *blocks) {
    static const uint8_t *end;
    static uint8_t count;
    end = blocks + blocks_across;
    for (count = blocks_across; (count = b80_skip_still(count, end)) != 0; count--) {
        column = left + 4 * (uint8_t)(blocks_across - count);
        redraw_block(*(end - count));
    }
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
    b80_first_moving = (uint8_t)b80_layout.first_animated;
    grid = b80_grid + (left >> 2 << b80_layout.wide_grid) + b80_grid_rows[b80_origin.row >> 2];
    top = b80_origin.row & 0xFFFC;
    for (uint8_t rows = (uint8_t)((b80_origin.row & 3) + b80_layout.rows + 3) >> 2; rows; rows--) {
        if (b80_layout.wide_grid)
            scan_words((const uint16_t *)grid);
        else
            scan_bytes(grid);
        grid += b80_layout.stride;
        top += 4;
    }
}
