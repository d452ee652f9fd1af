/* The window must show the map's own file at the camera. This is what makes the host a reference,
 * and it covers the sizes at which a map's numbers outgrow a byte. */
#include "base/spectrum.h"
#include "support/art.h"
#include "support/cases.h"
#include "support/paths.h"
#include "support/scenes.h"

typedef enum { PLAIN, COLOUR, BANDS_ACROSS, BANDS_DOWN, LEDGES } Art;

typedef struct {
    const char *name, *target;
    Art art;
    int32_t step[2], size[2];
    int32_t tile, kinds; /* the map is a mosaic of so many different tiles */
    const char *view;
} Case;

#define SMALL {403, 205}, 16, 20
#define STEPS(name, target, art, x, y)                                                             \
    {name " at step 4", target, art, {(x) ? 4 : 8, (y) ? 4 : 8}, SMALL, ""},                       \
        {name " at step 2", target, art, {(x) ? 2 : 8, (y) ? 2 : 8}, SMALL, ""}, {                 \
        name " at step 1", target, art, {(x) ? 1 : 8, (y) ? 1 : 8}, SMALL, ""                      \
    }
#define WIDE(blocks, target, art, step)                                                            \
    {                                                                                              \
#blocks " blocks wide on " target, target, art,                                            \
            {step, step }, {32 * (blocks), 160 }, 32, 9, ""                                        \
    }

static const Case CASES[] = {
    {"colour at step 8", "host:zx48", COLOUR, {8, 8}, SMALL, ""},
    {"two colours at step 8", "host:zx48", PLAIN, {8, 8}, SMALL, ""},
    STEPS("two colours", "host:zx48", PLAIN, true, true),
    STEPS("the lcd", "host:ti86", PLAIN, true, true),
    STEPS("bands across", "host:zx48", BANDS_ACROSS, true, false),
    STEPS("bands down", "host:zx48", BANDS_DOWN, false, true),
    STEPS("ledges in a black sky", "host:zx48", LEDGES, true, false),

    WIDE(127, "zx48", COLOUR, 8),
    WIDE(128, "zx48", COLOUR, 8),
    WIDE(255, "zx48", COLOUR, 8),
    WIDE(256, "zx48", COLOUR, 8),
    WIDE(257, "zx48", COLOUR, 8),
    WIDE(128, "zx128", PLAIN, 4),
    WIDE(256, "ti86", PLAIN, 1),
    {"257 blocks high", "zx48", COLOUR, {8, 8}, {288, 32 * 257}, 32, 9, ""},
    {"runs past column 256", "zx48", LEDGES, {8, 8}, {2400, 128}, 16, 0, "method = runs"},
    {"over 256 blocks", "zx48", COLOUR, {8, 8}, {768, 512}, 16, 8, ""},
    {"over 256 quads", "zx48", COLOUR, {8, 8}, {384, 256}, 8, 8, ""},
    {"over 256 blocks, quads and cells", "zx128", COLOUR, {8, 8}, {640, 448}, 8, 400, ""},
    {"over 256 blocks and quads, smoothly", "zx128", PLAIN, {4, 4}, {640, 448}, 8, 5, ""},
    {"over 256 blocks on the lcd", "ti86", PLAIN, {2, 1}, {768, 512}, 16, 8, ""},
};

/* Each band has two colours of its own. */
static Colour band_colour(int32_t band, bool light) {
    return spectrum_colour((uint8_t)((light ? 4 + band % 4 : band % 3) | (band % 5 ? 0 : 8)));
}

static char *mosaic(const Case *test, const char *name) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int32_t tile = test->tile;
    g_autoptr(Picture) tiles = art_spectrum_noise(2, tile, tile * test->kinds, SPECTRUM_NORMAL);
    for (int32_t i = 0; test->art != COLOUR && i < tiles->width * tiles->height; i++)
        tiles->pixels[i] = spectrum_colour(g_rand_boolean(random) ? 15 : 0);
    g_autoptr(Picture) map = picture_new(test->size[0], test->size[1]);
    int32_t columns = map->width / tile + 1, count = columns * (map->height / tile + 1);
    g_autofree int32_t *kinds = g_new0(int32_t, count);
    for (int32_t i = 0; i < count; i++)
        kinds[i] = g_rand_int_range(random, 0, test->kinds);
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++) {
            Colour colour = *picture_at(tiles, x % tile,
                                        kinds[y / tile * columns + x / tile] * tile + y % tile);
            if (test->art == BANDS_ACROSS || test->art == BANDS_DOWN)
                colour = band_colour((test->art == BANDS_DOWN ? x : y) / 8 % 4 * 5 / 2, colour.red);
            *picture_at(map, x, y) = colour;
        }
    g_autofree char *folder = g_strconcat("map-", name, NULL), *dir = scratch_dir(folder);
    return art_save(dir, "map.png", map);
}

