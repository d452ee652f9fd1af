/* The classic Spectrum scroller, as a baseline: blocks of 32x32 pixels go by LDI into a linear
 * buffer, and that by LDI to the screen. It draws no sprites, and does not avoid the beam.
 * bench/scenes.c supplies the map, which is as high as the window. */
#include <stdint.h>

enum {
    COLUMNS = 32,
    BLOCK_ROWS = 4,
    MAP_COLUMNS = 256,
    MOST_BLOCKS = 127,
    BLOCK_BITMAP = 128,
    BUFFER_BITMAP = 4096,
    BUFFER_BYTES = 4608,
};

extern const uint8_t MAP[BLOCK_ROWS * MAP_COLUMNS];
extern const uint8_t *const BLOCKS[MOST_BLOCKS];

uint8_t buffer[BUFFER_BYTES];
uint8_t clip_columns, clip_lines;
uint16_t camera; /* in cells */

void copy_bitmap(const uint8_t *from, uint8_t *to);
void copy_attributes(const uint8_t *from, uint8_t *to);
void copy_clipped(const uint8_t *from, uint8_t *to);
void copy_to_screen(const uint8_t *from);

static const uint8_t *place;
static uint8_t *bitmap, *attributes;

static void draw_edge(uint8_t first, uint8_t columns) {
    const uint8_t *block = BLOCKS[*place++] + first;
    clip_columns = columns;
    clip_lines = 32;
    copy_clipped(block, bitmap);
    clip_lines = 4;
    copy_clipped(block + BLOCK_BITMAP, attributes);
    bitmap += columns;
    attributes += columns;
}

static void draw_inner(void) {
    const uint8_t *block = BLOCKS[*place++];
    copy_bitmap(block, bitmap);
    copy_attributes(block + BLOCK_BITMAP, attributes);
    bitmap += 4;
    attributes += 4;
}

static void draw_picture(void) {
    uint8_t hidden = camera & 3;
    for (uint8_t row = 0; row < (uint8_t)BLOCK_ROWS; row++) {
        place = MAP + row * MAP_COLUMNS + (camera >> 2);
        bitmap = buffer + row * 32 * COLUMNS;
        attributes = buffer + BUFFER_BITMAP + row * 4 * COLUMNS;
        if (hidden)
            draw_edge(hidden, (uint8_t)(4 - hidden));
        for (uint8_t left = hidden ? 7 : 8; left; left--)
            draw_inner();
        if (hidden)
            draw_edge(0, hidden);
    }
    copy_to_screen(buffer);
}

int main(void) {
    for (camera = 0; camera <= (uint16_t)(4 * MAP_COLUMNS - COLUMNS); camera++)
        draw_picture();
    return 0;
}
