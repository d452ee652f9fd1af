/* The ring method's strips and rows must keep to the times that the pacing counts on, rings that
 * share their room must not show each other's cells, and a coded ring must draw what any other
 * does.
 */
#include "support/cases.h"
#include "support/check.h"
#include "support/scenes.h"
#include "support/timing.h"

enum {
    PICTURES = 60,
    RETURN_TSTATES = 22, /* from the last turn of scene_draw_rows */
};

typedef struct {
    const char *name, *target;
    bool colour;
    int32_t size[2], kinds; /* of the map */
    SceneGame game;
} Case;

#define LCD .window = {0, 0, 128, 64}, .sprite_size = {8, 8}
#define FULL .window = {0, 0, 256, 192}

static const Case TIMED[] = {
    {"colour", "zx48", true, {1024, 320}, 12, {.seed = 1}},
    {"one pair in an odd window", "zx48", false, {1024, 320}, 12, {.window = {24, 40, 168, 88}}},
    {"a map in slow memory", "zx128", true, {1024, 320}, 60, {.window = {0, 0, 248, 192}}},
    {"a coded ring", "zx128", true, {1024, 320}, 60, {FULL}},
    {"a coded ring of one pair", "zx128", false, {1024, 320}, 12, {.window = {0, 24, 256, 104}}},
    {"a small window", "zx48", true, {1024, 320}, 12, {.window = {8, 8, 16, 16}}},
    {"step 2 in slow rings", "zx128", false, {4096, 128}, 40, {.step = {2, 8}}},
    {"step 4 in colour", "zx48", true, {1024, 320}, 60, {.step = {4, 8}}},
    {"step 1", "zx48", true, {1024, 320}, 12, {.step = {1, 1}, .window = {64, 32, 120, 56}}},
    {"the lcd", "ti86", false, {512, 256}, 12, {LCD, .step = {1, 1}}},
    {"the lcd at step 8", "ti86", false, {512, 256}, 40, {LCD}},
};

/* Jumps between the rings of a pair, to either side of the distance at which they part. */
#define STOPS(across)                                                                              \
    .step = {across, 8},                                                                           \
    .globals = "static const int16_t STOPS[] = {0, 248, 256, 264, 272, 900, 2400, -264};",         \
    .each_picture = "x = picture & 1 ? 304 + STEP_X : 304 + STOPS[picture / 2 % 8];"

static const Case PARTNERS[] = {
    {"partners", "zx48", true, {3200, 128}, 12, {STOPS(4)}},
    {"partners beside the second screen", "zx128", false, {8192, 128}, 40, {STOPS(2)}},
};

/* The camera rests for five pictures in eight. */
#define RESTS                                                                                      \
    .route = ROUTE_DIAGONAL, .sprites = 4,                                                         \
    .each_picture = "if (picture & 7 && (picture & 7) < 6) { x -= dx; y -= dy; }"
#define WILD .route = ROUTE_WILD

static const Case CODED[] = {
    {"coded across three thirds",
     "zx128",
     true,
     {1024, 320},
     12,
     {WILD, .window = {0, 56, 256, 96}}},
    {"coded from the top", "zx128", false, {9600, 200}, 12, {WILD, .window = {0, 0, 256, 136}}},
    {"coded with a small map", "zx128", true, {264, 96}, 12, {WILD}},
    {"coded with a large map", "zx128", true, {2048, 512}, 40, {.route = ROUTE_DIAGONAL, FULL}},
    {"coded at rest", "zx128", true, {1024, 320}, 12, {RESTS, FULL}},
    {"coded at rest with large sprites in ink",
     "zx128",
     true,
     {1024, 320},
     12,
     {RESTS, .sprite_size = {24, 12}, .sprite_keys = "ink = red"}},
};

static char *folder_for(const Case *test, Route route) {
    g_autofree char *name = case_folder("ring", test->name);
    g_autofree char *map =
        noise_map(name, 1, test->size[0], test->size[1], test->kinds, test->colour);
    SceneGame game = test->game;
    game.name = name;
    game.map = map;
    game.view = "method = ring";
    game.route = route;
    game.pictures = PICTURES;
    return scene_folder(&game);
}

