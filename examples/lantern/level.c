/* One level from start to exit, and what its tiles do. */
#include "lantern.h"

#define STAR_SCORE 10
#define LAMP_SCORE 50
#define DOOR_DELAY 10 /* pictures after the last lamp */

typedef struct {
    const b80_map *map;
    const tiled_map *properties;
    const b80_tile *empty, *lit_lamp, *open_door;
} Level;

static const Level LEVELS[LEVEL_COUNT] = {
    {&map_wood, &properties_wood, &tile_wood_empty, &tile_wood_lit, &tile_wood_exit},
    {&map_town, &properties_town, &tile_town_empty, &tile_town_lit, &tile_town_exit},
    {&map_harbour, &properties_harbour, &tile_harbour_empty, &tile_harbour_lit, &tile_harbour_exit},
};

uint8_t lives, lamps_left, pictures;
uint16_t score;

static const Level *level;
static const tiled_object *door;
static uint8_t door_delay;
static bool finished;

void add_score(uint8_t points) {
    score += points;
    panel_changed();
}

/* The lamps flicker every eighth picture, and that picture and the next have no time to change a
 * tile as well. The hero takes longer than that to cross one. */
static bool has_time(void) {
    return pictures & 6;
}

static void take_star(int16_t x, int16_t y) {
    b80_tile_set(x, y, level->empty);
    add_score(STAR_SCORE);
    b80_effect_play(&effect_star);
}

static void light_lamp(int16_t x, int16_t y) {
    b80_tile_set(x, y, level->lit_lamp);
    hero_checkpoint(x, y);
    add_score(LAMP_SCORE);
    b80_effect_play(&effect_lamp);
    if (!--lamps_left)
        door_delay = DOOR_DELAY;
}

static void update_door(void) {
    if (door_delay && has_time() && !--door_delay) {
        b80_tile_set(door->x, door->y, level->open_door);
        b80_effect_play(&effect_door);
    }
}

/* Acts on the tile at one point of the hero. */
void level_touch(int16_t x, int16_t y) {
    switch (tile_properties[b80_tile_at(x, y)].type) {
    case CLASS_STAR:
        if (has_time())
            take_star(x, y);
        break;
    case CLASS_LAMP:
        if (has_time())
            light_lamp(x, y);
        break;
    case CLASS_HAZARD:
        if (y & (TILE / 2)) /* spikes fill only the lower half */
            hero_kill();
        break;
    case CLASS_EXIT:
        finished = true;
        break;
    default:
        break;
    }
}

static void load(void) {
    const tiled_map *properties = level->properties;
    const tiled_object *object = properties->objects;
    b80_map_use(level->map);
    actors_clear();
    for (uint8_t count = (uint8_t)properties->object_count; count; count--, object++) {
        if (object->type == CLASS_HERO)
            hero_checkpoint(object->x, object->y);
        else if (object->type == CLASS_DOOR)
            door = object;
        else
            actors_add(object);
    }
    hero_revive();
    lamps_left = properties->lamps;
    pictures = door_delay = 0;
    finished = false;
    panel_show(properties->title);
}

bool level_play(uint8_t number) {
    level = &LEVELS[number];
    load();
    b80_dead_zone(TILE, TILE + TILE / 2);
    b80_music_play(&music_journey);
    while (lives && !finished) {
        b80_buttons();
        hero_update();
        update_door();
        actors_update();
        hero_draw();
        b80_present();
        pictures++;
        if (has_time())
            panel_update();
    }
    panel_finish();
    b80_music_stop();
#ifndef B80_TI86 /* it has no room for the sample */
    if (finished)
        b80_sample_play(&sample_bell);
#endif
    return finished;
}
