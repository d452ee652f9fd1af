#include "fit/effect.h"

#include "base/ay.h"

#include <math.h>

enum { HZ_LEAST = 28, HZ_MOST = 8000, FRAME_MS = 20, MS_MOST = 10000, MS_DEFAULT = 200 };

/* One word of a list: a value, or a slide such as 300>900. */
typedef struct {
    double from, to;
} Step;

typedef struct {
    const char *key, *usual, *expected;
    bool (*read)(const char *text, double *value);
} Curve;

static bool read_number(const char *text, double least, double most, double *value) {
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    return *text && !*end && *value >= least && *value <= most;
}

/* As octaves above 1 Hz, so that slides are even to the ear. A rest is minus infinity. */
static bool read_pitch(const char *text, double *octaves) {
    static const char LETTERS[] = "c d ef g a b";
    const char *letter = g_ascii_isalpha(*text) ? strchr(LETTERS, g_ascii_tolower(*text)) : NULL;
    double hz = 0;
    if (letter) {
        const int32_t shift = text[1] == '#' ? 1 : g_ascii_tolower(text[1]) == 'b' ? -1 : 0;
        const char *octave = text + 1 + (shift != 0);
        if (g_ascii_isdigit(octave[0]) && !octave[1])
            hz = 440 * exp2(*octave - '4' + (double)(letter - LETTERS + shift - 9) / 12);
    } else if (g_ascii_strcasecmp(text, "rest") == 0) {
        *octaves = -INFINITY;
        return true;
    } else if (!read_number(text, HZ_LEAST, HZ_MOST, &hz)) {
        return false;
    }
    *octaves = log2(hz);
    return hz >= HZ_LEAST && hz <= HZ_MOST;
}

static bool read_volume(const char *text, double *volume) {
    return read_number(text, 0, 15, volume);
}

static bool read_step(const Curve *curve, const char *word, Step *step) {
    g_auto(GStrv) ends = g_strsplit(word, ">", 2);
    return curve->read(ends[0], &step->from) && curve->read(ends[ends[1] ? 1 : 0], &step->to) &&
           isinf(step->from) == isinf(step->to);
}

static GArray *read_steps(const Section *section, const Curve *curve, int32_t frames,
                          GError **error) {
    const char *text = section_text(section, curve->key);
    g_autoptr(GRegex) arrow = g_regex_new("\\s*>\\s*", G_REGEX_RAW, 0, NULL);
    g_autofree char *tight =
        g_regex_replace(arrow, text ? text : curve->usual, -1, 0, ">", 0, NULL);
    g_auto(GStrv) words = g_strsplit_set(tight, " \t\n,", -1);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    for (char **word = words; *word; word++) {
        Step step;
        if (!**word)
            continue;
        if (!read_step(curve, *word, &step)) {
            section_error(section, curve->key, error, "\"%s\" is not a %s; give %s", *word,
                          curve->key, curve->expected);
            return NULL;
        }
        g_array_append_val(steps, step);
    }
    if (steps->len == 0)
        section_error(section, curve->key, error, "the effect has no %s; give %s", curve->key,
                      curve->expected);
    else if (steps->len > (guint)frames)
        section_error(section, curve->key, error, "%u steps take %d ms each; set ms = %u or more",
                      steps->len, FRAME_MS, steps->len * FRAME_MS);
    else
        return g_steal_pointer(&steps);
    return NULL;
}

/* The steps share the frames, and a slide reaches both of its ends. */
static double value_at(const GArray *steps, int32_t frame, int32_t frames) {
    const int32_t count = (int32_t)steps->len, index = frame * count / frames;
    const int32_t first = (index * frames + count - 1) / count;
    const int32_t last = ((index + 1) * frames - 1) / count;
    const Step step = g_array_index(steps, Step, index);
    if (step.from == step.to || first == last)
        return step.from;
    return step.from + (step.to - step.from) * (frame - first) / (last - first);
}

Effect *effect_load(const Section *section, GError **error) {
    static const char *const WAVES[] = {"tone", "noise", NULL};
    static const Curve PITCH = {
        "pitch", "", "notes such as C5 or F#4, 28 to 8000 Hz, slides such as 300>900, or rest",
        read_pitch};
    static const Curve VOLUME = {"volume", "15", "0 to 15, or slides such as 15>0", read_volume};
    int32_t ms = MS_DEFAULT, wave = 0, priority = 0;
    if (!section_int(section, "ms", FRAME_MS, MS_MOST, &ms, error) ||
        !section_choice(section, "wave", WAVES, &wave, error) ||
        !section_int(section, "priority", 0, UINT8_MAX, &priority, error))
        return NULL;
    const int32_t count = (ms + FRAME_MS / 2) / FRAME_MS;
    g_autoptr(GArray) pitches = read_steps(section, &PITCH, count, error);
    g_autoptr(GArray) volumes = pitches ? read_steps(section, &VOLUME, count, error) : NULL;
    if (!volumes)
        return NULL;

    Effect *effect = g_new(Effect, 1);
    *effect = (Effect){g_new0(EffectFrame, count), count, wave == 1, priority};
    for (int32_t i = 0; i < count; i++) {
        const EffectFrame frame = {exp2(value_at(pitches, i, count)),
                                   (int32_t)lround(value_at(volumes, i, count))};
        if (frame.hz > 0 && frame.volume > 0)
            effect->frames[i] = frame;
    }
    return effect;
}

void effect_free(Effect *effect) {
    if (effect)
        g_free(effect->frames);
    g_free(effect);
}

/* Noise is clocked this much faster than its pitch, which puts its brightness about there. */
enum { NOISE_CLOCKS = 8 };

EffectVoice effect_voice(const Effect *effect, int32_t frame) {
    const EffectFrame now = effect->frames[frame];
    if (!now.volume)
        return (EffectVoice){.mixer = 9 << EFFECT_CHANNEL};
    const long period = lround(AY_CLOCK / 16.0 / now.hz / (effect->noise ? NOISE_CLOCKS : 1));
    if (effect->noise)
        return (EffectVoice){.volume = (uint8_t)now.volume,
                             .mixer = 1 << EFFECT_CHANNEL,
                             .noise = (uint8_t)CLAMP(period, 1, AY_NOISE_MOST)};
    return (EffectVoice){(uint8_t)now.volume, (uint8_t)period, (uint8_t)(period >> 8),
                         8 << EFFECT_CHANNEL, 0};
}

double effect_flips(const Effect *effect, int32_t frame) {
    return MIN(effect->frames[frame].hz * (effect->noise ? NOISE_CLOCKS : 2), 2 * HZ_MOST);
}
