#include "fit/preview.h"

#include "base/colour.h"
#include "base/spectrum.h"
#include "import/png_file.h"

#include <string.h>

enum { MARK = 8 }; /* bright black is only black, so its index is free */

static bool is_changed(const Level *level, int32_t column, int32_t row) {
    return column >= 0 && row >= 0 && column < level->columns && row < level->rows &&
           level->changed[(size_t)row * level->columns + column];
}

static void draw_line(const Level *level, int32_t column, int32_t y, bool marks, uint8_t line[8]) {
    int32_t row = y / 8;
    const Cell *cell =
        &g_array_index(level->cells, Cell, level->grid[(size_t)row * level->columns + column]);
    uint8_t colours[2];
    for (int32_t set = 0; set < 2; set++)
        colours[set] =
            spectrum_index(cell->attribute, set) == MARK ? 0 : spectrum_index(cell->attribute, set);
    for (int32_t x = 0; x < 8; x++)
        line[x] = colours[cell->bits[y % 8] >> (7 - x) & 1];
    if (!marks || !is_changed(level, column, row))
        return;
    if ((y % 8 == 0 && !is_changed(level, column, row - 1)) ||
        (y % 8 == 7 && !is_changed(level, column, row + 1)))
        memset(line, MARK, 8);
    if (y % 8 == 0 || !is_changed(level, column - 1, row))
        line[0] = MARK;
    if (!is_changed(level, column + 1, row))
        line[7] = MARK;
}

bool preview_write(const char *path, const Level *level, bool has_colour, bool marks,
                   GError **error) {
    Colour palette[16];
    for (uint8_t index = 0; index < 16; index++)
        palette[index] = spectrum_colour(has_colour ? index : index | 8);
    palette[MARK] = colour_from_rgb(0xFF8000);

    /* A line's last cell may spill into the next line, which is drawn later. */
    g_autofree uint8_t *indices = g_malloc((size_t)level->width * (size_t)level->height + 8);
    for (int32_t y = 0; y < level->height; y++)
        for (int32_t column = 0; column < level->columns; column++)
            draw_line(level, column, y, marks, &indices[(size_t)y * level->width + column * 8]);
    return png_file_write_indexed(path, level->width, level->height, indices, palette, error);
}
