/* Sound files, as one channel of samples. */
#ifndef IMPORT_AUDIO_H
#define IMPORT_AUDIO_H

#include "base/error.h"

#include <stdint.h>

enum { AUDIO_RATE_LEAST = 4000, AUDIO_RATE_MOST = 22050, AUDIO_RATE_DEFAULT = 8000 };

typedef struct {
    float *samples; /* from -1 to 1 */
    int32_t count, rate;
    bool four_bit; /* it came from the plain format, and is at its 16 levels */
} Audio;

Audio *audio_new(int32_t count, int32_t rate);
void audio_free(Audio *audio);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Audio, audio_free)

/* How long a file is, without decoding it. Negative on error. */
double audio_seconds(const char *path, GError **error);
/* Any file that libsndfile reads, mixed to one channel and resampled. The count is even. */
Audio *audio_read(const char *path, int32_t rate, GError **error);
/* A 16-bit WAV, which replaces the file only when whole. */
bool audio_write(const Audio *audio, const char *path, GError **error);

void audio_range(const Audio *audio, float *least, float *most);
/* Refuses silence. `when` goes after "the sound is silent". */
bool audio_check_level(const Audio *audio, const char *path, const char *when, GError **error);

#endif
