/* What a game sends to its sound outputs, and measures of it. */
#ifndef SUPPORT_LISTEN_H
#define SUPPORT_LISTEN_H

#include "support/play.h"
#include "support/tunes.h"

typedef struct {
    int64_t time;
    uint16_t output; /* a register of the AY, or SOUND_SPEAKER */
    uint8_t value;
} SoundWrite;

/* An array of SoundWrite that grows as the game runs. It must outlast the running. */
GArray *listen_to(Play *play);

/* One sample, played by a game that makes no other sound. */
typedef struct {
    int32_t count;
    double rate;
    double unevenness;    /* the furthest that a sample's T-states are from their mean */
    double snr[AY_CHIPS]; /* in dB, at the best gain; all alike for a one-bit output */
} SampleHeard;

/* The output is averaged over each sample's time, from its first write to the next sample's. */
SampleHeard sample_heard(const GArray *writes, const Target *target, const Audio *source);
/* Builds a game that plays a file with these further keys, and measures that. */
SampleHeard sample_measure(const char *path, const char *target, int32_t rate, const char *keys);

/* The AY after each interrupt that wrote to it. */
typedef struct {
    TuneFrame frame;
    int64_t tick;
    int32_t first, last; /* T-states after the interrupt, of its first and last writes */
} FrameHeard;

GArray *frames_heard(const GArray *writes, const Target *target);
/* The widest spread in the times of the frames' first writes, or of their last. */
int32_t frames_jitter(const GArray *frames);

/* The T-states outside HALT in each of so many frames, less those of an idle game. */
typedef struct {
    int32_t mean, worst;
} FrameCost;
FrameCost frames_cost(Play *play, int32_t frames);

/* Cycles a second, by the times at which the sound rises through the middle of its range. */
double audio_pitch(const Audio *audio);
/* The outputs summed and averaged at a rate, between two times. */
Audio *writes_to_audio(const GArray *writes, const Target *target, int32_t rate, int64_t from,
                       int64_t to);

#endif
