/* One description for each Z80 machine. Times are T-states from the start of the interrupt. */
#ifndef TARGET_TARGET_H
#define TARGET_TARGET_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    SCREEN_SPECTRUM, /* lines of a cell 256 bytes apart, an attribute for each cell */
    SCREEN_LINEAR,   /* rows of width / 8 bytes, one after another */
} ScreenLayout;

typedef struct {
    const char *name;
    const char *family; /* the folder under runtime/ */

    int32_t width, height;
    ScreenLayout layout;
    int32_t page_count; /* screens that the hardware can switch between */
    uint16_t pages[2];  /* their addresses; the first is shown at the start */

    int32_t clock_hz;
    int32_t tick_tstates;    /* from one interrupt to the next */
    int32_t ticks_per_frame; /* interrupts in a fiftieth of a second */
    int32_t first_pixel;     /* when the beam reaches the picture; 0 where there is no beam */
    int32_t line_tstates;

    bool banked; /* has RAM banks at 0xC000 */
    bool has_ay;
} Target;

/* NULL when there is no such machine. */
const Target *target_find(const char *name);

#endif
