/* An [effect] section, as a pitch and a volume for each fiftieth of a second. */
#ifndef FIT_EFFECT_H
#define FIT_EFFECT_H

#include "project/settings.h"

#define EFFECT_KEYS "pitch", "ms", "volume", "wave", "priority"

typedef struct {
    double hz; /* 0 in a rest */
    int32_t volume;
} EffectFrame;

typedef struct {
    EffectFrame *frames;
    int32_t count;
    bool noise;
    int32_t priority;
} Effect;

Effect *effect_load(const Section *section, GError **error);
void effect_free(Effect *effect);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Effect, effect_free)

/* A frame for the AY, which is stored in this order. */
enum { EFFECT_CHANNEL = 2 };
typedef struct {
    uint8_t volume, low, high;
    uint8_t mixer; /* the bits of the effect's channel */
    uint8_t noise; /* 0 leaves the music's */
} EffectVoice;

EffectVoice effect_voice(const Effect *effect, int32_t frame);
/* How often in a second a one-bit output flips; or, for noise, may flip. */
double effect_flips(const Effect *effect, int32_t frame);

#endif
