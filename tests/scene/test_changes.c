/* Tiles that the game changes, asks about or sees animated, and games with several maps. */
#include "base/spectrum.h"
#include "support/art.h"
#include "support/budgets.h"
#include "support/cases.h"
#include "support/paths.h"
#include "support/scenes.h"

enum { EMPTY, WALL, LEDGE, COIN, DOOR, WATER, RIPPLE, WAVE, LAMP, TILE_COUNT };
enum { PICTURES = 60, SOLID = 1, ONE_WAY = 2 };

typedef struct {
    int32_t tile, columns, rows;
    bool colour, animated;
} Layout;

/* It repeats every 8 tiles across, so that many places share each block. */
static int32_t tile_of(const Layout *layout, int32_t column, int32_t row) {
    if (row == layout->rows - 1)
        return column % 8 == 5 ? WATER : WALL;
    if (column % 8 == 0 && row % 5 == 1)
        return row % 2 ? COIN : LAMP;
    if (column == layout->columns - 1 || (column == 0 && row == 0))
        return WALL;
    return row % 5 == 3 && column % 8 > 5 ? LEDGE : EMPTY;
}

static void write_tiles(const char *dir, const Layout *layout) {
    g_autoptr(GRand) random = g_rand_new_with_seed(layout->tile);
    g_autoptr(Picture) tiles = picture_new(layout->tile, layout->tile * (TILE_COUNT - 1));
    for (int32_t i = 0; i < tiles->width * tiles->height; i++) {
        int32_t light = layout->colour ? 1 + i / layout->tile / layout->tile % 7 : 15;
        tiles->pixels[i] = spectrum_colour((uint8_t)(g_rand_boolean(random) ? light : 0));
    }
    g_free(art_save(dir, "tiles.png", tiles));
}

static char *tiled_map(const char *name, const Layout *layout) {
    g_autofree char *folder = g_strconcat("map-", name, NULL), *dir = scratch_dir(folder);
    write_tiles(dir, layout);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(
        text,
        "<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' tileheight='%d'>"
        "<tileset firstgid='1' name='t' tilewidth='%d' tileheight='%d' tilecount='8' columns='1'>"
        "<image source='tiles.png'/><tile id='0' type='solid'/><tile id='1' type='one_way'/>"
        "<tile id='2' type='coin'/><tile id='3' type='door'/>"
        "<tile id='4' type='water'>%s</tile><tile id='7' type='lamp'>%s</tile></tileset>"
        "<layer name='all' width='%d' height='%d'><data encoding='csv'>",
        layout->columns, layout->rows, layout->tile, layout->tile, layout->tile, layout->tile,
        layout->animated ? "<animation><frame tileid='4' duration='100'/><frame tileid='5' "
                           "duration='250'/><frame tileid='6' duration='60'/></animation>"
                         : "",
        layout->animated ? "<animation><frame tileid='7' duration='300'/><frame tileid='6' "
                           "duration='170'/></animation>"
                         : "",
        layout->columns, layout->rows);
    for (int32_t i = 0; i < layout->columns * layout->rows; i++)
        g_string_append_printf(text, i ? ",%d" : "%d",
                               tile_of(layout, i % layout->columns, i / layout->columns));
    g_string_append(text, "</data></layer></map>");
    return art_write(dir, "map.tmx", text->str);
}

/* A game of its own on a map named `level`, played to its end. */
static Play *play_code(const char *name, const char *target, const Layout *layout, const char *keys,
                       const char *code) {
    g_autofree char *map = tiled_map(name, layout);
    g_autofree char *settings = g_strdup_printf("[map level]\nfile = %s\n%s\n", map, keys);
    g_autofree char *dir = game_folder(name, settings, code);
    Play *play = play_start(dir, target, NULL);
    play_to_return(play, 1000);
    return play;
}

typedef struct {
    const char *name, *target;
    Layout layout;
    SceneGame game;
    bool second_map;
} Case;

#define CHANGE                                                                                     \
    .map_keys = "changes = 24",                                                                    \
    .globals = "static const b80_tile *const TILES[] = {&tile_level_empty, &tile_level_coin,\n"    \
               "    &tile_level_door, &tile_level_water};",                                        \
    .each_picture = "for (uint8_t left = picture == 20 ? 20 : chance(5) / 3; left; left--) {\n"    \
                    "    int16_t across = x + chance(WIDTH + 32) - 16;\n"                          \
                    "    int16_t down = y + chance(HEIGHT + 32) - 16;\n"                           \
                    "    b80_tile_set(across, down, TILES[chance(4)]);\n"                          \
                    "}\n"                                                                          \
                    "if (picture == 45) b80_map_use(&map_level);"
