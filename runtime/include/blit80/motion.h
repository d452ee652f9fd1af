/* Motion: boxes that tiles stop, overlap, animation and random numbers. Each gives the same
 * results on every target. docs/motion.md is the manual. */
#ifndef BLIT80_MOTION_H
#define BLIT80_MOTION_H

#include "sprite.h"

#include <stdbool.h>
#include <stdint.h>

/* A tile's flags, from its boolean properties `solid` and `one_way`. */
#define B80_SOLID 1
#define B80_ONE_WAY 2

/* A rectangle in the map. Fields that an initialiser leaves out start rightly at 0. */
typedef struct {
    int16_t x, y;                   /* the top left pixel */
    uint8_t width, height;          /* 1 or more */
    int16_t speed_x, speed_y;       /* 256ths of a pixel for each b80_move */
    uint8_t fraction_x, fraction_y; /* 256ths of a pixel past x and y */
} b80_box;

/* A constant speed from pixels, such as B80_SPEED(1.5). */
#define B80_SPEED(pixels) ((int16_t)((pixels)*256))

/* The sides of a box. They are the bits of the buttons that point the same way. */
#define B80_HIT_RIGHT 1
#define B80_HIT_LEFT 2
#define B80_HIT_FLOOR 4
#define B80_HIT_CEILING 8

/* Moves a box by its speed, across and then down. A solid tile stops it, and so does the top of a
 * one-way tile when it falls; the speed on that axis becomes 0. Returns the sides that hit. */
uint8_t b80_move(b80_box *box);

/* Whether two boxes share a pixel. */
bool b80_overlap(const b80_box *a, const b80_box *b);
/* Whether the rectangles of two frames, at these places, share a pixel. */
bool b80_sprites_overlap(const b80_sprite *a, int16_t a_x, int16_t a_y, const b80_sprite *b,
                         int16_t b_x, int16_t b_y);

/* Frames in the order of showing. Aseprite's tags give these, and a game can write its own. */
typedef struct {
    const b80_sprite *frame;
    uint16_t milliseconds; /* 1 to 32,767 */
} b80_pose;

typedef struct {
    const b80_pose *poses;
    uint8_t count; /* 1 or more */
    bool loops;    /* or else it stays on the last pose */
} b80_animation;

/* How far one actor is through its animation. It starts as all zeros. */
typedef struct {
    const b80_animation *animation; /* set it to NULL to start again */
    const b80_pose *pose;
    int16_t milliseconds_left; /* of this pose */
    uint8_t poses_left;        /* after this one */
    bool finished;             /* the last pose has had its time, at least once */
} b80_animator;

/* Returns the frame to show, `milliseconds` (up to 32,767) after the last call. An animation other
 * than the last call's starts from its first pose. */
const b80_sprite *b80_animate(b80_animator *animator, const b80_animation *animation,
                              uint16_t milliseconds);

/* 1 to 65,535, each once before the sequence repeats. */
uint16_t b80_random(void);
/* 0 to limit - 1, evenly; 0 if the limit is 0. */
uint8_t b80_random_below(uint8_t limit);
/* Chooses the place in the sequence. A game starts at seed 1, and 0 counts as 1. */
void b80_random_seed(uint16_t seed);

#endif
