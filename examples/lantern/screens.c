/* The title, the choice of keys, and the two ways that a game ends. */
#include "lantern.h"

#ifdef B80_TI86
enum { MENU_X = 16, MENU_Y = 32, LINE = 8, ENDING_X = 32, ENDING_Y = 2 };
#else
enum { MENU_X = 24, MENU_Y = 104, MEANING_X = 88, LINE = 16, ENDING_X = 88, ENDING_Y = 16 };
#endif

static uint8_t wait_for(uint8_t buttons) {
    do {
        b80_wait();
        b80_buttons();
    } while (!b80_pressed(buttons));
    return b80_pressed(buttons);
}

#ifdef B80_TI86

/* There is no room here for choosing keys. */
bool title_screen(void) {
    b80_picture_show(&picture_title);
    b80_text(MENU_X, MENU_Y, "2ND   PLAY");
    b80_text(MENU_X, MENU_Y + LINE, "EXIT  LEAVE");
    return wait_for(B80_FIRE | B80_BACK) != B80_BACK;
}

#else

static void menu_line(uint8_t y, uint8_t button, const char *meaning) {
    b80_text(MENU_X, y, b80_key_name(b80_bound(button)));
    b80_text(MEANING_X, y, meaning);
}

static void choose_key(uint8_t button, const char *meaning) {
    b80_picture_show(&picture_title);
    b80_text(b80_text(MENU_X, MENU_Y, "KEY FOR "), MENU_Y, meaning);
    b80_bind(button, b80_key_wait());
}

/* A Spectrum has nothing to go back to, so this never gives false. */
bool title_screen(void) {
    b80_music_play(&music_theme);
    for (;;) {
        b80_picture_show(&picture_title);
        menu_line(MENU_Y, B80_FIRE, "PLAY");
        menu_line(MENU_Y + LINE, B80_FIRE2, "KEYS");
        if (wait_for(B80_FIRE | B80_FIRE2) & B80_FIRE)
            return true;
        choose_key(B80_LEFT, "LEFT");
        choose_key(B80_RIGHT, "RIGHT");
        choose_key(B80_FIRE, "JUMP");
    }
}

#endif

void ending_screen(void) {
    b80_picture_show(&picture_ending);
    b80_text(ENDING_X, ENDING_Y, "THE SHIPS COME HOME");
    b80_number(b80_text(ENDING_X, ENDING_Y + LINE, "SCORE "), ENDING_Y + LINE, score, 5);
    b80_music_play(&music_theme);
    wait_for(B80_FIRE);
}

void game_over_screen(void) {
    panel_title("GAME OVER ");
    wait_for(B80_FIRE);
}
