#include "blit80/canvas.h"
#include "shapes.h"

/* SDCC's code for these is much faster than for locals. */
static b80_line_run run;
static int16_t x, y;

#define ON_SCREEN(x, y) ((uint16_t)(x) < B80_SCREEN_WIDTH && (uint16_t)(y) < B80_SCREEN_HEIGHT)

static void step(void) {
    const bool diagonal = run.error < run.minor;
    if (diagonal)
        run.error += run.major;
    run.error -= run.minor;
    if (diagonal || run.steep)
        y++;
    if (diagonal || !run.steep)
        x = (int16_t)(run.leftwards ? x - 1 : x + 1);
}

/* Walks the line to find the pixels that show, so that they are those of the whole line. */
static void draw_clipped(void) {
    uint16_t steps = run.major;
    for (; !ON_SCREEN(x, y); step())
        if (steps-- == 0 || y >= B80_SCREEN_HEIGHT)
            return;
    const uint16_t error = run.error;
    run.x = (uint8_t)x;
    run.y = (uint8_t)y;
    run.count = 0;
    do {
        run.count++;
        step();
    } while (steps-- != 0 && ON_SCREEN(x, y));
    run.error = error;
    b80_line_inside(&run);
}

void b80_line(int16_t x0, int16_t y0, int16_t x1, int16_t y1, uint8_t pen) {
    /* One direction, so that a line can be rubbed out from either end. */
    if (y1 < y0) {
        x = x1;
        y = y1;
        x1 = x0;
        y1 = y0;
    } else {
        x = x0;
        y = y0;
    }
    run.pen = pen;
    run.leftwards = x1 < x;
    run.major = run.leftwards ? (uint16_t)x - (uint16_t)x1 : (uint16_t)x1 - (uint16_t)x;
    run.minor = (uint16_t)y1 - (uint16_t)y;
    run.steep = run.minor > run.major;
    if (run.steep) {
        run.error = run.minor;
        run.minor = run.major;
        run.major = run.error;
    }
    run.error = run.major / 2;
    if (ON_SCREEN(x, y) && ON_SCREEN(x1, y1)) {
        run.x = (uint8_t)x;
        run.y = (uint8_t)y;
        run.count = (uint8_t)(run.major + 1);
        b80_line_inside(&run);
    } else if (y1 >= 0 && (x >= 0 || x1 >= 0) && (x < B80_SCREEN_WIDTH || x1 < B80_SCREEN_WIDTH)) {
        draw_clipped();
    }
}
