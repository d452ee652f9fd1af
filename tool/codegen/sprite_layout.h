/* A b80_sprite as the Z80 holds it, and what a scene needs to draw one.
 *
 * Both ways of drawing take HL = the first byte to draw, DE = the b80_sprite and C = x & 7. On the
 * Spectrum they also take B = the lines left in that row of cells (1 to 8), and in IY a hook. They
 * call it after the row's last line, with H already incremented; it moves HL to the same column of
 * the next row, sets B to 8 and clobbers only AF. They keep IX and IY, and clobber all else.
 *
 * - The masked routine for x & 7, from the table at SPRITE_MASKED, draws the whole frame. Its
 *   columns must not cross a 256-byte page.
 * - b80_sprite_clipped draws the part given by the four bytes b80_clip_column, b80_clip_columns,
 *   b80_clip_line and b80_clip_lines, which lie in that order. Masked routines may change them. */
#ifndef CODEGEN_SPRITE_LAYOUT_H
#define CODEGEN_SPRITE_LAYOUT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Each b80_sprite starts at a multiple of its size. */
enum {
    SPRITE_X_LIMIT = 0, /* below these the canvas need not clip; 0 when it has no quick way */
    SPRITE_Y_LIMIT = 1,
    SPRITE_JUMPS = 2, /* word: the canvas's table of routines, or 0 */
    SPRITE_WIDTH = 4,
    SPRITE_HEIGHT = 5,
    SPRITE_PIXELS = 6,  /* word: what sprite_emit_pixels writes */
    SPRITE_ALIGNED = 8, /* word: its routine for b80_put_aligned */
    SPRITE_MASKED = 10, /* word: a table of eight words, at a multiple of 16; see also Edges */
    /* Upper bounds in units of 256 uncontended T-states, with a hook that takes up to 52. A cost of
     * 255 stands for that or more. */
    SPRITE_COST = 12, /* of the masked routine */
    /* Of b80_sprite_clipped, with at least one of the (width + (x & 7) + 7) / 8 columns cut off,
     * and any lines or none. It does not hold when every column shows. */
    SPRITE_CLIPPED_COST = 13,
    /* Each cell that the frame's rectangle touches gets the attribute old & keep | set. */
    SPRITE_ATTRIBUTE_KEEP = 14,
    SPRITE_ATTRIBUTE_SET = 15,
    SPRITE_SIZE = 16,
};

typedef struct Sprites {
    int32_t width, height; /* the largest */
    bool has_ink;
    int32_t cost;   /* the largest SPRITE_COST, once the sprites have been generated */
    GPtrArray *all; /* Sprite, in the order of blit80.ini */
} Sprites;

#endif
