/* A scene keeps time: the tick handler's, the rate's and the beam's, here and in other emulators.
 */
#include "support/cases.h"
#include "support/fuse.h"
#include "support/scenes.h"
#include "support/tilem.h"

enum { PICTURES = 32, MOST_FRAMES = 40 * PICTURES, MOST_JITTER = 500 };

typedef struct {
    const char *name, *target;
    bool sparse;
    SceneGame game;
} Case;

#define RUNS "method = runs\n"
#define LCD .window = {0, 0, 128, 64}, .step = {1, 1}, .sprite_size = {8, 8}
#define FULL .window = {0, 0, 256, 192}

static char *folder_for(const Case *test, const char *prefix, SceneGame game) {
    g_autofree char *name = case_folder(prefix, test->name);
    bool colour = !game.step[0];
    g_autofree char *map = test->sparse ? ledge_map(name, 6, 640, 128, 8, 8, colour)
                                        : noise_map(name, 7, 640, 320, 8, colour);
    game.name = name;
    game.map = map;
    game.route = game.route == ROUTE_STILL ? ROUTE_WILD : game.route;
    game.pictures = PICTURES;
    return scene_folder(&game);
}

/* Plays on to the end, which must look as it does on the host. */
static void assert_like_host(Play *play, const char *dir, const char *target) {
    g_autofree char *name = g_strconcat("host:", target, NULL);
    g_autoptr(Play) host = play_start(dir, name, NULL);
    play_to_return(host, MOST_FRAMES);
    play_to_return(play, MOST_FRAMES);
    assert_true(assert_plays_agree(host, play) > PICTURES / 3);
}

#define HANDLER(turns)                                                                             \
    .globals = "void handler(void) { spend(" #turns "); }", .setup = "b80_on_tick(handler);"
/* These leave under 100 T-states of `tick` unused. */
#define USUAL HANDLER(33)
#define LONG(method) HANDLER(225), .view = method "tick = 6000"

static const Case HANDLERS[] = {
    {"ring with a long handler", "zx48", false, {LONG(""), .seed = 1}},
    {"full screen", "zx48", false, {USUAL, FULL}},
    {"ring on two screens", "zx128", false, {USUAL, .window = {0, 0, 248, 192}}},
    {"coded ring", "zx128", false, {USUAL, FULL}},
    {"coded ring with a long handler", "zx128", false, {LONG(""), .window = {0, 8, 256, 160}}},
    {"smooth rings with a long handler", "zx128", false, {LONG(""), .step = {2, 8}}},
    {"runs with a long handler", "zx48", true, {LONG(RUNS), .route = ROUTE_FLOOR, .sprites = 4}},
    {"runs on two screens with a long handler", "zx128", true, {LONG(RUNS), .sprites = 4}},
    {"lcd with a long handler", "ti86", false, {LONG(""), LCD}},
};

typedef struct {
    int32_t address, tick_tstates;
    int32_t calls, gaps, earliest, latest;
    int64_t tick;
} Calls;

static void note_call(void *user, StepKind kind, uint16_t pc, int64_t start,
                      G_GNUC_UNUSED int32_t tstates) {
    Calls *calls = user;
    if (kind != STEP_INSTRUCTION || pc != calls->address)
        return;
    int32_t time = (int32_t)(start % calls->tick_tstates);
    calls->earliest = MIN(calls->earliest, time);
    calls->latest = MAX(calls->latest, time);
    calls->gaps += calls->calls++ && start / calls->tick_tstates != calls->tick + 1;
    calls->tick = start / calls->tick_tstates;
}

static void calls_the_handler_on_time(void **state) {
    const Case *test = *state;
    g_autofree char *dir = folder_for(test, "handler", test->game);
    g_autoptr(Play) play = play_start(dir, test->target, NULL);
    Calls calls = {game_symbol(play->game, "_handler"), play->game->target->tick_tstates,
                   .earliest = G_MAXINT32};
    machine_on_step(play->machine, note_call, &calls);
    assert_like_host(play, dir, test->target);
    assert_true(calls.calls > PICTURES);
    assert_int_equal(calls.gaps, 0);
    assert_in_range(calls.latest - calls.earliest, 0, MOST_JITTER - 1);
}

static const Case BUSLESS[] = {
    {"ring with no bus", "zx48", false, {.seed = 2}},
    {"full screen with no bus", "zx48", false, {FULL}},
    {"runs with no bus", "zx48", true, {.view = RUNS}},
    {"runs on two screens with no bus", "zx128", true, {.view = RUNS, .route = ROUTE_FLOOR}},
};

