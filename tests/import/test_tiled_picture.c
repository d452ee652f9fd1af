/* Our picture of a Tiled map must be the one that Tiled's own tmxrasterizer draws. */
#include "base/colour.h"
#include "import/map_draw.h"
#include "import/png_file.h"
#include "support/art.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/process.h"

#include <string.h>

#define OFFSCREEN LIST("QT_QPA_PLATFORM=offscreen")

/* Qt rounds at each blend, so translucent pixels may differ a little. */
static void assert_alike(const Picture *expected, const Picture *actual, int32_t tolerance,
                         const char *what) {
    if (expected->width != actual->width || expected->height != actual->height)
        FAIL_TEST("%s is %dx%d, not %dx%d", what, actual->width, actual->height, expected->width,
                  expected->height);
    for (int32_t i = 0; i < expected->width * expected->height; i++) {
        Colour a = colour_over(expected->pixels[i], colour_from_rgb(0x406080));
        Colour b = colour_over(actual->pixels[i], colour_from_rgb(0x406080));
        if (MAX(ABS(a.red - b.red), MAX(ABS(a.green - b.green), ABS(a.blue - b.blue))) > tolerance)
            FAIL_TEST("%s has #%06x, not #%06x, at %d,%d", what, colour_rgb(b), colour_rgb(a),
                      i % expected->width, i / expected->width);
    }
}

static void assert_as_tiled(const char *dir, const char *path, const char *settings,
                            const char *hidden, int32_t tolerance) {
    g_autofree char *output = g_build_filename(dir, "expected.png", NULL);
    g_free(
        process_run(dir, OFFSCREEN,
                    LIST("tmxrasterizer", "--no-smoothing", "--hide-layer", hidden, path, output)));
    g_autoptr(Picture) expected = png_file_read(output, NULL);
    g_autoptr(Map) map = art_read(path, settings);
    g_autoptr(Picture) actual = art_draw(map, 0);
    g_free(art_save(dir, "actual.png", actual));
    assert_alike(expected, actual, tolerance, path);

    /* The fitter draws in strips, which must join up. */
    g_autoptr(Picture) strip = picture_new(map->width, 8);
    for (int32_t y = 0; y + 8 <= map->height; y += 8) {
        map_draw(map, strip, 0, y, 0);
        assert_memory_equal(strip->pixels, picture_at(actual, 0, y),
                            sizeof(Colour) * 8 * map->width);
    }
}

static void corpus_maps_are_drawn_as_tiled_draws_them(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *name, *objects;
        int32_t tolerance;
    } MAPS[] = {
        {"zx/castaway/stage.json", "Objects", 0},
        {"zx/cell3326/map.tmx", "none", 0},
        {"zx/zxgm/arcade/maps.tmx", "objects", 0},
        {"zx/zxgm/platforms/map/maps.tmx", "objects", 0},
        {"zx/zx-scroll/16maze.tmx", "none", 0},
        {"mono/castleboy/stage_1_2.json", "none", 0},
        {"mono/yap/level-one.tmj", "none", 0},
        {"tiled/examples/desert.tmx", "none", 0},
        {"tiled/examples/orthogonal-outside.tmx", "Objects", 1},
        {"tiled/examples/sewers.tmx", "none", 2},
        {"tiled/examples/perspective_walls.tmx", "none", 0},
        {"tiled/encodings/tiled_base64_zlib_infinite.tmx", "Object group", 0},
        {"tiled/encodings/tiled_flipped.tmx", "none", 0},
        {"tiled/encodings/tiled_group_layers.tmx", "none", 0},
        {"tiled/encodings/folder/tiled_relative_paths.tmx", "none", 0},
        {"tiled/encodings/tiled_csv.tmx", "Object group", 0},
    };
    g_autofree char *dir = scratch_dir("tiled-corpus");
    for (size_t i = 0; i < G_N_ELEMENTS(MAPS); i++) {
        g_autofree char *path = corpus_path(MAPS[i].name);
        if (!path)
            skip();
        assert_as_tiled(dir, path, "", MAPS[i].objects, MAPS[i].tolerance);
    }
}

