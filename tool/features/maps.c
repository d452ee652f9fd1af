/* [map NAME]: its level, for the scene, and its objects and properties, for the game. */
#include "build/features.h"
#include "build/view.h"
#include "features/map_tables.h"
#include "features/pictures.h"
#include "fit/kinds.h"
#include "fit/level_fit.h"
#include "fit/reduce.h"

enum { LIMIT_TABLE_BYTES = 0xFFFF };

/* The build's `levels` points at this. */
typedef struct {
    Levels levels;
    GArray *kinds;
    MapTables tables;
} Maps;

static void maps_free(void *data) {
    Maps *maps = data;
    g_ptr_array_unref(maps->levels.all);
    g_byte_array_unref(maps->levels.flags);
    g_array_unref(maps->kinds);
    records_free(maps->tables.records);
    g_free(maps);
}

static Display display_of(const Build *build) {
    const View *view = build->view;
    return (Display){.has_colour = build->target->layout == SCREEN_SPECTRUM,
                     .smooth = view && (view->step_x < 8 || view->step_y < 8)};
}

static bool load_map(Build *build, Maps *maps, const Section *section, GError **error) {
    const char *name = section_name(section);
    g_auto(Options) options = {0};
    g_autofree char *path = section_path(section, "file", error);
    if (!path || !options_from_section(&options, section, error))
        return false;
    g_autoptr(Map) map = map_read(path, &options, error);
    if (!map)
        return false;
    if (map->width > INT16_MAX || map->height > INT16_MAX)
        return FAIL(error,
                    "%s: it is %dx%d pixels, and a game's map is at most %d each way; split it",
                    path, map->width, map->height, INT16_MAX);
    Level *level = level_fit(map, &options, display_of(build), maps->kinds, error);
    if (!level)
        return false;
    level->name = g_strdup(name);
    g_ptr_array_add(maps->levels.all, level);
    map_tables_add_map(&maps->tables, map, name,
                       build_keep(build, g_strconcat("objects ", name, NULL), g_free));
    g_string_append_printf(build->header, "enum { objects_%s_count = %u };\n", name,
                           map->objects->len);
    return report_fitting(build, "map", name, level, error) &&
           level_check_cells(level, path, error);
}

static bool load(Build *build, GError **error) {
    const GPtrArray *sections = settings_sections(build->settings, "map");
    if (sections->len == 0)
        return true;
    Maps *maps = build_keep(build, g_new(Maps, 1), maps_free);
    *maps = (Maps){{g_ptr_array_new_with_free_func((GDestroyNotify)level_free), g_byte_array_new()},
                   kinds_new(),
                   map_tables_new()};
    build->levels = &maps->levels;
    for (guint i = 0; i < sections->len; i++)
        if (!load_map(build, maps, sections->pdata[i], error))
            return false;
    for (guint i = 0; i < maps->kinds->len; i++)
        g_byte_array_append(maps->levels.flags, &g_array_index(maps->kinds, Kind, i).flags, 1);
    map_tables_add_kinds(&maps->tables, maps->kinds);
    records_declare(maps->tables.records, build->header);
    g_string_append(build->header, "extern const uint8_t b80_tile_flags[];\n");
    return true;
}

static bool generate(Build *build, GError **error) {
    const Maps *maps = (const Maps *)build->levels;
    if (!maps)
        return true;
    const GPtrArray *tables = records_tables(maps->tables.records);
    for (guint i = 0; i < tables->len; i++) {
        const Table *table = tables->pdata[i];
        g_autofree char *label = g_strconcat("_", table->name, NULL);
        if (!build_uses(build, label))
            continue;
        if (table_z80_size(table) > LIMIT_TABLE_BYTES)
            return FAIL(error,
                        "%s would take %" G_GINT64_FORMAT " bytes, more than the machine has; use "
                        "fewer objects or properties, or `ignore` a layer",
                        table->name, table_z80_size(table));
        BlockSpec spec = {.label = label, .owner = table->owner, .place = PLACE_MAIN};
        records_emit(maps->tables.records, table, build_block(build, spec));
    }
    if (build_uses(build, "_b80_tile_flags")) {
        BlockSpec spec = {
            .label = "_b80_tile_flags", .owner = "tile properties", .place = PLACE_FIXED};
        z80_bytes(build_block(build, spec), maps->levels.flags->data, maps->levels.flags->len);
    }
    return true;
}

static bool generate_native(Build *build, G_GNUC_UNUSED GError **error) {
    const Maps *maps = (const Maps *)build->levels;
    if (!maps)
        return true;
    const GPtrArray *tables = records_tables(maps->tables.records);
    for (guint i = 0; i < tables->len; i++)
        records_define(maps->tables.records, tables->pdata[i], build->source);
    g_string_append(build->source, "const uint8_t b80_tile_flags[] = {");
    for (guint i = 0; i < maps->levels.flags->len; i++)
        g_string_append_printf(build->source, "%u, ", maps->levels.flags->data[i]);
    g_string_append(build->source, "};\n");
    return true;
}

static const SectionKind SECTIONS[] = {
    {"map", true,
     (const char *const[]){"file", "key", "background", "colours", "cells", "layers", "hide",
                           "ignore", "hide_tiles", "object_tiles", "project", "changes", NULL}},
    {0},
};

const Feature MAPS_FEATURE = {SECTIONS, load, generate, generate_native};
