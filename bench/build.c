/* How long `blit80 build` takes, and what the interrupt costs. */
#include "support/paths.h"
#include "support/play.h"
#include "support/process.h"

#include "import/png_file.h"

#include <stdio.h>
#include <sys/resource.h>

static double children_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

static void time_build(const char *dir, const char *target) {
    const int64_t start = g_get_monotonic_time();
    const double busy = children_seconds();
    g_free(process_run(dir, NULL, LIST(BLIT80, "build", "game", "--target", target)));
    printf(" %.2f (%.2f) |", (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
           children_seconds() - busy);
}

/* Inverts one opaque pixel in the middle of the hero's sheet. */
static void change_art(const char *dir, const char *sheet) {
    g_autofree char *path = g_build_filename(dir, "game", sheet, NULL);
    g_autoptr(Picture) picture = png_file_read(path, NULL);
    g_assert(picture);
    Colour *pixel = picture_at(picture, 5, picture->height / 2);
    const uint8_t shade = pixel->red > 127 ? 0 : 255;
    *pixel = (Colour){shade, shade, shade, 255};
    png_file_write(path, picture, NULL);
}

static void time_example(const char *example, const char *sheet, const char *target) {
    g_autofree char *dir = scratch_dir("bench-build");
    g_autofree char *source = g_build_filename(SOURCE_DIR, "examples", example, NULL);
    g_free(process_run(dir, NULL, LIST("cp", "-r", source, "game")));
    g_free(process_run(dir, NULL, LIST("rm", "-rf", "game/build")));
    printf("| %s | %s |", example, target);
    time_build(dir, target);
    change_art(dir, sheet);
    time_build(dir, target);
    putchar('\n');
}

typedef struct {
    int32_t resume; /* the address interrupted, or -1 outside the handler */
    int64_t start, cost;
} Timer;

static void time_step(void *user, StepKind kind, uint16_t pc, int64_t start, int32_t tstates) {
    (void)tstates;
    Timer *timer = user;
    if (kind == STEP_INTERRUPT) {
        timer->resume = pc;
        timer->start = start;
    } else if (pc == timer->resume) {
        timer->cost = start - timer->start;
        timer->resume = -1;
    }
}

static int64_t interrupt_cost(const char *target, const char *code) {
    g_autofree char *dir = game_folder("bench-interrupt", "", code);
    g_autoptr(Play) play = play_start(dir, target, NULL);
    Timer timer = {.resume = -1};
    machine_on_step(play->machine, time_step, &timer);
    play_frames(play, 5);
    return timer.cost;
}

int main(void) {
    static const char *const TARGETS[] = {"zx48", "zx128", "ti86", "host"};
    puts("## Building\n\nSeconds on the clock, and in brackets of processor time.\n\n"
         "| example | target | from nothing | after an art change |\n|---|---|---|---|");
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++)
        time_example("starter", "hero.png", TARGETS[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++)
        time_example("lantern", "art/hero.png", TARGETS[i]);

    puts("\n## The interrupt\n\n| target | idle, T | with an empty tick handler, T "
         "|\n|---|---|---|");
    for (const char *const *target = TARGET_NAMES; *target; target++)
        printf("| %s | %d | %d |\n", *target,
               (int)interrupt_cost(*target, "int main(void) { for (;;); }"),
               (int)interrupt_cost(*target, "static void tick(void) {}\n"
                                            "int main(void) { b80_on_tick(tick); for (;;); }"));
    putchar('\n');
    return 0;
}
