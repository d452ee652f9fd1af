#include "support/fuse.h"

#include "base/spectrum.h"
#include "machine/mixer.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/process.h"

#include <glib/gstdio.h>
#include <string.h>

#define ROMS "/usr/share/spectrum-roms/"

enum { TYPING_FRAME = 60, LOADING_FRAMES = 400, LAST_K = 23560, FLAGS = 23611, NEW_KEY = 32 };

/* What the script prints for each of main's start and end. */
typedef struct {
    int32_t frame, tstates;
} Moment;

GArray *fuse_run(const char *dir, const Target *target, const char *script,
                 const char *const *arguments) {
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, "fuse-sdl", "--machine", target->banked ? "128" : "48",
                            "--rom-48", ROMS "opense.rom", "--rom-128-0", ROMS "opense-stub.rom",
                            "--rom-128-1", ROMS "opense.rom", "--no-sound", "--speed", "100000",
                            "--no-auto-load", "--traps", "--debugger-command", script, NULL);
    g_strv_builder_addv(command, (const char **)arguments);
    g_auto(GStrv) words = g_strv_builder_end(command);
    g_autofree char *output = process_run(
        dir, LIST("SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy"), (const char *const *)words);
    GArray *numbers = g_array_new(false, false, sizeof(int32_t));
    for (const char *at = output; (at = strstr(at, "\n0x")); at++) {
        int32_t number = (int32_t)g_ascii_strtoll(at, NULL, 16);
        g_array_append_val(numbers, number);
    }
    return numbers;
}

void fuse_break(GString *script, const char *commands, const char *format, ...) {
    int32_t number = 1;
    for (const char *at = script->str; (at = strstr(at, "\ncommands ")); at++)
        number++;
    g_string_append(script, script->len ? "\nbreak " : "break ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(script, format, arguments);
    va_end(arguments);
    g_string_append_printf(script, "\ncommands %d\n%s\nend", number, commands);
}

/* Fuse cannot type for OpenSE, so the script puts each key where the keyboard routine would. */
GString *fuse_load_script(int32_t frames) {
    static const uint8_t LOAD[] = {0xEF, '"', '"', '\r'};
    GString *script = g_string_new(NULL);
    for (int32_t i = 0; i < (int32_t)sizeof LOAD; i++) {
        g_autofree char *type = g_strdup_printf("set %d %d\nset %d ([%d] | %d)\ncontinue", LAST_K,
                                                LOAD[i], FLAGS, FLAGS, NEW_KEY);
        fuse_break(script, type, "time 0 if spectrum:frames == %d", TYPING_FRAME + 4 * i);
    }
    fuse_break(script, "exit 0", "time 0 if spectrum:frames == %d", LOADING_FRAMES + frames);
    return script;
}

/* Prints a Moment as main starts and as it returns. Our machine tells where it returns to. */
static char *play_script(const Game *game, int32_t frames) {
    g_autoptr(Machine) machine = machine_open(game->target, game->path, NULL, NULL);
    assert_true(machine && machine_run_to_main(machine));
    uint16_t sp = machine_get(machine, REG_SP);
    GString *script = fuse_load_script(frames);
    fuse_break(script, "print spectrum:frames\nprint ula:tstates\ncontinue", "%d if z80:sp == %d",
               machine_get(machine, REG_PC), sp);
    fuse_break(script, "print spectrum:frames\nprint ula:tstates\nset $ended 1\ncontinue",
               "%d if z80:sp == %d", machine_peek_word(machine, sp), sp + 2);
    fuse_break(script, "exit 0", "time 0 if $ended == 1"); /* the movie is a frame behind */
    return g_string_free(script, false);
}

/* Films the game, as movie.fmf in a folder that the caller frees. */
static char *film(const Game *game, int32_t frames, bool sound, Moment moments[2]) {
    g_autofree char *dir = g_strconcat(game->path, ".fuse", NULL);
    g_mkdir_with_parents(dir, 0777);
    g_autofree char *script = play_script(game, frames);
    g_autoptr(GArray) numbers =
        fuse_run(dir, game->target, script,
                 LIST("--tape", game->path, "--kempston", "--movie-start", "movie.fmf",
                      sound ? "--sound" : NULL, "--speed", "100", "--no-loading-sound",
                      "--speaker-type", "Unfiltered"));
    if (numbers->len != 4)
        FAIL_TEST("%s: in Fuse, main did not %s", game->path, numbers->len ? "return" : "start");
    memcpy(moments, numbers->data, 2 * sizeof *moments);
    return g_steal_pointer(&dir);
}

static uint8_t colour_index(const uint8_t *rgb) {
    bool bright = MAX(rgb[0], MAX(rgb[1], rgb[2])) > 240;
    return (uint8_t)((rgb[0] > 0) << 1 | (rgb[1] > 0) << 2 | (rgb[2] > 0) | bright << 3);
}

/* Finds a byte and an attribute that look like eight pixels. */
static void read_byte(const uint8_t *rgb, uint8_t *bits, uint8_t *attribute) {
    uint8_t paper = colour_index(rgb), ink = paper;
    for (int32_t x = 0; x < 8; x++) {
        if (colour_index(rgb + 3 * x) != paper) {
            ink = colour_index(rgb + 3 * x);
            *bits |= (uint8_t)(0x80 >> x);
        }
    }
    *attribute =
        (uint8_t)((paper & 7) << 3 | (ink & 7) | ((paper | ink) & 8 ? ATTRIBUTE_BRIGHT : 0));
}

static void read_frame(const char *path, Frame *frame) {
    int32_t width, height;
    frame_size(frame->target, true, &width, &height);
    g_autofree char *file = NULL;
    size_t size;
    if (!g_file_get_contents(path, &file, &size, NULL) || size < 3U * width * height)
        FAIL_TEST("fmfconv did not write %s", path);
    const uint8_t *pixels = (const uint8_t *)file + size - 3 * width * height;
    for (int32_t y = 0; y < FRAME_LINES; y++)
        for (int32_t x = 0; x < FRAME_COLUMNS; x++)
            read_byte(pixels + 3 * ((y + BORDER_LINES) * width + BORDER_PIXELS + 8 * x),
                      &frame->bitmap[y][x], &frame->attributes[y][x]);
    g_remove(path);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

Play *fuse_play(Game *game, int32_t frames) {
    Moment at[2];
    g_autofree char *dir = film(game, frames, false, at);
    g_autofree char *loading = g_strdup_printf("0-%d", at[0].frame - 4);
    g_free(process_run(
        dir, NULL,
        LIST("fmfconv", "-y", "-f", "raw", "--ppm", "-C", loading, "movie.fmf", "frame.ppm")));
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) files = g_dir_open(dir, 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));)
        if (g_str_has_suffix(name, ".ppm"))
            g_ptr_array_add(paths, g_build_filename(dir, name, NULL));
    g_ptr_array_sort(paths, compare_names);

    /* The movie's last frame is the last that ended before main did. */
    Play *play = play_new(game);
    for (uint32_t i = 0; i < paths->len; i++) {
        Frame frame = {game->target, .number = at[1].frame - (int32_t)(paths->len - i)};
        read_frame(paths->pdata[i], &frame);
        if (frame.number > at[0].frame)
            play_add_frame(play, &frame);
    }
    return play;
}

