#include "blit80/scene.h"
#include "world.h"

static uint8_t reach_x, reach_y;

void b80_dead_zone(uint8_t width, uint8_t height) {
    reach_x = width >> 1;
    reach_y = height >> 1;
}

/* The nearest place to `from` that is within reach of `to`. */
static int16_t towards(int16_t from, int16_t to, uint8_t reach) {
    if (from < to - reach)
        return (int16_t)(to - reach);
    if (from > to + reach)
        return (int16_t)(to + reach);
    return from;
}

void b80_follow(int16_t x, int16_t y) {
    b80_camera(towards(b80_view_x, (int16_t)(x - b80_world.half_width), reach_x),
               towards(b80_view_y, (int16_t)(y - b80_world.half_height), reach_y));
}
