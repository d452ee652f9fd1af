/* One frame as a machine showed it. */
#ifndef MACHINE_FRAME_H
#define MACHINE_FRAME_H

#include "base/picture.h"
#include "target/target.h"

enum {
    FRAME_LINES = 192,
    FRAME_COLUMNS = 32,
    BORDER_LINES = 24, /* above the Spectrum's picture, and again below it */
    BORDER_PIXELS = 32,
    PALETTE_SIZE = 16,
};

/* Each byte is the one that the display fetched at that place, so a torn picture is torn here.
 * A smaller screen takes the top left of the arrays, and the rest is zero. */
typedef struct {
    const Target *target;
    int32_t number; /* the fiftieth of a second in which it was shown */
    uint8_t bitmap[FRAME_LINES][FRAME_COLUMNS];
    uint8_t attributes[FRAME_LINES][FRAME_COLUMNS]; /* of each line, not each cell */
    uint8_t border[FRAME_LINES + 2 * BORDER_LINES];
} Frame;

/* The Spectrum's colours, with bright as 8; or the LCD's light and dark. */
void frame_palette(const Target *target, Colour palette[PALETTE_SIZE]);
/* The palette index of a pixel. */
uint8_t frame_colour(const Frame *frame, int32_t x, int32_t y);
bool frame_bit(const Frame *frame, int32_t x, int32_t y);

/* Whether two frames look the same, borders apart. If not, x and y (which may be NULL) get the
 * first pixel that differs. */
bool frame_same(const Frame *a, const Frame *b, int32_t *x, int32_t *y);
/* True when the whole picture is one colour. */
bool frame_is_blank(const Frame *frame);

/* The size with the border, if asked for and the machine has one. */
void frame_size(const Target *target, bool border, int32_t *width, int32_t *height);
/* Writes a palette index for each pixel of that size. */
void frame_render(const Frame *frame, bool border, uint8_t *indices);
Picture *frame_picture(const Frame *frame, bool border);

#endif
