#include "blit80/scene.h"
#include "world.h"

int16_t b80_view_x, b80_view_y;

void b80_camera(int16_t x, int16_t y) {
    /* Unsigned comparisons are much the quicker on a Z80. */
    if ((uint16_t)x > (uint16_t)b80_world.limit_x)
        x = (int16_t)(x < 0 ? 0 : b80_world.limit_x);
    b80_view_x = (int16_t)(x & b80_world.mask_x);
    if ((uint16_t)y > (uint16_t)b80_world.limit_y)
        y = (int16_t)(y < 0 ? 0 : b80_world.limit_y);
    b80_view_y = (int16_t)(y & b80_world.mask_y);
}
