#include "fit/looks.h"

#include "../../runtime/core/world.h"
#include "base/pool.h"
#include "base/spectrum.h"
#include "fit/bands.h"

static void find_blank(Looks *looks) {
    const Terrain *terrain = looks->terrain;
    g_autofree int32_t *counts = g_new0(int32_t, terrain->cells->len);
    for (int32_t at = 0; at < terrain->columns * terrain->rows; at++)
        counts[terrain->grid[at]]++;
    memset(looks->blank, 0xFF, sizeof looks->blank);
    looks->blank[LOOK_ATTRIBUTE] = ATTRIBUTE_PLAIN;
    int32_t most = 0;
    for (uint32_t i = 0; i < terrain->cells->len; i++) {
        const Cell *cell = terrain_cell(terrain, i);
        if (counts[i] <= most || !cell_is_plain(cell))
            continue;
        most = counts[i];
        memcpy(looks->blank, cell->bits, sizeof cell->bits);
        looks->blank[LOOK_ATTRIBUTE] = cell->attribute & (uint8_t)~B80_PLAIN_CELL;
    }
}

Looks *looks_new(const Terrain *terrain, bool smooth) {
    Looks *looks = g_new0(Looks, 1);
    looks->terrain = terrain;
    looks->grid = g_new0(uint32_t, (size_t)terrain->columns * (size_t)terrain->rows);
    g_autoptr(Pool) pool = pool_new(sizeof(Look));
    for (uint32_t cell = 0; !smooth && cell < terrain->cells->len; cell++)
        pool_add(pool, &(Look){cell, cell});
    for (int32_t animated = 0; animated < 2; animated++) {
        looks->first_animated = smooth ? pool->records->len : terrain->first_animated;
        for (int32_t at = 0; at < terrain->columns * terrain->rows; at++) {
            bool last = at % terrain->columns == terrain->columns - 1;
            Look look = {terrain->grid[at], terrain->grid[at + (smooth && !last)]};
            if ((MAX(look.left, look.right) >= terrain->first_animated) == animated)
                looks->grid[at] = pool_add(pool, &look);
        }
    }
    looks->all = g_array_ref(pool->records);
    find_blank(looks);
    return looks;
}

void looks_free(Looks *looks) {
    g_array_unref(looks->all);
    g_free(looks->grid);
    g_free(looks);
}

uint32_t looks_at(const Looks *looks, int32_t column, int32_t row) {
    const Terrain *terrain = looks->terrain;
    return looks->grid[CLAMP(row, 0, terrain->rows - 1) * terrain->columns +
                       CLAMP(column, 0, terrain->columns - 1)];
}

void look_bytes(const Looks *looks, uint32_t look, int32_t shift, uint8_t bytes[LOOK_BYTES]) {
    Look cells = g_array_index(looks->all, Look, look);
    const Cell *left = terrain_cell(looks->terrain, cells.left);
    const Cell *right = terrain_cell(looks->terrain, cells.right);
    for (int32_t line = 0; line < 8; line++)
        bytes[line] = (uint8_t)((left->bits[line] << 8 | right->bits[line]) >> (8 - shift));
    const Cell *most = shift < 4 ? left : right, *rest = shift < 4 ? right : left;
    bool yields = most->attribute & B80_PLAIN_CELL && shift % 8;
    bytes[LOOK_ATTRIBUTE] = (yields ? rest : most)->attribute & (uint8_t)~B80_PLAIN_CELL;
}
