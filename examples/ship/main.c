/* Flies a ship over the stars with the direction buttons, until the back button is pressed. */
#include "assets.h"
#include <blit80.h>

/* The ship may go half off the screen, where it is clipped. */
static int16_t move(int16_t at, uint8_t less, uint8_t more, int16_t size, int16_t screen) {
    if (b80_held(less) && at > -size / 2)
        return (int16_t)(at - 1);
    if (b80_held(more) && at < screen - size / 2)
        return (int16_t)(at + 1);
    return at;
}

int main(void) {
    for (uint8_t y = 0; y < B80_SCREEN_HEIGHT; y += 2)
        b80_pixel_set(b80_random() % B80_SCREEN_WIDTH, y);

    const b80_sprite *facing = sprite_ship;
    const b80_sprite *frame = facing;
    int16_t x = 24;
    int16_t y = 28;
    b80_put_xor(frame, x, y);
    for (uint8_t time = 0; !(b80_buttons() & B80_BACK); time++) {
        const int16_t new_x = move(x, B80_LEFT, B80_RIGHT, sprite_ship_width, B80_SCREEN_WIDTH);
        const int16_t new_y = move(y, B80_UP, B80_DOWN, sprite_ship_height, B80_SCREEN_HEIGHT);
        if (new_x != x)
            facing = new_x > x ? sprite_ship : sprite_ship_mirrored;

        /* Straight after the wait, the Spectrum's beam is still above the picture. */
        b80_wait();
        b80_put_xor(frame, x, y); /* a second XOR puts back what was there */
        frame = &facing[time >> 2 & 1];
        x = new_x;
        y = new_y;
        b80_put_xor(frame, x, y);
    }
    return 0;
}
