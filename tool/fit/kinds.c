#include "fit/kinds.h"

#include "base/pool.h"
#include "import/document.h"

static void kind_clear(void *data) {
    Kind *kind = data;
    g_free(kind->class);
    json_decref(kind->properties);
}

GArray *kinds_new(void) {
    GArray *kinds = g_array_new(FALSE, FALSE, sizeof(Kind));
    g_array_set_clear_func(kinds, kind_clear);
    Kind none = {g_strdup(""), json_object(), 0};
    return g_array_append_val(kinds, none);
}

/* Old versions of Tiled have only text properties. */
static bool is_true(const json_t *property) {
    const json_t *value = json_object_get(property, "value");
    const char *text = document_text(property, "value");
    return json_is_true(value) || json_number_value(value) != 0 ||
           g_ascii_strcasecmp(text, "true") == 0 || g_str_equal(text, "1");
}

/* Sets or clears the flag of that name, if it is one. */
static void set_flag(Kind *kind, const char *name, bool on) {
    for (int32_t bit = 0; TILE_FLAGS[bit]; bit++)
        if (is_flag_name(name, TILE_FLAGS[bit]))
            kind->flags = (uint8_t)(on ? kind->flags | 1 << bit : kind->flags & ~(1 << bit));
}

static void lay_over(Kind *kind, const Layer *layer, const Tile *tile) {
    const char *name;
    json_t *property;
    json_object_foreach(layer ? layer->flags : NULL, name, property)
        set_flag(kind, name, is_true(property));
    if (*tile->class) {
        g_free(kind->class);
        kind->class = g_strdup(tile->class);
        set_flag(kind, tile->class, true);
    }
    json_object_foreach(tile->properties, name, property) {
        set_flag(kind, name, is_true(property));
        if (!g_str_equal(name, "name")) /* that names a stamp, and would make every kind differ */
            json_object_set(kind->properties, name, property);
    }
}

/* A tile on a layer, over the pile with the number `below`. The first pile is empty. */
typedef struct {
    uint32_t below, layer, tile;
} Pile;

static void lay_pile(Kind *kind, const Map *map, const Pool *piles, uint32_t number) {
    if (number == 0)
        return;
    const Pile *pile = &g_array_index(piles->records, Pile, number);
    lay_pile(kind, map, piles, pile->below);
    lay_over(kind, g_ptr_array_index(map->layers, pile->layer),
             g_ptr_array_index(map->tiles, pile->tile));
}

/* Takes the kind. */
static uint32_t add(GArray *kinds, Kind kind) {
    for (uint32_t i = 0; i < kinds->len; i++) {
        const Kind *known = &g_array_index(kinds, Kind, i);
        if (i == LIMIT_KINDS ||
            (known->flags == kind.flags && g_str_equal(known->class, kind.class) &&
             json_equal(known->properties, kind.properties))) {
            kind_clear(&kind);
            return i;
        }
    }
    return g_array_append_val(kinds, kind)->len - 1;
}

static void pile_layer(Pool *piles, uint32_t *cells, const Map *map, uint32_t number,
                       int32_t columns, int32_t rows) {
    const Layer *layer = g_ptr_array_index(map->layers, number);
    bool has_flags = json_object_size(layer->flags) > 0;
    for (int32_t y = 0; y < rows; y++) {
        int32_t row = floor_divide(MIN(y * 8 + 4, map->height - 1) - layer->y, map->tile_height);
        for (int32_t x = 0; x < columns && row >= 0 && row < layer->rows; x++) {
            int32_t column =
                floor_divide(MIN(x * 8 + 4, map->width - 1) - layer->x, map->tile_width);
            if (column < 0 || column >= layer->columns)
                continue;
            const Tile *tile = map_tile(map, layer->grid[(size_t)row * layer->columns + column]);
            uint32_t *cell = &cells[(size_t)y * columns + x];
            if (tile && (has_flags || *tile->class || json_object_size(tile->properties)))
                *cell = pool_add(piles, &(Pile){*cell, number, tile->index});
        }
    }
}

uint32_t *kinds_of_cells(GArray *kinds, const Map *map, int32_t columns, int32_t rows) {
    size_t count = (size_t)columns * (size_t)rows;
    uint32_t *cells = g_new0(uint32_t, count);
    g_autoptr(Pool) piles = pool_new(sizeof(Pile));
    pool_add(piles, &(Pile){0});
    for (guint i = 0; i < map->layers->len; i++)
        pile_layer(piles, cells, map, i, columns, rows);

    g_autofree uint32_t *known = g_new0(uint32_t, piles->records->len); /* 1 + the kind */
    for (size_t i = 0; i < count; i++) {
        if (!known[cells[i]]) {
            Kind kind = {g_strdup(""), json_object(), 0};
            lay_pile(&kind, map, piles, cells[i]);
            known[cells[i]] = 1 + add(kinds, kind);
        }
        cells[i] = known[cells[i]] - 1;
    }
    return cells;
}

uint32_t kind_of_tile(GArray *kinds, const Tile *tile) {
    Kind kind = {g_strdup(""), json_object(), 0};
    lay_over(&kind, NULL, tile);
    return add(kinds, kind);
}
