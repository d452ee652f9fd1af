/* The scrolling scenes, beside their targets, their peers and the classic method.
 *
 * With arguments, it runs only the rows whose "table scene level target" holds every one of them:
 * `bench_scenes sparse rage1 zx48`. The tables are `scenes`, `music`, `fewer`, `classic` and
 * `untuned`. */
#include "support/scenes.h"
#include "base/pool.h"
#include "support/art.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/timing.h"
#include "support/tunes.h"

#include <stdio.h>

enum { FEWEST_PICTURES = 68, COSTED_PICTURES = 200, SHORT_CROSSING = 100 };

/* A level is a path in the corpus, or one of these. */
#define NOISE "40 noise blocks"
#define TALL_NOISE "40 noise blocks, tall"
#define SMALL_NOISE "40 noise blocks, small"
#define LEDGES "ledges of %d pixels, %d%%"
#define ARCADE "zx/zxgm/arcade/maps.tmx"
#define PLATFORMS "zx/zxgm/platforms/map/maps.tmx"
#define RAGE1 "zx/rage1/demo-map-3x2-screens-24x16.png"
#define CASTAWAY "zx/castaway/stage.json"
#define CELL3326 "zx/cell3326/map.tmx"

typedef struct {
    const char *name;
    SceneGame game;
    bool two_colours, lcd;
    const char *levels[5];
    const char *goal, *peer;
} Trial;

#define SMOOTH {.route = ROUTE_FLOOR, .step = {2, 8}}, .two_colours = true

enum { STILL, SPARSE, SPARSE_XY, DENSE, SMOOTH_SPARSE, SMOOTH_DENSE, FULL, LCD, TRIAL_COUNT };
static const Trial TRIALS[TRIAL_COUNT] = {
    {"still",
     {.route = ROUTE_STILL},
     .levels = {RAGE1, CASTAWAY, NOISE},
     "32,000 T, locked at 50",
     "SP1 172,300 T"},
    {"sparse x",
     {.route = ROUTE_FLOOR},
     .levels = {ARCADE, PLATFORMS, RAGE1},
     "51,000 T, locked at 50",
     "lib-spectrum 102,000 T"},
    {"sparse xy",
     {.route = ROUTE_DIAGONAL},
     .levels = {ARCADE, PLATFORMS, RAGE1},
     "locked at 50",
     "lib-spectrum 102,000 T, on one axis"},
    {"dense",
     {.route = ROUTE_DIAGONAL},
     .levels = {CASTAWAY, CELL3326, NOISE},
     "90,000 T, locked at 25",
     "SP1 501,786 T"},
    {"smooth-sparse", SMOOTH, .levels = {ARCADE, PLATFORMS, RAGE1},
     "locked at 50, with 10,000 T left", "Zynaps 25 a second"},
    {"smooth-dense", SMOOTH, .levels = {NOISE}, "100,000 T, locked at 25", "none found"},
    {"full screen",
     {.route = ROUTE_DIAGONAL, .window = {0, 0, 256, 192}},
     .levels = {CASTAWAY, CELL3326, TALL_NOISE},
     "locked at 25 on the 128K",
     "SP1 687,960 T"},
    {"lcd",
     {.route = ROUTE_DIAGONAL, .window = {0, 0, 128, 64}, .step = {1, 1}, .sprite_size = {8, 8}},
     .two_colours = true,
     .lcd = true,
     .levels = {"mono/gbstudio/sample_town.png", CASTAWAY, SMALL_NOISE},
     "35,000 T",
     "Grammer 86,500 T"},
};

static const char *const MONO_LEVELS[] = {
    "mono/castleboy/stage_1_2.json",   "mono/castleboy/stage_2_2.json",
    "mono/castleboy/stage_3_3.json",   "mono/gbdk-cave/map.png",
    "mono/gbstudio/hidden_cave.png",   "mono/gbstudio/parallax.png",
    "mono/gbstudio/platform_path.png", "mono/gbstudio/sample_town.png",
    "mono/yap/level-one.tmj",
};
/* Tile size, and hundredths of the sky covered. */
static const int32_t LEDGE_LEVELS[][2] = {{8, 5}, {8, 15}, {8, 40}, {16, 10}, {16, 30}, {32, 20}};

