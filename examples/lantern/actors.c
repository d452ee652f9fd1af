/* Enemies and pick-ups, from the maps' objects. A spider or a bat patrols its object's width. */
#include "lantern.h"

#define MOST_ACTORS 10
#define ENEMY_SCORE 20
#define OIL_SCORE 100
#define FROG_JUMP B80_SPEED(-9)
#define PUFF_TIME 8

/* Actors wake within the Spectrum's view, whatever the machine, so that all play alike. */
#define VIEW_WIDTH 176
#define VIEW_MARGIN 20

typedef struct {
    b80_box box;
    uint8_t type; /* CLASS_NONE once it is only a puff of smoke */
    uint8_t timer;
    int16_t left, right;
} Actor;

static Actor actors[MOST_ACTORS];
static uint8_t actor_count;
/* The one being worked on: SDCC's code for a global is half the size of that for a pointer. */
static Actor actor;

void actors_clear(void) {
    actor_count = 0;
    b80_random_seed(1);
}

void actors_add(const tiled_object *object) {
    static const Actor FRESH = {.box = {.width = BOX_WIDTH, .height = BOX_HEIGHT}};
    if (actor_count == MOST_ACTORS)
        return;
    actor = FRESH;
    actor.type = object->type;
    actor.box.x = actor.left = (int16_t)(object->x + BOX_LEFT);
    actor.box.y = (int16_t)(object->y + BOX_TOP);
    actor.right = (int16_t)(actor.left + object->width - TILE);
    actors[actor_count++] = actor;
}

/* Nothing stands in a patrol's way, so it saves the time of b80_move, and goes by whole pixels. */
static void patrol(void) {
    if (actor.box.x <= actor.left)
        actor.box.speed_x = 1;
    else if (actor.box.x >= actor.right)
        actor.box.speed_x = -1;
    actor.box.x = (int16_t)(actor.box.x + actor.box.speed_x);
}

static const b80_sprite *crawl(void) {
    patrol();
    return pictures & 4 ? &sprite_spider[1] : &sprite_spider[0];
}

static const b80_sprite *fly(void) {
    actor.box.y = (int16_t)(actor.box.y + (actor.timer++ & 16 ? -1 : 1));
    patrol();
    return pictures & 4 ? &sprite_bat[1] : &sprite_bat[0];
}

static const b80_sprite *hop(void) {
    actor.box.speed_y += GRAVITY;
    if (!(b80_move(&actor.box) & B80_HIT_FLOOR))
        return &sprite_frog[1];
    if (!actor.timer--) {
        actor.timer = 10 + b80_random_below(24);
        actor.box.speed_y = FROG_JUMP;
    }
    return &sprite_frog[0];
}

/* Returns the frame to show. */
static const b80_sprite *act(void) {
    switch (actor.type) {
    case CLASS_SPIDER:
        return crawl();
    case CLASS_BAT:
        return fly();
    case CLASS_FROG:
        return hop();
    case CLASS_HEART:
        return sprite_heart;
    case CLASS_OIL:
        return sprite_oil;
    default:
        return --actor.timer < PUFF_TIME / 2 ? &sprite_puff[1] : &sprite_puff[0];
    }
}

static void vanish(uint8_t points, const b80_effect *effect) {
    actor.type = CLASS_NONE;
    actor.timer = PUFF_TIME;
    add_score(points);
    b80_effect_play(effect);
}

static void meet_hero(void) {
    if (actor.type == CLASS_HEART) {
        if (lives < MOST_LIVES)
            lives++;
        vanish(0, &effect_bonus);
    } else if (actor.type == CLASS_OIL) {
        vanish(OIL_SCORE, &effect_bonus);
    } else if (hero.speed_y > 0 && hero.y < actor.box.y) {
        hero_bounce();
        vanish(ENEMY_SCORE, &effect_stomp);
    } else if (!hero_is_safe()) {
        hero_kill();
    }
}

static int16_t view_left(void) {
    int16_t left = (int16_t)(hero.x - VIEW_WIDTH / 2);
    int16_t last = (int16_t)(b80_map_width() - VIEW_WIDTH);
    if (left < 0)
        return 0;
    if (left > last)
        return last;
    return left;
}

static void update_actor(void) {
    const b80_sprite *frame = act();
    b80_place(frame, (int16_t)(actor.box.x - BOX_LEFT), (int16_t)(actor.box.y - BOX_TOP));
    if (actor.type != CLASS_NONE && !hero_dying && b80_overlap(&hero, &actor.box))
        meet_hero();
}

void actors_update(void) {
    int16_t first = (int16_t)(view_left() - VIEW_MARGIN);
    Actor *stored = actors;
    for (uint8_t count = actor_count; count; count--, stored++) {
        if ((uint16_t)(stored->box.x - first) >= VIEW_WIDTH + 2 * VIEW_MARGIN)
            continue;
        if (stored->type == CLASS_NONE && !stored->timer)
            continue;
        actor = *stored;
        update_actor();
        *stored = actor;
    }
}
