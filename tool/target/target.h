/* One description for each Z80 machine. Times are T-states from the start of the interrupt. */
#ifndef TARGET_TARGET_H
#define TARGET_TARGET_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    SCREEN_SPECTRUM, /* lines of a cell 256 bytes apart, an attribute for each cell */
    SCREEN_LINEAR,   /* rows of width / 8 bytes, one after another */
} ScreenLayout;

/* Where a block may lie. Within its choices, a block of higher heat gets faster memory. */
typedef enum {
    PLACE_FAST,      /* always mapped, never contended */
    PLACE_FIXED,     /* always mapped */
    PLACE_DRAW,      /* mapped while the second screen is (bank 7 on the 128K) */
    PLACE_MAIN,      /* mapped while the game's C runs (bank 0 on the 128K) */
    PLACE_FAST_MAIN, /* the same, and never contended */
    PLACE_BANKED,    /* in any one bank; the symbol LABEL_bank is what b80_page takes to map it */
} Place;

static inline bool place_is_fast(Place place) {
    return place == PLACE_FAST || place == PLACE_FAST_MAIN;
}

/* A stretch of RAM that a game may use. */
typedef struct {
    const char *name;
    Place place;  /* the strictest that it serves, PLACE_FAST aside */
    int32_t bank; /* -1 where it is always mapped */
    int32_t start, end;
    int32_t fast_from; /* what lies below is contended */
    int32_t load_end;  /* the game's file cannot fill what lies from here on */
} Region;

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

    const Region *regions; /* ends with a NULL name */
    /* The interrupt's 257 vectors, and its handler, whose address has two equal bytes. */
    int32_t vectors, handler;
    int32_t entry;       /* where the program must start; 0 where the loader can be told */
    int32_t second_bank; /* holds the second page, on a banked machine */
} Target;

/* The machines' names, ending with NULL. */
extern const char *const TARGET_NAMES[];

/* NULL when there is no such machine. */
const Target *target_find(const char *name);
/* The bytes of one screen, attributes included. */
int32_t target_page_bytes(const Target *target);

#endif
