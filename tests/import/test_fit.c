/* Fitting art to cells. */
#include "base/colour.h"
#include "base/spectrum.h"
#include "fit/level_fit.h"
#include "support/art.h"
#include "support/check.h"
#include "support/paths.h"

#include <string.h>

static const Display SPECTRUM = {.has_colour = true}, LCD = {.has_colour = false};

/* Takes the picture. */
static Level *fit(Picture *picture, const char *settings, Display display) {
    g_auto(Options) options = art_options(settings);
    g_autoptr(Map) map = map_from_picture("art.png", picture, &options);
    Level *level = level_fit(map, &options, display, NULL, NULL);
    assert_non_null(level);
    /* What the scene relies on, whatever the art. */
    for (guint i = 0; i < level->cells->len; i++) {
        uint8_t attribute = g_array_index(level->cells, Cell, i).attribute;
        assert_true(attribute < ATTRIBUTE_FLASH && (attribute & 7) < (attribute >> 3 & 7));
        assert_true(display.has_colour || attribute == ATTRIBUTE_PLAIN);
    }
    return level;
}

static bool has_one_pair(const Level *level) {
    const Cell *cells = (const Cell *)level->cells->data;
    for (guint i = 0; i < level->cells->len; i++)
        if (cells[i].attribute != cells[0].attribute)
            return false;
    return true;
}

/* Bands 16 pixels wide, one for each colour. */
static Picture *bands(const uint32_t *colours, int32_t count) {
    Picture *picture = picture_new(16 * count, 8);
    for (int32_t i = 0; i < picture->width * 8; i++)
        picture->pixels[i] = colour_from_rgb(colours[i % picture->width / 16]);
    return picture;
}

static int32_t light_pixels(const Cell *cell) {
    int32_t count = 0;
    for (int32_t i = 0; i < 64; i++)
        count += !cell_is_dark(cell, i % 8, i / 8);
    return count;
}

static void spectrum_art_is_exact_at_any_shade(G_GNUC_UNUSED void **state) {
    static const uint8_t LEVELS[] = {160, 170, 189, 192, 200, 205, 215, 216, 238};
    for (uint32_t seed = 0; seed < 60; seed++) {
        /* From one cell upwards, and not always whole cells. */
        int32_t width = 1 + (int32_t)(seed * 7 % 67), height = 1 + (int32_t)(seed * 11 % 41);
        g_autoptr(Picture) expected = art_spectrum_noise(seed, width, height, SPECTRUM_NORMAL);
        g_autoptr(Level) level =
            fit(art_spectrum_noise(seed, width, height, LEVELS[seed % G_N_ELEMENTS(LEVELS)]), "",
                (Display){.has_colour = true, .smooth = seed & 1});
        assert_null(level->note);
        for (int32_t y = 0; y < height; y++)
            for (int32_t x = 0; x < width; x++)
                assert_int_equal(colour_rgb(cell_colour(cell_at(level, x, y), x, y)),
                                 colour_rgb(*picture_at(expected, x, y)));
    }
}

static void every_pair_of_spectrum_colours_is_exact_alone(G_GNUC_UNUSED void **state) {
    for (uint8_t a = 0; a < 16; a++)
        for (uint8_t b = 0; b < 16; b++) {
            const uint32_t colours[] = {colour_rgb(spectrum_colour(a)),
                                        colour_rgb(spectrum_colour(b))};
            g_autoptr(Level) level = fit(bands(colours, 2), "", SPECTRUM);
            assert_null(level->note);
            assert_int_equal(colour_rgb(cell_colour(cell_at(level, 0, 0), 0, 0)), colours[0]);
            assert_int_equal(colour_rgb(cell_colour(cell_at(level, 16, 0), 0, 0)), colours[1]);
            assert_int_equal(colour_rgb(cell_colour(&g_array_index(level->cells, Cell, 0), 0, 0)),
                             0);
        }
}

/* Palettes measured from a television have no pure colours. */
static void an_impure_palette_is_exact_too(G_GNUC_UNUSED void **state) {
    static const uint32_t COLOURS[] = {0x080808, 0x0420C4, 0xD42814, 0xD034C8, 0x04C424, 0x00C8CC,
                                       0xCCC828, 0xC8C8CC, 0x080808, 0x042CF8, 0xFC3420, 0xFC44F8,
                                       0x04F830, 0x00F8FC, 0xFCFC38, 0xFCFCFC};
    g_autoptr(Level) level = fit(bands(COLOURS, 16), "", SPECTRUM);
    assert_null(level->note);
    for (uint8_t i = 0; i < 16; i++)
        assert_int_equal(colour_rgb(cell_colour(cell_at(level, i * 16, 0), 0, 0)),
                         colour_rgb(spectrum_colour(i)));
}

