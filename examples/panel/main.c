/* Lines, fills, colours and text: a panel that counts seconds until the back button is pressed. */
#include "assets.h"
#include <blit80.h>

enum { WIDTH = B80_SCREEN_WIDTH, HEIGHT = B80_SCREEN_HEIGHT, PANEL = 24 };

int main(void) {
    b80_border(B80_BLUE);
    b80_colour(0, 0, WIDTH / 8, PANEL / 8, B80_COLOURS(B80_BLUE, B80_YELLOW));
    b80_fill(0, 0, WIDTH, PANEL, B80_DARK);
    for (int16_t ray = -4; ray <= 8; ray++)
        b80_line(WIDTH / 2, PANEL, (int16_t)(ray * (WIDTH / 4)), HEIGHT - 1, B80_DARK);

    b80_text_pen(B80_LIGHT);
    b80_font_use(&b80_font_8x8);
    const int16_t after = b80_text(8, 8, "Seconds ");

    b80_font_use(&font_clock);
    for (uint16_t frames = 0; !(b80_buttons() & B80_BACK); frames++) {
        b80_wait();
        if (frames % 50 == 0)
            b80_number(after, 4, frames / 50, 4);
    }
    return 0;
}