#define SWAP                                                                                       \
    .each_picture = "if (picture % 9 == 8) b80_map_use(picture & 1 ? &map_level : &map_other);"
#define RING .view = "method = ring\nrate = 25", .sprites = 3
#define RUNS .view = "method = runs\nrate = 25", .sprites = 3
#define LCD .view = "rate = 25", .window = {0, 0, 128, 64}, .sprites = 3, .sprite_size = {8, 8}
#define LOW .window = {0, 96, 224, 96}

static const Case CASES[] = {
    {"changes in a ring", "zx48", {16, 28, 11, true, false}, {CHANGE, .sprites = 3}, false},
    {"changes in runs", "zx48", {8, 48, 18, true, false}, {CHANGE, RUNS}, false},
    {"animation in a ring", "zx48", {8, 56, 20, true, true}, {RING}, false},
    {"animation in runs", "zx48", {16, 24, 9, true, true}, {RUNS}, false},
    {"both in a ring on two screens", "zx128", {24, 18, 7, true, true}, {CHANGE, RING}, false},
    {"both in runs on two screens", "zx128", {16, 22, 9, true, true}, {CHANGE, RUNS}, false},
    {"both in smooth rings",
     "zx48",
     {16, 24, 9, false, true},
     {CHANGE, RING, LOW, .step = {4, 2}},
     false},
    {"both in smooth rings of colour",
     "zx128",
     {8, 48, 18, true, true},
     {CHANGE, RING, LOW, .step = {2, 8}},
     false},
    {"both in smooth runs",
     "zx48",
     {8, 40, 13, false, true},
     {CHANGE, RUNS, LOW, .step = {4, 8}},
     false},
    {"both in smooth runs on two screens",
     "zx128",
     {8, 40, 13, true, true},
     {CHANGE, RUNS, LOW, .step = {4, 8}},
     false},
    {"both on the lcd", "ti86", {16, 16, 7, false, true}, {CHANGE, LCD}, false},
    {"both on the smooth lcd",
     "ti86",
     {8, 32, 13, false, true},
     {CHANGE, LCD, .step = {2, 1}},
     false},

    {"two maps in a ring", "zx48", {16, 28, 11, false, true}, {SWAP, RING}, true},
    {"two maps in smooth rings",
     "zx128",
     {16, 28, 11, false, false},
     {SWAP, RING, .step = {4, 4}},
     true},
    {"two maps in runs", "zx48", {16, 28, 9, false, false}, {SWAP, RUNS}, true},
    {"two maps in runs on two screens", "zx128", {8, 50, 17, true, true}, {SWAP, RUNS}, true},
    {"two maps on the lcd", "ti86", {8, 40, 20, false, true}, {SWAP, LCD, .step = {2, 2}}, true},
};

static void shows_the_hosts_pictures(void **state) {
    const Case *test = *state;
    g_autofree char *name = case_folder("tiles", test->name);
    g_autofree char *map = tiled_map(name, &test->layout), *view = NULL;
    SceneGame game = test->game;
    if (test->second_map) {
        g_autofree char *other_name = g_strconcat(name, "-other", NULL);
        g_autofree char *other = ledge_map(other_name, 5, 320, 144, 8, 10, true);
        view = g_strdup_printf("%s\n[map other]\nfile = %s", game.view, other);
        game.view = view;
    }
    game.name = name;
    game.map = map;
    game.route = ROUTE_WILD;
    game.pictures = PICTURES;
    game.seed = (uint32_t)(test - CASES);
    g_autofree char *dir = scene_folder(&game);
    assert_in_range(assert_same_pictures(dir, test->target, 40 * PICTURES), PICTURES / 3,
                    PICTURES + 1);
}

/* A tile changes in view before most pictures, while the camera keeps to single steps. */
#define DIGGING(way)                                                                               \
    .route = (way), .view = "method = runs\nrate = 25", .sprites = 2, .map_keys = "changes = 40",  \
    .each_picture = "if (picture % 5 == 2) b80_tile_set(x + chance(WIDTH), y + chance(HEIGHT),\n"  \
                    "    picture & 4 ? &tile_level_door : picture & 8 ? &tile_level_empty\n"       \
                    "                                                 : &tile_level_water);"

static const Case STEPPING[] = {
    {"stepping across", "zx48", {8, 48, 16, true, true}, {DIGGING(ROUTE_FLOOR)}, false},
    {"stepping both ways", "zx128", {8, 36, 15, true, true}, {DIGGING(ROUTE_DIAGONAL), LOW}, false},
    {"stepping at rest", "zx48", {16, 20, 8, true, true}, {DIGGING(ROUTE_STILL)}, false},
    {"stepping smoothly",
     "zx48",
     {8, 40, 12, false, true},
     {DIGGING(ROUTE_FLOOR), LOW, .step = {2, 8}},
     false},
};