typedef struct {
    char **words;
    const char *name; /* also of its scratch folders, so that tables can run side by side */
    char *heading;    /* printed before the table's first row */
} Table;

static bool is_wanted(const Table *table, const char *scene, const char *level,
                      const char *target) {
    g_autofree char *row =
        g_strjoin(" ", table->name + strlen("bench-"), scene, level, target, NULL);
    for (char **word = table->words; *word; word++)
        if (!strstr(row, *word))
            return false;
    return true;
}

static void start_table(Table *table, char *heading) {
    g_free(table->heading);
    table->heading = heading;
}

static void start_row(Table *table) {
    if (table->heading)
        printf("\n%s\n", table->heading);
    start_table(table, NULL);
}

static void end_row(void) {
    putchar('\n');
    (void)fflush(stdout);
}

static void print_number(int32_t number) {
    if (number < 1000)
        printf(" %d |", number);
    else
        printf(" %d,%03d |", number / 1000, number % 1000);
}

static void print_tstates(int32_t tstates) {
    print_number((tstates + 50) / 100 * 100);
}

/* NULL where the corpus is absent. */
static char *level_path(const Table *table, const char *level, bool two_colours) {
    if (g_str_equal(level, NOISE))
        return noise_map(table->name, 1, 8192, 128, 40, !two_colours);
    if (g_str_equal(level, SMALL_NOISE))
        return noise_map(table->name, 1, 512, 256, 40, !two_colours);
    if (g_str_equal(level, TALL_NOISE))
        return noise_map(table->name, 1, 2048, 512, 40, !two_colours);
    for (size_t i = 0; i < G_N_ELEMENTS(LEDGE_LEVELS); i++) {
        const int32_t *ledges = LEDGE_LEVELS[i];
        g_autofree char *name = g_strdup_printf(LEDGES, ledges[0], ledges[1]);
        if (g_str_equal(level, name))
            return ledge_map(table->name, 50 + (uint32_t)i, 768, 192, ledges[0], ledges[1],
                             !two_colours);
    }
    g_autofree char *path = corpus_path(level);
    return path && two_colours && g_str_has_prefix(level, "zx/") ? two_colour_map(table->name, path)
                                                                 : g_steal_pointer(&path);
}

static char *level_name(const char *level) {
    g_auto(GStrv) parts = g_strsplit(level, "/", -1);
    if (!parts[1])
        return g_strdup(level);
    if (g_str_equal(parts[0], "zx") ? !parts[3] : g_str_equal(parts[2], "map.png"))
        return g_strdup(parts[1]);
    return g_strdup_printf("%s/%.*s", parts[1], (int)strcspn(parts[2], "."), parts[2]);
}

/* Enough to cross the level and turn; there and back if it is short. */
static int32_t route_pictures(const SceneGame *game) {
    g_autoptr(Map) map = art_read(game->map, "");
    int32_t width = game->window[2] ? game->window[2] : 256;
    int32_t crossing = (map->width - width) / (game->step[0] ? game->step[0] : 8);
    if (game->route == ROUTE_STILL)
        return FEWEST_PICTURES;
    return MAX(FEWEST_PICTURES, crossing + MIN(crossing, SHORT_CROSSING) + 8);
}

typedef struct {
    Game *game; /* NULL if the tool refused it */
    int32_t pictures;
    Pace pace;
} Result;

static void result_clear(Result *result) {
    game_free(result->game);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Result, result_clear)

static Result run_trial(const Table *table, const Trial *trial, const char *path,
                        const char *target, bool music) {
    SceneGame game = trial->game;
    game.name = table->name;
    game.map = path;
    game.map_keys = trial->two_colours && !trial->lcd ? "colours = black white" : NULL;
    game.pictures = route_pictures(&game);
    game.view = music ? "[music tune]\nfile = tune.psg" : NULL;
    game.setup = music ? "b80_music_play(&music_tune);" : NULL;
    g_autofree char *dir = scene_folder(&game);
    if (music) {
        g_autoptr(Tune) tune = tune_typical(11, 60);
        tune_file(dir, "tune.psg", tune);
    }
    g_autoptr(GError) error = NULL;
    Result result = {.game = game_build(&(BuildOptions){.dir = dir, .target = target}, &error),
                     .pictures = game.pictures};
    if (result.game)
        result.pace = scene_pace(result.game, result.pictures, 0, NULL);
    else
        (void)fprintf(stderr, "%s\n", error->message);
    return result;
}

