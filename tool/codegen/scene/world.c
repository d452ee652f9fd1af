#include "codegen/scene/world.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN); /* structures are copied as they lie */

/* runtime/z80/camera.s counts on these. */
G_STATIC_ASSERT(offsetof(b80_world_header, limit_x) == 4 &&
                offsetof(b80_world_header, mask_y) == 10);

enum { LONGEST_FRAME_MS = 30000 };

void bytes_add(GByteArray *bytes, int32_t byte) {
    g_byte_array_append(bytes, &(uint8_t){(uint8_t)byte}, 1);
}

void bytes_add_word(GByteArray *bytes, int32_t word) {
    bytes_add(bytes, word);
    bytes_add(bytes, word >> 8);
}

int32_t world_cell_offset(uint32_t index, bool colour) {
    uint32_t size = colour ? 9 : 8, in_page = 256 / size;
    return (int32_t)(index / in_page * 256 + index % in_page * size);
}

static void add_cell(GByteArray *bytes, const Cell *cell, bool colour) {
    g_byte_array_append(bytes, cell->bits, sizeof cell->bits);
    if (colour)
        bytes_add(bytes, cell->attribute);
}

static const Sequence *sequence_of(const Terrain *terrain, uint32_t cell) {
    return &g_array_index(terrain->level->sequences, Sequence,
                          terrain_cell(terrain, cell)->sequence - 1);
}

static uint16_t cells_timed_by(const Terrain *terrain, uint32_t timing) {
    uint16_t count = 0;
    for (uint32_t cell = terrain->first_animated; cell < terrain->cells->len; cell++)
        if (sequence_of(terrain, cell)->timing == timing)
            count++;
    return count;
}

GByteArray *world_header(const Terrain *terrain, const View *view, bool colour) {
    const Level *level = terrain->level;
    b80_world_header header = {
        .width = (int16_t)level->width,
        .height = (int16_t)level->height,
        .limit_x = (int16_t)camera_limit(level->width, view->columns, view->step_x),
        .limit_y = (int16_t)camera_limit(level->height, view->rows, view->step_y),
        .mask_x = (int16_t)-view->step_x,
        .mask_y = (int16_t)-view->step_y,
        .tile_width = (uint16_t)level->tile_width,
        .tile_height = (uint16_t)level->tile_height,
        .changes = (uint16_t)terrain->changes,
        .half_width = (uint8_t)(view->columns * 4),
        .half_height = (uint8_t)(view->rows * 4),
        .cell_size = colour ? 9 : 8,
        .picture_ms = (uint8_t)(view->period * 20),
        .attribute = terrain_cell(terrain, 0)->attribute,
    };
    for (guint timing = 0; timing < level->timings->len; timing++)
        if (cells_timed_by(terrain, timing))
            header.clock_count++;
    return g_byte_array_append(g_byte_array_new(), (const uint8_t *)&header, sizeof header);
}

GByteArray *world_cells(const Terrain *terrain, bool colour) {
    GByteArray *bytes = g_byte_array_new();
    for (guint i = 0; i < terrain->cells->len; i++) {
        while ((int32_t)bytes->len < world_cell_offset(i, colour))
            bytes_add(bytes, 0);
        add_cell(bytes, terrain_cell(terrain, i), colour);
    }
    return bytes;
}

static int16_t frame_ms(const GArray *timing, guint frame) {
    return (int16_t)CLAMP(g_array_index(timing, uint32_t, frame), 1, LONGEST_FRAME_MS);
}

static void add_clock(GByteArray *bytes, const Terrain *terrain, uint32_t index, bool colour) {
    const GArray *timing = terrain->level->timings->pdata[index];
    g_autoptr(GByteArray) rest = g_byte_array_new();
    for (guint frame = 0; frame < timing->len; frame++)
        bytes_add_word(rest, frame_ms(timing, frame));
    for (uint32_t cell = terrain->first_animated; cell < terrain->cells->len; cell++) {
        const Sequence *sequence = sequence_of(terrain, cell);
        if (sequence->timing != index)
            continue;
        bytes_add_word(rest, world_cell_offset(cell, colour));
        for (guint frame = 0; frame < timing->len; frame++)
            add_cell(rest, &g_array_index(sequence->frames, Cell, frame), colour);
    }
    if (rest->len % 2)
        bytes_add(rest, 0);
    b80_clock clock = {.size = (uint16_t)(sizeof clock + rest->len),
                       .cell_count = cells_timed_by(terrain, index),
                       .left = frame_ms(timing, 0),
                       .frame_count = (uint8_t)timing->len};
    g_byte_array_append(bytes, (const uint8_t *)&clock, sizeof clock);
    g_byte_array_append(bytes, rest->data, rest->len);
}

GByteArray *world_clocks(const Terrain *terrain, bool colour) {
    GByteArray *bytes = g_byte_array_new();
    for (guint timing = 0; timing < terrain->level->timings->len; timing++)
        if (cells_timed_by(terrain, timing))
            add_clock(bytes, terrain, timing, colour);
    return bytes;
}

GByteArray *world_stamp(const Terrain *terrain, guint stamp, bool colour) {
    const Stamp *stamps = (const Stamp *)terrain->level->stamps->data;
    int32_t first = terrain->columns * terrain->rows;
    for (guint i = 0; i < stamp; i++)
        first += stamps[i].columns * stamps[i].rows;
    GByteArray *bytes = g_byte_array_new();
    for (int32_t at = first; at < first + stamps[stamp].columns * stamps[stamp].rows; at++) {
        bytes_add_word(bytes, world_cell_offset(terrain->grid[at], colour));
        bytes_add(bytes, terrain->kinds[at]);
    }
    return bytes;
}
