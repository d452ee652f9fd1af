/* Tiles that are animated in Tiled. */
#include "blit80/time.h"
#include "world.h"

#include <string.h>

enum { LONGEST_GAP_TICKS = B80_TICK_HZ / 5 };

static uint16_t last_ticks;
static bool started;

void b80_clocks_start(void) {
    started = false;
}

/* At a fixed rate this counts pictures, so that every target shows the same ones. */
static uint8_t elapsed_ms(void) {
    uint16_t ticks = (uint16_t)(b80_ticks - last_ticks);
    last_ticks = (uint16_t)(last_ticks + ticks);
    if (!started) {
        started = true;
        return 0;
    }
    if (b80_world.picture_ms)
        return b80_world.picture_ms;
    return (uint8_t)((ticks < LONGEST_GAP_TICKS ? ticks : LONGEST_GAP_TICKS) *
                     (1000 / B80_TICK_HZ));
}

static void show_frame(const b80_clock *clock) {
    uint8_t size = b80_world.cell_size;
    uint16_t offset = (uint16_t)(2 + clock->frame * size);
    uint16_t stride = (uint16_t)(2 + clock->frame_count * size);
    const uint8_t *cell = (const uint8_t *)((const uint16_t *)(clock + 1) + clock->frame_count);
    for (uint16_t count = clock->cell_count; count; count--, cell += stride)
        memcpy(b80_cells + (cell[0] | cell[1] << 8), cell + offset, size);
}

bool b80_clocks_run(void) {
    /* SDCC 4.2.0 swaps the bytes of clock->left when it subtracts a local byte from it. */
    static int16_t ms;
    ms = elapsed_ms();
    bool changed = false;
    b80_clock *clock = (b80_clock *)b80_clocks;
    for (uint8_t count = b80_world.clock_count; count; count--) {
        clock->left = (int16_t)(clock->left - ms);
        if (clock->left <= 0) {
            do {
                if (++clock->frame == clock->frame_count)
                    clock->frame = 0;
                clock->left = (int16_t)(clock->left + ((int16_t *)(clock + 1))[clock->frame]);
            } while (clock->left <= 0);
            show_frame(clock);
            changed = true;
        }
        clock = (b80_clock *)((uint16_t *)clock + clock->size / 2);
    }
    return changed;
}
