/* Generates the Z80 routines of the canvas. Each emitter writes one block, whose label is the one
 * named here; the routine's registers are stated at the emitter. All of them keep IX. */
#ifndef CODEGEN_CANVAS_H
#define CODEGEN_CANVAS_H

#include "codegen/z80.h"
#include "target/target.h"

/* What a game's drawing code depends on. */
typedef struct {
    const Target *target;
    bool spectrum;           /* the screen's layout; otherwise it is linear */
    int32_t columns;         /* bytes in a line */
    bool two_pages;          /* everything is drawn on both */
    bool scene;              /* sprites cross rows of cells through the hook in IY */
    bool has_ink;            /* some sprite has a colour */
    bool preshifts_at_start; /* runtime/ti86/preshift.s makes the copies, to keep the file small */
    int32_t planes; /* bytes that sprites keep for eight pixels: 1 if only OR and XOR draw them */
} Canvas;

typedef void CanvasEmitter(const Canvas *canvas, Z80 *z);

/* ---- canvas_screen.c: what the others share ---- */

/* Ends a routine by running `routine` on each page, with BC, DE and HL as they are now. The
 * register `high` holds the high byte of an address on the first page. */
void canvas_on_pages(const Canvas *canvas, Z80 *z, const char *routine, char high);
/* Moves HL down a line. Clobbers AF. */
void canvas_line_down(const Canvas *canvas, Z80 *z);
/* The routine that a sprite calls at the end of a row of cells. */
const char *canvas_row_hook(const Canvas *canvas);

CanvasEmitter canvas_emit_address, canvas_emit_rows, canvas_emit_next_row, canvas_emit_row_down,
    canvas_emit_jump_iy, canvas_emit_clip_axis, canvas_emit_left_bits, canvas_emit_clear;

/* ---- canvas_pixels.c ---- */

CanvasEmitter canvas_emit_columns, canvas_emit_pixel_set, canvas_emit_pixel_reset,
    canvas_emit_pixel_xor, canvas_emit_pixel_test, canvas_emit_pixel_address;

/* ---- canvas_shapes.c ---- */

CanvasEmitter canvas_emit_line, canvas_emit_fill, canvas_emit_pen, canvas_emit_colour,
    canvas_emit_paint;

/* ---- canvas_text.c ---- */

typedef struct {
    int32_t width, height;
    int32_t first, count; /* character codes */
    /* Each glyph is columns of bytes, left to right. A blank one follows the last. */
    uint8_t *glyphs;
} Font;

static inline int32_t font_glyph_bytes(const Font *font) {
    return (font->width + 7) / 8 * font->height;
}

/* A b80_font, whose glyphs lie at the label `glyphs`. */
void canvas_emit_font(const Font *font, const char *glyphs, Z80 *z);
/* _b80_text, with _b80_font_use and _b80_text_pen. `wide` allows for fonts of over 8 pixels. */
void canvas_emit_text(const Canvas *canvas, const char *first_font, bool wide, Z80 *z);

#endif