static void changed_runs_keep_to_their_costs(void **state) {
    const Case *test = *state;
    g_autofree char *name = case_folder("tiles", test->name);
    g_autofree char *map = tiled_map(name, &test->layout);
    SceneGame game = test->game;
    game.name = name;
    game.map = map;
    game.pictures = PICTURES;
    g_autofree char *dir = scene_folder(&game);
    assert_true(assert_keeps_to_budgets(dir, test->target, 40 * PICTURES).erasings > PICTURES / 2);
}

typedef struct {
    const char *name, *target, *view;
} Setup;

#define VIEW "[view]\nwindow = 0 0 128 64\n"
static const Setup SETUPS[] = {
    {"the host", "host:zx48", VIEW},
    {"a ring", "zx48", VIEW "method = ring"},
    {"runs", "zx128", VIEW "method = runs"},
    {"the lcd", "ti86", VIEW "step = 2 2"},
};

/* The coins at columns 0 and 8 of row 1 lie in the same block of the map's data. */
static void changes_only_its_own_place(void **state) {
    static const Layout LAYOUT = {.tile = 8, .columns = 40, .rows = 12};
    const Setup *setup = *state;
    g_autofree char *name = case_folder("own-place", setup->name);
    g_autofree char *keys = g_strconcat("changes = 2\n", setup->view, NULL);
    g_autoptr(Play) play = play_code(
        name, setup->target, &LAYOUT, keys,
        "uint8_t wrong;\n"
        "static uint8_t count;\n"
        "static void expect(bool right) { count++; if (!right && !wrong) wrong = count; }\n"
        "#define TYPE(x, y) tile_properties[b80_tile_at(x, y)].type\n"
        "int main(void) {\n"
        "    b80_map_use(&map_level);\n"
        "    b80_present();\n"
        "    expect(!b80_tile_set(-1, 8, &tile_level_door));\n"
        "    expect(!b80_tile_set(8, 96, &tile_level_door));\n"
        "    expect(b80_tile_set(71, 15, &tile_level_door));\n"
        "    expect(TYPE(64, 8) == CLASS_DOOR && TYPE(128, 8) == CLASS_COIN);\n"
        "    expect(b80_tile_set(192, 8, &tile_level_empty));\n"
        "    expect(!b80_tile_set(0, 8, &tile_level_door));\n"
        "    expect(TYPE(0, 8) == CLASS_COIN && b80_tile_at(192, 8) == 0);\n"
        "    expect(b80_tile_set(64, 8, &tile_level_empty));\n"
        "    b80_map_use(&map_level);\n"
        "    expect(TYPE(64, 8) == CLASS_COIN && TYPE(192, 8) == CLASS_COIN);\n"
        "    b80_camera(64, 0);\n"
        "    b80_present();\n"
        "    expect(b80_tile_set(128, 8, &tile_level_empty));\n"
        "    b80_present();\n"
        "    b80_wait();\n"
        "    b80_wait();\n"
        "}\n");
    assert_int_equal(play_variable(play, "wrong", 1), 0);
    if (play->game->native) {
        g_autofree char *messages = play_messages(play);
        assert_says(messages, "raise `changes`");
    }
    g_autofree char *path = tiled_map(name, &LAYOUT);
    g_autoptr(Map) map = art_read(path, "");
    g_autoptr(Picture) art = art_draw(map, 0);
    for (int32_t y = 0; y < art->height; y++)
        for (int32_t x = 0; x < art->width; x++)
            if (!picture_at(art, x, y)->alpha || (x / 8 == 16 && y / 8 == 1))
                *picture_at(art, x, y) = spectrum_colour(0);
    assert_shows_art(play->pictures->pdata[play->pictures->len - 1], (int32_t[]){0, 0, 128, 64},
                     art, 64, 0);
}

/* Its size is no whole number of blocks. */
static const Layout ODD = {.tile = 8, .columns = 35, .rows = 14};

static int32_t tile_at(int32_t x, int32_t y) {
    bool inside = x >= 0 && y >= 0 && x < 8 * ODD.columns && y < 8 * ODD.rows;
    return inside ? tile_of(&ODD, x / 8, y / 8) : EMPTY;
}