static void needs_no_floating_bus(void **state) {
    const Case *test = *state;
    g_autofree char *dir = folder_for(test, "busless", test->game);
    g_autoptr(Play) play =
        play_start(dir, test->target, &(MachineOptions){.no_floating_bus = true});
    assert_like_host(play, dir, test->target);
}

static const Case ON_A_128K[] = {
    {"a 48K's ring on a 128K", "zx48", false, {.route = ROUTE_DIAGONAL}},
    {"a 48K's runs on a 128K", "zx48", true, {.view = RUNS, .route = ROUTE_FLOOR}},
};

static void allows_for_the_slower_beam(void **state) {
    const Case *test = *state;
    g_autofree char *dir = folder_for(test, "slower", test->game);
    Game *game = must_build(dir, test->target);
    game->target = target_find("zx128");
    g_autoptr(Play) play = play_game(game, NULL);
    assert_like_host(play, dir, test->target);
}

/* Each picture has a different amount of logic before it. */
#define AT(rate, method)                                                                           \
    .view = method "rate = " #rate, .route = ROUTE_FLOOR, .sprites = 2,                            \
    .each_picture = "spend((picture & 3) << 5);"

static const Case RATES[] = {
    {"50 in runs", "zx48", true, {AT(50, RUNS)}},
    {"17 in runs on two screens", "zx128", true, {AT(17, RUNS)}},
    {"50 in runs on two screens", "zx128", true, {AT(50, RUNS)}},
    {"50 in a small ring", "zx48", false, {AT(50, ""), .window = {64, 64, 128, 64}}},
    {"25 in a ring", "zx48", false, {AT(25, "")}},
    {"25 in a ring on two screens", "zx128", false, {AT(25, "")}},
    {"25 in a narrow ring on two screens",
     "zx128",
     false,
     {AT(25, ""), .window = {8, 64, 240, 128}}},
    {"25 on the full screen", "zx128", false, {AT(25, "method = ring\n"), FULL}},
    {"50 on the lcd", "ti86", false, {AT(50, ""), LCD}},
    {"17 on the lcd", "ti86", false, {AT(17, ""), LCD}},
};

static void holds_a_fixed_rate(void **state) {
    const Case *test = *state;
    g_autofree char *dir = folder_for(test, "rate", test->game);
    g_autoptr(Play) play = play_start(dir, test->target, NULL);
    play_to_return(play, MOST_FRAMES);
    int32_t frames = 51 / (int32_t)g_ascii_strtoll(test->name, NULL, 10);
    if (g_str_equal(test->target, "ti86"))
        frames *= 2; /* the LCD is scanned twice in a fiftieth */
    assert_int_equal(play->pictures->len, PICTURES + 1);
    /* A new map's first pictures draw everything. */
    for (int32_t i = 3; i < PICTURES; i++)
        assert_int_equal(g_array_index(play->showings, int32_t, i), frames);
}

static const Case IN_FUSE[] = {
    {"ring in Fuse", "zx48", false, {.seed = 3}},
    {"ring on two screens in Fuse", "zx128", false, {.route = ROUTE_DIAGONAL}},
    {"full screen in Fuse", "zx128", false, {.route = ROUTE_DIAGONAL, FULL}},
    {"smooth ring in Fuse", "zx48", false, {.route = ROUTE_FLOOR, .step = {2, 8}}},
    {"runs in Fuse", "zx48", true, {.view = RUNS, .route = ROUTE_FLOOR, .sprites = 6}},
    {"runs on two screens in Fuse", "zx128", true, {.view = RUNS, .seed = 4}},
};

static void fuse_agrees(void **state) {
    const Case *test = *state;
    g_autofree char *dir = folder_for(test, "fuse", test->game);
    assert_true(assert_fuse_agrees(dir, test->target, MOST_FRAMES) > PICTURES / 3);
}

static const Case IN_TILEM[] = {
    {"lcd in TilEm",
     "ti86",
     false,
     {LCD, .route = ROUTE_DIAGONAL, .each_picture = "while (picture == 29) {}"}},
};

static void tilem_agrees(void **state) {
    const Case *test = *state;
    g_autofree char *dir = folder_for(test, "tilem", test->game);
    assert_tilem_agrees(dir, 150);
}

int main(int count, char **arguments) {
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return RUN_CASES(HANDLERS, calls_the_handler_on_time) +
           RUN_CASES(BUSLESS, needs_no_floating_bus) +
           RUN_CASES(ON_A_128K, allows_for_the_slower_beam) + RUN_CASES(RATES, holds_a_fixed_rate) +
           RUN_CASES(IN_FUSE, fuse_agrees) + RUN_CASES(IN_TILEM, tilem_agrees);
}
