#include "blit80/scene.h"
#include "world.h"

int16_t b80_camera_x(void) {
    return b80_view_x;
}

int16_t b80_camera_y(void) {
    return b80_view_y;
}

int16_t b80_map_width(void) {
    return b80_world.width;
}

int16_t b80_map_height(void) {
    return b80_world.height;
}
