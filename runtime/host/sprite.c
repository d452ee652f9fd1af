#include "sprite.h"

#include "blit80/canvas.h"
#include "host.h"

enum { CLEAR = 0, DARK = 2 };

/* From assets.c: the first frame of each sprite and the end of its frames, then NULL. */
extern const b80_sprite *const b80_host_sprite_ranges[];

bool b80_host_sprite_valid(const b80_sprite *frame) {
    const uintptr_t at = (uintptr_t)frame;
    for (const b80_sprite *const *range = b80_host_sprite_ranges; *range; range += 2)
        if (at >= (uintptr_t)range[0] && at < (uintptr_t)range[1])
            return true;
    b80_host_misuse("this is no frame of any sprite; is the frame's number out of range?");
    return false;
}

static void draw_pixel(const b80_sprite *frame, uint8_t shade, b80_host_mode mode, uint8_t *byte,
                       uint8_t bit) {
    if (mode == B80_HOST_XOR)
        *byte ^= shade == frame->ink_shade ? bit : 0;
    else if (mode == B80_HOST_OR)
        *byte |= shade == frame->ink_shade ? bit : 0;
    else if (shade == DARK)
        *byte |= bit;
    else if (shade != CLEAR || mode == B80_HOST_ALIGNED)
        *byte &= (uint8_t)~bit;
}

/* OR and XOR draw even a light sprite as set bits, so its colour moves from paper to ink. */
static uint8_t recolour(const b80_sprite *frame, b80_host_mode mode, uint8_t attribute) {
    const uint8_t keep = frame->attribute_keep;
    const uint8_t set = frame->attribute_set;
    if ((mode == B80_HOST_OR || mode == B80_HOST_XOR) && !(keep & 0x38))
        return (uint8_t)((attribute & (keep ^ 0x3F)) | (set & 0xC0) | (set >> 3 & 7));
    return (attribute & keep) | set;
}

void b80_host_sprite_draw(const b80_sprite *frame, int32_t x, int32_t y, b80_host_mode mode,
                          b80_host_rectangle clip) {
    const int32_t width = mode == B80_HOST_ALIGNED ? (frame->width + 7) & ~7 : frame->width;
    for (int32_t down = 0; down < frame->height; down++) {
        for (int32_t across = 0; across < width; across++) {
            const int32_t to_x = x + across;
            const int32_t to_y = y + down;
            if (to_x < clip.x || to_x >= clip.x + clip.width || to_y < clip.y ||
                to_y >= clip.y + clip.height)
                continue;
            const uint8_t shade =
                across < frame->width ? frame->shades[down * frame->width + across] : CLEAR;
            draw_pixel(frame, shade, mode, &b80_host_screen.bitmap[to_y][to_x / 8],
                       b80_pixel_mask(to_x));
            uint8_t *attribute = &b80_host_screen.attributes[to_y / 8][to_x / 8];
            *attribute = recolour(frame, mode, *attribute);
        }
    }
}