typedef struct {
    int32_t x, y;
} Point;

/* Steps from the first corner, across the middle, and into and beyond the last corner. */
static GArray *cameras_for(const Case *test, Point limit) {
    GArray *cameras = g_array_new(false, false, sizeof(Point));
    const Point starts[] = {{-test->step[0], -test->step[1]},
                            {limit.x / 2 - 21, limit.y / 2 - 3},
                            {MIN(limit.x, 2048) - 40, 0},
                            {limit.x - 8 * test->step[0], limit.y - 8 * test->step[1]}};
    for (size_t start = 0; start < G_N_ELEMENTS(starts); start++)
        for (int32_t i = 0; i < 11; i++) {
            Point camera = {starts[start].x + i * test->step[0],
                            starts[start].y + i * test->step[1]};
            g_array_append_val(cameras, camera);
        }
    return cameras;
}

static char *camera_code(const GArray *cameras) {
    GString *code = g_string_new("static const int16_t CAMERAS[] = {");
    for (guint i = 0; i < cameras->len; i++)
        g_string_append_printf(code, "%d,%d,", g_array_index(cameras, Point, i).x,
                               g_array_index(cameras, Point, i).y);
    g_string_append_printf(code,
                           "};\n"
                           "int main(void) {\n"
                           "    b80_map_use(&map_level);\n"
                           "    for (uint8_t i = 0; i < %u; i += 2) {\n"
                           "        b80_camera(CAMERAS[i], CAMERAS[i + 1]);\n"
                           "        b80_present();\n"
                           "    }\n"
                           "    b80_wait();\n"
                           "    b80_wait();\n"
                           "}\n",
                           2 * cameras->len);
    return g_string_free(code, false);
}

static void shows_the_art(void **state) {
    const Case *test = *state;
    const int32_t *window = strstr(test->target, "ti86") ? (const int32_t[]){0, 0, 128, 64}
                                                         : (const int32_t[]){16, 64, 224, 112};
    g_autofree char *name = case_folder("shown", test->name);
    g_autofree char *path = test->art == LEDGES
                                ? ledge_map(name, 4, test->size[0] / 16 * 16,
                                            test->size[1] / 16 * 16, test->tile, 20, true)
                                : mosaic(test, name);
    g_autoptr(Map) map = art_read(path, "");
    g_autoptr(Picture) art = art_draw(map, 0);
    Point limit = {art->width - window[2], art->height - window[3]};
    g_autoptr(GArray) cameras = cameras_for(test, limit);
    g_autofree char *code = camera_code(cameras);
    g_autofree char *settings = g_strdup_printf(
        "[map level]\nfile = %s\n[view]\nwindow = %d %d %d %d\nstep = %d %d\n%s\n", path, window[0],
        window[1], window[2], window[3], test->step[0], test->step[1], test->view);
    g_autofree char *dir = game_folder(name, settings, code);
    g_autoptr(Play) play = play_start(dir, test->target, NULL);
    play_to_return(play, 1000);

    guint next = frame_is_blank(play->pictures->pdata[0]);
    Point last = {-1, -1};
    for (guint i = 0; i < cameras->len; i++) {
        Point at = g_array_index(cameras, Point, i);
        at.x = CLAMP(at.x, 0, limit.x) / test->step[0] * test->step[0];
        at.y = CLAMP(at.y, 0, limit.y) / test->step[1] * test->step[1];
        if (at.x == last.x && at.y == last.y)
            continue;
        assert_true(next < play->pictures->len);
        assert_shows_art(play->pictures->pdata[next++], window, art, at.x, at.y);
        last = at;
    }
    assert_int_equal(next, play->pictures->len);
}

int main(int count, char **arguments) {
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return RUN_CASES(CASES, shows_the_art);
}
