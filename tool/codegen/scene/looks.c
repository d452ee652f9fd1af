/* The runs method's tables, as runtime/z80/runs.h has them, and the code that writes its looks. */
#include "../../../runtime/z80/blocks.h"
#include "../../../runtime/z80/runs.h"
#include "base/spectrum.h"
#include "codegen/scene/scene.h"
#include "codegen/scene/world.h"

enum {
    SPARE_LOOKS = 40,   /* for the pairs of cells that changed tiles make */
    ROW_SLACK = 6,      /* runs */
    RUNS_IN_BLOCK = 20, /* the most that changing all of a block's cells can add */
    BIAS = 100,         /* brings every shift of a look within reach of IX */
};

int32_t looks_limit(const Scene *scene, const SceneMap *map) {
    int32_t count = (int32_t)map->runs->looks->len;
    if (!scene->changes)
        return count;
    return scene->smooth_x ? count + SPARE_LOOKS : (int32_t)map->terrain->cells->len;
}

enum { ATTRIBUTE_BYTES = 3 };

int32_t looks_erase_offset(const Scene *scene) {
    return scene->colour && !scene->smooth_x && !scene->inks ? ATTRIBUTE_BYTES : 0;
}

/* The attribute comes last, unless it is to be passed over. */
static void emit_template(const Scene *scene, Z80 *z) {
    if (looks_erase_offset(scene))
        z80(z, "ld h,b; ld (hl),0");
    z80(z, "ld h,c; ld (hl),0");
    z80_repeat(z, 7, "inc h; ld (hl),0");
    if (scene->colour && !looks_erase_offset(scene))
        z80(z, "ld h,b; ld (hl),0");
    z80(z, "jp (iy)");
}

int32_t looks_shift_bytes(const Scene *scene) {
    g_autoptr(Z80) z = z80_new();
    emit_template(scene, z);
    return z80_size(z);
}

static int32_t look_bytes(const Scene *scene) {
    return scene->shifts * looks_shift_bytes(scene);
}

int32_t looks_code_bytes(const Scene *scene) {
    int32_t most = 0;
    for (guint i = 0; i < scene->maps->len; i++)
        most = MAX(most, looks_limit(scene, scene_map(scene, i)));
    return most * look_bytes(scene);
}

static GByteArray *look_table(const Scene *scene, const Runs *runs, b80_runs_header *header) {
    GByteArray *bytes = g_byte_array_new();
    memset(header->chains, B80_NO_LOOK, sizeof header->chains);
    for (guint i = 0; i < runs->looks->len; i++) {
        Look look = g_array_index(runs->looks, Look, i);
        int32_t left = world_cell_offset(look.left, scene->colour);
        int32_t right = world_cell_offset(look.right, scene->colour);
        uint8_t *chain = &header->chains[B80_LOOK_CHAIN(left, right)];
        bytes_add_word(bytes, left);
        bytes_add_word(bytes, right);
        bytes_add_word(bytes, *chain);
        *chain = (uint8_t)i;
    }
    return bytes;
}

static void add_run(GByteArray *bytes, int32_t last, int32_t length, int32_t look) {
    bytes_add(bytes, last);
    bytes_add(bytes, length);
    bytes_add_word(bytes, look);
}

static int32_t group_tstates(const Scene *scene, const GArray *row, int32_t group) {
    int32_t worst = 0;
    for (int32_t i = 0; i < 1 << B80_GROUP_SHIFT; i++)
        worst = MAX(worst, runs_row_tstates(scene, row, (group << B80_GROUP_SHIFT) + i));
    return worst;
}

/* Adds a row's runs, and its entries to the index. Each group's costs are rounded as a running sum,
 * so that any rows together are right to within a unit. */
static void add_row(const Scene *scene, const SceneMap *map, int32_t y, GByteArray *bytes,
                    GByteArray *index, int32_t *sums) {
    const GArray *row = map->runs->rows->pdata[y];
    int32_t group = 0;
    for (guint i = 0; i < row->len; i++) {
        const Run *run = &g_array_index(row, Run, i);
        for (; group << B80_GROUP_SHIFT < run->first + run->length; group++) {
            uint8_t *entry = index->data + (group * map->terrain->rows + y) * B80_INDEX_ENTRY;
            entry[0] = (uint8_t)bytes->len;
            entry[1] = (uint8_t)(bytes->len >> 8);
            int32_t before = sums[group];
            sums[group] += group_tstates(scene, row, group);
            entry[2] = (uint8_t)(units_above(sums[group]) - units_above(before));
        }
        add_run(bytes, run->first + run->length - 1,
                run->length | (run->steady ? B80_STEADY_RUN : 0),
                (int32_t)run->look * look_bytes(scene));
    }
    for (int32_t i = 0; i <= (scene->changes ? ROW_SLACK : 0); i++)
        add_run(bytes, map->terrain->columns, 0, 0);
}

