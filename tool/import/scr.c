#include "import/scr.h"

#include "base/spectrum.h"
#include "import/input.h"

#include <string.h>

GByteArray *scr_read_bytes(const char *path, GError **error) {
    size_t size;
    g_autofree char *contents = input_read(path, &size, error);
    if (!contents)
        return NULL;
    if (size != SPECTRUM_SCREEN_BYTES && size != SPECTRUM_BITMAP_BYTES) {
        error_set(error,
                  "%s: it has %zu bytes, and a Spectrum screen has %d; export a plain screen, with "
                  "no header or palette",
                  path, size, SPECTRUM_SCREEN_BYTES);
        return NULL;
    }
    GByteArray *screen = g_byte_array_set_size(g_byte_array_new(), SPECTRUM_SCREEN_BYTES);
    memset(screen->data, ATTRIBUTE_PLAIN, screen->len);
    memcpy(screen->data, contents, size);
    return screen;
}

Picture *scr_read(const char *path, GError **error) {
    g_autoptr(GByteArray) screen = scr_read_bytes(path, error);
    if (!screen)
        return NULL;
    Picture *picture = picture_new(256, 192);
    for (int32_t y = 0; y < picture->height; y++)
        for (int32_t x = 0; x < picture->width; x++) {
            uint8_t attribute = screen->data[SPECTRUM_BITMAP_BYTES + y / 8 * 32 + x / 8];
            bool set = screen->data[spectrum_offset(x / 8, y)] & 0x80 >> x % 8;
            *picture_at(picture, x, y) = spectrum_colour(spectrum_index(attribute, set));
        }
    return picture;
}