static int32_t flags_along(int32_t x, int32_t y, int32_t across, int32_t down, int32_t count) {
    int32_t flags = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t tile = tile_at(x + i * across, y + i * down);
        flags |= (tile == WALL ? SOLID : 0) | (tile == LEDGE ? ONE_WAY : 0);
    }
    return flags;
}

#define PLACES                                                                                     \
    -32768, -300, -33, -9, -8, -1, 0, 7, 8, 24, 31, 48, 64, 103, 104, 111, 112, 127, 128, 271,     \
        272, 279, 280, 287, 288, 544, 32767
#define COUNTS 0, 1, 2, 5, 40
#define QUOTE(...) #__VA_ARGS__
#define AS_TEXT(list) QUOTE(list)

static void tells_what_is_at_and_beyond_the_edges(void **state) {
    static const int32_t AT[] = {PLACES}, LENGTHS[] = {COUNTS};
    const Setup *setup = *state;
    g_autofree char *name = case_folder("lookup", setup->name);
    g_autoptr(Play) play =
        play_code(name, setup->target, &ODD, setup->view,
                  "static const int16_t AT[] = {" AS_TEXT(
                      PLACES) "};\n"
                              "static const uint8_t LENGTHS[] = {" AS_TEXT(
                                  COUNTS) "};\n"
                                          "enum { N = sizeof AT / 2 };\n"
                                          "uint8_t answers[N * N];\n"
                                          "int main(void) {\n"
                                          "    b80_map_use(&map_level);\n"
                                          "    b80_present();\n"
                                          "    for (uint16_t i = 0; i < N * N; i++) {\n"
                                          "        int16_t x = AT[i % N], y = AT[i / N];\n"
                                          "        uint8_t kind = b80_tile_at(x, y), count = "
                                          "LENGTHS[i % 5];\n"
                                          "        answers[i] = (kind != 0) | "
                                          "(tile_properties[kind].type == CLASS_COIN) << 1 |\n"
                                          "            b80_flags_across(x, y, count) << 2 | "
                                          "b80_flags_down(x, y, count) << 4;\n"
                                          "    }\n"
                                          "}\n");
    enum { N = G_N_ELEMENTS(AT) };
    uint8_t answers[N * N];
    assert_true(machine_read_variable(play->machine, "answers", answers, sizeof answers, NULL));
    for (int32_t i = 0; i < N * N; i++) {
        int32_t x = AT[i % N], y = AT[i / N], count = LENGTHS[i % 5];
        int32_t right = (tile_at(x, y) != EMPTY) | (tile_at(x, y) == COIN) << 1 |
                        flags_along(x, y, 8, 0, count) << 2 | flags_along(x, y, 0, 8, count) << 4;
        if (answers[i] != right)
            FAIL_TEST("at %d,%d for %d cells: %#x, not %#x", x, y, count, answers[i], right);
    }
}

static void follows_with_a_dead_zone(void **state) {
    static const int16_t RIGHT[] = {0, 0, 96, 32, 96, 32, 96, 32, 104, 40, 88, 24, 152, 48, 0, 0};
    const Setup *setup = *state;
    g_autofree char *name = case_folder("follow", setup->name);
    g_autoptr(Play) play = play_code(name, setup->target, &ODD, setup->view,
                                     "int16_t seen[16], *next = seen;\n"
                                     "static void follow(int16_t x, int16_t y) {\n"
                                     "    b80_follow(x, y);\n"
                                     "    *next++ = b80_camera_x();\n"
                                     "    *next++ = b80_camera_y();\n"
                                     "}\n"
                                     "int main(void) {\n"
                                     "    b80_map_use(&map_level);\n"
                                     "    follow(10, 10);\n"
                                     "    follow(160, 64);\n"
                                     "    b80_dead_zone(48, 16);\n"
                                     "    follow(184, 72);\n"
                                     "    follow(136, 56);\n"
                                     "    follow(192, 80);\n"
                                     "    follow(128, 48);\n"
                                     "    follow(20000, 20000);\n"
                                     "    follow(-20000, -20000);\n"
                                     "}\n");
    int16_t seen[G_N_ELEMENTS(RIGHT)];
    assert_true(machine_read_variable(play->machine, "seen", seen, sizeof seen, NULL));
    assert_memory_equal(seen, RIGHT, sizeof seen);
}

int main(int count, char **arguments) {
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return RUN_CASES(CASES, shows_the_hosts_pictures) +
           RUN_CASES(STEPPING, changed_runs_keep_to_their_costs) +
           RUN_CASES(SETUPS, changes_only_its_own_place) +
           RUN_CASES(SETUPS, tells_what_is_at_and_beyond_the_edges) +
           RUN_CASES(SETUPS, follows_with_a_dead_zone);
}
