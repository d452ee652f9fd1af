/* The map in use, as a plain grid. */
#include "../core/world.h"
#include "blit80/host_scene.h"

#include <stdlib.h>
#include <string.h>

extern const uint8_t b80_tile_flags[];

typedef struct {
    uint16_t cell;
    uint8_t kind;
    bool own; /* on a block's first cell: the game has changed the block */
} Place;

const b80_map *b80_map_in_use;
b80_world_header b80_world;
uint8_t b80_tile_height;
uint8_t b80_cells[UINT16_MAX + 1];
uint16_t b80_clocks[UINT16_MAX + 1];

static Place *places;
static int32_t map_columns, map_rows;

void b80_map_use(const b80_map *map) {
    const b80_host_map *data = map->data;
    b80_map_in_use = map;
    memcpy(&b80_world, data->header, sizeof b80_world);
    memcpy(b80_cells, data->cells, (size_t)data->cell_bytes);
    memcpy(b80_clocks, data->clocks, (size_t)data->clock_bytes);
    b80_tile_height = (uint8_t)b80_world.tile_height;

    map_columns = data->columns;
    map_rows = data->rows;
    free(places);
    places = calloc((size_t)map_columns * (size_t)map_rows, sizeof *places);
    if (!places)
        abort();
    for (int32_t i = 0; i < map_columns * map_rows; i++)
        places[i] = (Place){data->grid[i], data->kinds[i], false};
    b80_clocks_start();
    b80_camera(0, 0);
}

const uint8_t *b80_host_cell(int32_t column, int32_t row) {
    return b80_cells + places[row * map_columns + column].cell;
}

static uint8_t kind_at(int32_t x, int32_t y) {
    if (x < 0 || y < 0 || x / 8 >= map_columns || y / 8 >= map_rows)
        return 0;
    return places[y / 8 * map_columns + x / 8].kind;
}

uint8_t b80_tile_at(int16_t x, int16_t y) {
    return kind_at(x, y);
}

uint8_t b80_flags_across(int16_t x, int16_t y, uint8_t count) {
    uint8_t flags = 0;
    for (int32_t i = 0; i < count; i++)
        flags |= b80_tile_flags[kind_at(x + 8 * i, y)];
    return flags;
}

uint8_t b80_flags_down(int16_t x, int16_t y, uint8_t count) {
    uint8_t flags = 0;
    for (int32_t i = 0; i < count; i++)
        flags |= b80_tile_flags[kind_at(x, y + 8 * i)];
    return flags;
}

static Place *block_at(int32_t column, int32_t row) {
    return &places[(row & ~3) * map_columns + (column & ~3)];
}

bool b80_block_is_own(uint16_t column, uint16_t row) {
    return block_at(column, row)->own;
}

/* Only the Z80's scrollers keep more of the map than its grid. */
bool b80_has_room_for(uint8_t columns, uint8_t rows) {
    (void)columns, (void)rows;
    return true;
}

void b80_cells_changed(uint16_t column, uint16_t row, uint8_t columns, uint8_t rows) {
    (void)column, (void)row, (void)columns, (void)rows;
}

void b80_cell_set(uint16_t column, uint16_t row, uint16_t cell, uint8_t kind) {
    block_at(column, row)->own = true;
    places[row * map_columns + column].cell = cell;
    places[row * map_columns + column].kind = kind;
}
