#include "blit80/motion.h"

static void start(b80_animator *animator) {
    const b80_animation *animation = animator->animation;
    animator->pose = animation->poses;
    animator->poses_left = animation->count - 1;
}

/* Steps through the poses until one outlasts the time that is overdue, which is 0 or less. */
static void advance(b80_animator *animator, int16_t left) {
    do {
        if (animator->poses_left) {
            animator->poses_left--;
            animator->pose++;
        } else {
            animator->finished = true;
            if (animator->animation->loops)
                start(animator);
        }
        left = (int16_t)(left + (int16_t)animator->pose->milliseconds);
    } while (left <= 0);
    animator->milliseconds_left = left;
}

static void change(b80_animator *animator, const b80_animation *animation) {
    animator->animation = animation;
    animator->finished = false;
    animator->milliseconds_left = (int16_t)animation->poses->milliseconds;
    start(animator);
}

const b80_sprite *b80_animate(b80_animator *animator, const b80_animation *animation,
                              uint16_t milliseconds) {
    if (animator->animation != animation) {
        change(animator, animation);
    } else {
        int16_t left = (int16_t)(animator->milliseconds_left - (int16_t)milliseconds);
        if (left > 0)
            animator->milliseconds_left = left;
        else
            advance(animator, left);
    }
    return animator->pose->frame;
}
