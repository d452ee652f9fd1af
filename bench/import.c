/* How long `blit80 convert` takes as levels grow, and what a full-screen picture costs. */
#include "base/spectrum.h"
#include "import/png_file.h"
#include "support/art.h"
#include "support/paths.h"
#include "support/play.h"
#include "support/process.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TILE = 16, TILES = 64, RUNS = 3 };

typedef void Maker(const char *path, int32_t width, int32_t height);

/* Two layers of random tiles, the upper sparse and flipped, from a full-colour tileset. */
static void make_tiled(const char *path, int32_t width, int32_t height) {
    g_autofree char *dir = g_path_get_dirname(path);
    g_autoptr(Picture) tiles = art_painting(1, TILE * TILES / 4, TILE * 4);
    g_free(art_save(dir, "tiles.png", tiles));
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autofree char *size = g_strdup_printf("width='%d' height='%d'", width / TILE, height / TILE);
    g_autoptr(GString) map = g_string_new(NULL);
    g_string_printf(map,
                    "<map %s tilewidth='16' tileheight='16'><tileset firstgid='1' tilewidth='16' "
                    "tileheight='16'><image source='tiles.png'/></tileset>",
                    size);
    for (uint32_t layer = 0; layer < 2; layer++) {
        g_string_append_printf(map, "<layer %s><data encoding='csv'>", size);
        for (int32_t i = 0; i < width / TILE * (height / TILE); i++) {
            uint32_t gid = (1 + g_rand_int(random) % TILES) | layer << 31;
            g_string_append_printf(map, i ? ",%u" : "%u",
                                   layer && g_rand_int(random) % 4 ? 0 : gid);
        }
        g_string_append(map, "</data></layer>");
    }
    g_file_set_contents(path, g_string_append(map, "</map>")->str, -1, NULL);
}

/* Random tiles of Spectrum noise, as one picture. */
static void make_picture(const char *path, int32_t width, int32_t height) {
    g_autoptr(Picture) tiles = art_spectrum_noise(3, TILE * TILES, TILE, SPECTRUM_NORMAL);
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autofree uint8_t *indices = g_malloc((size_t)width * (size_t)height);
    for (int32_t place = 0; place < width / TILE * (height / TILE); place++) {
        int32_t tile = (int32_t)(g_rand_int(random) % TILES);
        size_t corner =
            (size_t)(place / (width / TILE)) * TILE * width + place % (width / TILE) * TILE;
        for (int32_t i = 0; i < TILE * TILE; i++) {
            Colour pixel = *picture_at(tiles, tile * TILE + i % TILE, i / TILE);
            indices[corner + i / TILE * width + i % TILE] =
                (uint8_t)(pixel.blue >> 7 | pixel.red >> 7 << 1 | pixel.green >> 7 << 2 |
                          ((pixel.red | pixel.green | pixel.blue) == 255) << 3);
        }
    }
    Colour palette[16];
    for (uint8_t i = 0; i < 16; i++)
        palette[i] = spectrum_colour(i);
    png_file_write_indexed(path, width, height, indices, palette, NULL);
}

static void make_painting(const char *path, int32_t width, int32_t height) {
    g_autoptr(Picture) picture = art_painting(5, width, height);
    png_file_write(path, picture, NULL);
}

static struct rusage finish(pid_t child) {
    struct rusage usage;
    int status;
    g_assert(wait4(child, &status, 0, &usage) == child && status == 0);
    return usage;
}

static void time_convert(const char *what, const char *name, Maker *make, int32_t width,
                         int32_t height) {
    g_autofree char *dir = scratch_dir("bench-import");
    g_autofree char *path = g_build_filename(dir, name, NULL);
    g_autofree char *output = g_build_filename(dir, "preview.png", NULL);
    /* A process's peak memory passes to its children, so this one must stay small. */
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        make(path, width, height);
        _exit(0);
    }
    finish(child);

    double clock = G_MAXDOUBLE, busy = G_MAXDOUBLE;
    struct rusage usage;
    for (int32_t run = 0; run < (width > 4096 ? 1 : RUNS); run++) {
        int64_t start = g_get_monotonic_time();
        char *arguments[] = {BLIT80, "convert", path, output, NULL};
        g_assert(g_spawn_async(NULL, arguments, NULL,
                               G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                               &child, NULL));
        usage = finish(child);
        clock = MIN(clock, (double)(g_get_monotonic_time() - start) / 1e6);
        busy = MIN(busy, (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                             (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
    }
    printf("| %s | %dx%d | %.2f | %.2f | %ld |\n", what, width, height, clock, busy,
           usage.ru_maxrss / 1024);
}

static void time_picture(const char *what, const char *path) {
    g_autofree char *settings = g_strdup_printf("[picture p]\nfile = %s\n", path);
    g_autofree char *dir = game_folder(
        "bench-picture", settings, "int main(void) { b80_picture_show(&picture_p); return 0; }");
    for (const char *const *target = TARGET_NAMES; *target; target++) {
        g_autoptr(Play) play = play_start(dir, *target, NULL);
        Machine *machine = play->machine;
        machine_set(machine, REG_HL, (uint16_t)machine_symbol(machine, "_picture_p"));
        printf("| %s | %s | %d | %d |\n", what, *target, game_bytes(play->game, "picture p"),
               (int)machine_call(machine, machine_symbol(machine, "_b80_picture_show"), 50));
    }
}

int main(void) {
    puts("## Converting\n\n| level | pixels | seconds | processor seconds | peak MB |\n"
         "|---|---|---|---|---|");
    static const int32_t SIZES[][2] = {{512, 256}, {4096, 4096}, {40960, 4096}};
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++)
        time_convert("Tiled, full colour", "level.tmx", make_tiled, SIZES[i][0], SIZES[i][1]);
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++)
        time_convert("PNG, Spectrum tiles", "level.png", make_picture, SIZES[i][0], SIZES[i][1]);
    time_convert("PNG, no two cells alike", "level.png", make_painting, 1024, 1024);
    time_convert("PNG, no two cells alike", "level.png", make_painting, 4096, 4096);

    puts("\n## b80_picture_show\n\n| picture | target | bytes | T-states |\n|---|---|---|---|");
    g_autofree char *dir = scratch_dir("bench-import");
    g_autoptr(Picture) noise = art_spectrum_noise(6, 256, 192, SPECTRUM_NORMAL);
    g_autofree char *path = art_save(dir, "noise.png", noise);
    g_autofree char *real = corpus_path("scr/castaway/loading.png");
    if (real)
        time_picture("castaway's loading screen", real);
    time_picture("noise", path);
    return 0;
}
