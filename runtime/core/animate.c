#include "blit80/motion.h"

/* A copy of the animator in hand: SDCC's code for a static is half the size. */
static b80_animator now;

static void first_pose(void) {
    now.pose = now.animation->poses;
    now.poses_left = now.animation->count - 1;
}

static void add_pose_time(void) {
    now.milliseconds_left = (int16_t)(now.milliseconds_left + (int16_t)now.pose->milliseconds);
}

static void next_pose(void) {
    if (now.poses_left) {
        now.poses_left--;
        now.pose++;
    } else {
        now.finished = true;
        if (now.animation->loops)
            first_pose();
    }
    add_pose_time();
}

const b80_sprite *b80_animate(b80_animator *animator, const b80_animation *animation,
                              uint16_t milliseconds) {
    static b80_animator *stored;
    static const b80_animation *wanted;
    stored = animator;
    wanted = animation;
    now = *stored;
    now.milliseconds_left = (int16_t)(now.milliseconds_left - (int16_t)milliseconds);
    if (now.animation != wanted) {
        now.animation = wanted;
        now.finished = false;
        now.milliseconds_left = 0;
        first_pose();
        add_pose_time();
    }
    while (now.milliseconds_left <= 0)
        next_pose();
    *stored = now;
    return now.pose->frame;
}
