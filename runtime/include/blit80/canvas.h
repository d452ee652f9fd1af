/* The canvas: drawing straight on the screen, at once and clipped to its edges. It starts light,
 * and a set pixel is dark. A tick handler must not draw. docs/canvas.md is the manual. */
#ifndef BLIT80_CANVAS_H
#define BLIT80_CANVAS_H

#include "blit80/sprite.h"

#include <stdbool.h>
#include <stdint.h>

/* Makes every pixel light, and every cell black ink on white paper. */
void b80_clear(void);

/* ---- Pixels ---- */

/* The macros below order the arguments as the Z80 wants them. */
#ifdef __SDCC
#define B80_KEEPS_BC __preserves_regs(b, c, iyl, iyh)
#else
#define B80_KEEPS_BC
#endif
void b80_pixel_set_yx(uint8_t y, uint8_t x) B80_KEEPS_BC;
void b80_pixel_reset_yx(uint8_t y, uint8_t x) B80_KEEPS_BC;
void b80_pixel_xor_yx(uint8_t y, uint8_t x) B80_KEEPS_BC;
bool b80_pixel_test_yx(uint8_t y, uint8_t x) B80_KEEPS_BC;
uint8_t *b80_pixel_address_yx(uint8_t y, uint8_t x) B80_KEEPS_BC;

#define b80_pixel_set(x, y) b80_pixel_set_yx(y, x)
#define b80_pixel_reset(x, y) b80_pixel_reset_yx(y, x)
#define b80_pixel_xor(x, y) b80_pixel_xor_yx(y, x)
/* Whether a pixel is dark; false off the screen. */
#define b80_pixel_test(x, y) b80_pixel_test_yx(y, x)
/* The byte that holds a pixel, or NULL off the screen; and the pixel's bit in it. */
#define b80_pixel_address(x, y) b80_pixel_address_yx(y, x)
#define b80_pixel_mask(x) ((uint8_t)(0x80 >> ((x)&7)))

/* ---- Sprites ---- */

/* Draws a frame's light and dark pixels, and leaves what lies under its transparent ones. */
void b80_put(const b80_sprite *frame, int16_t x, int16_t y);
/* These darken, or invert, what lies under a frame's ink pixels. */
void b80_put_or(const b80_sprite *frame, int16_t x, int16_t y);
void b80_put_xor(const b80_sprite *frame, int16_t x, int16_t y);

/* Overwrites whole bytes from x = 8 * column. Transparent pixels come out light. */
void b80_put_aligned_at(const b80_sprite *frame, uint16_t y_and_column);
#define b80_put_aligned(frame, column, y)                                                          \
    b80_put_aligned_at(frame, (uint16_t)((uint8_t)(y)*256U + (uint8_t)(column)))

/* ---- Shapes ---- */

/* Pens. */
#define B80_LIGHT 0
#define B80_DARK 1
#define B80_INVERT 2

/* Both ends are drawn. */
void b80_line(int16_t x0, int16_t y0, int16_t x1, int16_t y1, uint8_t pen);
void b80_fill(int16_t x, int16_t y, int16_t width, int16_t height, uint8_t pen);

/* ---- Text ---- */

/* [font NAME] gives font_NAME. */
typedef struct b80_font {
    uint8_t width, height; /* of every character */
#ifdef B80_HOST
    uint8_t first, count; /* the character codes that it has */
    const uint8_t *glyphs;
#endif
} b80_font;

extern const b80_font b80_font_8x8, b80_font_4x6;

/* Text starts in the game's first [font]; without one, in the font that gives 32 letters a line. */
void b80_font_use(const b80_font *font);
/* B80_DARK (at the start) or B80_LIGHT letters, each of which overwrites its whole box. */
void b80_text_pen(uint8_t pen);
/* These draw one line from its top left, and return the x after it. */
int16_t b80_text(int16_t x, int16_t y, const char *text);
/* Zeros in front make up at least `digits` digits, which may be 0 to 10. */
int16_t b80_number(int16_t x, int16_t y, uint16_t value, uint8_t digits);

/* ---- Colours, which the TI-86 ignores ---- */

#define B80_BLACK 0
#define B80_BLUE 1
#define B80_RED 2
#define B80_MAGENTA 3
#define B80_GREEN 4
#define B80_CYAN 5
#define B80_YELLOW 6
#define B80_WHITE 7

/* The colours of a cell's dark and light pixels. Add B80_BRIGHT or B80_FLASH with `|`. */
#define B80_COLOURS(dark, light) ((dark) | (light) << 3)
#define B80_BRIGHT 0x40
#define B80_FLASH 0x80

/* Colours a rectangle of 8x8 cells. */
void b80_colour(uint8_t column, uint8_t row, uint8_t columns, uint8_t rows, uint8_t colours);
void b80_border(uint8_t colour);

#endif
