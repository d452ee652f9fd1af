/* The runs method shows the host's pictures, keeps to its costs, and holds the rate that it says.
 */
#include "support/art.h"
#include "support/budgets.h"
#include "support/cases.h"
#include "support/fuse.h"
#include "support/scenes.h"
#include "support/timing.h"

enum { PICTURES = 60, MOST_FRAMES = 40 * PICTURES, QUICK_PICTURES = PICTURES - 10 };

typedef struct {
    const char *name, *target;
    int32_t tile, density;
    SceneGame game;
    bool heavy; /* some steps need a head start */
} Case;

#define RUNS "method = runs\n"
#define ACROSS .route = ROUTE_FLOOR, .view = RUNS
#define BOTH_WAYS .route = ROUTE_DIAGONAL, .view = RUNS
/* Sprites over each edge of the window in turn, on top of the others. */
#define CROSSING                                                                                   \
    .route = ROUTE_FLOOR, .view = RUNS "[view:zx48]\nsprites = 6", .sprites = 4,                   \
    .each_picture = "b80_place(sprite_ball, x + 40, y - 20 + picture % 24);"                       \
                    "b80_place(sprite_ball, x + WIDTH - 20 + picture % 24, y + HEIGHT - 9);"

static const Case CASES[] = {
    {"across", "zx48", 8, 15, {ACROSS}, false},
    {"across in an odd row", "zx48", 8, 15, {ACROSS, .window = {16, 56, 200, 120}}, false},
    {"both ways", "zx48", 8, 6, {BOTH_WAYS}, false},
    {"both ways on two screens",
     "zx128",
     8,
     6,
     {BOTH_WAYS, .sprites = 4, .sprite_keys = "ink = red"},
     false},
    {"over the edges", "zx48", 8, 8, {CROSSING}, false},
    {"smooth", "zx48", 8, 8, {ACROSS, .step = {2, 8}}, false},
    {"smooth with large sprites",
     "zx128",
     8,
     8,
     {ACROSS, .step = {4, 8}, .sprites = 2, .sprite_size = {40, 30}},
     false},
    {"smooth at three steps a picture",
     "zx48",
     8,
     4,
     {.route = ROUTE_FLOOR,
      .view = RUNS,
      .step = {2, 8},
      .sprites = 3,
      .setup = "dx = 6; limit_x = 150;"},
     false},
    {"heavy across", "zx48", 16, 30, {ACROSS}, true},
    {"heavy and smooth", "zx128", 8, 30, {ACROSS, .step = {4, 8}}, true},
};

static char *folder_for(const Case *test, const char *prefix) {
    g_autofree char *name = case_folder(prefix, test->name);
    g_autofree char *map =
        ledge_map(name, 9, 512, 176, test->tile, test->density, !test->game.step[0]);
    SceneGame game = test->game;
    game.name = name;
    game.map = map;
    game.pictures = PICTURES;
    return scene_folder(&game);
}

static void draws_each_step_quickly(void **state) {
    const Case *test = *state;
    g_autofree char *dir = folder_for(test, "runs");
    Budgets seen = assert_keeps_to_budgets(dir, test->target, MOST_FRAMES);
    assert_in_range(seen.erasings, test->heavy ? 1 : QUICK_PICTURES, PICTURES);
    assert_true(seen.rows >= seen.erasings && seen.sprites >= seen.erasings);
    assert_int_equal(seen.head_starts > 0, test->heavy);
}

static const Case RATES[] = {
    {"50 across", "zx48", 8, 10, {.route = ROUTE_FLOOR}, false},
    {"50 both ways", "zx48", 8, 5, {.route = ROUTE_DIAGONAL, .sprites = 5}, false},
    {"50 both ways on two screens", "zx128", 8, 5, {.route = ROUTE_DIAGONAL, .sprites = 5}, false},
    {"50 at step 2", "zx48", 8, 4, {.route = ROUTE_FLOOR, .step = {2, 8}}, false},
    {"25 where steps are heavy", "zx48", 8, 40, {.route = ROUTE_FLOOR}, false},
};

