#include "machine/frame.h"

#include "base/spectrum.h"

#include <string.h>

enum { FLASH_FRAMES = 16 };

static bool has_colour(const Target *target) {
    return target->layout == SCREEN_SPECTRUM;
}

void frame_palette(const Target *target, Colour palette[PALETTE_SIZE]) {
    const uint8_t lcd_light = 15, lcd_dark = 0;
    for (int32_t i = 0; i < PALETTE_SIZE; i++)
        palette[i] = spectrum_colour(has_colour(target) ? (uint8_t)i : i ? lcd_dark : lcd_light);
}

/* The palette indices of a byte's clear and set bits. */
static void byte_colours(const Frame *frame, int32_t column, int32_t y, uint8_t colours[2]) {
    if (!has_colour(frame->target)) {
        colours[0] = 0;
        colours[1] = 1;
        return;
    }
    uint8_t attribute = frame->attributes[y][column];
    bool swapped = (attribute & ATTRIBUTE_FLASH) && (frame->number & FLASH_FRAMES);
    for (int32_t set = 0; set < 2; set++) {
        uint8_t index = spectrum_index(attribute, set != swapped);
        colours[set] = index & 7 ? index : 0; /* there is one black */
    }
}

bool frame_bit(const Frame *frame, int32_t x, int32_t y) {
    return frame->bitmap[y][x / 8] & 0x80 >> x % 8;
}

uint8_t frame_colour(const Frame *frame, int32_t x, int32_t y) {
    uint8_t colours[2];
    byte_colours(frame, x / 8, y, colours);
    return colours[frame_bit(frame, x, y)];
}

bool frame_same(const Frame *a, const Frame *b, int32_t *x, int32_t *y) {
    for (int32_t line = 0; line < a->target->height; line++) {
        if (memcmp(a->bitmap[line], b->bitmap[line], FRAME_COLUMNS) == 0 &&
            memcmp(a->attributes[line], b->attributes[line], FRAME_COLUMNS) == 0)
            continue;
        for (int32_t pixel = 0; pixel < a->target->width; pixel++) {
            if (frame_colour(a, pixel, line) == frame_colour(b, pixel, line))
                continue;
            if (x && y) {
                *x = pixel;
                *y = line;
            }
            return false;
        }
    }
    return true;
}

bool frame_is_blank(const Frame *frame) {
    uint8_t first = frame_colour(frame, 0, 0);
    for (int32_t y = 0; y < frame->target->height; y++)
        for (int32_t x = 0; x < frame->target->width; x++)
            if (frame_colour(frame, x, y) != first)
                return false;
    return true;
}

void frame_size(const Target *target, bool border, int32_t *width, int32_t *height) {
    border = border && has_colour(target);
    *width = target->width + (border ? 2 * BORDER_PIXELS : 0);
    *height = target->height + (border ? 2 * BORDER_LINES : 0);
}

static void render_line(const Frame *frame, int32_t y, uint8_t *indices) {
    const uint64_t each_byte = 0x0101010101010101;
    for (int32_t column = 0; column < frame->target->width / 8; column++) {
        uint8_t colours[2];
        byte_colours(frame, column, y, colours);
        /* The product spreads the eight bits over eight bytes, leftmost lowest. */
        uint64_t bits = frame->bitmap[y][column] * 0x8040201008040201 >> 7 & each_byte;
        uint64_t pixels = GUINT64_TO_LE(colours[0] * each_byte ^ bits * (colours[0] ^ colours[1]));
        memcpy(indices + column * 8, &pixels, sizeof pixels);
    }
}

void frame_render(const Frame *frame, bool border, uint8_t *indices) {
    int32_t width, height;
    frame_size(frame->target, border, &width, &height);
    int32_t left = (width - frame->target->width) / 2, top = (height - frame->target->height) / 2;
    for (int32_t y = 0; y < height; y++, indices += width) {
        if (left)
            memset(indices, frame->border[y], width);
        if (y >= top && y < height - top)
            render_line(frame, y - top, indices + left);
    }
}

Picture *frame_picture(const Frame *frame, bool border) {
    int32_t width, height;
    frame_size(frame->target, border, &width, &height);
    g_autofree uint8_t *indices = g_malloc0(width * height);
    frame_render(frame, border, indices);
    Picture *picture = picture_new(width, height);
    Colour palette[PALETTE_SIZE];
    frame_palette(frame->target, palette);
    for (int32_t i = 0; i < width * height; i++)
        picture->pixels[i] = palette[indices[i]];
    return picture;
}
