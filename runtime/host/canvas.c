#include "blit80/canvas.h"

#include "host.h"
#include "sprite.h"

#include <string.h>

void b80_clear(void) {
    memset(b80_host_screen.bitmap, 0, sizeof b80_host_screen.bitmap);
    memset(b80_host_screen.attributes, B80_COLOURS(B80_BLACK, B80_WHITE),
           sizeof b80_host_screen.attributes);
}

uint8_t *b80_pixel_address_yx(uint8_t y, uint8_t x) {
    const int32_t column = x / 8;
    if (column >= B80_SCREEN_WIDTH / 8 || y >= B80_SCREEN_HEIGHT)
        return NULL;
    return &b80_host_screen.bitmap[y][column];
}

bool b80_pixel_test_yx(uint8_t y, uint8_t x) {
    const uint8_t *byte = b80_pixel_address(x, y);
    return byte && *byte & b80_pixel_mask(x);
}

void b80_pixel_xor_yx(uint8_t y, uint8_t x) {
    uint8_t *byte = b80_pixel_address(x, y);
    if (byte)
        *byte ^= b80_pixel_mask(x);
}

void b80_pixel_set_yx(uint8_t y, uint8_t x) {
    if (!b80_pixel_test(x, y))
        b80_pixel_xor(x, y);
}

void b80_pixel_reset_yx(uint8_t y, uint8_t x) {
    if (b80_pixel_test(x, y))
        b80_pixel_xor(x, y);
}

static void put(const b80_sprite *frame, int32_t x, int32_t y, b80_host_mode mode) {
    if (b80_host_sprite_valid(frame))
        b80_host_sprite_draw(frame, x, y, mode,
                             (b80_host_rectangle){0, 0, B80_SCREEN_WIDTH, B80_SCREEN_HEIGHT});
}

void b80_put(const b80_sprite *frame, int16_t x, int16_t y) {
    put(frame, x, y, B80_HOST_MASKED);
}

void b80_put_or(const b80_sprite *frame, int16_t x, int16_t y) {
    put(frame, x, y, B80_HOST_OR);
}

void b80_put_xor(const b80_sprite *frame, int16_t x, int16_t y) {
    put(frame, x, y, B80_HOST_XOR);
}

void b80_put_aligned_at(const b80_sprite *frame, uint16_t y_and_column) {
    put(frame, (y_and_column & 0xFF) * 8, y_and_column >> 8, B80_HOST_ALIGNED);
}

void b80_border(uint8_t colour) {
    b80_host_screen.border = colour & 7;
}
