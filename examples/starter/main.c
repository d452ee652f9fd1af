/* A robot that collects coins. On the Spectrum, O and P walk, Space jumps and X ends the game; on
 * the TI-86 they are the arrows, 2nd and EXIT. */
#include "assets.h"

#include <blit80.h>

static b80_box hero = {.x = 24, .y = 64, .width = 12, .height = 16};
static bool standing;

static void move_hero(void) {
    hero.speed_x = 0;
    if (b80_held(B80_LEFT))
        hero.speed_x = B80_SPEED(-4);
    if (b80_held(B80_RIGHT))
        hero.speed_x = B80_SPEED(4);
    if (standing && b80_pressed(B80_FIRE | B80_UP))
        hero.speed_y = B80_SPEED(-8);
    hero.speed_y += B80_SPEED(0.8);
    standing = b80_move(&hero) & B80_HIT_FLOOR;
}

static void take_coin(int16_t x, int16_t y) {
    if (tile_properties[b80_tile_at(x, y)].type == CLASS_COIN)
        b80_tile_set(x, y, &tile_level_empty);
}

int main(void) {
    b80_map_use(&map_level);
    b80_dead_zone(32, 16);
    while (!(b80_buttons() & B80_BACK)) {
        move_hero();
        const int16_t middle_x = (int16_t)(hero.x + 6), middle_y = (int16_t)(hero.y + 6);
        take_coin(middle_x, middle_y);
        b80_follow(middle_x, middle_y);
        b80_place(&sprite_hero[(hero.x & 8) != 0], hero.x, hero.y);
        b80_present();
    }
    return 0;
}