static const char *method_of(const Game *game) {
    return game_symbol(game, "scene_runs_rows") >= 0 ? "runs" : "ring";
}

/* Rounded as the build's report rounds it. */
static int32_t rate_of(int32_t frames) {
    return (50 + frames / 2) / frames;
}

static void print_rate(Pace pace) {
    if (pace.fewest == pace.most)
        printf("locked at %d", rate_of(pace.most));
    else
        printf("%.1f, at worst %d", 50 / pace.frames, rate_of(pace.most));
}

/* The rate that the build's report says will hold, or 0. */
static int32_t predicted_rate(const Game *game) {
    const char *line = strstr(game->report, "scene:");
    const char *holds = line ? strstr(line, "holds ") : NULL;
    return holds ? (int32_t)g_ascii_strtoll(holds + strlen("holds "), NULL, 10) : 0;
}

static void print_result(const Result *result) {
    const Game *game = result->game;
    if (!game) {
        printf(" refused | | | | | | |");
        return;
    }
    int32_t pictures = MIN(result->pictures, COSTED_PICTURES);
    int32_t cost = scene_cost(game, pictures, NULL);
    double frames = pictures == result->pictures ? result->pace.frames
                                                 : scene_pace(game, pictures, 0, NULL).frames;
    printf(" %s |", method_of(game));
    print_tstates(cost);
    print_tstates((int32_t)(frames * game->target->tick_tstates * game->target->ticks_per_frame) -
                  cost);
    putchar(' ');
    print_rate(result->pace);
    printf(" | %d |", predicted_rate(game));
    print_number(game_bytes(game, "engine"));
    print_number(game_bytes(game, "map level") + game_bytes(game, "map in use"));
}

#define RESULT_COLUMNS                                                                             \
    "method | cost, T | left, T | pictures a second | predicted | engine bytes | map bytes |\n"    \
    "|---|---|---|---|---|---|---|---|---|"

static void bench_level(Table *table, const Trial *trial, const char *level) {
    static const char *const SPECTRUMS[] = {"zx48", "zx128", NULL}, *const TI86[] = {"ti86", NULL};
    g_autofree char *name = level_name(level);
    for (const char *const *target = trial->lcd ? TI86 : SPECTRUMS; *target; target++) {
        if (!is_wanted(table, trial->name, name, *target))
            continue;
        g_autofree char *path = level_path(table, level, trial->two_colours);
        if (!path)
            return;
        g_auto(Result) result = run_trial(table, trial, path, *target, false);
        start_row(table);
        printf("| %s | %s |", name, *target);
        print_result(&result);
        end_row();
    }
}

static void bench_scenes(Table *table) {
    for (const Trial *trial = TRIALS; trial < TRIALS + TRIAL_COUNT; trial++) {
        start_table(table, g_strdup_printf("## Scene: %s\n\nTarget: %s. Peer: %s.\n\n"
                                           "| level | machine | " RESULT_COLUMNS,
                                           trial->name, trial->goal, trial->peer));
        for (const char *const *level = trial->levels; *level; level++)
            bench_level(table, trial, *level);
    }
}

static void bench_music(Table *table) {
    start_table(table, g_strdup("## With music, on the 128K\n\n| scene | level | " RESULT_COLUMNS));
    for (const Trial *trial = TRIALS; trial < TRIALS + LCD; trial++) {
        size_t last = g_strv_length((char **)trial->levels) - 1;
        g_autofree char *name = level_name(trial->levels[last]);
        if (!is_wanted(table, trial->name, name, "zx128"))
            continue;
        g_autofree char *path = level_path(table, trial->levels[last], trial->two_colours);
        if (!path)
            continue;
        g_auto(Result) result = run_trial(table, trial, path, "zx128", true);
        start_row(table);
        printf("| %s | %s |", trial->name, name);
        print_result(&result);
        end_row();
    }
}

