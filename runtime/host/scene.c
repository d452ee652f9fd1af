/* What a picture must be, pixel by pixel. */
#include "../core/world.h"
#include "blit80/host_scene.h"
#include "blit80/time.h"
#include "host.h"

/* This is linked only into a game that places sprites. */
#pragma weak b80_host_draw_placed

static uint32_t due; /* the tick at which the next picture may be shown */

static uint8_t eight_pixels(int32_t x, int32_t y) {
    uint8_t byte = 0;
    for (int32_t at = x; at < x + 8; at++)
        byte = (uint8_t)(byte << 1 | (b80_host_cell(at / 8, y / 8)[y % 8] >> (7 - at % 8) & 1));
    return byte;
}

/* A cell of the screen takes the colours of the map's cell that fills most of it, unless that is
 * plain and its neighbour across is there to be shown. */
static uint8_t attribute_at(int32_t x, int32_t y) {
    if (b80_world.cell_size == 8)
        return b80_world.attribute;
    int32_t row = (y + 4) / 8, most = (x + 4) / 8;
    uint8_t attribute = b80_host_cell(most, row)[8];
    if (attribute & B80_PLAIN_CELL && x % 8)
        attribute = b80_host_cell(most == x / 8 ? most + 1 : most - 1, row)[8];
    return attribute & (uint8_t)~B80_PLAIN_CELL;
}

static void draw_map(void) {
    b80_host_view_settings window = b80_host_view;
    for (int32_t y = 0; y < window.height; y++)
        for (int32_t x = 0; x < window.width; x += 8) {
            int32_t line = window.y + y, column = (window.x + x) / 8;
            b80_host_screen.bitmap[line][column] = eight_pixels(b80_view_x + x, b80_view_y + y);
            if (y % 8 == 0)
                b80_host_screen.attributes[line / 8][column] =
                    attribute_at(b80_view_x + x, b80_view_y + y);
        }
}

void b80_present(void) {
    while (b80_host_ticks() < due)
        b80_host_wait_tick();
    due = b80_host_ticks() + (uint32_t)b80_host_view.ticks;

    if (!b80_map_in_use && b80_host_view.empty_map && b80_host_draw_placed)
        b80_map_use(b80_host_view.empty_map);
    if (b80_map_in_use) {
        b80_clocks_run();
        draw_map();
        if (b80_host_draw_placed)
            b80_host_draw_placed();
    }
    b80_wait();
}

/* The host draws the whole window for every picture. */
void b80_redraw(void) {
}
