/* The maps' data, and b80_map_use. The map in use lies in parts at fixed addresses. What never
 * changes of a game's only map stands there from the start; the rest is packed until it is used.
 */
#include "../../../runtime/z80/blocks.h"
#include "codegen/scene/ring.h"
#include "codegen/scene/world.h"
#include "fit/pack.h"

#include <stddef.h>

/* The maps are read seldom enough to let the game's code have faster memory. */
enum { MAP_HEAT = 40 };

static void part_clear(void *part) {
    g_byte_array_unref(((Part *)part)->bytes);
}

/* Takes the bytes over. */
static void parts_add(GArray *parts, const char *label, int32_t align, GByteArray *bytes,
                      int32_t spare) {
    Part part = {label, align, .bytes = bytes, .spare = spare};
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
    parts_add(parts, "_b80_grid_rows", 0, rows, 0);
    parts_add(parts, "_b80_grid", 0, grid, 0);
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
    parts_add(parts, "_b80_blocks", block_size, entries, spare * block_size);
    parts_add(parts, "_b80_quads", 8, quads, spare * 4 * 8);
    if (scene->kinds)
        parts_add(parts, "_b80_kinds", 16, g_steal_pointer(&kinds), spare * 16);
    if (scene->animated || scene->changes)
        parts_add(parts, "_b80_moving", 0, g_steal_pointer(&moving), spare * 2);
}

