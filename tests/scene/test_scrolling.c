/* Every frame that the beam or the LCD shows must be the host's picture, whatever the camera, the
 * sprites and the game's timing do. */
#include "support/check.h"
#include "support/scenes.h"

enum { PICTURES = 70 };

typedef enum { NOISE, PLAIN_NOISE, LEDGES, PLAIN_LEDGES, TINY } Art;

typedef struct {
    const char *name, *target;
    Art art;
    SceneGame game;
} Case;

#define RUNS .view = "method = runs"
#define INK .sprite_keys = "ink = bright red"

static const Case CASES[] = {
    {"ring", "zx48", NOISE, {.seed = 1}},
    {"ring on two screens", "zx128", NOISE, {.seed = 2}},
    {"ring of one colour pair", "zx48", PLAIN_NOISE, {.seed = 3}},
    {"ring of one pair on two screens", "zx128", PLAIN_NOISE, {.seed = 4}},
    {"ring with ink", "zx48", NOISE, {.seed = 5, INK}},
    {"ring with ink on two screens", "zx128", PLAIN_NOISE, {.seed = 6, INK}},
    {"full screen", "zx48", NOISE, {.window = {0, 0, 256, 192}}},
    {"full screen on two screens", "zx128", NOISE, {.window = {0, 0, 256, 192}}},
    {"odd window", "zx48", NOISE, {.window = {24, 40, 168, 88}, .sprite_size = {11, 21}}},
    {"narrow window", "zx48", NOISE, {.window = {248, 8, 8, 176}}},
    {"low window", "zx48", PLAIN_NOISE, {.window = {40, 184, 104, 8}}},
    {"large sprites", "zx48", NOISE, {.sprites = 5, .sprite_size = {64, 48}}},
    {"many sprites", "zx48", NOISE, {.sprites = 40, .sprite_size = {8, 8}, .noisy_sprite = true}},
    {"shifted sprites", "zx48", NOISE, {.sprite_keys = "form = shifted"}},
    {"map smaller than the window", "zx48", TINY, {.step = {2, 2}, .window = {8, 8, 128, 96}}},
    {"step 2", "zx48", PLAIN_NOISE, {.step = {2, 8}}},
    {"step 4 in colour", "zx48", NOISE, {.step = {4, 8}, INK}},
    {"step 1 both ways", "zx48", NOISE, {.step = {1, 1}, .window = {64, 32, 120, 56}, INK}},
    {"step 2 down", "zx48", LEDGES, {.step = {8, 2}}},
    {"step 2 on two screens", "zx128", LEDGES, {.step = {2, 4}, .window = {0, 64, 256, 120}}},
    {"step 1 in banks", "zx128", PLAIN_NOISE, {.step = {1, 8}}},
    {"fixed rate", "zx48", NOISE, {.view = "rate = 17"}},
    {"fixed rate on two screens", "zx128", NOISE, {.view = "rate = 17", .window = {0, 0, 128, 64}}},

    {"runs", "zx48", LEDGES, {RUNS}},
    {"runs on two screens", "zx128", LEDGES, {RUNS, .seed = 7, INK}},
    {"runs of one pair", "zx48", PLAIN_LEDGES, {RUNS, .seed = 8}},
    {"runs in an odd window", "zx48", LEDGES, {RUNS, .window = {24, 40, 168, 88}, INK}},
    {"runs on the full screen", "zx48", LEDGES, {RUNS, .window = {0, 0, 256, 192}, .sprites = 3}},
    {"runs at step 2", "zx48", PLAIN_LEDGES, {RUNS, .step = {2, 8}, .sprites = 4}},
    {"runs at step 1 in colour", "zx48", LEDGES, {RUNS, .step = {1, 8}, .sprites = 4}},
    {"runs at step 4 on two screens", "zx128", PLAIN_LEDGES, {RUNS, .step = {4, 8}}},

    {"lcd",
     "ti86",
     PLAIN_NOISE,
     {.window = {0, 0, 128, 64}, .step = {1, 1}, .sprite_size = {8, 8}}},
    {"lcd at step 8", "ti86", PLAIN_NOISE, {.window = {0, 8, 128, 56}}},
    {"lcd past the end of the slide",
     "ti86",
     PLAIN_NOISE,
     {.window = {0, 0, 128, 64},
      .step = {2, 8},
      .each_picture = "b80_camera(1016 + chance(16), 0);"}},
    {"lcd in an odd window", "ti86", PLAIN_LEDGES, {.window = {16, 8, 88, 40}, .step = {2, 4}}},
    {"lcd in a narrow window", "ti86", PLAIN_NOISE, {.window = {120, 0, 8, 64}, .step = {4, 1}}},
};

static char *map_for(Art art, const char *name) {
    if (art == TINY)
        return noise_map(name, 1, 75, 43, 4, true);
    if (art == NOISE || art == PLAIN_NOISE)
        return noise_map(name, 2, 1400, 300, 12, art == NOISE);
    return ledge_map(name, 3, 640, 200, 8, 14, art == LEDGES);
}

static void shows_the_hosts_pictures(void **state) {
    const Case *test = *state;
    g_autofree char *name = g_strdelimit(g_strconcat("scene-", test->name, NULL), " ", '-');
    g_autofree char *map = map_for(test->art, name);
    SceneGame game = test->game;
    game.name = name;
    game.map = map;
    game.route = ROUTE_WILD;
    game.pictures = PICTURES;
    g_autofree char *dir = scene_folder(&game);
    assert_in_range(assert_same_pictures(dir, test->target, 40 * PICTURES), PICTURES / 3,
                    PICTURES + 1);
}

int main(int count, char **arguments) {
    struct CMUnitTest tests[G_N_ELEMENTS(CASES)];
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        tests[i] = (struct CMUnitTest){.name = CASES[i].name,
                                       .test_func = shows_the_hosts_pictures,
                                       .initial_state = (void *)&CASES[i]};
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
