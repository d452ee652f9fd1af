#include "blit80/scene.h"
#include "world.h"

#ifdef B80_HOST
#include "../host/host.h"
#define REFUSE(reason) (b80_host_misuse("b80_tile_set: " reason), false)
#else
#define REFUSE(reason) false
#endif

/* The cells that the tile covers, less any beyond the map. Statics take half the time and code of
 * a Z80's stack. */
static b80_tile stamp;
static uint16_t left, top, column, row;
static uint8_t columns, rows;

static uint16_t first_cell(uint16_t at, uint16_t size) {
    uint16_t mask = size - 1;
    return (uint16_t)(at - (size & mask ? at % size : at & mask)) >> 3;
}

/* The cells from `first` to the map's edge, or 255 if there are more. */
static uint8_t room_from(uint16_t first, uint16_t pixels) {
    uint16_t room = (uint16_t)(((pixels + 7U) >> 3) - first);
    return room >> 8 ? UINT8_MAX : (uint8_t)room;
}

static uint8_t least(uint8_t a, uint8_t b) {
    return a < b ? a : b;
}

static bool take_changes(void) {
    static uint16_t changes;
    changes = b80_world.changes;
    for (row = top & 0xFFFC; row < top + rows; row += 4)
        for (column = left & 0xFFFC; column < left + columns; column += 4)
            if (!b80_block_is_own(column, row) && !changes--)
                return false;
    if (!b80_has_room_for(columns, rows))
        return false;
    b80_world.changes = changes;
    return true;
}

/* Each cell of a tile is three bytes: its name and its kind. */
static void set_row(void) {
    static const uint8_t *cell;
    cell = stamp.cells;
    column = left;
    for (uint8_t count = columns; count; count--, column++, cell += 3)
        b80_cell_set(column, row, (uint16_t)(cell[0] | cell[1] << 8), cell[2]);
    stamp.cells += 3 * stamp.columns;
}

bool b80_tile_set(int16_t x, int16_t y, const b80_tile *tile) {
    column = (uint16_t)x;
    row = (uint16_t)y;
    stamp = *tile;
    if (stamp.map != b80_map_in_use)
        return REFUSE("the tile is another map's; use one of the map in use");
    if (column >= (uint16_t)b80_world.width || row >= (uint16_t)b80_world.height)
        return false;
    left = first_cell(column, b80_world.tile_width);
    top = first_cell(row, b80_world.tile_height);
    columns = least(room_from(left, (uint16_t)b80_world.width), stamp.columns);
    rows = least(room_from(top, (uint16_t)b80_world.height), stamp.rows);
    if (!take_changes())
        return REFUSE("the map has no room for more changes; raise `changes` in its [map]");

    row = top;
    for (uint8_t count = rows; count; count--, row++)
        set_row();
    b80_cells_changed(left, top, columns, rows);
    return true;
}