/* Prints the most sprites, of the scene's eight, with which it is locked at 50. */
static void print_most_sprites(const Table *table, Trial trial, const char *path,
                               const char *target) {
    int32_t locked = 0, unlocked = 9;
    while (unlocked - locked > 1) {
        trial.game.sprites = (locked + unlocked) / 2;
        g_auto(Result) result = run_trial(table, &trial, path, target, false);
        if (result.game && result.pace.most == 1)
            locked = trial.game.sprites;
        else
            unlocked = trial.game.sprites;
    }
    print_number(locked);
}

static void bench_fewer(Table *table) {
    const Trial *const trials[] = {&TRIALS[SPARSE], &TRIALS[SPARSE_XY], &TRIALS[SMOOTH_SPARSE]};
    start_table(table, g_strdup("## The most sprites, up to 8, that are locked at 50\n\n"
                                "| scene | level | zx48 | zx128 |\n|---|---|---|---|"));
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++)
        for (const char *const *level = trials[i]->levels; *level; level++) {
            g_autofree char *name = level_name(*level);
            if (!is_wanted(table, trials[i]->name, name, ""))
                continue;
            g_autofree char *path = level_path(table, *level, trials[i]->two_colours);
            if (!path)
                continue;
            start_row(table);
            printf("| %s | %s |", trials[i]->name, name);
            print_most_sprites(table, *trials[i], path, "zx48");
            print_most_sprites(table, *trials[i], path, "zx128");
            end_row();
        }
}

/* The classic format: a byte for each place, and 128 bytes and 16 attributes for each block. */
static char *classic_data(const char *path) {
    enum { BITMAP = 128, BYTES = 144 };
    g_autoptr(Level) level = art_fit(path, "", true, NULL);
    g_autoptr(Pool) blocks = pool_new(BYTES);
    GString *code = g_string_new("const uint8_t MAP[1024] = {");
    for (int32_t y = 0; y < level->height; y += 32)
        for (int32_t x = 0; x < level->width; x += 32) {
            uint8_t block[BYTES];
            for (int32_t i = 0; i < BITMAP; i++) {
                const Cell *cell = cell_at(level, x + i % 4 * 8, y + i / 4);
                block[i] = cell->bits[i / 4 % 8];
                block[BITMAP + i / 32 * 4 + i % 4] = cell->attribute;
            }
            g_string_append_printf(code, "%u,", pool_add(blocks, block));
        }
    g_string_append(code, "};\nstatic const uint8_t BYTES[] = {");
    for (guint i = 0; i < BYTES * blocks->records->len; i++)
        g_string_append_printf(code, "%d,", (uint8_t)blocks->records->data[i]);
    g_string_append(code, "};\nconst uint8_t *const BLOCKS[127] = {");
    for (guint i = 0; i < blocks->records->len; i++)
        g_string_append_printf(code, "BYTES + %u,", BYTES * i);
    g_string_append(code,
                    "};\n#include \"" SOURCE_DIR "/bench/baseline/main.c\"\n"
                    "void routines(void) __naked {\n"
                    "    __asm__(\".include \\\"" SOURCE_DIR "/bench/baseline/copy.s\\\"\");\n"
                    "}\n");
    return g_string_free(code, false);
}

/* The mean T-states of a picture, each of which is checked against the art. */
static int32_t time_classic(const Game *game, const Picture *art, const MachineOptions *options) {
    g_autoptr(Machine) machine = machine_open(game->target, game->path, options, NULL);
    int32_t draw = game_symbol(game, "_draw_picture"), camera = game_symbol(game, "_camera");
    assert_true(machine && machine_run_to_main(machine) && machine_run_to(machine, draw, 1));
    int64_t start = machine_time(machine);
    for (int32_t picture = 0; picture < FEWEST_PICTURES; picture++) {
        assert_true(run_to_call(machine, draw, camera, picture + 1));
        assert_shows_art(machine_screen(machine), (int32_t[]){0, 64, 256, 128}, art, 8 * picture,
                         0);
    }
    return (int32_t)((machine_time(machine) - start) / FEWEST_PICTURES);
}

