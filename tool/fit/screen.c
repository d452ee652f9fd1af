#include "fit/screen.h"

#include "base/spectrum.h"
#include "fit/level_fit.h"
#include "import/input.h"
#include "import/map_draw.h"
#include "import/scr.h"

/* The mean of a box of pixels, weighted by their alpha. */
static Colour average(const Picture *picture, int32_t left, int32_t right) {
    int64_t red = 0, green = 0, blue = 0, alpha = 0;
    for (int32_t y = 0; y < picture->height; y++)
        for (int32_t x = left; x < right; x++) {
            Colour pixel = *picture_at(picture, x, y);
            red += pixel.red * pixel.alpha;
            green += pixel.green * pixel.alpha;
            blue += pixel.blue * pixel.alpha;
            alpha += pixel.alpha;
        }
    if (alpha == 0)
        return (Colour){0};
    return (Colour){(uint8_t)(red / alpha), (uint8_t)(green / alpha), (uint8_t)(blue / alpha),
                    (uint8_t)(alpha / ((int64_t)(right - left) * picture->height))};
}

/* Where the map goes. A smaller one starts on a cell, so that its colours stay exact. */
static Box choose_box(const Map *map, const Target *target) {
    double scale =
        MIN(1, MIN((double)target->width / map->width, (double)target->height / map->height));
    int32_t width = MAX(1, (int32_t)(map->width * scale + 0.5));
    int32_t height = MAX(1, (int32_t)(map->height * scale + 0.5));
    return (Box){(target->width - width) / 16 * 8, (target->height - height) / 16 * 8, width,
                 height};
}

static Picture *frame_map(const Map *map, Box box, const Target *target) {
    Picture *screen = picture_new(target->width, target->height);
    for (int32_t y = 0; y < box.height; y++) {
        int32_t top = y * map->height / box.height;
        g_autoptr(Picture) strip =
            picture_new(map->width, (y + 1) * map->height / box.height - top);
        map_draw(map, strip, 0, top, 0);
        for (int32_t x = 0; x < box.width; x++)
            *picture_at(screen, box.x + x, box.y + y) =
                average(strip, x * map->width / box.width, (x + 1) * map->width / box.width);
    }
    return screen;
}

static GByteArray *screen_bytes(const Level *level, bool spectrum) {
    int32_t bitmap = level->columns * level->height;
    GByteArray *bytes = g_byte_array_new();
    g_byte_array_set_size(bytes, spectrum ? SPECTRUM_SCREEN_BYTES : bitmap);
    for (int32_t y = 0; y < level->height; y++)
        for (int32_t column = 0; column < level->columns; column++) {
            int32_t place = y / 8 * level->columns + column;
            const Cell *cell = &g_array_index(level->cells, Cell, level->grid[place]);
            bytes->data[spectrum ? spectrum_offset(column, y) : y * level->columns + column] =
                cell->bits[y % 8];
            if (spectrum)
                bytes->data[bitmap + place] = cell->attribute;
        }
    return bytes;
}

Screen *screen_fit(const Map *source, const Options *options, const Target *target,
                   GError **error) {
    const char *path = source->path;
    bool spectrum = target->layout == SCREEN_SPECTRUM;
    Box box = choose_box(source, target);
    g_autoptr(Map) framed = map_from_picture(path, frame_map(source, box, target), options);
    framed->background = source->background;

    g_autoptr(Screen) screen = g_new0(Screen, 1);
    screen->level =
        level_fit(framed, options, (Display){.has_colour = spectrum, .still = true}, NULL, error);
    if (!screen->level)
        return NULL;
    if (box.width != source->width || box.height != source->height) {
        g_autofree char *rest = screen->level->note;
        screen->level->note =
            g_strdup_printf("shrunk from %dx%d to %dx%d%s%s", source->width, source->height,
                            box.width, box.height, rest ? "; " : "", rest ? rest : "");
        screen->level->fitted = true;
    }
    /* A .scr keeps its FLASH bits, and which colour is the ink. */
    bool verbatim =
        spectrum && input_is(path, ".scr") && !screen->level->fitted && !options->key.alpha;
    screen->bytes = verbatim ? scr_read_bytes(path, error) : screen_bytes(screen->level, spectrum);
    return screen->bytes ? g_steal_pointer(&screen) : NULL;
}

void screen_free(Screen *screen) {
    if (!screen)
        return;
    g_clear_pointer(&screen->bytes, g_byte_array_unref);
    level_free(screen->level);
    g_free(screen);
}
