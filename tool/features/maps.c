/* [map NAME]: its level, for the scene, and its objects and properties, for the game. */
#include "build/view.h"
#include "features/map_tables.h"
#include "features/pictures.h"
#include "fit/kinds.h"
#include "fit/level_fit.h"
#include "fit/reduce.h"

enum { LIMIT_TABLE_VALUES = 1 << 17 }; /* more than any machine holds */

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
    map_tables_add_map(&maps->tables, map, name);
    g_string_append_printf(build->header, "enum { objects_%s_count = %u };\n", name,
                           map->objects->len);
    return report_fitting(build, "map", name, level, error) &&
           level_check_cells(level, path, error);
}

static bool write_tables(Build *build, Maps *maps, GError **error) {
    map_tables_add_kinds(&maps->tables, maps->kinds);
    int64_t values = records_value_count(maps->tables.records);
    if (values > LIMIT_TABLE_VALUES)
        return FAIL(error,
                    "the maps' objects and tiles have %" G_GINT64_FORMAT
                    " values in all, and the limit is %d; use fewer objects or properties, or "
                    "`ignore` a layer",
                    values, LIMIT_TABLE_VALUES);
    records_declare(maps->tables.records, build->header);
    records_define(maps->tables.records, build->source);
    g_string_append(build->header, "extern const uint8_t b80_tile_flags[];\n");
    g_string_append(build->source, "const uint8_t b80_tile_flags[] = {");
    for (guint i = 0; i < maps->kinds->len; i++) {
        uint8_t flags = g_array_index(maps->kinds, Kind, i).flags;
        g_byte_array_append(maps->levels.flags, &flags, 1);
        g_string_append_printf(build->source, i ? ", %u" : "%u", flags);
    }
    g_string_append(build->source, "};\n");
    return true;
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
    return write_tables(build, maps, error);
}

static const SectionKind SECTIONS[] = {
    {"map", true,
     (const char *const[]){"file", "key", "background", "colours", "cells", "layers", "hide",
                           "ignore", "hide_tiles", "object_tiles", "project", "changes", NULL}},
    {0},
};

const Feature MAPS_FEATURE = {.sections = SECTIONS, .load = load};
