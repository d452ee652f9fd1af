/* The score panel above the window. Its picture holds the icons. */
#include "lantern.h"

#ifdef B80_TI86
enum { LINE_Y = 1, LIVES_X = 9, LAMPS_X = 26, TITLE_X = 46, SCORE_X = 108 };
#else
enum { LINE_Y = 8, LIVES_X = 24, LAMPS_X = 64, TITLE_X = 96, SCORE_X = 208 };
#endif

bool panel_stale;

void panel_title(const char *title) {
    b80_text(TITLE_X, LINE_Y, title);
}

void panel_show(const char *title) {
    b80_picture_show(&picture_panel);
    b80_redraw();
    panel_title(title);
    panel_stale = true;
    panel_update();
}

void panel_update(void) {
    if (!panel_stale)
        return;
    panel_stale = false;
    b80_number(LIVES_X, LINE_Y, lives, 1);
    b80_number(LAMPS_X, LINE_Y, lamps_left, 1);
    b80_number(SCORE_X, LINE_Y, score, 5);
}
