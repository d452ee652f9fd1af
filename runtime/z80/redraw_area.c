#include "blocks.h"

void b80_redraw_area(uint16_t column, uint16_t row, uint8_t columns, uint8_t rows) {
    /* At a step under 8, a cell shows in the one to its left too. */
    int16_t left = (int16_t)(column - b80_origin.column);
    int16_t right = (int16_t)(left + columns);
    left = (int16_t)(left - b80_layout.is_smooth);
    if (left < 0)
        left = 0;
    if (right > b80_layout.columns)
        right = b80_layout.columns;
    if (left >= right)
        return;
    uint16_t cells = (uint16_t)((uint8_t)(right - left) << 8 | (uint8_t)left);
    for (row = (uint16_t)(row - b80_origin.row); rows; rows--, row++)
        if (row < b80_layout.rows)
            b80_redraw_cells((uint8_t)row, cells);
}
