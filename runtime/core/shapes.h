/* Shapes that have been clipped to the screen. The tool generates the Z80 routines that draw them,
 * which rely on the order of these fields; runtime/host/shapes.c has the host's. */
#ifndef BLIT80_SHAPES_H
#define BLIT80_SHAPES_H

#include <stdbool.h>
#include <stdint.h>

/* A line that runs down or level. Each step moves along its major axis, and takes
 * `minor` from the error. If that goes below zero, it gains `major` and the step is diagonal. */
typedef struct {
    uint8_t pen;
    bool leftwards;
    uint8_t x, y;
    uint8_t count; /* of pixels; 0 for 256 */
    bool steep;
    uint16_t minor, major, error;
} b80_line_run;

typedef struct {
    uint8_t pen;
    uint8_t top, lines;
    uint8_t left, right; /* both are filled */
} b80_area;

typedef struct {
    uint16_t first; /* row * 32 + column */
    uint8_t columns, rows;
    uint8_t colours;
} b80_cells;

void b80_line_inside(const b80_line_run *run);
void b80_fill_inside(const b80_area *area);
void b80_colour_inside(const b80_cells *cells);

#endif