static int32_t pick(GRand *random, int32_t least, int32_t most) {
    return g_rand_int_range(random, least, most + 1);
}

/* Noise with holes, and with magenta for a colour key. */
static void save_noise(GRand *random, const char *dir, const char *name, int32_t width,
                       int32_t height) {
    g_autoptr(Picture) picture = picture_new(width, height);
    for (int32_t i = 0; i < width * height; i++)
        if (pick(random, 0, 3))
            picture->pixels[i] =
                colour_from_rgb(pick(random, 0, 7) ? g_rand_int(random) : 0xFF00FF);
    g_free(art_save(dir, name, picture));
}

/* Tiles 1 to 6 are cut from one picture, and 7 and 9 are a collection with a gap. */
static void write_tilesets(GString *map, GRand *random, const char *dir) {
    int32_t width = pick(random, 3, 20), height = pick(random, 3, 20);
    int32_t margin = pick(random, 0, 2), spacing = pick(random, 0, 2);
    save_noise(random, dir, "sheet.png", margin + 3 * (width + spacing),
               margin + 2 * (height + spacing) + 1);
    save_noise(random, dir, "one.png", pick(random, 1, 24), pick(random, 1, 24));
    save_noise(random, dir, "two.png", pick(random, 1, 24), pick(random, 1, 24));
    g_string_append_printf(
        map,
        "<tileset firstgid='1' name='a' tilewidth='%d' tileheight='%d' margin='%d' spacing='%d'>"
        "<tileoffset x='%d' y='%d'/><image source='sheet.png' trans='ff00ff'/>"
        "<tile id='0'><animation><frame tileid='4' duration='50'/><frame tileid='0' duration='50'/>"
        "</animation></tile></tileset>\n"
        "<tileset firstgid='7' name='b' tilewidth='24' tileheight='24' columns='0'>"
        "<tile id='0'><image source='one.png'/></tile><tile id='2'><image source='two.png'/></tile>"
        "</tileset>\n",
        width, height, margin, spacing, pick(random, -5, 5), pick(random, -5, 5));
}

static void write_tiles(GString *map, GRand *random, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        uint32_t gid = pick(random, 0, 2) ? 0 : pick(random, 1, 9);
        g_string_append_printf(map, i ? ",%u" : "%u",
                               gid && gid != 8 ? gid | (uint32_t)pick(random, 0, 7) << 29 : 0);
    }
}

static void write_layers(GString *map, GRand *random, bool infinite, bool blend, int32_t depth) {
    for (int32_t count = pick(random, 2, 3); count > 0; count--) {
        int32_t type = pick(random, 0, depth < 2 ? 4 : 3);
        const char *element = type == 4 ? "group" : type == 3 ? "imagelayer" : "layer";
        g_string_append_printf(map, "<%s name='x' width='7' height='5' visible='%d'", element,
                               pick(random, 0, 5) > 0);
        if (pick(random, 0, 2) == 0)
            g_string_append_printf(map, " offsetx='%d' offsety='%d'", pick(random, -9, 9),
                                   pick(random, -9, 9));
        if (blend)
            g_string_append_printf(map, " opacity='0.%d' tintcolor='#%06x'", pick(random, 5, 9),
                                   g_rand_int(random) >> 8 | 0x808080);
        g_string_append(map, ">");
        if (type == 4) {
            write_layers(map, random, infinite, blend, depth + 1);
        } else if (type == 3) {
            g_string_append(map, "<image source='one.png'/>");
        } else if (infinite) {
            g_string_append_printf(
                map, "<data encoding='csv'><chunk x='%d' y='%d' width='7' height='5'>",
                pick(random, -20, 20), pick(random, -20, 20));
            write_tiles(map, random, 35);
            g_string_append(map, "</chunk></data>");
        } else {
            write_tiles(g_string_append(map, "<data encoding='csv'>"), random, 35);
            g_string_append(map, "</data>");
        }
        g_string_append_printf(map, "</%s>\n", element);
    }
}

