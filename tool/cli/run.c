/* blit80 run */
#include "base/suggest.h"
#include "cli/cli.h"
#include "run/front.h"

#include <stdio.h>

enum { MOST_SCALE = 16 };

/* The command line, as GOption fills it. */
typedef struct {
    gboolean headless, watch, border, gdb, no_floating_bus, no_kempston, slow_ti86;
    int frames, scale;
    char *keys, *ear, *screenshot, *gif, *wav, *record, *clock, *recording;
    GStrv saves;
} Arguments;

static void clear_arguments(Arguments *given) {
    char *texts[] = {given->keys, given->ear,    given->screenshot, given->gif,
                     given->wav,  given->record, given->clock,      given->recording};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(given->saves);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, clear_arguments)

static bool parse(int argc, char **argv, Arguments *given, BuildOptions *build, GError **error) {
    static const Usage USAGE = {
        "[DIR]",
        "Builds the game in DIR and plays it in a window, or with --headless as fast as it can.\n"
        "The arrows move; Space, M, Enter and X are fire, fire2, start and back; Escape ends.",
        "  blit80 run scout --target ti86\n"
        "  blit80 run scout --watch                rebuild whenever a file is saved\n"
        "  blit80 run scout --record level1.keys   write down the keys as you play\n"
        "  blit80 run scout --headless --keys level1.keys --gif level1.gif --wav level1.wav\n"
        "  blit80 run scout --target host --gdb    debug the game's C\n",
        0, 1};
    const GOptionArg flag = G_OPTION_ARG_NONE, file = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"headless", 0, 0, flag, &given->headless, "Open no window", NULL},
        {"frames", 0, 0, G_OPTION_ARG_INT, &given->frames, "Stop after N fiftieths of a second",
         "N"},
        {"keys", 0, 0, file, &given->keys, "Play a key script: lines such as \"20 right fire\"",
         "FILE"},
        {"screenshot", 0, 0, file, &given->screenshot, "Write the last frame", "FILE.png"},
        {"gif", 0, 0, file, &given->gif, "Write every frame", "FILE.gif"},
        {"wav", 0, 0, file, &given->wav, "Write the sound", "FILE.wav"},
        {"border", 0, 0, flag, &given->border, "Put the border in the screenshot and GIF", NULL},
        {"scale", 0, 0, G_OPTION_ARG_INT, &given->scale, "Enlarge the window, screenshot and GIF",
         "N"},
        {"ear", 0, 0, file, &given->ear, "Play a sound file into the EAR socket", "FILE"},
        {"recording", 0, 0, file, &given->recording, "Write what the game recorded from EAR",
         "FILE.wav"},
        {"save", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given->saves,
         "Write a global variable's bytes at the end", "NAME:BYTES:FILE"},
        {"record", 0, 0, file, &given->record, "Write the keys as a key script", "FILE"},
        {"clock", 0, 0, G_OPTION_ARG_STRING, &given->clock,
         "What that counts: frames (the default), or buttons for every target", "CLOCK"},
        {"watch", 0, 0, flag, &given->watch, "Rebuild and restart when a file changes", NULL},
        {"gdb", 0, 0, flag, &given->gdb, "Run the host target under gdb", NULL},
        {"no-floating-bus", 0, 0, flag, &given->no_floating_bus,
         "Unused ports read 0xFF, as on a +2A", NULL},
        {"no-kempston", 0, 0, flag, &given->no_kempston, "Unplug the Kempston joystick", NULL},
        {"slow-ti86", 0, 0, flag, &given->slow_ti86, "Add a real TI-86's wait states", NULL},
        {0}};
    given->frames = given->scale = G_MININT;
    g_auto(GStrv) operands = cli_parse(argc, argv, &USAGE, entries, build, error);
    return operands;
}

/* An option that was not given becomes 0. */
static bool check_number(const char *name, int *value, int most, GError **error) {
    if (*value == G_MININT)
        *value = 0;
    else if (*value < 1 || *value > most)
        return FAIL(error, "--%s is %d; give a number from 1 to %d", name, *value, most);
    return true;
}

static bool choose_clock(const char *name, ScriptClock *clock, GError **error) {
    for (*clock = CLOCK_FRAMES; SCRIPT_CLOCKS[*clock]; ++*clock)
        if (!name || g_str_equal(name, SCRIPT_CLOCKS[*clock]))
            return true;
    g_autofree char *help = suggest(name, SCRIPT_CLOCKS);
    return FAIL(error, "there is no clock \"%s\"; %s", name, help);
}

static bool check(Arguments *given, GError **error) {
    if (given->watch && given->headless)
        return FAIL(error, "--watch needs the window; leave out --headless");
    if (given->clock && !given->record)
        return FAIL(error, "--clock is for --record; a key script names its own clock");
    return check_number("frames", &given->frames, MOST_FRAMES, error) &&
           check_number("scale", &given->scale, MOST_SCALE, error);
}

static Game *rebuild(const BuildOptions *options) {
    g_autoptr(GError) error = NULL;
    Game *game = cli_build_game(options, true, &error);
    if (!game)
        cli_print_error(error);
    fflush(stdout);
    return game;
}

bool cli_run(int argc, char **argv, GError **error) {
    g_auto(Arguments) given = {0};
    BuildOptions build;
    ScriptClock clock;
    if (!parse(argc, argv, &given, &build, error) || !check(&given, error) ||
        !choose_clock(given.clock, &clock, error))
        return false;
    SessionOptions options = {
        .machine = {.no_floating_bus = given.no_floating_bus,
                    .no_kempston = given.no_kempston,
                    .slow_ti86 = given.slow_ti86,
                    .gdb = given.gdb},
        .keys = given.keys,
        .ear = given.ear,
        .screenshot = given.screenshot,
        .gif = given.gif,
        .wav = given.wav,
        .record = given.record,
        .recording = given.recording,
        .record_clock = clock,
        .saves = (const char *const *)given.saves,
        .border = given.border,
        .scale = given.scale,
        .frames = given.frames,
        .progress = cli_progress,
    };
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    build.inputs = inputs;
    g_autoptr(Game) game = cli_build_game(&build, true, error);
    if (!game)
        return false;
    if (given.gdb && !game->native)
        return FAIL(error, "gdb cannot debug Z80 code; add --target host");
    fflush(stdout);
    if (given.headless)
        return run_headless(game, &options, error);
    Rebuilder rebuilder = {&build, rebuild, cli_print_error};
    return run_in_window(game, &options, given.watch ? &rebuilder : NULL, error);
}
