/* Tunes and sounds made up for tests and benchmarks. */
#ifndef SUPPORT_TUNES_H
#define SUPPORT_TUNES_H

#include "import/audio.h"
#include "import/tune.h"

/* A tune as a tracker would play it, different for each seed: a lead with vibrato, slides and echo,
 * arpeggio chords, an envelope bass, and drums. Three patterns in five are new. */
Tune *tune_typical(uint32_t seed, int32_t seconds);
/* Every register at random in every frame, which nothing can pack. */
Tune *tune_of_noise(uint32_t seed, int32_t frames);

GByteArray *tune_as_psg(const Tune *tune);
/* Adds a tune to a game's folder as a PSG file. */
void tune_file(const char *dir, const char *name, const Tune *tune);

typedef enum {
    CLIP_VOWELS,
    CLIP_BELL,
    CLIP_EXPLOSION,
    CLIP_CHORD,
    CLIP_SWEEP,
    CLIP_KINDS
} ClipKind;
extern const char *const CLIP_NAMES[CLIP_KINDS];

/* Real recordings, for corpus_path. */
enum { CORPUS_CLIP_COUNT = 6 };
extern const char *const CORPUS_CLIPS[CORPUS_CLIP_COUNT];

Audio *clip_new(ClipKind kind, double seconds, int32_t rate);
Audio *clip_of_tone(double hz, double seconds, int32_t rate);
/* Adds a sound to a game's folder as a WAV file. */
void clip_file(const char *dir, const char *name, const Audio *audio);

#endif