static void bench_classic(Table *table) {
    static const char *const SPECTRUMS[] = {"zx48", "zx128"};
    start_table(table, g_strdup("## The classic method, with no sprites\n\n"
                                "| level | machine | cost, T | without contention, T | pictures a "
                                "second |\n|---|---|---|---|---|"));
    for (size_t i = 0; i < G_N_ELEMENTS(SPECTRUMS); i++) {
        if (!is_wanted(table, "dense", NOISE, SPECTRUMS[i]))
            continue;
        g_autofree char *path = level_path(table, NOISE, false), *code = classic_data(path);
        g_autofree char *dir = game_folder(table->name, "", code);
        g_autoptr(Map) map = art_read(path, "");
        g_autoptr(Picture) art = art_draw(map, 0);
        g_autoptr(Game) game = must_build(dir, SPECTRUMS[i]);
        int32_t cost = time_classic(game, art, NULL);
        start_row(table);
        printf("| %s | %s |", NOISE, SPECTRUMS[i]);
        print_tstates(cost);
        print_tstates(time_classic(game, art, &(MachineOptions){.no_contention = true}));
        printf(" %.1f |", (double)game->target->clock_hz / cost);
        end_row();
    }
}

typedef struct {
    const Trial *trial;
    const char *target;
    double worst; /* frames a picture */
    char *worst_level;
} Column;

static void bench_untuned_level(Table *table, Column *columns, size_t count, const char *level) {
    g_autofree char *name = level_name(level), *any = level_path(table, level, false);
    if (!any || !is_wanted(table, "", name, ""))
        return;
    start_row(table);
    printf("| %s |", name);
    for (Column *column = columns; column < columns + count; column++) {
        g_autofree char *path = level_path(table, level, column->trial->two_colours);
        g_auto(Result) result = run_trial(table, column->trial, path, column->target, false);
        if (!result.game) {
            printf(" refused |");
            continue;
        }
        printf(" %s, ", method_of(result.game));
        print_rate(result.pace);
        printf(" (%d) |", predicted_rate(result.game));
        if (result.pace.frames > column->worst) {
            column->worst = result.pace.frames;
            g_free(column->worst_level);
            column->worst_level = g_strdup(name);
        }
    }
    end_row();
}

static void bench_untuned(Table *table) {
    Column columns[] = {{&TRIALS[SPARSE], .target = "zx48"},
                        {&TRIALS[SPARSE], .target = "zx128"},
                        {&TRIALS[SMOOTH_SPARSE], .target = "zx48"},
                        {&TRIALS[LCD], .target = "ti86"}};
    start_table(table, g_strdup("## Levels that had no part in tuning\n\nThe method, the pictures "
                                "a second, and in brackets the predicted rate.\n\n"
                                "| level | step 8, x, zx48 | step 8, x, zx128 | step 2, x, zx48 | "
                                "lcd |\n|---|---|---|---|---|"));
    for (size_t i = 0; i < G_N_ELEMENTS(LEDGE_LEVELS); i++) {
        g_autofree char *level = g_strdup_printf(LEDGES, LEDGE_LEVELS[i][0], LEDGE_LEVELS[i][1]);
        bench_untuned_level(table, columns, G_N_ELEMENTS(columns), level);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(MONO_LEVELS); i++)
        bench_untuned_level(table, columns, G_N_ELEMENTS(columns), MONO_LEVELS[i]);
    if (table->heading)
        return;
    printf("| **the worst** |");
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        g_autofree char *level = columns[i].worst_level;
        if (level)
            printf(" %.1f: %s", 50 / columns[i].worst, level);
        printf(" |");
    }
    end_row();
}

int main(G_GNUC_UNUSED int count, char **arguments) {
    Table table = {.words = arguments + 1};
    table.name = "bench-scenes";
    bench_scenes(&table);
    table.name = "bench-music";
    bench_music(&table);
    table.name = "bench-fewer";
    bench_fewer(&table);
    table.name = "bench-classic";
    bench_classic(&table);
    table.name = "bench-untuned";
    bench_untuned(&table);
    g_free(table.heading);
    return 0;
}
