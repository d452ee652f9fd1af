#include "../core/world.h"
#include "blit80/scene.h"

int16_t b80_view_x, b80_view_y;

static int16_t held(int16_t at, int16_t limit, int16_t mask) {
    return (int16_t)((at < 0 ? 0 : at > limit ? limit : at) & mask);
}

void b80_camera(int16_t x, int16_t y) {
    b80_view_x = held(x, b80_world.limit_x, b80_world.mask_x);
    b80_view_y = held(y, b80_world.limit_y, b80_world.mask_y);
}