/* Every map has the same parts in the same order. */
static GArray *parts_of(const Scene *scene, const SceneMap *map) {
    GArray *parts = g_array_new(false, false, sizeof(Part));
    g_array_set_clear_func(parts, part_clear);
    const Terrain *terrain = map->terrain;
    parts_add(parts, "_b80_world", 0, world_header(terrain, scene->view, scene->colour), 0);
    parts_add(parts, "_b80_layout", 0, layout_of(scene, map), 0);
    if (scene->method == SCROLLER_RING || scene->changes || scene->animated)
        parts_add(parts, "_b80_cells", 256, world_cells(terrain, scene->colour), 0);
    if (scene->animated)
        parts_add(parts, "_b80_clocks", 0, world_clocks(terrain, scene->colour), 0);
    /* The runs method reads the blocks only to tell or change what is where. */
    if (scene->method == SCROLLER_RING || scene->kinds || scene->changes || scene->animated) {
        add_grid(scene, map->blocks, parts);
        add_blocks(scene, map, parts);
    }
    if (scene->method == SCROLLER_RUNS)
        runs_add_parts(scene, map->runs, parts);
    for (guint i = 0; i < parts->len; i++)
        if (!g_array_index(parts, Part, i).bytes->len)
            bytes_add(g_array_index(parts, Part, i).bytes, 0);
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

static bool has_packing(const Scene *scene) {
    return scene->maps->len > 1 || scene->changes || scene->animated;
}

static bool is_packed(const Scene *scene, const Part *part) {
    return has_packing(scene) && (scene->maps->len > 1 || !part->constant);
}

static bool is_walked(const Part *part) {
    return g_strv_contains(
        (const char *const[]){"_b80_grid_rows", "_b80_grid", "_b80_blocks", "_b80_quads", NULL},
        part->label);
}

bool store_walks_in_bank(const Scene *scene) {
    if (scene->method != SCROLLER_RING || !scene->two_pages || !scene->slow_rings ||
        !scene->smooth_x || has_packing(scene))
        return false;
    g_autoptr(GPtrArray) all = all_parts(scene);
    int32_t bytes = 0;
    for (guint i = 0; i < part_count(all); i++)
        bytes += is_walked(part_at(all, 0, i)) * (part_size(all, i) + part_at(all, 0, i)->align);
    return bytes <= scene->room.bank;
}

/* With one screen the 128K keeps bank 0 mapped, so that takes what it can of the runs method's
 * constant parts, code first. */
static Place *choose_places(const Scene *scene, const GPtrArray *all) {
    Place *places = g_new0(Place, part_count(all));
    int32_t room = scene->method == SCROLLER_RUNS && !scene->two_pages ? scene->room.bank : 0;
    for (int32_t fast = 1; fast >= 0; fast--)
        for (guint i = 0; i < part_count(all); i++) {
            const Part *part = part_at(all, 0, i);
            if (part->fast != fast)
                continue;
            bool banked = part->constant && !is_packed(scene, part) && part_size(all, i) <= room;
            room -= banked * part_size(all, i);
            places[i] = banked ? fast ? PLACE_FAST_MAIN : PLACE_MAIN
                        : fast ? PLACE_FAST
                               : PLACE_FIXED;
        }
    bool walks_in_bank = store_walks_in_bank(scene);
    for (guint i = 0; walks_in_bank && i < part_count(all); i++)
        if (is_walked(part_at(all, 0, i)))
            places[i] = PLACE_MAIN;
    return places;
}

static GByteArray *packed(const Scene *scene, const GPtrArray *all, guint map) {
    GByteArray *bytes = g_byte_array_new();
    for (guint i = 0; i < part_count(all); i++) {
        const Part *part = part_at(all, map, i);
        if (!is_packed(scene, part))
            continue;
        g_autoptr(GByteArray) stream = pack(part->bytes->data, part->bytes->len);
        g_byte_array_append(bytes, stream->data, stream->len);
    }
    return bytes;
}

Stored store_bytes(const Scene *scene) {
    g_autoptr(GPtrArray) all = all_parts(scene);
    Stored stored = {0};
    g_autofree Place *places = choose_places(scene, all);
    for (guint i = 0; i < part_count(all); i++) {
        stored.fixed += (places[i] == PLACE_FAST || places[i] == PLACE_FIXED) * part_size(all, i);
        stored.fast += (places[i] == PLACE_FAST) * part_size(all, i);
    }
    for (guint map = 0; !scene->target->banked && map < all->len; map++) {
        g_autoptr(GByteArray) bytes = packed(scene, all, map);
        stored.fixed += (int32_t)bytes->len;
    }
    return stored;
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
    if (has_packing(scene)) {
        char *label = kept(scene, g_strdup_printf("scene_packed%u", map));
        g_autoptr(GByteArray) bytes = packed(scene, all, map);
        z80(z, "dw %s; db %s_bank", label, label);
        z80_bytes(build_block(scene->build, (BlockSpec){label, owner, PLACE_BANKED, 0, 0}),
                  bytes->data, bytes->len);
    } else {
        z80(z, "dw 0; db 0");
    }
    emit_stamps(scene, terrain, z);
}

static void emit_parts(const Scene *scene, const GPtrArray *all) {
    const char *name =
        kept(scene, g_strconcat("map ", scene_map(scene, 0)->terrain->level->name, NULL));
    g_autofree Place *places = choose_places(scene, all);
    for (guint i = 0; i < part_count(all); i++) {
        const Part *part = part_at(all, 0, i);
        Z80 *z = build_block(scene->build,
                             (BlockSpec){part->label, is_packed(scene, part) ? "map in use" : name,
                                         places[i], MAP_HEAT, part->align});
        if (is_packed(scene, part))
            z80_space(z, part_size(all, i));
        else
            z80_bytes(z, part->bytes->data, part->bytes->len);
    }
}

static void emit_use(const Scene *scene, const GPtrArray *all) {
    Z80 *z = build_block(scene->build, (BlockSpec){"_b80_map_use", "engine", PLACE_FIXED, 10, 0});
    z80(z, "ld (_b80_map_in_use),hl");
    if (has_packing(scene)) {
        z80(z, "ld e,(hl); inc hl; ld d,(hl); inc hl; ld a,(hl); call b80_page; ex de,hl");
        for (guint part = 0; part < part_count(all); part++)
            if (is_packed(scene, part_at(all, 0, part)))
                z80(z, "ld de,%s; call _b80_unpack", part_at(all, 0, part)->label);
        z80(z, "xor a; call b80_page");
    }
    if (scene->method == SCROLLER_RUNS)
        runs_emit_use(scene, z);
    else
        z80(z, "call scene_forget");
    if (scene->animated)
        z80(z, "call _b80_clocks_start");
    if (scene->method == SCROLLER_RING && scene->smooth_x)
        z80(z, "ld a,%d; ld (scene_unfilled),a", scene->shifts);
    z80(z, "ld hl,0; ld (_b80_view_x),hl; ld (_b80_view_y),hl");

    z80(z, "_b80_redraw:; ld a,%d; ld (scene_stale),a; ld (scene_unpainted),a; ret",
        1 + scene->two_pages);
    z80(z, "_b80_tile_height = _b80_world+%zu", offsetof(b80_world_header, tile_height));
    z80(z, "scene_attribute = _b80_world+%zu", offsetof(b80_world_header, attribute));
    if (scene->changes)
        z80(z, "_b80_cells_changed:; jp _b80_%s",
            scene->method == SCROLLER_RUNS ? "runs_update" : "note_change");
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
