/* Left and right walk. The coins spin by Tiled's animation, and five of them open the door. */
#include "assets.h"
#include <blit80.h>

enum { FLOOR = 48, PRICE = 5, PACE = 2 };

static int16_t x = 8;
static uint8_t coins;

static void walk(int8_t pace) {
    int16_t ahead = (int16_t)(x + pace + (pace > 0 ? 7 : 0));
    uint8_t type = tile_properties[b80_tile_at(ahead, FLOOR)].type;
    if (type == CLASS_WALL || (type == CLASS_DOOR && coins < PRICE))
        return;
    if (type == CLASS_COIN)
        coins++;
    if (type != CLASS_NONE)
        b80_tile_set(ahead, FLOOR, &tile_mine_empty);
    x = (int16_t)(x + pace);
}

int main(void) {
    b80_map_use(&map_mine);
    b80_dead_zone(32, 0);
    for (uint8_t held; !((held = b80_buttons()) & B80_BACK);) {
        if (held & (B80_LEFT | B80_RIGHT))
            walk(held & B80_LEFT ? -PACE : PACE);
        b80_follow(x, FLOOR);
        b80_place(sprite_miner, x, FLOOR);
        b80_present();
    }
    return 0;
}
