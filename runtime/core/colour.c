#include "blit80/canvas.h"
#include "shapes.h"

enum { COLUMNS = B80_SCREEN_WIDTH / 8, ROWS = B80_SCREEN_HEIGHT / 8 };

void b80_colour(uint8_t column, uint8_t row, uint8_t columns, uint8_t rows, uint8_t colours) {
#ifdef B80_TI86
    (void)column, (void)row, (void)columns, (void)rows, (void)colours;
#else
    static b80_cells cells;
    if (column >= COLUMNS || row >= ROWS || !columns || !rows)
        return;
    const uint8_t most_columns = COLUMNS - column;
    const uint8_t most_rows = ROWS - row;
    cells.first = (uint16_t)(row * COLUMNS + column);
    cells.columns = columns < most_columns ? columns : most_columns;
    cells.rows = rows < most_rows ? rows : most_rows;
    cells.colours = colours;
    b80_colour_inside(&cells);
#endif
}