typedef struct {
    const char *name;   /* of a strip; NULL for the copy */
    int32_t loop, body; /* addresses */
    int64_t start;      /* of this turn of the loop; 0 if it is not being timed */
    bool drawn;
    int32_t count;
} Timer;

typedef struct {
    const Play *play;
    Timer timers[3];
    int32_t gate, done; /* addresses at which a copy breaks off */
} Watch;

G_GNUC_PRINTF(2, 3) static int32_t symbol(const Watch *watch, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return game_symbol(watch->play->game, name);
}

static void check_time(const Watch *watch, const Timer *timer, int64_t tstates) {
    const Machine *machine = watch->play->machine;
    if (!timer->name) {
        int32_t row = machine_peek(machine, symbol(watch, "scene_last_row"));
        assert_in_range(tstates, 0, symbol(watch, "scene_row_most%d", row));
        return;
    }
    bool shifted = machine_peek(machine, symbol(watch, "scene_shifted"));
    assert_in_range(tstates + RETURN_TSTATES,
                    symbol(watch, "scene_%s_least%d", timer->name, shifted),
                    symbol(watch, "scene_%s_most%d", timer->name, shifted));
}

static void note_step(void *user, StepKind kind, uint16_t pc, int64_t start,
                      G_GNUC_UNUSED int32_t tstates) {
    Watch *watch = user;
    for (Timer *timer = watch->timers; timer < watch->timers + 3; timer++) {
        if (kind != STEP_INSTRUCTION || pc == watch->gate || pc == watch->done) {
            timer->start = 0;
        } else if (pc == timer->loop) {
            if (timer->start && timer->drawn) {
                check_time(watch, timer, start - timer->start);
                timer->count++;
            }
            timer->start = start;
            timer->drawn = false;
        } else if (pc == timer->body) {
            timer->drawn = true;
        }
    }
}

static void keeps_its_times(void **state) {
    const Case *test = *state;
    g_autofree char *dir = folder_for(test, ROUTE_WILD);
    g_autoptr(Play) play = play_start(dir, test->target, NULL);
    Watch watch = {.play = play};
    watch.timers[0] = (Timer){
        "across", symbol(&watch, "scene_draw_rows"), symbol(&watch, "scene_more_rows"), 0, false,
        0};
    watch.timers[1] = (Timer){"down",
                              symbol(&watch, "scene_draw_columns"),
                              symbol(&watch, "scene_more_columns"),
                              0,
                              false,
                              0};
    watch.timers[2] = (Timer){
        NULL, symbol(&watch, "scene_copy_next"), symbol(&watch, "scene_copy_row"), 0, false, 0};
    watch.gate = symbol(&watch, "scene_pass_gate");
    watch.done = symbol(&watch, "scene_copy_done");
    machine_on_step(play->machine, note_step, &watch);
    play_to_return(play, 40 * PICTURES);
    assert_true(watch.timers[0].count && watch.timers[1].count);
    assert_true(watch.timers[2].count || watch.timers[2].loop < 0);
}

static void shows_the_hosts_pictures(void **state) {
    const Case *test = *state;
    g_autofree char *dir = folder_for(test, ROUTE_STILL);
    assert_int_equal(assert_same_pictures(dir, test->target, 40 * PICTURES), PICTURES);
}

static void draws_by_code(void **state) {
    const Case *test = *state;
    g_autofree char *dir = folder_for(test, test->game.route);
    g_autoptr(Game) game = must_build(dir, test->target);
    assert_true(game_symbol(game, "scene_far_planes") >= 0);
    assert_true(assert_same_pictures(dir, test->target, 40 * PICTURES) > PICTURES / 2);
}

static const Case UNMOVED[] = {
    {"a map within the window", "zx128", true, {160, 128}, 12, {.seed = 1}},
};

static void holds_50(void **state) {
    const Case *test = *state;
    g_autofree char *dir = folder_for(test, ROUTE_FLOOR);
    g_autoptr(Game) game = must_build(dir, test->target);
    assert_says(game->report, "holds 50 a second");
    assert_int_equal(scene_pace(game, PICTURES, 0, NULL).most, 1);
}

int main(int count, char **arguments) {
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return RUN_CASES(TIMED, keeps_its_times) + RUN_CASES(PARTNERS, shows_the_hosts_pictures) +
           RUN_CASES(CODED, draws_by_code) + RUN_CASES(UNMOVED, holds_50);
}