/* 0, step, 2 * step and so on, to `count` steps. */
static GByteArray *offsets(int32_t count, int32_t step) {
    GByteArray *bytes = g_byte_array_new();
    for (int32_t i = 0; i <= count; i++)
        bytes_add_word(bytes, i * step);
    return bytes;
}

/* Eight bytes for each row of the window: its offset in the flat table; the low byte of its first
 * cell, and a spare; the high bytes of its lines and its attributes; and the flat table's stride.
 * The other surface is the second page, or the ring. */
static GByteArray *surface_rows(const Scene *scene, int32_t stride, bool other) {
    const View *view = scene->view;
    GByteArray *bytes = g_byte_array_new();
    for (int32_t row = 0; row < view->rows; row++) {
        int32_t page = scene->target->pages[other && scene->two_pages];
        int32_t lines = page + spectrum_offset(view->column, 8 * (view->row + row));
        int32_t attributes = page + SPECTRUM_BITMAP_BYTES + 32 * (view->row + row);
        if (other && !scene->two_pages) {
            lines = ring_slot_offset(scene, row);
            attributes = lines + 8 * 256;
        }
        bytes_add_word(bytes, row * stride);
        bytes_add_word(bytes, lines & 0xFF);
        bytes_add(bytes, lines >> 8);
        bytes_add(bytes, attributes >> 8);
        bytes_add_word(bytes, stride);
    }
    return bytes;
}

void looks_add_parts(const Scene *scene, const SceneMap *map, GArray *parts) {
    const Terrain *terrain = map->terrain;
    int32_t groups = terrain->columns >> B80_GROUP_SHIFT, cells = terrain->columns * terrain->rows;
    GByteArray *runs = g_byte_array_new(), *flat = g_byte_array_new();
    GByteArray *index =
        g_byte_array_set_size(g_byte_array_new(), groups * terrain->rows * B80_INDEX_ENTRY);
    g_autofree int32_t *sums = g_new0(int32_t, groups);
    for (int32_t y = 0; y < terrain->rows; y++)
        add_row(scene, map, y, runs, index, sums);
    for (int32_t at = 0; at < cells; at++)
        bytes_add_word(flat, (int32_t)map->runs->grid[at] * look_bytes(scene) +
                                 looks_erase_offset(scene));

    b80_runs_header header = {
        .rows = (uint16_t)terrain->rows,
        .groups = (uint16_t)groups,
        .run_bytes = (uint16_t)runs->len,
        .look_bytes = (uint16_t)look_bytes(scene),
        .look_count = (uint8_t)map->runs->looks->len,
        .look_limit = (uint8_t)looks_limit(scene, map),
        .first_animated = (uint8_t)map->runs->first_animated,
        .erase_offset = (uint16_t)looks_erase_offset(scene),
        .split_cost = (uint8_t)units_above(runs_split_tstates(scene)),
    };
    GByteArray *looks = look_table(scene, map->runs, &header);
    int32_t spare_runs = MIN(terrain->changes * RUNS_IN_BLOCK, cells) +
                         (scene->changes ? terrain->rows * (B80_RUNS_GROWTH - 1) : 0);
    parts_add(parts, "_b80_runs_layout", 0, PLACE_FIXED,
              g_byte_array_append(g_byte_array_new(), (const uint8_t *)&header, sizeof header), 0);
    parts_add(parts, "_b80_looks", 0, PLACE_FIXED, looks,
              (header.look_limit - header.look_count) * (int32_t)sizeof(b80_look));
    parts_add(parts, "_b80_flat", 0, PLACE_FIXED, flat, 0);
    parts_add(parts, "_b80_flat_rows", 0, PLACE_FAST, offsets(terrain->rows, 2 * terrain->columns),
              0);
    parts_add(parts, "scene_screen_table", 256, PLACE_FAST,
              surface_rows(scene, 2 * terrain->columns, false), 0);
    parts_add(parts, "scene_other_table", 256, PLACE_FAST,
              surface_rows(scene, 2 * terrain->columns, true), 0);
    parts_add(parts, "_b80_runs", 0, PLACE_FIXED, runs, spare_runs * (int32_t)sizeof(b80_run));
    parts_add(parts, "_b80_index", 0, PLACE_FIXED, index, 0);
    parts_add(parts, "_b80_index_groups", 0, PLACE_FIXED,
              offsets(groups, terrain->rows * B80_INDEX_ENTRY), 0);
}

