/* TMX and Tiled JSON, as far as a level and its tables. */
#include "fuzz.h"

#include "features/map_tables.h"
#include "fit/kinds.h"
#include "fit/level_fit.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    g_autoptr(GError) error = NULL;
    Options options = {.cells = 16};
    if (size % 8 == 0)
        options.layers = (char *[]){"Things", NULL};
    if (size % 8 == 1)
        options.object_tiles = (char *[]){"2-6", NULL};
    g_autoptr(Map) map = map_read(fuzz_file("input.tmx", bytes, size), &options, &error);
    g_assert(!map == !!error);
    /* Large maps are valid, but would leave time for few inputs. */
    if (!map || map->width * map->height > 128 * 128 ||
        map->tile_width * map->tile_height > 128 * 128)
        return 0;
    g_autoptr(GArray) kinds = kinds_new();
    g_autoptr(Level) level =
        level_fit(map, &options, (Display){.has_colour = size % 3}, kinds, &error);
    g_assert(!level == !!error);
    for (int32_t i = 0; level && i < level->columns * level->rows; i++)
        g_assert(level->grid[i] < level->cells->len);

    g_autoptr(GString) text = g_string_new(NULL);
    MapTables tables = map_tables_new();
    map_tables_add_map(&tables, map, "m");
    map_tables_add_kinds(&tables, kinds);
    records_declare(tables.records, text);
    records_define(tables.records, text);
    records_free(tables.records);
    g_assert(g_str_is_ascii(text->str));
    return 0;
}
