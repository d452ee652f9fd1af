/* How much faster than real time `blit80 run --headless` goes, for each target and output. */
#include "run/session.h"
#include "support/check.h"
#include "support/play.h"

#include <stdio.h>
#include <sys/resource.h>

enum { FRAMES = 1000 };

/* It never halts, runs short instructions, keeps rewriting the screen, and makes a sound. */
static const char BUSY[] = //
    "int main(void) {\n"
    "    b80_ay_tone(0, 200);\n"
    "    b80_ay_mix(0, B80_AY_TONE | B80_AY_NOISE);\n"
    "    b80_ay_volume(0, 15);\n"
    "    for (uint16_t i = 0;; i++) {\n"
    "        *b80_pixel_address(b80_random() % B80_SCREEN_WIDTH, i % 64) ^= (uint8_t)i;\n"
    "#ifdef B80_HOST\n"
    "        if (i % 256 == 0)\n"
    "            b80_wait();\n"
    "#endif\n"
    "    }\n"
    "}\n";

/* Processor time, so that other work on the computer counts for little. */
static double seconds(void) {
    double sum = 0;
    for (int32_t i = 0; i < 2; i++) {
        struct rusage used;
        getrusage(i ? RUSAGE_CHILDREN : RUSAGE_SELF, &used);
        sum += (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
               (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / G_USEC_PER_SEC;
    }
    return sum;
}

static void time_run(const Game *game, SessionOptions options) {
    options.frames = FRAMES;
    double start = seconds();
    g_autoptr(GError) error = NULL;
    Session *session = session_start(game, &options, &error);
    if (!session || !session_run(session, &error) || !session_save(session, &error))
        FAIL_TEST("%s", error->message);
    session_free(session);
    printf(" %.0f |", FRAMES / 50.0 / (seconds() - start));
}

static void time_game(const char *name, const char *dir, const char *keys) {
    static const char *const TARGETS[] = {"zx48", "zx128", "ti86", "host:zx128"};
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++) {
        g_autoptr(Game) game = must_build(dir, TARGETS[i]);
        g_autofree char *gif = g_strconcat(game->path, ".gif", NULL);
        g_autofree char *wav = g_strconcat(game->path, ".wav", NULL);
        printf("| %s | %s |", name, game->native ? "host" : TARGETS[i]);
        time_run(game, (SessionOptions){.keys = keys});
        time_run(game, (SessionOptions){.keys = keys, .wav = wav});
        time_run(game, (SessionOptions){.keys = keys, .gif = gif});
        printf("\n");
    }
}

int main(void) {
    printf("## Headless runs, as multiples of real time (target: 40)\n\n"
           "| game | target | alone | with --wav | with --gif |\n|---|---|---|---|---|\n");
    g_autofree char *busy = game_folder("bench-run", "", BUSY);
    time_game("never idle", busy, NULL);
    game_file(busy, "walk.keys", "300 right\n300 left\n400 right fire\n", -1);
    g_autofree char *keys = g_build_filename(busy, "walk.keys", NULL);
    time_game("examples/starter", SOURCE_DIR "/examples/starter", keys);
    return 0;
}
