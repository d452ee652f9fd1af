/* The maps' data, and b80_map_use. The map in use lies in parts at fixed addresses. A game's only
 * map stands there from the start if it never changes; otherwise each is packed until it is used.
 */
#include "../../../runtime/z80/blocks.h"
#include "codegen/scene/scene.h"
#include "codegen/scene/world.h"
#include "fit/pack.h"

#include <stddef.h>

static void part_clear(void *part) {
    g_byte_array_unref(((Part *)part)->bytes);
}

void parts_add(GArray *parts, const char *label, int32_t align, Place place, GByteArray *bytes,
               int32_t spare) {
    if (!bytes->len)
        bytes_add(bytes, 0);
    Part part = {label, align, place, bytes, spare};
    g_array_append_val(parts, part);
}

static void add_entry(GByteArray *bytes, bool wide, uint32_t value) {
    (wide ? bytes_add_word : bytes_add)(bytes, (int32_t)value);
}

static GByteArray *layout_of(const Scene *scene, const SceneMap *map) {
    const Blocks *blocks = map->blocks;
    b80_blocks_header header = {
        .minus_width = (int16_t)-MIN(32 * blocks->columns, INT16_MAX),
        .minus_height = (int16_t)-MIN(32 * blocks->rows, INT16_MAX),
        .stride = (uint16_t)(blocks->columns << scene->wide_grid),
        .first_animated = (uint16_t)blocks->first_animated,
        .first_spare = (uint16_t)blocks->blocks->len,
        .next_block = (uint16_t)blocks->blocks->len,
        .next_quad = (uint16_t)blocks->quads->len,
        .first_animated_cell =
            (uint16_t)world_cell_offset(map->terrain->first_animated, scene->colour),
        .wide_grid = scene->wide_grid,
        .wide_quads = scene->wide_quads,
        .has_kinds = scene->kinds,
        .is_smooth = scene->smooth_x,
        .columns = (uint8_t)scene->view->columns,
        .rows = (uint8_t)ring_slots(scene),
    };
    return g_byte_array_append(g_byte_array_new(), (const uint8_t *)&header, sizeof header);
}

static void add_grid(const Scene *scene, const Blocks *blocks, GArray *parts) {
    GByteArray *rows = g_byte_array_new(), *grid = g_byte_array_new();
    for (int32_t i = 0; i < blocks->columns * blocks->rows; i++) {
        if (i % blocks->columns == 0)
            bytes_add_word(rows, (int32_t)grid->len);
        add_entry(grid, scene->wide_grid, blocks->grid[i]);
    }
    parts_add(parts, "_b80_grid_rows", 0, PLACE_FIXED, rows, 0);
    parts_add(parts, "_b80_grid", 0, PLACE_FIXED, grid, 0);
}

static void add_blocks(const Scene *scene, const SceneMap *map, GArray *parts) {
    const Blocks *blocks = map->blocks;
    int32_t spare = map->terrain->changes, block_size = 4 << scene->wide_quads;
    GByteArray *entries = g_byte_array_new(), *quads = g_byte_array_new();
    g_autoptr(GByteArray) kinds = g_byte_array_append(g_byte_array_new(), (uint8_t[16]){0}, 16);
    g_autoptr(GByteArray) moving = g_byte_array_new();
    for (guint i = 0; i < blocks->blocks->len; i++) {
        const Block *block = &g_array_index(blocks->blocks, Block, i);
        for (int32_t quad = 0; quad < 4; quad++)
            add_entry(entries, scene->wide_quads, block->quads[quad]);
        g_byte_array_append(kinds, block->kinds, sizeof block->kinds);
        if (i >= blocks->first_animated)
            bytes_add_word(moving, (int32_t)block->moving);
    }
    for (guint i = 0; i < 4 * blocks->quads->len; i++)
        bytes_add_word(quads,
                       world_cell_offset(g_array_index(blocks->quads, Quad, i / 4).cells[i % 4],
                                         scene->colour));
    parts_add(parts, "_b80_blocks", block_size, PLACE_FIXED, entries, spare * block_size);
    parts_add(parts, "_b80_quads", 8, PLACE_FIXED, quads, spare * 4 * 8);
    if (scene->kinds)
        parts_add(parts, "_b80_kinds", 16, PLACE_FIXED, g_steal_pointer(&kinds), spare * 16);
    if (scene->animated || scene->changes)
        parts_add(parts, "_b80_moving", 0, PLACE_FIXED, g_steal_pointer(&moving), spare * 2);
}