static void random_maps_are_drawn_as_tiled_draws_them(G_GNUC_UNUSED void **state) {
    static const char *const ORDERS[] = {"right-down", "right-up", "left-down", "left-up"};
    g_autofree char *dir = scratch_dir("tiled-random");
    for (uint32_t seed = 0; seed < 24; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        bool infinite = seed % 3 == 2, blend = seed % 5 == 4;
        g_autoptr(GString) map = g_string_new(NULL);
        g_string_append_printf(
            map,
            "<map version='1.8' orientation='orthogonal' renderorder='%s' width='7' "
            "height='5' tilewidth='%d' tileheight='%d' infinite='%d'>\n",
            ORDERS[seed % 4], pick(random, 4, 17), pick(random, 4, 17), infinite);
        write_tilesets(map, random, dir);
        write_layers(map, random, infinite, blend, 0);
        g_autofree char *name = g_strdup_printf("map%u.tmx", seed);
        g_autofree char *path = art_write(dir, name, g_string_append(map, "</map>\n")->str);
        assert_as_tiled(dir, path, "", "none", blend ? 5 : 0);
        if (seed >= 6)
            continue;
        g_autofree char *json = g_build_filename(dir, "map.json", NULL);
        g_free(process_run(dir, OFFSCREEN, LIST("tiled", "--export-map", "json", path, json)));
        assert_as_tiled(dir, json, "", "none", blend ? 5 : 0);
    }
}

static void tile_objects_and_repeated_pictures_can_be_scenery(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("tiled-scenery");
    art_copy_files(dir);
    g_autofree char *path = art_write(
        dir, "map.tmx",
        "<map orientation='orthogonal' width='9' height='9' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' source='tiles.tsx'/>"
        "<imagelayer name='Sky' offsetx='3' offsety='2' repeatx='1'><image "
        "source='tiles.png'/></imagelayer>"
        "<objectgroup name='Trees'>"
        "<object id='1' gid='8' x='4' y='44' width='16' height='24'/>"
        "<object id='2' gid='2147483656' x='8' y='40' width='8' height='8'/>"
        "<object id='3' gid='1073741832' x='40' y='40' width='8' height='16' rotation='90'/>"
        "<object id='4' gid='1' x='30' y='60' width='8' height='8' visible='0'/>"
        "</objectgroup></map>");
    assert_as_tiled(dir, path, "layers=sky, trees", "none", 0);
    assert_as_tiled(dir, path, "", "Trees", 0);
}

/* These came after the tmxrasterizer that Debian has. */
static void parts_of_pictures_are_scaled_to_the_grid(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("tiled-grid");
    art_copy_files(dir);
    g_autofree char *path = art_write(
        dir, "map.tmx",
        "<map orientation='orthogonal' width='1' height='1' tilewidth='32' tileheight='16'>"
        "<tileset firstgid='1' tilerendersize='grid' fillmode='preserve-aspect-fit'>"
        "<tile id='0' x='16' y='0' width='8' height='8'><image "
        "source='tiles.png'/></tile></tileset>"
        "<layer width='1' height='1'><data><tile gid='1'/></data></layer></map>");
    g_autoptr(Map) map = art_read(path, "");
    g_autoptr(Picture) actual = art_draw(map, 0), expected = picture_new(32, 16);
    g_autoptr(Picture) tiles = png_file_read(ART_FILES "/tiles.png", NULL);
    for (int32_t i = 0; i < 16 * 16; i++)
        *picture_at(expected, 8 + i % 16, i / 16) = *picture_at(tiles, 16 + i % 16 / 2, i / 32);
    assert_alike(expected, actual, 0, path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corpus_maps_are_drawn_as_tiled_draws_them),
        cmocka_unit_test(random_maps_are_drawn_as_tiled_draws_them),
        cmocka_unit_test(tile_objects_and_repeated_pictures_can_be_scenery),
        cmocka_unit_test(parts_of_pictures_are_scaled_to_the_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
