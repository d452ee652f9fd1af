/* Every map and picture in the corpus is exact, fitted or refused, as this table says. */
#include "base/colour.h"
#include "fit/sheet.h"
#include "support/art.h"
#include "support/check.h"
#include "support/paths.h"

#include <string.h>

typedef enum { EXACT, FITTED, REFUSED } Result;

static const struct {
    const char *name, *settings;
    Result spectrum, ti86;
} FILES[] = {
    {"zx/castaway/stage.json", "", EXACT, FITTED},
    {"zx/cell3326/map.tmx", "", EXACT, FITTED},
    {"zx/zxgm/arcade/maps.tmx", "", EXACT, FITTED},
    {"zx/zxgm/platforms/map/maps.tmx", "", EXACT, FITTED},
    /* Its bricks are normal red with bright white. */
    {"zx/rage1/demo-map-3x2-screens-24x16.png", "", FITTED, FITTED},
    {"zx/zx-scroll/16maze.tmx", "", EXACT, EXACT},
    {"mono/castleboy/stage_1_2.json", "", FITTED, FITTED},
    {"mono/castleboy/stage_2_2.json", "", FITTED, FITTED},
    {"mono/castleboy/stage_3_3.json", "", FITTED, FITTED},
    {"mono/castleboy/stage_1_2.json", "hide_tiles=11-24", EXACT, EXACT},
    {"mono/gbdk-cave/map.png", "", FITTED, FITTED},
    {"mono/gbstudio/hidden_cave.png", "", FITTED, FITTED},
    {"mono/gbstudio/parallax.png", "", FITTED, FITTED},
    {"mono/gbstudio/platform_path.png", "", FITTED, FITTED},
    {"mono/gbstudio/sample_town.png", "", FITTED, FITTED},
    {"mono/yap/level-one.tmj", "", EXACT, EXACT},
    {"scr/castaway/loading.png", "", EXACT, FITTED},
    {"scr/zx-scroll/bloodforthebaron.scr", "", EXACT, FITTED},
    {"scr/zx-scroll/shadow_logo.scr", "", EXACT, FITTED},
    {"tiled/examples/desert.tmx", "", FITTED, FITTED},
    {"tiled/examples/orthogonal-outside.tmx", "", FITTED, FITTED},
    {"tiled/examples/perspective_walls.tmx", "", FITTED, FITTED},
    {"tiled/examples/sewers.tmx", "", FITTED, FITTED},
    {"tiled/encodings/folder/tiled_relative_paths.tmx", "", FITTED, FITTED},
    {"tiled/encodings/tiled_base64_zlib_infinite.tmx", "", FITTED, FITTED},
    {"tiled/encodings/tiled_csv.tmx", "", FITTED, FITTED},
    {"tiled/encodings/tiled_flipped.tmx", "", FITTED, FITTED},
    {"tiled/encodings/tiled_group_layers.tmx", "", FITTED, FITTED},
    {"tiled/encodings/tiled_xml.tmx", "", FITTED, FITTED},
    {"tiled/must-refuse/hexagonal-mini.tmx", "hexagonal, and only orthogonal", REFUSED, REFUSED},
    {"tiled/must-refuse/isometric_grass_and_water.tmx", "isometric, and only orthogonal", REFUSED,
     REFUSED},
};

static char *must_find(const char *name) {
    char *path = corpus_path(name);
    if (!path)
        skip();
    return path;
}

/* Checks the fitter's claim for itself: each channel is lit or not as drawn, and on the Spectrum
 * is full only where it was drawn so. */
static void assert_shown_as_drawn(const Level *level, const Picture *drawn, bool has_colour) {
    for (int32_t y = 0; y < drawn->height; y++)
        for (int32_t x = 0; x < drawn->width; x++) {
            Colour art = colour_over(*picture_at(drawn, x, y), colour_from_rgb(0));
            Colour shown = cell_colour(cell_at(level, x, y), x, y);
            const uint8_t pairs[][2] = {
                {art.red, shown.red}, {art.green, shown.green}, {art.blue, shown.blue}};
            for (int32_t i = 0; i < 3; i++)
                if ((pairs[i][0] > 100) != (pairs[i][1] > 0) ||
                    (has_colour && (pairs[i][0] == 255) != (pairs[i][1] == 255)))
                    FAIL_TEST("#%06x at %d,%d is shown as #%06x", colour_rgb(art), x, y,
                              colour_rgb(shown));
        }
}

static void each_file_has_its_result(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autofree char *path = must_find(FILES[i].name);
        if (FILES[i].spectrum == REFUSED) {
            g_autofree char *message = art_refusal(path, "");
            assert_says(message, FILES[i].name);
            assert_says(message, FILES[i].settings);
            continue;
        }
        for (int has_colour = 0; has_colour < 2; has_colour++) {
            g_autoptr(Level) level = art_fit(path, FILES[i].settings, has_colour, NULL);
            if (level->fitted != ((has_colour ? FILES[i].spectrum : FILES[i].ti86) == FITTED))
                FAIL_TEST("%s: %s", path, level->note ? level->note : "exact");
            assert_in_range(level->cells->len, 2, LIMIT_CELLS);
            if (level->fitted)
                continue;
            g_autoptr(Map) map = art_read(path, FILES[i].settings);
            g_autoptr(Picture) drawn = art_draw(map, 0);
            assert_shown_as_drawn(level, drawn, has_colour);
        }
    }
}

