#include "run/session.h"

#include "import/audio.h"
#include "import/png_file.h"
#include "machine/mixer.h"
#include "run/gif.h"
#include "run/recordings.h"

#include <errno.h>
#include <unistd.h>

enum {
    MOST_SAVED = 1 << 20,
    PROGRESS_FRAMES = 1000,
    UNSCRIPTED_FRAMES = 500,
    CLOSING_FRAMES = 25,   /* for the last keys to have their effect */
    PATIENCE_FRAMES = 3000 /* for a game to read its buttons, when the script waits for that */
};

struct Session {
    SessionOptions options;
    char *path;
    Machine *machine;
    Script *script, *recording;
    Gif *gif;
    Mixer *mixer;
    GArray *frame_sound, *all_sound;
    Keys live, scripted;
    int32_t frames;
    int32_t last_scripted; /* the frame in which the script last moved on */
};

static bool counts(const Script *script, ScriptClock clock) {
    return script && script_clock(script) == clock;
}

/* While recording, the keys change only when the recording counts, so that it replays exactly. */
static void count(Session *session, ScriptClock clock) {
    if (counts(session->script, clock)) {
        if (!script_ended(session->script))
            session->last_scripted = session->frames;
        session->scripted = script_next(session->script);
    }
    if (session->recording && !counts(session->recording, clock))
        return;
    Keys keys = session->live;
    for (int32_t row = 0; row < KEY_ROWS; row++)
        keys.rows[row] |= session->scripted.rows[row];
    machine_set_keys(session->machine, keys);
    if (session->recording)
        script_append(session->recording, keys);
}

static void count_buttons(void *session) {
    count(session, CLOCK_BUTTONS);
}

static bool check_fault(const Session *session, GError **error) {
    const char *fault = machine_fault(session->machine);
    return !fault || FAIL(error,
                          "%s: crashed in frame %d: %s; `blit80 run --target host --sanitize` may "
                          "show why",
                          session->path, session->frames, fault);
}

static bool feed_ear(Machine *machine, const char *path, GError **error) {
    g_autoptr(Audio) audio = audio_read(path, MIXER_RATE, error);
    if (audio)
        machine_set_ear(machine, audio->samples, audio->count, audio->rate);
    return audio;
}

/* A long run or a recorded game must not be lost to a mistyped path. */
static bool check_output(const char *path, GError **error) {
    if (!path)
        return true;
    g_autofree char *dir = g_path_get_dirname(path);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FAIL(error, "%s: cannot write it, as it is not a plain file; name one", path);
    return access(dir, W_OK) == 0 ||
           FAIL(error, "%s: cannot write in %s: %s", path, dir, g_strerror(errno));
}

/* Saves a variable; or, if `write` is false, only sees that it could. */
static bool save_variable(Machine *machine, const char *request, bool write, GError **error) {
    g_auto(GStrv) parts = g_strsplit(request, ":", 3);
    guint64 count;
    if (g_strv_length(parts) != 3 || !*parts[2] ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, MOST_SAVED, &count, NULL))
        return FAIL(error, "cannot save \"%s\"; write NAME:BYTES:FILE, as in score:2:score.bin",
                    request);
    g_autofree char *bytes = g_malloc(count);
    return machine_read_variable(machine, parts[0], bytes, count, error) &&
           (write ? g_file_set_contents(parts[2], bytes, (gssize)count, error)
                  : check_output(parts[2], error));
}

static bool save_variables(const Session *session, bool write, GError **error) {
    for (const char *const *request = session->options.saves; request && *request; request++)
        if (!save_variable(session->machine, *request, write, error))
            return false;
    return true;
}

Session *session_start(const Game *game, const SessionOptions *options, GError **error) {
    g_autoptr(Session) session = g_new0(Session, 1);
    session->options = *options;
    session->options.scale = MAX(options->scale, 1);
    session->options.machine.native = game->native;
    session->path = g_strdup(game->path);
    session->frame_sound = g_array_new(false, false, sizeof(float));
    session->all_sound = g_array_new(false, false, sizeof(float));
    if (options->keys) {
        session->script = script_read(options->keys, game->target, error);
        if (!session->script)
            return NULL;
    }
    session->machine = machine_open(game->target, game->path, &session->options.machine, error);
    if (!session->machine)
        return NULL;
    if (!machine_run_to_main(session->machine)) {
        if (check_fault(session, error))
            error_set(error, "%s: the program did not reach main", game->path);
        return NULL;
    }
    if (!check_output(options->screenshot, error) || !check_output(options->gif, error) ||
        !check_output(options->wav, error) || !check_output(options->record, error) ||
        !check_output(options->recording, error) || !save_variables(session, false, error))
        return NULL;
    if (options->ear && !feed_ear(session->machine, options->ear, error))
        return NULL;
    if (options->record)
        session->recording = script_new(game->target, options->record_clock);
    if (counts(session->script, CLOCK_BUTTONS) || counts(session->recording, CLOCK_BUTTONS))
        machine_on_buttons(session->machine, count_buttons, session);
    if (options->gif)
        session->gif = gif_new(game->target, options->border, session->options.scale);
    if (options->wav || options->audible)
        session->mixer = mixer_new(session->machine);
    return g_steal_pointer(&session);
}

