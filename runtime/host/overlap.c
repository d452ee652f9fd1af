/* What b80_overlap must do. z80/overlap.s is the fast form. */
#include "blit80/motion.h"

/* Unsigned differences wrap, so each test covers both ends of a side. */
bool b80_overlap(const b80_box *a, const b80_box *b) {
    uint16_t gap = (uint16_t)((uint16_t)b->x - (uint16_t)a->x);
    if (gap >= a->width && (uint16_t)-gap >= b->width)
        return false;
    gap = (uint16_t)((uint16_t)b->y - (uint16_t)a->y);
    return gap < a->height || (uint16_t)-gap < b->height;
}