static void a_clash_changes_only_its_cell(G_GNUC_UNUSED void **state) {
    Picture *picture = art_spectrum_noise(1, 64, 32, 192);
    for (uint8_t x = 0; x < 3; x++)
        *picture_at(picture, 40 + x, 17) = spectrum_colour((uint8_t)(1 << x));
    g_autoptr(Level) level = fit(picture, "", SPECTRUM);
    assert_says(level->note, "1 of 32 cells changed, the first at 40,16");
}

static void one_bit_art_is_exact_on_the_lcd_in_any_two_colours(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int32_t round = 0; round < 300; round++) {
        uint32_t dark = g_rand_int(random) >> 8;
        uint32_t light = round % 3 ? g_rand_int(random) >> 8 : dark ^ 1;
        if (colour_rank(colour_from_rgb(dark)) > colour_rank(colour_from_rgb(light)))
            continue;
        Picture *picture = picture_new(21, 13);
        bool is_light[21 * 13];
        for (int32_t i = 0; i < 21 * 13; i++) {
            is_light[i] = g_rand_boolean(random);
            if (is_light[i] || g_rand_boolean(random)) /* the rest is empty */
                picture->pixels[i] = colour_from_rgb(is_light[i] ? light : dark);
        }
        g_autoptr(Level) level = fit(picture, "", LCD);
        assert_null(level->note);
        for (int32_t i = 0; i < 21 * 13; i++)
            assert_int_equal(cell_is_dark(cell_at(level, i % 21, i / 21), i % 21, i / 21),
                             !is_light[i]);
    }
}

static void a_few_shades_stay_apart_and_in_order(G_GNUC_UNUSED void **state) {
    static const uint32_t RAMPS[][5] = {{0xC8C8C8, 0xDCDCDC, 0xF0F0F0},
                                        {0xE0E0E0, 0xF0F0F0, 0xFFFFFF},
                                        {0x101010, 0x202020, 0x303030},
                                        {0x071821, 0x306850, 0x86C06C, 0xE0F8CF},
                                        {0x010101, 0xE0E0E0, 0xE8E8E8, 0xF0F0F0, 0xFFFFFF},
                                        {0x010101, 0x555555, 0xAAAAAA, 0xFFFFFF}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(RAMPS); i++) {
        int32_t count = 0;
        while (count < 5 && RAMPS[i / 2][count])
            count++;
        g_autoptr(Level) level = fit(bands(RAMPS[i / 2], count), "", i % 2 ? SPECTRUM : LCD);
        for (int32_t band = 1; band < count; band++)
            if (light_pixels(cell_at(level, band * 16, 0)) <=
                light_pixels(cell_at(level, band * 16 - 16, 0)))
                FAIL_TEST("ramp %zu, band %d: %s", i / 2, band, level->note);
        assert_true(level->fitted && has_one_pair(level));
    }
}

static void shades_that_merge_are_named(G_GNUC_UNUSED void **state) {
    static const uint32_t COLOURS[] = {0xC00000, 0x00C000, 0xC0C0C0, 0xD7D7D7};
    g_autoptr(Level) level = fit(bands(COLOURS, 4), "", SPECTRUM);
    assert_says(level->note, "#c0c0c0 and #d7d7d7 look the same");
}

static void a_dither_repeats_with_the_tiles(G_GNUC_UNUSED void **state) {
    g_autoptr(Picture) tile = art_painting(3, 24, 16);
    for (int32_t machine = 0; machine < 2; machine++) {
        Picture *picture = picture_new(240, 160);
        for (int32_t i = 0; i < 240 * 160; i++)
            picture->pixels[i] = *picture_at(tile, i % 24, i / 240 % 16);
        g_autoptr(Level) level = fit(picture, "", machine ? SPECTRUM : LCD);
        assert_in_range(level->cells->len, 4, 3 * 2 + 1);
    }
}

