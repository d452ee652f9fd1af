/* Balls that bounce about a room to random heights, and knock each other back. They pass up
 * through the thin ledges, which are one-way tiles, and land on them. */
#include "assets.h"

#include <blit80.h>

#define BALLS 4

static const b80_pose POSES[] = {
    {&sprite_ball[0], 120}, {&sprite_ball[1], 120}, {&sprite_ball[2], 120}, {&sprite_ball[3], 120}};
static const b80_animation SPIN = {POSES, 4, true};

static b80_box balls[BALLS];
static b80_animator animator;

static void bounce(b80_box *ball) {
    int16_t speed_x = ball->speed_x;
    ball->speed_y += B80_SPEED(0.25);
    uint8_t hits = b80_move(ball);
    if (hits & (B80_HIT_LEFT | B80_HIT_RIGHT))
        ball->speed_x = (int16_t)-speed_x;
    if (hits & B80_HIT_FLOOR)
        ball->speed_y = (int16_t)(B80_SPEED(-2) - 2 * b80_random_below(255));
}

static void knock(b80_box *a, b80_box *b) {
    bool closing = (a->x < b->x) == (a->speed_x > b->speed_x);
    if (closing && b80_overlap(a, b)) {
        int16_t speed_x = a->speed_x;
        a->speed_x = b->speed_x;
        b->speed_x = speed_x;
    }
}

int main(void) {
    b80_map_use(&map_room);
    for (uint8_t i = 0; i < BALLS; i++) {
        balls[i].x = (int16_t)(16 + 24 * i);
        balls[i].y = balls[i].width = balls[i].height = 8;
        balls[i].speed_x = (int16_t)(B80_SPEED(0.5) + b80_random_below(255));
    }
    for (;;) {
        const b80_sprite *frame = b80_animate(&animator, &SPIN, 40);
        for (b80_box *ball = balls; ball < balls + BALLS; ball++) {
            bounce(ball);
            for (b80_box *other = balls; other < ball; other++)
                knock(ball, other);
            b80_place(frame, ball->x, ball->y);
        }
        b80_present();
    }
}
