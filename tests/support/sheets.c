#include "support/sheets.h"

#include "support/art.h"

static int32_t choose_shade(GRand *random, SheetStyle style, int32_t before, int32_t above) {
    const int32_t fresh = g_rand_int_range(random, 0, style == SHEET_LIGHT ? 2 : 3);
    const int32_t roll = g_rand_int_range(random, 0, 32);
    if (style == SHEET_SPARSE)
        return roll ? 0 : fresh;
    if (style == SHEET_BLOTS && roll > 1)
        return roll < 24 ? before : above;
    return fresh;
}

void sheet_write(const char *dir, const char *name, SheetStyle style, uint32_t seed, int32_t width,
                 int32_t height, int32_t frames) {
    const Colour colours[] = {{0, 0, 0, 0}, {255, 255, 255, 255}, {0, 0, 0, 255}};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Picture) picture = picture_new(width * frames, height);
    g_autofree int32_t *above = g_new0(int32_t, picture->width);
    for (int32_t y = 0, shade = 0; y < height; y++) {
        for (int32_t x = 0; x < picture->width; x++) {
            shade = above[x] = choose_shade(random, style, shade, above[x]);
            *picture_at(picture, x, y) = colours[shade];
        }
    }
    g_free(art_save(dir, name, picture));
}
