#include "import/audio.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <samplerate.h>
#include <sndfile.h>

enum { LIMIT_FRAMES = 1 << 26, BATCH = 4096 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SNDFILE, sf_close)

Audio *audio_new(int32_t count, int32_t rate) {
    Audio *audio = g_new(Audio, 1);
    *audio = (Audio){g_new0(float, count), count, rate, false};
    return audio;
}

void audio_free(Audio *audio) {
    if (audio)
        g_free(audio->samples);
    g_free(audio);
}

void audio_range(const Audio *audio, float *least, float *most) {
    *least = *most = audio->samples[0];
    for (int32_t i = 1; i < audio->count; i++) {
        *least = MIN(*least, audio->samples[i]);
        *most = MAX(*most, audio->samples[i]);
    }
}

/* libsndfile reads most cut files as if they were whole, and says so only in its log. A
 * length near 2 or 4 GB is no claim: it marks a file that was written to a pipe. */
static bool is_cut_short(SNDFILE *file) {
    char log[4096] = "";
    sf_command(file, SFC_GET_LOG_INFO, log, sizeof log);
    g_autoptr(GRegex) line =
        g_regex_new("(?:data|SSND|Data Size|riff|Riff size) *: (\\d+) \\(should be (\\d+)\\)",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(line, log, 0, &match))
        return false;
    g_auto(GStrv) sizes = g_match_info_fetch_all(match);
    const int64_t claimed = g_ascii_strtoll(sizes[1], NULL, 10);
    return claimed < 0x7F000000 && claimed > g_ascii_strtoll(sizes[2], NULL, 10) + 1;
}

static bool refuse_cut(const char *path, GError **error) {
    return FAIL(error, "%s: the file is truncated; copy or export it again", path);
}

static bool check_header(SNDFILE *file, const SF_INFO *info, const char *path, GError **error) {
    /* An Ogg file with no last page has no known length. */
    if (is_cut_short(file) || info->frames == SF_COUNT_MAX)
        return refuse_cut(path, error);
    if (info->frames == 0)
        return FAIL(error, "%s: the file is empty: it holds no sound; export it again", path);
    return true;
}

static SNDFILE *open_sound(const char *path, SF_INFO *info, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        error_set(error, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    if (status.st_size == 0) {
        error_set(error, "%s: the file is empty; export the sound again", path);
        return NULL;
    }
    *info = (SF_INFO){0};
    g_autoptr(SNDFILE) file = sf_open(path, SFM_READ, info);
    if (!file) {
        error_set(error, "%s: truncated, or not a sound file (%s); export it as WAV, FLAC or Ogg",
                  path, sf_strerror(NULL));
        return NULL;
    }
    return check_header(file, info, path, error) ? g_steal_pointer(&file) : NULL;
}

double audio_seconds(const char *path, GError **error) {
    SF_INFO info;
    g_autoptr(SNDFILE) file = open_sound(path, &info, error);
    return file ? (double)info.frames / info.samplerate : -1;
}

/* Leaves the count at what the file really held. */
static void read_mixed(SNDFILE *file, int32_t channels, Audio *audio) {
    g_autofree float *batch = g_new(float, BATCH *channels);
    int32_t done = 0;
    for (sf_count_t got;
         (got = sf_readf_float(file, batch, MIN(BATCH, audio->count - done))) > 0;) {
        for (int32_t i = 0; i < got * channels; i++)
            audio->samples[done + i / channels] +=
                isfinite(batch[i]) ? batch[i] / (float)channels : 0;
        done += (int32_t)got;
    }
    audio->count = done;
}

bool audio_check_level(const Audio *audio, const char *path, const char *when, GError **error) {
    float least, most;
    audio_range(audio, &least, &most);
    /* A little over the dither of a silent 16-bit file. */
    return most - least >= 1e-4F ||
           FAIL(error, "%s: the sound is silent%s; check the recording's level", path, when);
}

static Audio *resample(const Audio *from, int32_t rate, const char *path, GError **error) {
    const double ratio = (double)rate / from->rate;
    g_autoptr(Audio) to = audio_new(2 * (int32_t)ceil(from->count * ratio / 2), rate);
    SRC_DATA job = {.data_in = from->samples,
                    .data_out = to->samples,
                    .input_frames = from->count,
                    .output_frames = to->count,
                    .src_ratio = ratio};
    int fault = 0;
    if (rate == from->rate)
        memcpy(to->samples, from->samples, from->count * sizeof(float));
    else
        fault = src_simple(&job, SRC_SINC_BEST_QUALITY, 1);
    if (fault)
        error_set(error, "%s: cannot resample from %d a second (%s); export it at 44,100", path,
                  from->rate, src_strerror(fault));
    return fault ? NULL : g_steal_pointer(&to);
}

Audio *audio_read(const char *path, int32_t rate, GError **error) {
    SF_INFO info;
    g_autoptr(SNDFILE) file = open_sound(path, &info, error);
    if (!file)
        return NULL;
    const double seconds = (double)info.frames / info.samplerate;
    const double most = (double)LIMIT_FRAMES / MAX(rate, info.samplerate);
    if (seconds > most) {
        error_set(error, "%s: %.0f seconds are past the limit of %.0f; shorten the sound", path,
                  seconds, most);
        return NULL;
    }
    g_autoptr(Audio) whole = audio_new((int32_t)info.frames, info.samplerate);
    read_mixed(file, info.channels, whole);
    const bool estimated = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
    if (whole->count == 0 || (whole->count < info.frames && !estimated)) {
        (void)refuse_cut(path, error);
        return NULL;
    }
    const char *when = info.channels > 1 ? " once its channels are mixed" : "";
    return audio_check_level(whole, path, when, error) ? resample(whole, rate, path, error) : NULL;
}

bool audio_write(const Audio *audio, const char *path, GError **error) {
    g_autofree char *partial = g_strconcat(path, ".partial", NULL);
    SF_INFO info = {
        .samplerate = audio->rate, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open(partial, SFM_WRITE, &info);
    if (!file)
        return FAIL(error, "%s: cannot write it: %s", path, sf_strerror(NULL));
    const bool written = sf_write_float(file, audio->samples, audio->count) == audio->count;
    if (sf_close(file) == 0 && written && g_rename(partial, path) == 0)
        return true;
    error_set(error, "%s: cannot write it: %s", path, g_strerror(errno));
    (void)g_remove(partial);
    return false;
}