Audio *fuse_listen(const Game *game, int32_t frames) {
    Moment at[2];
    g_autofree char *dir = film(game, frames, true, at);
    g_autofree char *path = g_build_filename(dir, "sound.wav", NULL);
    g_free(process_run(dir, NULL,
                       LIST("fmfconv", "-y", "--sound-only", "--wav", "-s", path, "movie.fmf")));
    Audio *audio = audio_read(path, MIXER_RATE, NULL);
    assert_non_null(audio);
    const Target *target = game->target;
    int64_t since_main =
        (int64_t)(at[1].frame - at[0].frame) * target->tick_tstates - at[0].tstates;
    int32_t end =
        audio->count - (int32_t)((int64_t)target->tick_tstates * MIXER_RATE / target->clock_hz);
    int32_t count = (int32_t)MIN(since_main * MIXER_RATE / target->clock_hz, end);
    memmove(audio->samples, audio->samples + end - count, count * sizeof(float));
    audio->count = count;
    return audio;
}

int32_t assert_fuse_agrees(const char *dir, const char *target, int32_t frames) {
    g_autoptr(Play) ours = play_start(dir, target, NULL);
    play_to_return(ours, frames);
    g_autoptr(Play) fuse = fuse_play(must_build(dir, target), frames);
    int32_t count = assert_plays_agree(fuse, ours);
    /* The first picture's time depends on where in a frame the tape ended. */
    for (int32_t i = 1; i < count; i++) {
        int32_t here = g_array_index(ours->showings, int32_t, ours->showings->len - count + i);
        int32_t there = g_array_index(fuse->showings, int32_t, fuse->showings->len - count + i);
        if (here != there)
            FAIL_TEST("%s: picture %d of %d stays for %d frames, but in Fuse for %d",
                      ours->game->path, i, count, here, there);
    }
    return count;
}
