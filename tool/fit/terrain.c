#include "fit/terrain.h"

#include "base/pool.h"
#include "fit/bands.h"

enum { MOST_MARKED_BLOCKS = 48, FREE_BLOCKS = 16 };

int32_t camera_limit(int32_t pixels, int32_t window_cells, int32_t step) {
    return MAX(0, pixels - 8 * window_cells) / step * step;
}

/* A step under 8 looks one cell past the window. */
static int32_t padded(int32_t cells, int32_t window_cells, int32_t step) {
    int32_t needed = MAX(cells, window_cells) + (step < 8);
    return (needed + BLOCK_CELLS - 1) / BLOCK_CELLS * BLOCK_CELLS;
}

static const Cell *level_cell(const Level *level, uint32_t index) {
    return &g_array_index(level->cells, Cell, index);
}

/* The padded grid, and after it the stamps' cells, as whole cells. */
static GArray *spread(const Terrain *terrain, bool with_stamps) {
    const Level *level = terrain->level;
    GArray *cells = g_array_new(false, false, sizeof(Cell));
    for (int32_t y = 0; y < terrain->rows; y++)
        for (int32_t x = 0; x < terrain->columns; x++) {
            bool inside = x < level->columns && y < level->rows;
            uint32_t index = inside ? level->grid[y * level->columns + x] : 0;
            g_array_append_vals(cells, level_cell(level, index), 1);
        }
    for (guint i = 0; with_stamps && i < level->stamps->len; i++) {
        const Stamp *stamp = &g_array_index(level->stamps, Stamp, i);
        for (int32_t at = 0; at < stamp->columns * stamp->rows; at++)
            g_array_append_vals(cells, level_cell(level, stamp->grid[at]), 1);
    }
    return cells;
}

/* Padding beyond the window is never shown. It repeats the edge, so that it adds no colour. */
static void hide_padding(const Terrain *terrain, const View *view, Cell *cells) {
    int32_t columns = MAX(terrain->level->columns, view->columns);
    int32_t rows = MAX(terrain->level->rows, view->rows);
    for (int32_t y = 0; y < terrain->rows; y++)
        for (int32_t x = y < rows ? columns : 0; x < terrain->columns; x++) {
            Cell *cell = &cells[y * terrain->columns + x];
            *cell = cells[MIN(y, rows - 1) * terrain->columns + MIN(x, columns - 1)];
            cell->kind = 0;
        }
}

static const GArray *frames_of(const Level *level, const Cell *cell) {
    return g_array_index(level->sequences, Sequence, cell->sequence - 1).frames;
}

static bool has_one_attribute(const Level *level, const GArray *cells) {
    uint8_t attribute = g_array_index(cells, Cell, 0).attribute;
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = &g_array_index(cells, Cell, i);
        if (cell->attribute != attribute)
            return false;
        for (guint frame = 0; cell->sequence && frame < frames_of(level, cell)->len; frame++)
            if (g_array_index(frames_of(level, cell), Cell, frame).attribute != attribute)
                return false;
    }
    return true;
}

static void match_bands(const Terrain *terrain, const View *view, GArray *all) {
    Cell *cells = (Cell *)all->data;
    for (int32_t x = 0; view->step_y < 8 && x < terrain->columns; x++)
        bands_match(cells + x, terrain->rows, terrain->columns, false);
    if (view->step_x == 8)
        return;
    for (int32_t y = 0; y < terrain->rows; y++)
        bands_match(cells + y * terrain->columns, terrain->columns, 1, true);
    for (guint i = terrain->columns * terrain->rows; i < all->len; i++)
        bands_match(cells + i, 1, 1, true);
}

/* Enough for each block that holds a stamp's tile, such as a coin, and some more. */
static int32_t default_changes(const Terrain *terrain) {
    const Level *level = terrain->level;
    bool marked[UINT8_MAX + 1] = {false};
    for (guint i = 0; i < level->stamps->len; i++)
        marked[level_cell(level, g_array_index(level->stamps, Stamp, i).grid[0])->kind] = true;
    marked[0] = false;
    int32_t count = 0, blocks = terrain->columns * terrain->rows / (BLOCK_CELLS * BLOCK_CELLS);
    for (int32_t y = 0; y < terrain->rows; y += BLOCK_CELLS)
        for (int32_t x = 0; x < terrain->columns; x += BLOCK_CELLS) {
            bool any = false;
            for (int32_t i = 0; i < BLOCK_CELLS * BLOCK_CELLS; i++)
                any |= marked[terrain->kinds[(y + i / 4) * terrain->columns + x + i % 4]];
            count += any;
        }
    return MIN(blocks, MIN(count, MOST_MARKED_BLOCKS) + FREE_BLOCKS);
}

static void share_cells(Terrain *terrain, GArray *all) {
    g_autoptr(Pool) pool = pool_new(sizeof(Cell));
    g_autofree uint32_t *indices = g_new0(uint32_t, all->len);
    for (int32_t animated = 0; animated < 2; animated++) {
        terrain->first_animated = pool->records->len;
        for (guint i = 0; i < all->len; i++) {
            Cell look = g_array_index(all, Cell, i);
            look.kind = 0;
            if ((look.sequence != 0) == animated)
                indices[i] = pool_add(pool, &look);
        }
    }
    terrain->cells = g_array_ref(pool->records);
    terrain->grid = g_steal_pointer(&indices);
    terrain->kinds = g_new(uint8_t, all->len);
    for (guint i = 0; i < all->len; i++)
        terrain->kinds[i] = g_array_index(all, Cell, i).kind;
}

Terrain *terrain_new(const Level *level, const View *view, bool has_colour, int32_t changes) {
    Terrain *terrain = g_new(Terrain, 1);
    *terrain = (Terrain){.level = level,
                         .columns = padded(level->columns, view->columns, view->step_x),
                         .rows = padded(level->rows, view->rows, view->step_y)};
    g_autoptr(GArray) all = spread(terrain, changes != 0);
    hide_padding(terrain, view, (Cell *)all->data);
    terrain->one_attribute = !has_colour || has_one_attribute(level, all);
    if (!terrain->one_attribute)
        match_bands(terrain, view, all);
    share_cells(terrain, all);
    terrain->changes = changes < 0 ? default_changes(terrain) : changes;
    return terrain;
}

void terrain_free(Terrain *terrain) {
    if (!terrain)
        return;
    g_free(terrain->grid);
    g_free(terrain->kinds);
    g_array_unref(terrain->cells);
    g_free(terrain);
}
