#include "support/tunes.h"

#include "support/play.h"

#include <math.h>

enum { ROWS = 64, BAR = 16, PATTERNS_MOST = 256, LONGEST = 12 };

typedef enum { NONE, LEAD, PLUCK, SLIDE, CHORD, BASS, KICK, SNARE, HAT, INSTRUMENTS } Instrument;

/* For each frame of a note; the last entry holds. */
static const struct {
    uint8_t volumes[LONGEST], noises[LONGEST];
    int16_t bends[LONGEST];
} SHAPES[INSTRUMENTS] = {
    [LEAD] = {{15, 15, 14, 14, 14, 13, 13, 13, 13, 12, 12, 12}, {0}, {0}},
    [PLUCK] = {{15, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3}, {0}, {0}},
    [SLIDE] = {{13, 14, 15, 15, 14, 14, 14, 13, 13, 13, 13, 13}, {0}, {24, 20, 16, 12, 8, 4}},
    [CHORD] = {{14, 14, 13, 12, 12, 11, 10, 10, 9, 9, 8, 8}, {0}, {0}},
    [KICK] = {{15, 15, 14, 12, 9}, {4}, {400, 700, 1000, 1300, 1600}},
    [SNARE] = {{15, 14, 13, 11, 10, 8, 6, 4}, {3, 6, 8, 10, 10, 12, 12, 12}, {300, 420, 540}},
    [HAT] = {{11, 8, 5}, {1, 1, 2}, {0}},
};

typedef struct {
    Instrument instrument;
    int32_t degree; /* of the scale */
    int32_t softer;
} Note;

typedef struct {
    Note notes[ROWS][AY_CHANNELS];
} Pattern;

static int32_t period_of(int32_t degree, int32_t key) {
    static const int32_t MINOR[] = {0, 2, 3, 5, 7, 8, 10};
    const int32_t semitones = key + degree / 7 * 12 + MINOR[degree % 7];
    return (int32_t)lround(AY_CLOCK / 16.0 / (55 * exp2(semitones / 12.0)));
}

static void compose_lead(GRand *random, Pattern *pattern) {
    const Instrument usual = g_rand_boolean(random) ? LEAD : PLUCK;
    int32_t degree = g_rand_int_range(random, 19, 26);
    for (int32_t row = 0; row < ROWS; row++) {
        Note *note = &pattern->notes[row][0];
        if (g_rand_double(random) < (row % 2 ? 0.2 : 0.75)) {
            degree += g_rand_int_range(random, -2, 3);
            degree = CLAMP(degree, 16, 29);
            *note = (Note){g_rand_double(random) < 0.12 ? SLIDE : usual, degree, 0};
        } else if (row >= 3 && pattern->notes[row - 3][0].instrument && g_rand_boolean(random)) {
            *note = (Note){usual, pattern->notes[row - 3][0].degree, 4};
        }
    }
}

static void compose_backing(GRand *random, Pattern *pattern) {
    const uint32_t strums = g_rand_int(random) | 0x1111;
    for (int32_t row = 0, root = 0; row < ROWS; row++) {
        if (row % BAR == 0)
            root = g_rand_int_range(random, 0, 7);
        Note *notes = pattern->notes[row];
        const bool fill = row >= ROWS - 4 && g_rand_boolean(random);
        if (row % 4 == 0 || fill)
            notes[1] = (Note){row % 8 == 0 ? KICK : SNARE, 0, 0};
        else if (row % 2 == 0 || strums >> (16 + row % BAR) & 1)
            notes[1] = (Note){BASS, root + (row % 4 == 3 ? 7 : 0), 0};
        if (strums >> row % BAR & 1)
            notes[2] = (Note){CHORD, 14 + root, row % 4 ? 2 : 0};
        else if (row % 2 == 0)
            notes[2] = (Note){HAT, 0, 0};
    }
}

static void play_note(Note note, int32_t age, int32_t key, int32_t channel, uint8_t *regs) {
    static const int32_t VIBRATO[] = {0, 1, 2, 1, 0, -1, -2, -1};
    const int32_t stage = MIN(age, LONGEST - 1), noise = SHAPES[note.instrument].noises[stage];
    int32_t period = SHAPES[note.instrument].bends[stage];
    if (note.instrument < KICK)
        period += period_of(note.degree + (note.instrument == CHORD ? age % 3 * 2 : 0), key);
    if ((note.instrument == LEAD || note.instrument == SLIDE) && age > 3)
        period += VIBRATO[age % 8];
    regs[AY_TONE + 2 * channel] = (uint8_t)period;
    regs[AY_TONE + 2 * channel + 1] = (uint8_t)(period >> 8);
    regs[AY_VOLUME + channel] =
        (uint8_t)MAX(SHAPES[note.instrument].volumes[stage] - note.softer, 0);
    regs[AY_MIXER] |= (uint8_t)(((period ? 0 : 1) | (noise ? 0 : 8)) << channel);
    if (noise)
        regs[AY_NOISE] = (uint8_t)noise;
    if (note.instrument == BASS) {
        regs[AY_VOLUME + channel] = 16;
        regs[AY_ENVELOPE] = (uint8_t)((period + 8) / 16);
        regs[AY_SHAPE] = age ? TUNE_NO_SHAPE : 12;
    }
}

static Tune *tune_new(int32_t frames) {
    Tune *tune = g_new0(Tune, 1);
    tune->frames = g_new0(TuneFrame, frames);
    tune->count = frames;
    return tune;
}

