#include "blit80/scene.h"
#include "world.h"

static int16_t reach_x, reach_y;
static int16_t reach; /* on the axis in hand: a third argument would go on the Z80's stack */

void b80_dead_zone(uint8_t width, uint8_t height) {
    reach_x = (int16_t)(width >> 1);
    reach_y = (int16_t)(height >> 1);
}

/* The nearest place to `from` that is within reach of `to`. */
static int16_t towards(int16_t to, int16_t from) {
    to = (int16_t)(to - reach);
    if ((int16_t)(from - to) < 0)
        return to;
    to = (int16_t)(to + 2 * reach);
    if ((int16_t)(to - from) < 0)
        return to;
    return from;
}

void b80_follow(int16_t x, int16_t y) {
    static int16_t left, top;
    left = x;
    top = y;
    reach = reach_x;
    left = towards((int16_t)(left - b80_world.half_width), b80_view_x);
    reach = reach_y;
    b80_camera(left, towards((int16_t)(top - b80_world.half_height), b80_view_y));
}
