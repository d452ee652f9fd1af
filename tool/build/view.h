/* The [view] section: the scrolling window. */
#ifndef BUILD_VIEW_H
#define BUILD_VIEW_H

#include <stdbool.h>
#include <stdint.h>

typedef struct View {
    int32_t column, row, columns, rows; /* the window, in cells */
    int32_t step_x, step_y;
    bool scroll_x, scroll_y;
    int32_t sprites;
    /* The scene flips between the target's two pages, so the canvas must draw on both. */
    bool two_pages;
} View;

#endif