Tune *tune_typical(uint32_t seed, int32_t seconds) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    const int32_t speed = g_rand_int_range(random, 4, 7), key = g_rand_int_range(random, 0, 8);
    g_autofree Pattern *patterns = g_new0(Pattern, PATTERNS_MOST);
    Pattern *pattern = patterns;
    Note notes[AY_CHANNELS] = {0};
    int32_t started[AY_CHANNELS] = {0}, composed = 0;
    Tune *tune = tune_new(seconds * TUNE_RATE);
    for (int32_t frame = 0; frame < tune->count; frame++) {
        const int32_t position = frame / (speed * ROWS);
        if (frame % (speed * ROWS) == 0 && position % 5 < 3) {
            pattern = &patterns[composed++];
            compose_lead(random, pattern);
            compose_backing(random, pattern);
        } else if (frame % (speed * ROWS) == 0) {
            pattern = &patterns[g_rand_int_range(random, 0, composed)];
        }
        uint8_t *regs = tune->frames[frame].regs;
        tune->frames[frame] = tune->frames[MAX(frame - 1, 0)];
        regs[AY_MIXER] = 0;
        regs[AY_SHAPE] = TUNE_NO_SHAPE;
        for (int32_t channel = 0; channel < AY_CHANNELS; channel++) {
            const Note *note = &pattern->notes[frame / speed % ROWS][channel];
            if (frame % speed == 0 && note->instrument) {
                notes[channel] = *note;
                started[channel] = frame;
            }
            play_note(notes[channel], frame - started[channel], key, channel, regs);
        }
    }
    return tune;
}

Tune *tune_of_noise(uint32_t seed, int32_t frames) {
    static const int32_t ENDS[AY_REGISTERS] = {256, 16, 256, 16, 256, 16,  32,
                                               64,  17, 17,  17, 256, 256, TUNE_NO_SHAPE + 1};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Tune *tune = tune_new(frames);
    for (int32_t frame = 0; frame < frames; frame++)
        for (int32_t reg = 0; reg < AY_REGISTERS; reg++)
            tune->frames[frame].regs[reg] = (uint8_t)g_rand_int_range(random, 0, ENDS[reg]);
    return tune;
}

GByteArray *tune_as_psg(const Tune *tune) {
    static const uint8_t HEADER[16] = "PSG\x1A", FRAME = 0xFF;
    GByteArray *psg = g_byte_array_append(g_byte_array_new(), HEADER, sizeof HEADER);
    for (int32_t frame = 0; frame < tune->count; frame++) {
        g_byte_array_append(psg, &FRAME, 1);
        for (int32_t reg = 0; reg < AY_REGISTERS; reg++) {
            const uint8_t write[] = {(uint8_t)reg, tune->frames[frame].regs[reg]};
            if (reg == AY_SHAPE ? write[1] != TUNE_NO_SHAPE
                                : !frame || write[1] != tune->frames[frame - 1].regs[reg])
                g_byte_array_append(psg, write, sizeof write);
        }
    }
    return psg;
}

void tune_file(const char *dir, const char *name, const Tune *tune) {
    g_autoptr(GByteArray) psg = tune_as_psg(tune);
    game_file(dir, name, psg->data, psg->len);
}

const char *const CLIP_NAMES[CLIP_KINDS] = {"vowels", "bell", "explosion", "chord", "sweep"};

const char *const CORPUS_CLIPS[CORPUS_CLIP_COUNT] = {"wav/Front_Center.wav", "wav/HandClap.wav",
                                                     "wav/Kick-Hard.wav",    "wav/jab8.wav",
                                                     "wav/pluck-pcm24.wav",  "wav/pluck-pcm8.wav"};

static double wave(double hz, double time) {
    return sin(2 * G_PI * hz * time);
}

/* Each pulse of the voice rings two resonances, which drift from vowel to vowel. */
static double vowels(double time) {
    const double since = fmod(120 * time + 4 * wave(0.9, time), 1) / 120;
    return fabs(wave(1.7, time)) * exp(-350 * since) *
           (0.6 * wave(520 + 230 * wave(1.3, time), since) +
            0.3 * wave(1500 + 600 * wave(0.8, time), since));
}

Audio *clip_new(ClipKind kind, double seconds, int32_t rate) {
    g_autoptr(GRand) random = g_rand_new_with_seed(kind);
    Audio *audio = audio_new((int32_t)(seconds * rate), rate);
    double rumble = 0;
    for (int32_t i = 0; i < audio->count; i++) {
        const double time = (double)i / rate, fading = exp(-4 * time / seconds);
        rumble += (g_rand_double_range(random, -2, 2) - rumble) * fading * 3000 / rate;
        const double values[CLIP_KINDS] = {
            vowels(time),
            fading * (0.5 * wave(523, time) + 0.3 * wave(1443, time) + 0.15 * wave(2824, time)),
            tanh(rumble * fading),
            0.3 * (wave(220, time) + wave(277, time) + wave(330, time)),
            0.9 * wave(100 + 1700 * time / seconds, time),
        };
        audio->samples[i] = (float)values[kind];
    }
    return audio;
}

Audio *clip_of_tone(double hz, double seconds, int32_t rate) {
    Audio *audio = audio_new((int32_t)(seconds * rate), rate);
    for (int32_t i = 0; i < audio->count; i++)
        audio->samples[i] = (float)(0.8 * wave(hz, (double)i / rate));
    return audio;
}

void clip_file(const char *dir, const char *name, const Audio *audio) {
    g_autofree char *path = g_build_filename(dir, name, NULL);
    g_autoptr(GError) error = NULL;
    if (!audio_write(audio, path, &error))
        g_error("%s", error->message);
}
