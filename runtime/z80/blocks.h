/* The map in use, as the Z80 holds it: a grid of blocks, each four quads of four cells. An entry of
 * the grid or of a block is a byte, or a word where the game has more than 256 to choose from. */
#ifndef BLIT80_BLOCKS_H
#define BLIT80_BLOCKS_H

#include "../core/world.h"

enum { B80_MOST_SURFACES = 8 };

typedef struct {
    int16_t minus_width, minus_height; /* pixels, of the whole grid */
    uint16_t stride;                   /* bytes in a row of the grid */
    uint16_t first_animated;           /* blocks from here on have an entry in b80_moving */
    uint16_t first_spare;              /* blocks from here on stand in one place only */
    uint16_t next_block, next_quad;
    uint16_t first_animated_cell;
    uint8_t wide_grid, wide_quads;
    uint8_t has_kinds, is_smooth;
    uint8_t columns, rows; /* of the cells that are drawn for the window */
} b80_blocks_header;

extern b80_blocks_header b80_layout;
extern const uint16_t b80_grid_rows[]; /* the offset of each row */
extern uint8_t b80_grid[], b80_blocks[];
extern uint16_t b80_quads[];
extern uint8_t b80_kinds[];   /* 16 zeros, and then 16 for each block */
extern uint16_t b80_moving[]; /* a bit for each animated cell of a block */

uint16_t b80_cell_at(uint16_t column, uint16_t row);

/* A surface is a buffer or a screen that holds a drawing of the map. The scene sets b80_origin to
 * the place of its top left cell, and calls these to bring it up to date. */
extern struct b80_origin { uint16_t column, row; } b80_origin;
/* Keeps cells to be drawn again. It is all of b80_cells_changed in the ring method. */
void b80_note_change(uint16_t column, uint16_t row, uint8_t columns, uint8_t rows);
/* False if too much has changed, and all must be drawn again. */
bool b80_redraw_changes(uint8_t surface);
void b80_redraw_animated(uint8_t surface);
extern uint8_t b80_animation_count; /* goes up whenever an animated cell changes */

/* Draws the map's cells again, where the surface has them. */
void b80_redraw_area(uint16_t column, uint16_t row, uint8_t columns, uint8_t rows);
/* The same for cells that it does have: `cells` is their column on it, plus 256 times their count.
 */
void b80_redraw_cells(uint8_t row, uint16_t cells);

#endif
