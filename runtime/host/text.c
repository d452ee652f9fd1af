#include "blit80/canvas.h"
#include "host.h"

#include <stdio.h>

extern const b80_font *const b80_host_first_font; /* from assets.c */

static const b80_font *chosen;
static bool light;

void b80_font_use(const b80_font *font) {
    if (!font)
        b80_host_misuse("the font is null");
    chosen = font;
}

void b80_text_pen(uint8_t pen) {
    if (pen > B80_DARK)
        b80_host_misuse("text cannot take the pen %d; use B80_LIGHT or B80_DARK", pen);
    light = pen == B80_LIGHT;
}

static void draw_letter(const b80_font *font, uint8_t code, int16_t left, int16_t top) {
    const uint8_t index = code - font->first;
    const uint8_t *glyph = font->glyphs + (index < font->count ? index : font->count) *
                                              ((font->width + 7) / 8) * font->height;
    for (int32_t down = 0; down < font->height; down++) {
        for (int32_t across = 0; across < font->width; across++) {
            const int16_t x = (int16_t)(left + across);
            const int32_t y = top + down;
            if (x < 0 || x >= B80_SCREEN_WIDTH || y < 0 || y >= B80_SCREEN_HEIGHT)
                continue;
            const bool inked = glyph[across / 8 * font->height + down] & b80_pixel_mask(across);
            if (inked == light)
                b80_pixel_reset((uint8_t)x, (uint8_t)y);
            else
                b80_pixel_set((uint8_t)x, (uint8_t)y);
        }
    }
}

int16_t b80_text(int16_t x, int16_t y, const char *text) {
    const b80_font *font = chosen ? chosen : b80_host_first_font;
    for (; *text; text++, x = (int16_t)(x + font->width))
        draw_letter(font, (uint8_t)*text, x, y);
    return x;
}

int16_t b80_number(int16_t x, int16_t y, uint16_t value, uint8_t digits) {
    enum { MOST_DIGITS = 10 };
    if (digits > MOST_DIGITS)
        b80_host_misuse("a number can have up to %d digits, not %d", MOST_DIGITS, digits);
    char text[MOST_DIGITS + 1];
    (void)snprintf(text, sizeof text, "%0*u", digits > MOST_DIGITS ? MOST_DIGITS : digits, value);
    return b80_text(x, y, text);
}