static void every_encoding_gives_the_same_level(G_GNUC_UNUSED void **state) {
    static const char *const NAMES[] = {"base64", "base64_external", "base64_gzip", "base64_zlib",
                                        "base64_zstandard"};
    g_autofree char *csv = must_find("tiled/encodings/tiled_csv.tmx");
    g_autoptr(Level) expected = art_fit(csv, "", true, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *name = g_strdup_printf("tiled/encodings/tiled_%s.tmx", NAMES[i]);
        g_autofree char *path = must_find(name);
        g_autoptr(Level) level = art_fit(path, "", true, NULL);
        assert_levels_same(expected, level);
    }
}

/* SOURCES.md counts the different 8x8 blocks of each. One more is the background. */
static void dithering_adds_no_cells(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *name;
        uint32_t blocks;
    } LEVELS[] = {{"mono/gbstudio/platform_path.png", 62},
                  {"mono/gbstudio/parallax.png", 191},
                  {"mono/gbstudio/sample_town.png", 80},
                  {"mono/gbstudio/hidden_cave.png", 22},
                  {"mono/gbdk-cave/map.png", 119}};
    for (size_t i = 0; i < G_N_ELEMENTS(LEVELS); i++) {
        g_autofree char *path = must_find(LEVELS[i].name);
        g_autoptr(Level) level = art_fit(path, "", i % 2, NULL);
        assert_in_range(level->cells->len, LEVELS[i].blocks * 9 / 10, LEVELS[i].blocks + 1);
    }
}

static void each_sheet_loads(G_GNUC_UNUSED void **state) {
    enum { CLEAR = 1 << SHADE_CLEAR, LIGHT = 1 << SHADE_LIGHT, ALL = 7 };
    static const struct {
        const char *name, *settings;
        int32_t count, shades;
        bool exact;
    } SHEETS[] = {
        {"aseprite/16x16Deliveryman.json", "", 6, ALL, false},
        {"castaway/alien.png", "size=16x8\nkey=#cd0000", 2, ALL, true},
        {"castaway/fly_robot.png", "size=16x16\nkey=#cd0000", 2, ALL, true},
        {"castaway/pbody.png", "size=16x8\nkey=#CD0000", 10, ALL, true},
        {"castleboy/entity_bird_8x8.png", "size=8x8", 6, ALL, true},
        {"castleboy/entity_boss_knight_24x32.png", "size=24x32", 10, ALL, true},
        {"castleboy/entity_skeleton_11x16.png", "size=11x16", 4, ALL, true},
        {"castleboy/player_16x16.png", "size=16x16", 22, ALL, true},
        {"gbstudio/npc001.png", "size=16x16\nkey=65ff00", 3, ALL, false},
        {"gbstudio/player.png", "size=16x16\nkey=#65ff00", 6, ALL, false},
        {"gbstudio/player_platform.png", "size=16x16\nkey=#65ff00", 50, ALL, false},
        {"gbstudio/player_ship.png", "size=16x16\nkey=#65ff00", 6, ALL, false},
        {"tony/Sprite-trupek.png", "size=16x16", 4, CLEAR | LIGHT, true},
        {"tony/nietoperz new 4 klatki 16x16.png", "size=16x16\nkey=#222034", 4, CLEAR | LIGHT,
         true},
        {"tony/tony chodzenie 4 klatki.png", "size=32x32", 4, CLEAR | LIGHT, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SHEETS); i++) {
        g_autofree char *name = g_strconcat("sprites/", SHEETS[i].name, NULL);
        g_autofree char *path = must_find(name);
        g_auto(Options) options = art_options(SHEETS[i].settings);
        g_autoptr(GError) error = NULL;
        g_autoptr(Sheet) sheet = sheet_read(path, &options, &error);
        if (!sheet)
            FAIL_TEST("%s", error->message);
        int32_t shades = 0;
        for (int32_t at = 0; at < sheet->count * sheet->width * sheet->height; at++)
            shades |= 1 << sheet->shades[at];
        if (sheet->count != SHEETS[i].count || shades != SHEETS[i].shades ||
            !sheet->note != SHEETS[i].exact)
            FAIL_TEST("%s: %d frames, shades %d, %s", name, sheet->count, shades,
                      sheet->note ? sheet->note : "exact");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_file_has_its_result),
        cmocka_unit_test(every_encoding_gives_the_same_level),
        cmocka_unit_test(dithering_adds_no_cells),
        cmocka_unit_test(each_sheet_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