void session_free(Session *session) {
    if (!session)
        return;
    mixer_free(session->mixer);
    machine_free(session->machine);
    script_free(session->script);
    script_free(session->recording);
    gif_free(session->gif);
    g_array_unref(session->frame_sound);
    g_array_unref(session->all_sound);
    g_free(session->path);
    g_free(session);
}

Machine *session_machine(const Session *session) {
    return session->machine;
}

int32_t session_frames(const Session *session) {
    return session->frames;
}

const GArray *session_sound(const Session *session) {
    return session->frame_sound;
}

/* The first frame may hold what the loader left, which is no part of the game. */
const Frame *session_frame(const Session *session) {
    bool from_memory = machine_returned(session->machine) || session->frames <= 1;
    return from_memory ? machine_screen(session->machine) : machine_frame(session->machine);
}

bool session_step(Session *session, Keys keys, GError **error) {
    session->live = keys;
    count(session, CLOCK_FRAMES);
    machine_run_frames(session->machine, 1);
    session->frames++;
    if (session->gif)
        gif_add(session->gif, session_frame(session));
    if (session->mixer) {
        GArray *sound = g_array_set_size(session->frame_sound, 0);
        mixer_take(session->mixer, sound, false);
        if (session->options.wav)
            g_array_append_vals(session->all_sound, sound->data, sound->len);
    }
    return check_fault(session, error);
}

static bool is_over(const Session *session) {
    if (session->options.frames)
        return session->frames >= session->options.frames;
    if (machine_returned(session->machine) || machine_exited(session->machine))
        return true;
    if (!session->script)
        return session->frames >= UNSCRIPTED_FRAMES;
    return script_ended(session->script) &&
           session->frames > session->last_scripted + CLOSING_FRAMES;
}

static bool check_patience(const Session *session, GError **error) {
    return session->options.frames || session->frames < session->last_scripted + PATIENCE_FRAMES ||
           FAIL(error,
                "%s: the script counts calls of b80_buttons, and the game has made none for %d "
                "frames; use `clock frames`, or give --frames",
                session->options.keys, PATIENCE_FRAMES);
}

bool session_run(Session *session, GError **error) {
    void (*progress)(const char *, void *) = session->options.progress;
    bool alive = true;
    while (alive && !is_over(session)) {
        alive = session_step(session, (Keys){0}, error) && check_patience(session, error);
        if (progress && session->frames % PROGRESS_FRAMES == 0) {
            g_autofree char *step = g_strdup_printf("Running frame %d", session->frames);
            progress(step, NULL);
        }
    }
    if (progress)
        progress(NULL, NULL);
    return alive;
}

static bool save_screenshot(const Session *session, GError **error) {
    int32_t scale = session->options.scale;
    g_autoptr(Picture) small = frame_picture(session_frame(session), session->options.border);
    g_autoptr(Picture) large = picture_new(small->width * scale, small->height * scale);
    for (int32_t y = 0; y < large->height; y++)
        for (int32_t x = 0; x < large->width; x++)
            *picture_at(large, x, y) = *picture_at(small, x / scale, y / scale);
    return png_file_write(session->options.screenshot, large, error);
}

static bool save_sound(Session *session, GError **error) {
    mixer_take(session->mixer, session->all_sound, true);
    Audio audio = {.samples = (float *)(void *)session->all_sound->data,
                   .count = (int32_t)session->all_sound->len,
                   .rate = MIXER_RATE};
    return audio_write(&audio, session->options.wav, error);
}

bool session_save(Session *session, GError **error) {
    const SessionOptions *options = &session->options;
    return (!options->record || script_write(session->recording, options->record, error)) &&
           (!options->screenshot || save_screenshot(session, error)) &&
           (!options->gif || gif_write(session->gif, options->gif, error)) &&
           (!options->wav || save_sound(session, error)) &&
           (!options->recording || recordings_save(session->machine, options->machine.native,
                                                   session->path, options->recording, error)) &&
           save_variables(session, true, error);
}
