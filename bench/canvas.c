/* The canvas's calls, timed from C with their arguments, in T-states. */
#include "support/check.h"
#include "support/paths.h"
#include "support/play.h"
#include "support/sheets.h"

#include <stdio.h>
#include <string.h>

static const char *const TARGETS[] = {"zx48", "zx128", "ti86"};

static const char *const PUTS[] = {"b80_put(frame, x, y)", "b80_put_or(frame, x, y)",
                                   "b80_put_xor(frame, x, y)",
                                   "b80_put_aligned(frame, column, line)", NULL};
enum { MASKED, OR, XOR, ALIGNED };

/* A game with a function timed_N for each call, whose arguments are global variables. The NOP
 * keeps SDCC from turning the call into a jump. */
static char *write_game(const char *settings, const char *const *calls) {
    g_autoptr(GString) code = g_string_new("const b80_sprite *frame;\n"
                                           "int16_t x, y;\n"
                                           "uint8_t across, line, column;\n");
    for (int32_t i = 0; calls[i]; i++)
        g_string_append_printf(code, "void timed_%d(void) { %s; __asm__(\"nop\"); }\n", i,
                               calls[i]);
    g_string_append_printf(code, "int main(void) { %s for (;;) {} }",
                           *settings ? "frame = sprite_art;" : "");
    return game_folder("bench-canvas", settings, code->str);
}

/* NULL if the game does not fit. */
static Play *start(const char *dir, const char *target) {
    g_autoptr(GError) error = NULL;
    Game *game = game_build(&(BuildOptions){.dir = dir, .target = target}, &error);
    if (!game && !strstr(error->message, "fit"))
        FAIL_TEST("%s", error->message);
    if (!game)
        return NULL;
    Play *play = play_game(game, &(MachineOptions){.no_contention = true});
    machine_set(play->machine, REG_IFF, 0);
    return play;
}

static void set(Play *play, const char *symbol, int32_t value) {
    machine_poke_word(play->machine, machine_symbol(play->machine, symbol), (uint16_t)value);
}

static int64_t time_at(Play *play, int32_t call, int32_t x, int32_t y) {
    enum { NOP_AND_RET = 14 };
    Machine *machine = play->machine;
    set(play, "_x", x);
    set(play, "_y", y);
    machine_poke_bytes(machine, machine_symbol(machine, "_across"),
                       (const uint8_t[]){(uint8_t)x, (uint8_t)y, (uint8_t)(x / 8)}, 3);
    g_autofree char *name = g_strdup_printf("_timed_%d", call);
    const int64_t time = machine_call(machine, machine_symbol(machine, name), 100);
    assert_true(time > 0);
    return time - NOP_AND_RET;
}

/* The mean over each frame, x & 7, and y at which a frame lies wholly on the screen. With `edge`,
 * half of the frame is off the left side. */
static int32_t time_sprite(Play *play, int32_t call, int32_t frames, bool edge) {
    enum { FRAME_BYTES = 16, WIDTH = 4, HEIGHT = 5 };
    const int32_t first = machine_symbol(play->machine, "_sprite_art");
    const int32_t left = edge ? -machine_peek(play->machine, first + WIDTH) / 2 - 4 : 24;
    const int32_t lines = play->game->target->height - machine_peek(play->machine, first + HEIGHT);
    int64_t total = 0;
    for (int32_t frame = 0; frame < frames; frame++) {
        set(play, "_frame", first + frame * FRAME_BYTES);
        for (int32_t i = 0; i < 8 * (lines + 1); i++)
            total += time_at(play, call, left + i % 8, i / 8);
    }
    return (int32_t)(total / (frames * 8LL * (lines + 1)));
}