static void one_pair_is_used_where_asked_or_needed(G_GNUC_UNUSED void **state) {
    const Display smooth = {.has_colour = true, .smooth = true};
    g_autoptr(Level) coloured = fit(art_painting(4, 160, 80), "", SPECTRUM);
    g_autoptr(Level) moving = fit(art_painting(4, 160, 80), "", smooth);
    g_autoptr(Level) forced = fit(art_painting(4, 160, 80), "colours=full", smooth);
    assert_true(!has_one_pair(coloured) && has_one_pair(moving));
    assert_levels_same(coloured, forced);

    g_autoptr(Level) named = fit(art_painting(4, 160, 80), "colours=Bright yellow, blue", SPECTRUM);
    assert_true(has_one_pair(named));
    assert_int_equal(cell_at(named, 0, 0)->attribute, 0x71);

    /* Spectrum art keeps its shapes. */
    g_autoptr(Level) full = fit(art_spectrum_noise(5, 160, 80, 205), "", SPECTRUM);
    g_autoptr(Level) two = fit(art_spectrum_noise(5, 160, 80, 205), "colours=two", SPECTRUM);
    assert_true(has_one_pair(two));
    for (int32_t i = 0; i < 200; i++) {
        const Cell *cell = cell_at(full, i % 20 * 8, i / 20 * 8);
        if (light_pixels(cell) % 64)
            assert_memory_equal(cell_at(two, i % 20 * 8, i / 20 * 8)->bits, cell->bits, 8);
    }
}

static void empty_places_take_the_background(G_GNUC_UNUSED void **state) {
    static const uint32_t COLOURS[] = {0xFF00FF, 0x000000};
    g_autofree char *dir = scratch_dir("background");
    g_autoptr(Picture) picture = bands(COLOURS, 2);
    g_autofree char *path = art_save(dir, "art.png", picture);
    g_autoptr(Level) black = art_fit(path, "key=#ff00ff", true, NULL);
    assert_says(black->note, "it is all black");
    g_autoptr(Level) cyan = art_fit(path, "key=#ff00ff\nbackground=cyan", true, NULL);
    assert_int_equal(cyan->grid[0], 0);
    assert_int_equal(colour_rgb(cell_colour(cell_at(cyan, 0, 0), 0, 0)), 0x00CDCD);
}

static void fitted_art_is_brought_under_the_limit(G_GNUC_UNUSED void **state) {
    g_autoptr(Level) whole = fit(art_painting(6, 512, 384), "", (Display){.still = true});
    assert_true(whole->cells->len > 2 * LIMIT_CELLS);
    for (int32_t round = 0; round < 3; round++) {
        g_autoptr(Level) level =
            fit(art_painting(6, 512, 384), round == 2 ? "cells=200" : "", round ? LCD : SPECTRUM);
        assert_int_equal(level->cells->len, round == 2 ? 200 : LIMIT_CELLS);
        assert_says(level->note, "were reduced to");
        int32_t error = 0;
        for (int32_t i = 0; round && i < 64 * 48; i++)
            error += ABS(light_pixels(cell_at(level, i % 64 * 8, i / 64 * 8)) -
                         light_pixels(cell_at(whole, i % 64 * 8, i / 64 * 8)));
        assert_in_range(error, 0,
                        64 * 48 * 4); /* each cell keeps its tone, on average to 4 in 64 */
    }
}

static void exact_art_over_the_limit_shows_its_rarest_cells(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("too-many-cells");
    g_autoptr(Picture) half = art_spectrum_noise(7, 512, 256, 205), picture = picture_new(512, 512);
    memcpy(picture->pixels, half->pixels, sizeof(Colour) * 512 * 256);
    memcpy(picture_at(picture, 0, 256), half->pixels, sizeof(Colour) * 512 * 256);
    for (int32_t i = 0; i < 64; i++) /* one cell that occurs nowhere else */
        *picture_at(picture, 80 + i % 8, 400 + i / 8) = colour_from_rgb(i % 8 < 3 ? 0 : 0xFFFFFF);
    g_autofree char *path = art_save(dir, "noise.png", picture);
    g_autofree char *message = art_refusal(path, "");
    assert_says(message, "over the limit of 1024");
    assert_says(message, "80,400");
    assert_says(message, "used 1");
    assert_says(message, "###.....");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spectrum_art_is_exact_at_any_shade),
        cmocka_unit_test(every_pair_of_spectrum_colours_is_exact_alone),
        cmocka_unit_test(an_impure_palette_is_exact_too),
        cmocka_unit_test(a_clash_changes_only_its_cell),
        cmocka_unit_test(one_bit_art_is_exact_on_the_lcd_in_any_two_colours),
        cmocka_unit_test(a_few_shades_stay_apart_and_in_order),
        cmocka_unit_test(shades_that_merge_are_named),
        cmocka_unit_test(a_dither_repeats_with_the_tiles),
        cmocka_unit_test(one_pair_is_used_where_asked_or_needed),
        cmocka_unit_test(empty_places_take_the_background),
        cmocka_unit_test(fitted_art_is_brought_under_the_limit),
        cmocka_unit_test(exact_art_over_the_limit_shows_its_rarest_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
