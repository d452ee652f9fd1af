#include "support/art.h"

#include "base/spectrum.h"
#include "fit/kinds.h"
#include "fit/level_fit.h"
#include "fit/reduce.h"
#include "import/map_draw.h"
#include "import/png_file.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

static void must(const GError *error) {
    if (error)
        FAIL_TEST("%s", error->message);
}

Options art_options(const char *settings) {
    Options options = {0};
    g_auto(GStrv) lines = g_strsplit(settings, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, "=", 2);
        int kind = 0;
        while (kind < OPTION_COUNT && !g_str_equal(OPTION_KINDS[kind].key, parts[0]))
            kind++;
        if (kind == OPTION_COUNT || !options_set(&options, &OPTION_KINDS[kind], parts[1], NULL))
            FAIL_TEST("bad setting %s", *line);
    }
    return options;
}

char *art_save(const char *dir, const char *name, const Picture *picture) {
    char *path = g_build_filename(dir, name, NULL);
    assert_true(png_file_write(path, picture, NULL));
    return path;
}

char *art_write(const char *dir, const char *name, const char *text) {
    char *path = g_build_filename(dir, name, NULL);
    assert_true(
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL));
    return path;
}

void art_copy_files(const char *dir) {
    g_autoptr(GDir) files = g_dir_open(ART_FILES, 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *from = g_build_filename(ART_FILES, name, NULL);
        g_autofree char *to = g_build_filename(dir, name, NULL), *bytes = NULL;
        gsize size;
        assert_true(g_file_get_contents(from, &bytes, &size, NULL));
        assert_true(g_file_set_contents(to, bytes, (gssize)size, NULL));
    }
}

Map *art_read(const char *path, const char *settings) {
    g_auto(Options) options = art_options(settings);
    g_autoptr(GError) error = NULL;
    Map *map = map_read(path, &options, &error);
    must(error);
    return map;
}

char *art_refusal(const char *path, const char *settings) {
    g_auto(Options) options = art_options(settings);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) kinds = kinds_new();
    g_autoptr(Map) map = map_read(path, &options, &error);
    g_autoptr(Level) level =
        map ? level_fit(map, &options, (Display){.has_colour = true}, kinds, &error) : NULL;
    if (level && level_check_cells(level, path, &error))
        FAIL_TEST("%s was not refused", path);
    return g_strdup(error->message);
}

Picture *art_draw(const Map *map, uint32_t time) {
    Picture *picture = picture_new(map->width, map->height);
    map_draw(map, picture, 0, 0, time);
    return picture;
}

Level *art_fit(const char *path, const char *settings, bool has_colour, GArray *kinds) {
    g_autoptr(Map) map = art_read(path, settings);
    g_auto(Options) options = art_options(settings);
    g_autoptr(GError) error = NULL;
    Level *level = level_fit(map, &options, (Display){.has_colour = has_colour}, kinds, &error);
    must(error);
    return level;
}

const Cell *cell_at(const Level *level, int32_t x, int32_t y) {
    return &g_array_index(level->cells, Cell, level->grid[y / 8 * level->columns + x / 8]);
}

bool cell_is_dark(const Cell *cell, int32_t x, int32_t y) {
    return cell->bits[y % 8] & 0x80 >> x % 8;
}

Colour cell_colour(const Cell *cell, int32_t x, int32_t y) {
    return spectrum_colour(spectrum_index(cell->attribute, cell_is_dark(cell, x, y)));
}

Picture *art_spectrum_noise(uint32_t seed, int32_t width, int32_t height, uint8_t normal) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Picture *picture = picture_new(width, height);
    for (int32_t top = 0; top < height; top += 8)
        for (int32_t left = 0; left < width; left += 8) {
            uint32_t attribute = g_rand_int(random);
            uint8_t lit = attribute & ATTRIBUTE_BRIGHT ? 255 : normal;
            for (int32_t i = 0; i < 64; i++) {
                uint32_t hue = g_rand_boolean(random) ? attribute : attribute >> 3;
                if (left + i % 8 < width && top + i / 8 < height)
                    *picture_at(picture, left + i % 8, top + i / 8) =
                        (Colour){hue & 2 ? lit : 0, hue & 4 ? lit : 0, hue & 1 ? lit : 0, 255};
            }
        }
    return picture;
}

Picture *art_painting(uint32_t seed, int32_t width, int32_t height) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Picture *picture = picture_new(width, height);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++) {
            double grain = g_rand_int(random) % 40;
            *picture_at(picture, x, y) =
                (Colour){(uint8_t)(grain + 105 + 100 * sin(x / 23.0)),
                         (uint8_t)(grain + 105 + 100 * sin(y / 17.0)),
                         (uint8_t)(grain + 105 + 100 * sin((x + y) / 41.0)), 255};
        }
    return picture;
}

void assert_levels_same(const Level *expected, const Level *actual) {
    assert_int_equal(actual->width, expected->width);
    assert_int_equal(actual->height, expected->height);
    assert_int_equal(actual->cells->len, expected->cells->len);
    assert_memory_equal(actual->cells->data, expected->cells->data,
                        actual->cells->len * sizeof(Cell));
    assert_memory_equal(actual->grid, expected->grid,
                        sizeof(uint32_t) * actual->columns * actual->rows);
}