/* The forms in the report's line, "sprite art: 2 frames of 8x8 in 900 bytes, compiled (...)". */
static char *read_forms(const Play *play, int32_t *frames) {
    g_autoptr(GRegex) line = g_regex_new("sprite art: (\\d+) frame.* bytes, (.*)", 0, 0, NULL);
    g_autoptr(GRegex) times = g_regex_new(" \\(.*?\\)", 0, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(line, play->game->report, 0);
    assert_true(g_strv_length(parts) >= 3);
    *frames = (int32_t)g_ascii_strtoll(parts[1], NULL, 10);
    return g_regex_replace_literal(times, parts[2], -1, 0, "", 0, NULL);
}

typedef struct {
    const char *name, *target;
    int32_t mode, size, peer, goal;
} Goal;

typedef struct {
    const char *file, *keys; /* in the corpus; NULL for noise */
    int32_t size;
} Art;

static const Art ARTS[] = {
    {NULL, "", 8},
    {NULL, "", 16},
    {NULL, "frames = 4", 16},
    {NULL, "frames = 60", 16},
    {"castleboy/entity_bird_8x8.png", "", 8},
    {"castleboy/player_16x16.png", "", 16},
    {"castaway/alien.png", "key = #cd0000", 8},
    {"castaway/pbody.png", "key = #cd0000", 8},
    {"castaway/fly_robot.png", "key = #cd0000", 16},
    {"gbstudio/npc001.png", "key = #65ff00", 16},
    {"tony/Sprite-trupek.png", "", 16},
    {"gbstudio/player.png", "key = #65ff00", 16},
    {"gbstudio/player_ship.png", "key = #65ff00", 16},
    {"tony/nietoperz new 4 klatki 16x16.png", "", 16},
    {"aseprite/16x16Deliveryman.png", "", 16},
};

static void time_goal(const Goal *goal, const Art *art) {
    g_autofree char *name = g_strconcat("sprites/", art->file, NULL);
    g_autofree char *path = art->file ? corpus_path(name) : g_strdup("noise.png");
    if (!path)
        return;
    g_autofree char *settings = g_strdup_printf("[sprite art]\nfile = %s\nsize = %dx%d\n%s\n", path,
                                                art->size, art->size, art->keys);
    g_autofree char *dir = write_game(settings, (const char *const[]){PUTS[goal->mode], NULL});
    sheet_write(dir, "noise.png", SHEET_NOISE, 1, art->size, art->size, *art->keys ? 60 : 1);
    g_autoptr(Play) play = start(dir, goal->target);
    assert_non_null(play);
    int32_t frames = 0;
    g_autofree char *form = read_forms(play, &frames);
    const int32_t time = time_sprite(play, 0, frames, false);
    printf("| %s | %s | %d | %s | %d | %d%s | %d |\n", goal->name, art->file ? art->file : "noise",
           frames, form, time, goal->goal, time > goal->goal ? " (missed)" : "", goal->peer);
}

static void bench_goals(void) {
    static const Goal goals[] = {
        {"TI-86 8x8 XOR", "ti86", XOR, 8, 1458, 729},
        {"TI-86 8x8 OR", "ti86", OR, 8, 1458, 729},
        {"TI-86 8x8 masked", "ti86", MASKED, 8, 2720, 1000},
        {"TI-86 8x8 aligned", "ti86", ALIGNED, 8, 474, 400},
        {"TI-86 16x16 XOR", "ti86", XOR, 16, 5442, 2000},
        {"48K 16x16 masked", "zx48", MASKED, 16, 3216, 1608},
        {"128K 16x16 masked", "zx128", MASKED, 16, 3216, 1608},
    };
    puts("## Sprites against their targets\n");
    puts("| routine | art | frames | form chosen | T-states | target | peer |");
    puts("|---|---|--:|---|--:|--:|--:|");
    for (const Goal *goal = goals; goal < goals + G_N_ELEMENTS(goals); goal++)
        for (const Art *art = ARTS; art < ARTS + G_N_ELEMENTS(ARTS); art++)
            if (art->size == goal->size)
                time_goal(goal, art);
}

static void time_form(const char *target, int32_t size, const char *form) {
    printf("| %s | %dx%d | %s |", target, size, size, form);
    g_autofree char *settings = g_strdup_printf("[sprite art]\nfile = a.png\nform = %s\n", form);
    g_autofree char *masked = NULL;
    for (int32_t mode = MASKED; mode <= ALIGNED; mode++) {
        g_autofree char *dir = write_game(settings, (const char *const[]){PUTS[mode], NULL});
        sheet_write(dir, "a.png", SHEET_NOISE, 2, size, size, 1);
        g_autoptr(Play) play = start(dir, target);
        if (play)
            printf(" %d |", time_sprite(play, 0, 1, false));
        else
            printf(" no room |");
        if (play && mode == MASKED)
            masked = g_strdup_printf(" %d | %d |", time_sprite(play, 0, 1, true),
                                     game_bytes(play->game, "sprite art"));
    }
    puts(masked ? masked : " | |");
}

static void bench_forms(void) {
    const char *const forms[] = {"smallest", "shifted", "preshifted", "compiled", "unrolled"};
    puts("\n## Forms, on one frame of noise\n");
    puts("| target | size | form | put | put_or | put_xor | put_aligned | put, half off the edge | "
         "bytes for put |");
    puts("|---|---|---|--:|--:|--:|--:|--:|--:|");
    const struct {
        const char *target;
        int32_t size, forms;
    } rows[] = {{"zx48", 8, 5}, {"zx48", 16, 5}, {"zx48", 64, 4}, {"zx128", 16, 5},
                {"ti86", 8, 4}, {"ti86", 16, 4}, {"ti86", 64, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        for (int32_t form = 0; form < rows[i].forms; form++)
            time_form(rows[i].target, rows[i].size, forms[form]);
}

static void bench_rest(void) {
    static const char *const calls[] = {
        "b80_clear()",
        "b80_pixel_set(across, line)",
        "b80_pixel_reset(across, line)",
        "b80_pixel_xor(across, line)",
        "b80_pixel_test(across, line)",
        "b80_pixel_address(across, line)",
        "b80_line(x, y, 12, 12, B80_DARK)",
        "b80_line(x, y, 127, 63, B80_DARK)",
        "b80_line(x, y, 227, 113, B80_DARK)",
        "b80_fill(x, y, 8, 8, B80_DARK)",
        "b80_fill(x, y, 120, 56, B80_DARK)",
        "b80_fill(x, y, 120, 56, B80_INVERT)",
        "b80_text(0, 0, \"A\")",
        "b80_text(0, 0, \"Sixteen letters.\")",
        "b80_text(x, y, \"Sixteen letters.\")",
        "b80_number(0, 0, 12345, 5)",
        "b80_colour(0, 0, 2, 2, 7)",
        "b80_colour(0, 0, 32, 24, 7)",
        "b80_border(B80_RED)",
        NULL,
    };
    g_autofree char *dir = write_game("", calls);
    Play *plays[G_N_ELEMENTS(TARGETS)];
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++)
        assert_non_null(plays[i] = start(dir, TARGETS[i]));
    puts("\n## The other calls, with x and y from 0 to 7\n");
    puts("The TI-86's targets are 6,200 to clear and 150 to set a pixel.\n");
    puts("| call | zx48 | zx128 | ti86 |\n|---|--:|--:|--:|");
    for (int32_t call = 0; calls[call]; call++) {
        printf("| `%s` |", calls[call]);
        for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++) {
            int64_t total = 0;
            for (int32_t at = 0; at < 64; at++)
                total += time_at(plays[i], call, at % 8, at / 8);
            printf(" %d |", (int32_t)(total / 64));
        }
        puts("");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++)
        play_free(plays[i]);
}

int main(void) {
    bench_goals();
    bench_forms();
    bench_rest();
    return 0;
}
