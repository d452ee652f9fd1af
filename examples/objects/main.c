/* Bats come from the map's objects, and turn at its walls. */
#include "assets.h"
#include <blit80.h>

typedef struct {
    int16_t x, y;
    int8_t speed;
} Bat;

Bat bats[objects_cave_count];
static uint8_t bat_count;

static void find_bats(const tiled_map *level) {
    const tiled_object *object = level->objects;
    for (uint16_t left = level->object_count; left; left--, object++)
        if (object->type == CLASS_BAT) {
            Bat *bat = &bats[bat_count++];
            bat->x = object->x;
            bat->y = object->y;
            bat->speed = object->speed; /* a custom property */
        }
}

static void fly(Bat *bat) {
    int16_t ahead = (int16_t)(bat->x + (bat->speed > 0 ? 8 : -1));
    if (tile_properties[b80_tile_at(ahead, bat->y)].type == CLASS_WALL)
        bat->speed = (int8_t)-bat->speed;
    bat->x = (int16_t)(bat->x + bat->speed);
    b80_place(sprite_bat, bat->x, bat->y);
}

int main(void) {
    b80_map_use(&map_cave);
    find_bats(&properties_cave);
    while (!(b80_buttons() & B80_BACK)) {
        for (uint8_t i = 0; i < bat_count; i++)
            fly(&bats[i]);
        b80_present();
    }
    return 0;
}
