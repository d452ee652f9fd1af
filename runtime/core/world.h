/* The map in use. The tool fills in these structures too, so they hold no padding or pointers. */
#ifndef BLIT80_WORLD_H
#define BLIT80_WORLD_H

#include <stdbool.h>
#include <stdint.h>

/* A cell is named by its offset in b80_cells: eight lines, then an attribute where there is colour.
 * An attribute with this bit belongs to a cell of one colour, which yields to its neighbour when
 * the two share a cell of the screen. */
enum { B80_PLAIN_CELL = 0x80 };

typedef struct {
    int16_t width, height;    /* pixels */
    int16_t limit_x, limit_y; /* of the camera */
    int16_t mask_x, mask_y;   /* round it down to the step */
    uint16_t tile_width, tile_height;
    uint16_t changes;                /* blocks that b80_tile_set may still make its own */
    uint8_t half_width, half_height; /* of the window */
    uint8_t cell_size;
    uint8_t clock_count;
    uint8_t picture_ms; /* 0 when the rate is not fixed */
    uint8_t attribute;  /* of every cell, where they hold none */
} b80_world_header;

/* Cells that change together. In b80_clocks each is followed by the milliseconds of its frames, a
 * word each, and then for each cell by its name and all its frames. */
typedef struct {
    uint16_t size; /* with all that follows */
    uint16_t cell_count;
    int16_t left; /* milliseconds until the next frame */
    uint8_t frame, frame_count;
} b80_clock;

extern const struct b80_map *b80_map_in_use;
extern b80_world_header b80_world;
extern uint8_t b80_cells[];
extern uint16_t b80_clocks[];
extern int16_t b80_view_x, b80_view_y;

/* Moves the animated cells on by one picture. True if any has changed. */
bool b80_clocks_run(void);
/* Makes the next picture count as the first. */
void b80_clocks_start(void);

/* The host and the Z80 each hold the map in their own way. Places are in cells. */
bool b80_block_is_own(uint16_t column, uint16_t row);
bool b80_has_room_for(uint8_t columns, uint8_t rows);
void b80_cell_set(uint16_t column, uint16_t row, uint16_t cell, uint8_t kind);
void b80_cells_changed(uint16_t column, uint16_t row, uint8_t columns, uint8_t rows);

#endif