/* Every map has the same parts in the same order. */
static GArray *parts_of(const Scene *scene, const SceneMap *map) {
    GArray *parts = g_array_new(false, false, sizeof(Part));
    g_array_set_clear_func(parts, part_clear);
    const Terrain *terrain = map->terrain;
    parts_add(parts, "_b80_world", 0, PLACE_FIXED,
              world_header(terrain, scene->view, scene->colour), 0);
    parts_add(parts, "_b80_layout", 0, PLACE_FIXED, layout_of(scene, map), 0);
    parts_add(parts, "_b80_cells", 256, PLACE_FIXED, world_cells(terrain, scene->colour), 0);
    if (scene->animated)
        parts_add(parts, "_b80_clocks", 0, PLACE_FIXED, world_clocks(terrain, scene->colour), 0);
    /* The runs method reads the blocks only to tell or change what is where. */
    if (scene->method == SCROLLER_RING || scene->kinds || scene->changes || scene->animated) {
        add_grid(scene, map->blocks, parts);
        add_blocks(scene, map, parts);
    }
    if (scene->method == SCROLLER_RUNS)
        looks_add_parts(scene, map, parts);
    return parts;
}

static GPtrArray *all_parts(const Scene *scene) {
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < scene->maps->len; i++)
        g_ptr_array_add(all, parts_of(scene, scene_map(scene, i)));
    return all;
}

static const Part *part_at(const GPtrArray *all, guint map, guint part) {
    return &g_array_index((GArray *)all->pdata[map], Part, part);
}

static guint part_count(const GPtrArray *all) {
    return ((GArray *)all->pdata[0])->len;
}

static int32_t part_size(const GPtrArray *all, guint part) {
    int32_t size = 0;
    for (guint map = 0; map < all->len; map++)
        size = MAX(size,
                   (int32_t)part_at(all, map, part)->bytes->len + part_at(all, map, part)->spare);
    return size;
}

static bool is_packed(const Scene *scene) {
    return scene->maps->len > 1 || scene->changes || scene->animated ||
           scene->method == SCROLLER_RUNS;
}

static GByteArray *packed(const GPtrArray *all, guint map) {
    GByteArray *bytes = g_byte_array_new();
    for (guint part = 0; part < part_count(all); part++) {
        const GByteArray *plain = part_at(all, map, part)->bytes;
        g_autoptr(GByteArray) stream = pack(plain->data, plain->len);
        g_byte_array_append(bytes, stream->data, stream->len);
    }
    return bytes;
}

int32_t store_bytes(const Scene *scene) {
    g_autoptr(GPtrArray) all = all_parts(scene);
    int32_t total = 0;
    for (guint part = 0; part < part_count(all); part++)
        total += part_size(all, part);
    for (guint map = 0; is_packed(scene) && !scene->target->banked && map < all->len; map++) {
        g_autoptr(GByteArray) bytes = packed(all, map);
        total += (int32_t)bytes->len;
    }
    return total;
}

static char *kept(const Scene *scene, char *text) {
    return build_keep(scene->build, text, g_free);
}

static void emit_stamps(const Scene *scene, const Terrain *terrain, Z80 *z) {
    const char *map = terrain->level->name;
    for (guint i = 0; scene->changes && i < terrain->level->stamps->len; i++) {
        const Stamp *stamp = &g_array_index(terrain->level->stamps, Stamp, i);
        g_autofree char *label = g_strdup_printf("_tile_%s_%s", map, stamp->name);
        if (!build_uses(scene->build, label))
            continue;
        g_autoptr(GByteArray) cells = world_stamp(terrain, i, scene->colour);
        z80(z, "%s:; dw _map_%s; db %d; db %d; dw %s+6", label, map, stamp->columns, stamp->rows,
            label);
        z80_bytes(z, cells->data, cells->len);
    }
}

