/* Gives each piece of a program its place in a machine's memory. */
#ifndef LINK_LAYOUT_H
#define LINK_LAYOUT_H

#include "target/target.h"

#include <glib.h>

typedef enum {
    CONTENT_LOADED,
    CONTENT_BOOT,    /* loaded, and in the first region, as it runs before the rest is there */
    CONTENT_ZEROS,   /* start-up clears it */
    CONTENT_SCRATCH, /* start-up leaves it alone */
} Content;

typedef struct {
    const char *label, *owner;
    char area[24]; /* its name for the linker; empty where the linker has no part in it */
    Place place;
    Content content;
    int32_t heat, align, size;
    int32_t fixed, fixed_bank; /* the one address that it may have; 0 for any */

    const Region *region; /* NULL while it has no place */
    int32_t address;
    bool pressed; /* it found no room when pieces were placed by heat */
} Piece;

/* Places the pieces, hotter ones in faster memory. With `spill`, regions that the program's own
 * file cannot reach are loaded too, from a second variable. False if any piece is left over. */
bool layout(const Target *target, GArray *pieces, bool spill);

bool region_serves(const Region *region, Place place);
static inline bool piece_is_loaded(const Piece *piece) {
    return piece->content == CONTENT_LOADED || piece->content == CONTENT_BOOT;
}
/* The pieces that have a place, by region and address. */
GPtrArray *pieces_in_order(const GArray *pieces);

#endif
