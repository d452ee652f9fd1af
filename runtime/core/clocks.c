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

/* A copy of the clock in hand, and what follows it. Statics are quicker than a Z80's stack. */
static b80_clock clock;
static const int16_t *times;

static void show_frame(void) {
    static const uint8_t *cell;
    static uint16_t offset, stride;
    offset = (uint16_t)(2 + clock.frame * b80_world.cell_size);
    stride = (uint16_t)(2 + clock.frame_count * b80_world.cell_size);
    cell = (const uint8_t *)(times + clock.frame_count);
    for (uint16_t count = clock.cell_count; count; count--, cell += stride)
        memcpy(b80_cells + (cell[0] | cell[1] << 8), cell + offset, b80_world.cell_size);
}

static void advance(b80_clock *stored) {
    clock = *stored;
    times = (const int16_t *)(stored + 1);
    do {
        clock.frame++;
        if (clock.frame == clock.frame_count)
            clock.frame = 0;
        clock.left = (int16_t)(clock.left + times[clock.frame]);
    } while (clock.left <= 0);
    *stored = clock;
    show_frame();
}

bool b80_clocks_run(void) {
    /* SDCC 4.2.0 swaps the bytes of stored->left when it subtracts a local byte from it. */
    static int16_t ms;
    static b80_clock *stored;
    static bool changed;
    ms = elapsed_ms();
    changed = false;
    stored = (b80_clock *)b80_clocks;
    for (uint8_t count = b80_world.clock_count; count; count--) {
        stored->left = (int16_t)(stored->left - ms);
        if (stored->left <= 0) {
            advance(stored);
            changed = true;
        }
        stored = (b80_clock *)((uint8_t *)stored + stored->size);
    }
    return changed;
}
