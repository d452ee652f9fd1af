/* The [view] section: the scrolling window. */
#ifndef BUILD_VIEW_H
#define BUILD_VIEW_H

#include "project/settings.h"

typedef enum {
    SCROLLER_AUTO,
    SCROLLER_RING, /* copies the whole window from a buffer that gains an edge at each step */
    SCROLLER_RUNS, /* draws only the cells that a step across changes */
} Scroller;

typedef struct View {
    const Section *section;             /* NULL where the game has only the defaults */
    int32_t column, row, columns, rows; /* the window, in cells */
    int32_t step_x, step_y;
    bool scroll_x, scroll_y;
    int32_t sprites;
    int32_t period; /* fiftieths of a second a picture; 0 for as few as it takes */
    int32_t tick;   /* the most T-states that the game's tick handler takes */
    Scroller method;
    /* The scene flips between the target's two pages, so the canvas must draw on both. Known once
     * the scene has generated. */
    bool two_pages;
    struct Scene *scene; /* likewise; NULL where the game draws none */
} View;

#endif