static void holds_the_rate_that_it_predicts(void **state) {
    const Case *test = *state;
    g_autofree char *dir = folder_for(test, "predicted");
    g_autoptr(Game) game = must_build(dir, test->target);
    g_autofree char *holds = g_strdup_printf("holds %.2s a second", test->name);
    assert_says(game->report, "runs method");
    assert_says(game->report, holds);
    const char *left = strstr(game->report, "with about ") + strlen("with about ");
    int32_t logic = (int32_t)g_ascii_strtoll(left, NULL, 10) * 3 / 4;
    assert_true(logic > 0);
    assert_int_equal(scene_pace(game, PICTURES, logic, NULL).most, test->name[0] == '5' ? 1 : 2);
}

static const Case IN_FUSE[] = {
    {"both ways in Fuse", "zx48", 8, 6, {BOTH_WAYS}, false},
    {"smooth in Fuse", "zx48", 8, 8, {ACROSS, .step = {2, 8}}, false},
    {"head starts in Fuse", "zx48", 16, 30, {ACROSS}, true},
};

static void fuse_agrees(void **state) {
    const Case *test = *state;
    g_autofree char *dir = folder_for(test, "fuse");
    assert_true(assert_fuse_agrees(dir, test->target, MOST_FRAMES) >= QUICK_PICTURES);
}

/* White where the map was black, so that blank is light. */
static char *inverted(const char *name, const char *path) {
    g_autoptr(Map) map = art_read(path, "");
    g_autoptr(Picture) art = art_draw(map, 0);
    for (int32_t i = 0; i < art->width * art->height; i++) {
        uint8_t level = art->pixels[i].red ? 0 : 255;
        art->pixels[i] = (Colour){level, level, level, 255};
    }
    g_autofree char *dir = g_path_get_dirname(path);
    return art_save(dir, name, art);
}

static int32_t pick(GRand *random, int32_t least, int32_t most) {
    return g_rand_int_range(random, least, most + 1);
}

static SceneGame random_game(GRand *random) {
    static const char *const KEYS[] = {NULL, NULL, "ink = bright cyan", "form = shifted"};
    int32_t columns = pick(random, 0, 1) ? 32 : pick(random, 1, 32), rows = pick(random, 1, 18);
    int32_t size = pick(random, 0, 3) ? 17 : 40;
    SceneGame game = {
        .view = RUNS,
        .window = {8 * pick(random, 0, 32 - columns), 8 * pick(random, 0, 24 - rows), 8 * columns,
                   8 * rows},
        .step = {8 >> MAX(0, pick(random, -2, 3)), 8},
        .route = (Route)pick(random, ROUTE_FLOOR, ROUTE_WILD),
        .pictures = PICTURES / 2,
        .sprites = pick(random, 1, size > 17 ? 3 : 10),
        .noisy_sprite = pick(random, 0, 1),
        .sprite_keys = KEYS[pick(random, 0, 3)],
        .seed = g_rand_int(random),
    };
    for (int32_t i = 0; i < 2; i++)
        game.sprite_size[i] = pick(random, 1, size);
    return game;
}

static void random_scenes_agree(G_GNUC_UNUSED void **state) {
    for (uint32_t seed = 0; seed < seed_count(8); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        SceneGame game = random_game(random);
        bool colour = pick(random, 0, 1), light = !colour && pick(random, 0, 1);
        int32_t width = 8 * pick(random, 34, 50), height = 8 * pick(random, 8, 22);
        g_autofree char *ledges =
            ledge_map("random-runs", seed, width, height, 8, pick(random, 2, 25), colour);
        g_autofree char *map = light ? inverted("light.png", ledges) : g_strdup(ledges);
        game.name = "random-runs";
        game.map = map;
        g_autofree char *dir = scene_folder(&game);
        print_message("seed %u\n", seed);
        assert_keeps_to_budgets(dir, seed % 3 ? "zx48" : "zx128", MOST_FRAMES);
    }
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_scenes_agree)};
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return RUN_CASES(CASES, draws_each_step_quickly) +
           RUN_CASES(RATES, holds_the_rate_that_it_predicts) + RUN_CASES(IN_FUSE, fuse_agrees) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
