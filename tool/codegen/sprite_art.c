#include "codegen/sprite.h"

const char *const MODE_NAMES[MODE_COUNT] = {"put", "put_or", "put_xor", "put_aligned"};

static uint8_t bits_of(const Art *art, Shade shade, int32_t left, int32_t line) {
    uint8_t bits = 0;
    for (int32_t x = MAX(left, 0); x < MIN(left + 8, art->width); x++)
        if (art->shades[line * art->width + x] == shade)
            bits |= 0x80 >> (x - left);
    return bits;
}

Change art_change(const Art *art, Mode mode, int32_t shift, int32_t column, int32_t line) {
    const int32_t left = column * 8 - shift;
    if (mode == MODE_OR)
        return (Change){.set = bits_of(art, art->ink, left, line)};
    if (mode == MODE_XOR)
        return (Change){.flip = bits_of(art, art->ink, left, line)};
    const uint8_t dark = bits_of(art, SHADE_DARK, left, line);
    if (mode == MODE_ALIGNED)
        return (Change){.set = dark, .clear = (uint8_t)~dark};
    return (Change){.set = dark, .clear = bits_of(art, SHADE_LIGHT, left, line)};
}

void sprite_emit_pixels(const Canvas *canvas, const Art *art, Z80 *z) {
    uint8_t bytes[SPRITE_LARGEST * SPRITE_LARGEST / 4];
    size_t count = 0;
    for (int32_t line = 0; line < art->height; line++) {
        for (int32_t column = 0; column < art_columns(art, 0); column++) {
            const Change change =
                art_change(art, canvas->planes == 2 ? MODE_MASKED : MODE_OR, 0, column, line);
            if (canvas->planes == 2)
                bytes[count++] = change.set | change.clear;
            bytes[count++] = change.set;
        }
    }
    z80_bytes(z, bytes, count);
}

int32_t sprite_hook_tstates(const Canvas *canvas, int32_t lines, bool most) {
    enum { CALL_TAKEN = 7, JUMP_IY = 8, HOOK = 52 };
    if (!canvas->spectrum || lines == 0)
        return 0;
    const int32_t call = CALL_TAKEN + (canvas->scene ? JUMP_IY : 0);
    return most ? (lines + 6) / 8 * (call + HOOK) : (lines - 1) * (call + HOOK) / 8;
}
