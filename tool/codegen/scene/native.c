#include "codegen/scene/native.h"

#include "codegen/scene/world.h"

/* Takes the bytes over. */
static void write_bytes(GString *source, const char *field, GByteArray *bytes) {
    g_string_append_printf(source, "    .%s = (const uint8_t[]){", field);
    for (guint i = 0; i < bytes->len; i++)
        g_string_append_printf(source, i % 32 ? "%u," : "\n%u,", bytes->data[i]);
    g_string_append(source, "0},\n");
    g_byte_array_unref(bytes);
}

static void write_map(GString *source, const Terrain *terrain, const View *view) {
    bool colour = !terrain->one_attribute;
    int32_t places = terrain->columns * terrain->rows;
    GByteArray *cells = world_cells(terrain, colour), *clocks = world_clocks(terrain, colour);
    g_string_append_printf(source,
                           "const b80_map map_%s = {.data = &(const b80_host_map){\n"
                           "    .columns = %d, .rows = %d, .cell_bytes = %u, .clock_bytes = %u,\n"
                           "    .grid = (const uint16_t[]){",
                           terrain->level->name, terrain->columns, terrain->rows, cells->len,
                           clocks->len);
    for (int32_t i = 0; i < places; i++)
        g_string_append_printf(source, i % 32 ? "%d," : "\n%d,",
                               world_cell_offset(terrain->grid[i], colour));
    g_string_append(source, "},\n");
    write_bytes(source, "kinds", g_byte_array_append(g_byte_array_new(), terrain->kinds, places));
    write_bytes(source, "header", world_header(terrain, view, colour));
    write_bytes(source, "cells", cells);
    write_bytes(source, "clocks", clocks);
    g_string_append(source, "}};\n");

    const GArray *stamps = terrain->level->stamps;
    for (guint i = 0; terrain->changes && i < stamps->len; i++) {
        const Stamp *stamp = &g_array_index(stamps, Stamp, i);
        const char *map = terrain->level->name;
        g_string_append_printf(
            source, "const b80_tile tile_%s_%s = {.map = &map_%s, .columns = %d, .rows = %d,\n",
            map, stamp->name, map, stamp->columns, stamp->rows);
        write_bytes(source, "cells", world_stamp(terrain, i, colour));
        g_string_append(source, "};\n");
    }
}

void scene_native(Build *build, const GPtrArray *terrains) {
    const View *view = build->view;
    g_string_append(build->source, "#include <blit80/host_scene.h>\n");
    if (!build->levels)
        g_string_append(build->source, "const uint8_t b80_tile_flags[1];\n");
    for (guint i = 0; i < terrains->len; i++)
        write_map(build->source, terrains->pdata[i], view);
    g_string_append_printf(build->source,
                           "const b80_host_view_settings b80_host_view = {\n"
                           "    .x = %d, .y = %d, .width = %d, .height = %d,\n"
                           "    .sprites = %d, .ticks = %d,\n",
                           8 * view->column, 8 * view->row, 8 * view->columns, 8 * view->rows,
                           view->sprites, view->period * build->target->ticks_per_frame);
    if (!build->levels)
        g_string_append_printf(build->source, "    .empty_map = &map_%s,\n",
                               ((const Terrain *)terrains->pdata[0])->level->name);
    g_string_append(build->source, "};\n");
}
