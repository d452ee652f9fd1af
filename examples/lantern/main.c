#include "lantern.h"

#define FIRST_LIVES 3

static bool play(void) {
    score = 0;
    lives = FIRST_LIVES;
    for (uint8_t number = 0; number < LEVEL_COUNT; number++)
        if (!level_play(number))
            return false;
    return true;
}

int main(void) {
    b80_border(B80_BLACK);
    b80_text_pen(B80_LIGHT);
    while (title_screen()) {
        if (play())
            ending_screen();
        else
            game_over_screen();
    }
    return 0;
}
