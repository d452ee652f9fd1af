#include "blit80/motion.h"

bool b80_sprites_overlap(const b80_sprite *a, int16_t a_x, int16_t a_y, const b80_sprite *b,
                         int16_t b_x, int16_t b_y) {
    b80_box first, second; /* b80_overlap reads no speeds */
    first.x = a_x;
    first.y = a_y;
    first.width = a->width;
    first.height = a->height;
    second.x = b_x;
    second.y = b_y;
    second.width = b->width;
    second.height = b->height;
    return b80_overlap(&first, &second);
}
