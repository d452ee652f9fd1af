#include "blit80/scene.h"
#include "world.h"

#ifdef B80_HOST
#include "../host/host.h"
#define REFUSE(reason) (b80_host_misuse("b80_tile_set: " reason), false)
#else
#define REFUSE(reason) false
#endif

/* The cells that the tile covers, less any beyond the map. */
static uint16_t left, top;
static uint8_t columns, rows;

static uint16_t first_cell(uint16_t at, uint16_t size) {
    return (uint16_t)((size & (size - 1) ? at - at % size : at & -size) >> 3);
}

static uint8_t cells_within(uint16_t first, uint8_t count, uint16_t pixels) {
    uint16_t room = (uint16_t)(((pixels + 7U) >> 3) - first);
    return room < count ? (uint8_t)room : count;
}

static uint16_t blocks_needed(void) {
    uint16_t count = 0;
    for (uint16_t row = top & 0xFFFC; row < top + rows; row += 4)
        for (uint16_t column = left & 0xFFFC; column < left + columns; column += 4)
            if (!b80_block_is_own(column, row))
                count++;
    return count;
}

bool b80_tile_set(int16_t x, int16_t y, const b80_tile *tile) {
    if (tile->map != b80_map_in_use)
        return REFUSE("the tile is another map's; use one of the map in use");
    if ((uint16_t)x >= (uint16_t)b80_world.width || (uint16_t)y >= (uint16_t)b80_world.height)
        return false;
    left = first_cell((uint16_t)x, b80_world.tile_width);
    top = first_cell((uint16_t)y, b80_world.tile_height);
    columns = cells_within(left, tile->columns, (uint16_t)b80_world.width);
    rows = cells_within(top, tile->rows, (uint16_t)b80_world.height);

    uint16_t needed = blocks_needed();
    if (needed > b80_world.changes || !b80_has_room_for(columns, rows))
        return REFUSE("the map has no room for more changes; raise `changes` in its [map]");
    b80_world.changes = (uint16_t)(b80_world.changes - needed);

    const uint8_t *line = tile->cells;
    for (uint8_t row = 0; row < rows; row++, line += 3 * tile->columns) {
        const uint8_t *cell = line;
        for (uint8_t column = 0; column < columns; column++, cell += 3)
            b80_cell_set(left + column, top + row, (uint16_t)(cell[0] | cell[1] << 8), cell[2]);
    }
    b80_cells_changed(left, top, columns, rows);
    return true;
}
