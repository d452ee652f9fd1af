/* Lantern: the lighthouse has gone out, and Wick carries a flame to it, lighting every lamp on
 * the way. The rules are the same on every machine; only what is shown and heard differs. */
#ifndef LANTERN_H
#define LANTERN_H

#include "assets.h"

#include <blit80.h>

#define PICTURE_MS 40 /* [view] rate = 25 */
#define TILE 16
#define GRAVITY B80_SPEED(1)
#define MOST_LIVES 5

/* Boxes are smaller than their 16x16 frames, so that near misses are misses. */
#define BOX_WIDTH 10
#define BOX_HEIGHT 13
#define BOX_LEFT 3
#define BOX_TOP 3

/* level.c */
#define LEVEL_COUNT 3
extern uint8_t lives, lamps_left;
extern uint16_t score;
extern uint8_t pictures; /* since the level began; it wraps */
/* True at the level's exit, and false when the lives have run out. */
bool level_play(uint8_t number);
void level_touch(int16_t x, int16_t y);
void add_score(uint8_t points);

/* hero.c */
extern b80_box hero;
extern uint8_t hero_dying; /* pictures until the next life, or 0 */
void hero_checkpoint(int16_t x, int16_t y);
void hero_revive(void);
void hero_update(void);
void hero_draw(void);
void hero_bounce(void);
void hero_kill(void);
bool hero_is_safe(void);

/* actors.c */
void actors_clear(void);
void actors_add(const tiled_object *object);
void actors_update(void);

/* panel.c */
void panel_show(const char *title);
void panel_title(const char *title);
void panel_changed(void);
void panel_update(void);
void panel_finish(void);

/* screens.c */
/* False if the player chose to leave. */
bool title_screen(void);
void ending_screen(void);
void game_over_screen(void);

#endif