static void emit_map(const Scene *scene, const GPtrArray *all, guint map) {
    const Terrain *terrain = scene_map(scene, map)->terrain;
    const char *name = terrain->level->name;
    char *owner = kept(scene, g_strconcat("map ", name, NULL));
    Z80 *z = build_block(scene->build, (BlockSpec){kept(scene, g_strconcat("_map_", name, NULL)),
                                                   owner, PLACE_MAIN, 0, 0});
    if (is_packed(scene)) {
        char *label = kept(scene, g_strdup_printf("scene_packed%u", map));
        g_autoptr(GByteArray) bytes = packed(all, map);
        z80(z, "dw %s; db %s_bank", label, label);
        z80_bytes(build_block(scene->build, (BlockSpec){label, owner, PLACE_BANKED, 0, 0}),
                  bytes->data, bytes->len);
    } else {
        z80(z, "dw 0; db 0");
    }
    emit_stamps(scene, terrain, z);
}

static void emit_parts(const Scene *scene, const GPtrArray *all) {
    const char *owner =
        is_packed(scene)
            ? "map in use"
            : kept(scene, g_strconcat("map ", scene_map(scene, 0)->terrain->level->name, NULL));
    for (guint i = 0; i < part_count(all); i++) {
        const Part *part = part_at(all, 0, i);
        Z80 *z = build_block(scene->build,
                             (BlockSpec){part->label, owner, part->place, 50, part->align});
        if (is_packed(scene))
            z80_space(z, part_size(all, i));
        else
            z80_bytes(z, part->bytes->data, part->bytes->len);
    }
}

static void emit_use(const Scene *scene, const GPtrArray *all) {
    Z80 *z = build_block(scene->build, (BlockSpec){"_b80_map_use", "engine", PLACE_FIXED, 10, 0});
    z80(z, "ld (_b80_map_in_use),hl");
    if (is_packed(scene)) {
        z80(z, "ld e,(hl); inc hl; ld d,(hl); inc hl; ld a,(hl); call b80_page; ex de,hl");
        for (guint part = 0; part < part_count(all); part++)
            z80(z, "ld de,%s; call _b80_unpack", part_at(all, 0, part)->label);
        z80(z, "xor a; call b80_page");
    }
    z80(z, scene->method == SCROLLER_RUNS ? "call _b80_runs_start" : "call scene_forget");
    if (scene->method == SCROLLER_RUNS && !scene->two_pages) {
        /* The ring's address was not known when its table was packed. */
        z80(z, "ld hl,scene_other_table+4; ld bc,%d; ld de,7", scene->view->rows << 8);
        z80(z, "1$:; ld a,>scene_ring0; add a,(hl); ld (hl),a; inc l");
        z80(z, "ld a,>scene_ring0; add a,(hl); ld (hl),a; add hl,de; djnz 1$");
    }
    if (scene->animated)
        z80(z, "call _b80_clocks_start");
    if (scene->method == SCROLLER_RING && scene->smooth_x)
        z80(z, "ld a,%d; ld (scene_unfilled),a", scene->shifts);
    z80(z, "ld hl,0; ld (_b80_view_x),hl; ld (_b80_view_y),hl");

    z80(z, "_b80_redraw:; ld a,%d; ld (scene_stale),a; ld (scene_unpainted),a; ret",
        1 + scene->two_pages);
    z80(z, "_b80_tile_height = _b80_world+%zu", offsetof(b80_world_header, tile_height));
    z80(z, "scene_attribute = _b80_world+%zu", offsetof(b80_world_header, attribute));
    if (scene->changes && !scene->kinds)
        z80(z, "_b80_kinds = 0");
}

void store_emit(const Scene *scene) {
    g_autoptr(GPtrArray) all = all_parts(scene);
    for (guint map = 0; map < all->len; map++)
        emit_map(scene, all, map);
    emit_parts(scene, all);
    emit_use(scene, all);
    scene_space(scene, "_b80_map_in_use", PLACE_FIXED, 2, 0);
    scene_space(scene, "_b80_origin", PLACE_FAST, 4, 0);
}
