/* The score panel. Its picture holds the icons. */
#include "lantern.h"

#ifdef B80_TI86
enum { TITLE_Y = 1, LINE_Y = 1, LIVES_X = 9, LAMPS_X = 26, TITLE_X = 46, SCORE_X = 108 };
#else
enum { TITLE_Y = 152, LINE_Y = 168, LIVES_X = 64, LAMPS_X = 120, TITLE_X = 88, SCORE_X = 168 };
#endif

/* A number waits until the tile that changed it has been drawn, and then each takes a picture of
 * its own, so that no one picture has too much to do. */
enum { UP_TO_DATE, DRAW_LIVES, DRAW_LAMPS, DRAW_SCORE, JUST_CHANGED = DRAW_SCORE + 2 };
static uint8_t stage;

void panel_title(const char *title) {
    b80_text(TITLE_X, TITLE_Y, title);
}

void panel_changed(void) {
    stage = JUST_CHANGED;
}

void panel_update(void) {
    if (stage == DRAW_SCORE)
        b80_number(SCORE_X, LINE_Y, score, 5);
    else if (stage == DRAW_LAMPS)
        b80_number(LAMPS_X, LINE_Y, lamps_left, 1);
    else if (stage == DRAW_LIVES)
        b80_number(LIVES_X, LINE_Y, lives, 1);
    if (stage != UP_TO_DATE)
        stage--;
}

void panel_finish(void) {
    for (panel_changed(); stage != UP_TO_DATE;)
        panel_update();
}

void panel_show(const char *title) {
    b80_picture_show(&picture_panel);
    b80_redraw();
    panel_title(title);
    panel_finish();
}
