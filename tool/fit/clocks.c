#include "fit/clocks.h"

#include "base/pool.h"
#include "import/map_draw.h"

#include <string.h>

/* Two animations in one cell repeat together only after both have come round. */
enum { MOST_MERGED_FRAMES = 64 };

uint32_t timing_add(GPtrArray *timings, GArray *durations) {
    for (guint i = 0; i < timings->len; i++) {
        const GArray *known = g_ptr_array_index(timings, i);
        if (known->len == durations->len &&
            memcmp(known->data, durations->data, known->len * sizeof(uint32_t)) == 0)
            return i;
    }
    g_ptr_array_add(timings, g_array_ref(durations));
    return timings->len - 1;
}

/* A timing that changes whenever either does, or NULL where it would be too long. */
static GArray *merge(const GArray *a, const GArray *b) {
    g_autoptr(GArray) both = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    guint frame_a = 0, frame_b = 0;
    uint32_t spent_a = 0, spent_b = 0;
    while (both->len < MOST_MERGED_FRAMES) {
        uint32_t left_a = g_array_index(a, uint32_t, frame_a) - spent_a;
        uint32_t left_b = g_array_index(b, uint32_t, frame_b) - spent_b;
        uint32_t step = MIN(left_a, left_b);
        g_array_append_val(both, step);
        spent_a = step == left_a ? 0 : spent_a + step;
        spent_b = step == left_b ? 0 : spent_b + step;
        frame_a = (frame_a + (step == left_a)) % a->len;
        frame_b = (frame_b + (step == left_b)) % b->len;
        if (!frame_a && !frame_b && !spent_a && !spent_b)
            return g_steal_pointer(&both);
    }
    return NULL;
}

typedef struct {
    Clocks clocks;
    Box whole;         /* the map's cells, in pixels */
    uint32_t *by_tile; /* each tile's clock, once it is known */
    Pool *meetings;    /* of a lower and an upper clock */
    GArray *merged;    /* the clock of each meeting */
} Finder;

static uint32_t combine(Finder *finder, uint32_t lower, uint32_t upper) {
    if (!lower || lower == upper)
        return upper;
    uint32_t meeting = pool_add(finder->meetings, (uint32_t[]){lower, upper});
    if (meeting == finder->merged->len) {
        GPtrArray *timings = finder->clocks.timings;
        g_autoptr(GArray) both = merge(timings->pdata[lower - 1], timings->pdata[upper - 1]);
        uint32_t clock = both ? 1 + timing_add(timings, both) : upper;
        finder->clocks.approximate |= !both;
        g_array_append_val(finder->merged, clock);
    }
    return g_array_index(finder->merged, uint32_t, meeting);
}

static bool is_animated(const Tile *tile) {
    return tile && tile->frames && tile->frames->len > 1 && !tile->hidden;
}

static void mark(Finder *finder, const Tile *tile, Box box) {
    uint32_t *clock = &finder->by_tile[tile->index];
    if (!*clock)
        *clock = 1 + timing_add(finder->clocks.timings, tile->durations);
    box = box_overlap(box, finder->whole);
    for (int32_t row = box.y / 8; row * 8 < box.y + box.height; row++)
        for (int32_t column = box.x / 8; column * 8 < box.x + box.width; column++) {
            uint32_t *cell =
                &finder->clocks.cells[(size_t)row * (finder->whole.width / 8) + column];
            *cell = combine(finder, *cell, *clock);
        }
}

static void mark_layer(Finder *finder, const Map *map, const Layer *layer) {
    for (int32_t i = 0; i < layer->columns * layer->rows; i++) {
        if (!is_animated(map_tile(map, layer->grid[i])))
            continue;
        Box box = entry_bounds(map, layer->grid[i]);
        box.x += layer->x + i % layer->columns * map->tile_width;
        box.y += layer->y + i / layer->columns * map->tile_height;
        mark(finder, map_tile(map, layer->grid[i]), box);
    }
    for (guint i = 0; i < layer->placements->len; i++) {
        const Placement *placement = &g_array_index(layer->placements, Placement, i);
        if (is_animated(placement->tile))
            mark(finder, placement->tile, placement_bounds(placement));
    }
}

Clocks clocks_find(const Map *map, int32_t columns, int32_t rows) {
    g_autofree uint32_t *by_tile = g_new0(uint32_t, map->tiles->len);
    g_autoptr(Pool) meetings = pool_new(2 * sizeof(uint32_t));
    g_autoptr(GArray) merged = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Finder finder = {{g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                      g_new0(uint32_t, (size_t)columns * (size_t)rows), false},
                     {0, 0, columns * 8, rows * 8},
                     by_tile,
                     meetings,
                     merged};
    for (guint i = 0; i < map->layers->len; i++) {
        const Layer *layer = g_ptr_array_index(map->layers, i);
        if (layer->drawn)
            mark_layer(&finder, map, layer);
    }
    return finder.clocks;
}

void clocks_clear(Clocks *clocks) {
    g_clear_pointer(&clocks->timings, g_ptr_array_unref);
    g_clear_pointer(&clocks->cells, g_free);
}
