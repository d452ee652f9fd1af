#include "fit/runs.h"

#include "base/pool.h"

static bool is_steady(const Terrain *terrain, Look look) {
    const Cell *cell = terrain_cell(terrain, look.left);
    if (look.left != look.right || cell->sequence)
        return false;
    for (size_t line = 0; line < sizeof cell->bits; line++)
        if (cell->bits[line] != 0 && cell->bits[line] != 0xFF)
            return false;
    return true;
}

static void find_looks(Runs *runs, const Terrain *terrain, bool smooth) {
    g_autoptr(Pool) pool = pool_new(sizeof(Look));
    for (int32_t animated = 0; animated < 2; animated++) {
        runs->first_animated = pool->records->len;
        for (int32_t at = 0; at < terrain->columns * terrain->rows; at++) {
            bool last = at % terrain->columns == terrain->columns - 1;
            Look look = {terrain->grid[at], terrain->grid[at + (smooth && !last)]};
            if ((MAX(look.left, look.right) >= terrain->first_animated) == animated)
                runs->grid[at] = pool_add(pool, &look);
        }
    }
    runs->looks = g_array_ref(pool->records);
}

static GArray *row_runs(const Runs *runs, const Terrain *terrain, int32_t row, bool smooth) {
    const uint32_t *looks = runs->grid + row * terrain->columns;
    GArray *found = g_array_new(false, false, sizeof(Run));
    for (int32_t x = 0; x < terrain->columns;) {
        Run run = {x, 0, looks[x],
                   smooth && is_steady(terrain, g_array_index(runs->looks, Look, looks[x]))};
        for (; x < terrain->columns && looks[x] == run.look && run.length < LONGEST_RUN; x++)
            run.length++;
        g_array_append_val(found, run);
    }
    return found;
}

Runs *runs_new(const Terrain *terrain, bool smooth) {
    Runs *runs = g_new0(Runs, 1);
    runs->grid = g_new0(uint32_t, (size_t)terrain->columns * (size_t)terrain->rows);
    find_looks(runs, terrain, smooth);
    runs->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (int32_t row = 0; row < terrain->rows; row++)
        g_ptr_array_add(runs->rows, row_runs(runs, terrain, row, smooth));
    return runs;
}

void runs_free(Runs *runs) {
    g_array_unref(runs->looks);
    g_free(runs->grid);
    g_ptr_array_unref(runs->rows);
    g_free(runs);
}
