/* The sprites of the next picture. */
#include "../core/world.h"
#include "blit80/host_scene.h"
#include "host.h"
#include "sprite.h"

enum { MOST_SPRITES = 64 };

typedef struct {
    const b80_sprite *frame;
    int32_t x, y;
} Placing;

static Placing placings[MOST_SPRITES];
static int32_t placed;

void b80_place(const b80_sprite *frame, int16_t x, int16_t y) {
    if (!b80_map_in_use && !b80_host_view.empty_map)
        b80_host_misuse("b80_place: no map is in use, so nothing is shown; call b80_map_use first");
    else if (placed == b80_host_view.sprites)
        b80_host_misuse("b80_place: a picture holds %d sprites, so this one is dropped; raise "
                        "`sprites` in [view]",
                        b80_host_view.sprites);
    else if (b80_host_sprite_valid(frame))
        placings[placed++] = (Placing){frame, x, y};
}

void b80_host_draw_placed(void) {
    const b80_host_view_settings *view = &b80_host_view;
    b80_host_rectangle window = {view->x, view->y, view->width, view->height};
    for (int32_t i = 0; i < placed; i++)
        b80_host_sprite_draw(placings[i].frame, view->x + placings[i].x - b80_view_x,
                             view->y + placings[i].y - b80_view_y, B80_HOST_MASKED, window);
    placed = 0;
}