/* In: E = a number, D = 0. Out: HL = so many times a constant, plus a label. Clobbers: BC. */
static void emit_entry(Z80 *z, int32_t size, const char *label) {
    z80(z, "ld h,d; ld l,e");
    for (int32_t bit = (int32_t)g_bit_storage((gulong)size) - 2; bit >= 0; bit--)
        z80(z, size >> bit & 1 ? "add hl,hl; add hl,de" : "add hl,hl");
    z80(z, "ld bc,%s; add hl,bc", label);
}

/* H and L are the attributes of the left and right cells. */
static void emit_attributes(const Scene *scene) {
    Z80 *z = scene->code;
    for (int32_t i = 0; i < scene->shifts; i++) {
        int32_t shift = i * scene->view->step_x;
        z80(z, "ld a,%s", shift < 4 ? "h" : "l");
        if (shift)
            z80(z, "or a; jp p,%d$; ld a,%s; %d$:", 10 + i, shift < 4 ? "l" : "h", 10 + i);
        z80(z, "and 0x7F; ld (ix%+d),a",
            i * looks_shift_bytes(scene) - BIAS -
                (looks_erase_offset(scene) ? 8 * 3 + ATTRIBUTE_BYTES : 0));
    }
}

/* At step 8 a dark cell, the commonest of all, takes its lines from D. In: DE = just past the lines
 * of the look's cell, IX as they left it. */
static void emit_dark(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ex de,hl; ld b,8; 2$:; dec hl; ld a,(hl); inc a; jr nz,3$; djnz 2$");
    z80(z, "ld de,_b80_cells; or a; sbc hl,de; ld de,(_b80_layout+%zu); sbc hl,de; jr nc,3$",
        offsetof(b80_blocks_header, first_animated_cell));
    z80(z, "push ix; pop hl; ld de,%d; add hl,de; ex de,hl; ld hl,4$; ld c,5$-4$; ldir",
        -BIAS - 8 * 3 - 1);
    z80(z, "3$:; pop ix; ret; 4$:; ld (hl),d");
    z80_repeat(z, 7, "inc h; ld (hl),d");
    z80(z, "jp (iy); 5$:");
}

void looks_emit(const Scene *scene) {
    Z80 *z = scene->code;
    static const char READ[] = "ld a,(de); ld h,a; ld a,(bc); ld l,a";
    int32_t size = looks_shift_bytes(scene);
    z80_space(build_block(scene->build,
                          (BlockSpec){"_b80_look_code", "map's cell code", PLACE_FAST, 90, 0}),
              looks_code_bytes(scene));
    z80(z, "scene_look_template:");
    emit_template(scene, z);
    z80(z, "scene_look_code:; ld e,a; ld d,0");
    emit_entry(z, look_bytes(scene), "_b80_look_code");
    z80(z, "ret");

    z80(z, "_b80_look_make:; call scene_look_code; push hl; ex de,hl");
    z80(z, "ld hl,scene_look_template; ld bc,%d; ldir; pop hl", size);
    if (scene->smooth_x)
        z80(z, "ld c,%d; ldir", look_bytes(scene) - size);

    z80(z, "_b80_look_paint:; push ix; call scene_look_code; ld bc,%d; add hl,bc; push hl; pop ix",
        2 + BIAS + looks_erase_offset(scene));
    emit_entry(z, sizeof(b80_look), "_b80_looks");
    z80(z, "ld e,(hl); inc hl; ld a,(hl); add a,>_b80_cells; ld d,a; inc hl");
    z80(z, "ld c,(hl); inc hl; ld a,(hl); add a,>_b80_cells; ld b,a; ld iyl,8; 1$:; %s", READ);
    for (int32_t i = 0; i < scene->shifts; i++) {
        z80_repeat(z, i ? scene->view->step_x : 0, "add hl,hl");
        z80(z, "ld (ix%+d),h", i * size - BIAS);
    }
    z80(z, "inc de; inc bc; inc ix; inc ix; inc ix; dec iyl; jr nz,1$");
    if (scene->colour) {
        z80(z, "%s", READ);
        emit_attributes(scene);
    }
    if (scene->smooth_x || scene->inks)
        z80(z, "pop ix; ret");
    else
        emit_dark(scene);
}
