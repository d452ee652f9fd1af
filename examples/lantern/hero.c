/* Wick: running, jumping, and losing a life. */
#include "lantern.h"

#define JUMP_BUTTONS (B80_FIRE | B80_UP)
#define WALK B80_SPEED(2)
#define RUN B80_SPEED(4) /* the camera's step, so that it scrolls evenly */
#define JUMP B80_SPEED(-9.5)
#define SHORT_JUMP B80_SPEED(-4)
#define BOUNCE B80_SPEED(-7)
#define FASTEST_FALL B80_SPEED(8)

/* In pictures. A jump still counts just after leaving a ledge, or just before landing. */
#define JUMP_GRACE 3
#define WALK_TIME 2 /* before running, so that a tap is a small step */
#define DYING_TIME 25
#define SAFE_TIME 40

enum { STAND, STRIDE, PASS, STRIDE_AGAIN, LEAP, HURT };

#define RUN_POSES(frames)                                                                          \
    {&(frames)[STRIDE], 80}, {&(frames)[PASS], 80}, {&(frames)[STRIDE_AGAIN], 80}, {               \
        &(frames)[PASS], 80                                                                        \
    }
static const b80_pose RIGHT_POSES[] = {RUN_POSES(sprite_hero)};
static const b80_pose LEFT_POSES[] = {RUN_POSES(sprite_hero_mirrored)};
static const b80_animation RUNNING_RIGHT = {RIGHT_POSES, 4, true};
static const b80_animation RUNNING_LEFT = {LEFT_POSES, 4, true};

b80_box hero = {.width = BOX_WIDTH, .height = BOX_HEIGHT};
uint8_t hero_dying;

static int16_t checkpoint_x, checkpoint_y;
static uint8_t on_ground, jump_wanted, safe; /* each counts pictures down to 0 */
static uint8_t walked;
static bool facing_left, jumping;
static b80_animator animator;

/* The next life starts in the tile at this point. */
void hero_checkpoint(int16_t x, int16_t y) {
    checkpoint_x = (int16_t)((x & -TILE) + BOX_LEFT);
    checkpoint_y = (int16_t)((y & -TILE) + BOX_TOP);
}

void hero_revive(void) {
    hero.x = checkpoint_x;
    hero.y = checkpoint_y;
    hero.speed_y = 0;
    hero_dying = 0;
    facing_left = false;
}

void hero_bounce(void) {
    hero.speed_y = BOUNCE;
    jumping = false;
}

void hero_kill(void) {
    if (hero_dying)
        return;
    hero_dying = DYING_TIME;
    hero_bounce();
    b80_effect_play(&effect_hurt);
}

bool hero_is_safe(void) {
    return safe;
}

/* Wick drops off the screen, through everything. */
static void die(void) {
    const int8_t fall = (int8_t)(hero.speed_y >> 8);
    hero.y = (int16_t)(hero.y + fall);
    if (--hero_dying)
        return;
    panel_changed();
    if (--lives)
        hero_revive();
    safe = SAFE_TIME;
}

static void run(void) {
    int16_t speed = RUN;
    if (b80_pressed(B80_LEFT | B80_RIGHT))
        walked = 0;
    if (walked < WALK_TIME) {
        walked++;
        speed = WALK;
    }
    hero.speed_x = 0;
    if (b80_held(B80_LEFT)) {
        facing_left = true;
        if (hero.x > BOX_LEFT)
            hero.speed_x = (int16_t)-speed;
    } else if (b80_held(B80_RIGHT)) {
        facing_left = false;
        if (hero.x < b80_map_width() - TILE)
            hero.speed_x = speed;
    }
}

static void jump(void) {
    if (b80_pressed(JUMP_BUTTONS))
        jump_wanted = JUMP_GRACE;
    if (jump_wanted) {
        jump_wanted--;
        if (on_ground) {
            hero.speed_y = JUMP;
            on_ground = jump_wanted = 0;
            jumping = true;
            b80_effect_play(&effect_jump);
        }
    }
    if (jumping && !b80_held(JUMP_BUTTONS) && hero.speed_y < SHORT_JUMP)
        hero.speed_y = SHORT_JUMP;
}

void hero_update(void) {
    if (hero.speed_y < FASTEST_FALL)
        hero.speed_y += GRAVITY;
    if (hero_dying) {
        die();
        return;
    }
    run();
    jump();
    if (b80_move(&hero) & B80_HIT_FLOOR)
        on_ground = JUMP_GRACE;
    else if (on_ground)
        on_ground--;
    if (safe)
        safe--;

    int16_t middle = (int16_t)(hero.x + BOX_WIDTH / 2);
    level_touch(middle, (int16_t)(hero.y + 1));
    level_touch(middle, (int16_t)(hero.y + BOX_HEIGHT - 2));
    if (hero.y > b80_map_height() - BOX_HEIGHT)
        hero_kill();
    b80_follow(middle, (int16_t)(hero.y + TILE)); /* low, so that the TI-86 shows what is below */
}

static const b80_sprite *frame(void) {
    const b80_sprite *frames = facing_left ? sprite_hero_mirrored : sprite_hero;
    if (hero_dying)
        return &frames[HURT];
    if (!on_ground)
        return &frames[LEAP];
    if (b80_held(B80_LEFT | B80_RIGHT))
        return b80_animate(&animator, facing_left ? &RUNNING_LEFT : &RUNNING_RIGHT, PICTURE_MS);
    return &frames[STAND];
}

void hero_draw(void) {
    if (safe & 2 && !hero_dying) /* blinks */
        return;
    const b80_sprite *sprite = frame();
    b80_place(sprite, (int16_t)(hero.x - BOX_LEFT), (int16_t)(hero.y - BOX_TOP));
}
