/* [music NAME] and [effect NAME]: the sound that plays while the game runs. */
#include "features/sound.h"

#include "codegen/beeper.h"
#include "codegen/music.h"

#include <math.h>

typedef struct {
    SoundNames names;
    Tune *tune;
    Score *score; /* NULL where it is not played */
} Music;

typedef struct {
    SoundNames names;
    Effect *effect;
} NamedEffect;

typedef struct Sound {
    Music *music;
    NamedEffect *effects;
    guint music_count, effect_count;
    int32_t worst; /* T-states of the slowest score; 0 with none */
    AyUse use;     /* once generated */
} Sound;

const char *sound_text(Build *build, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return build_keep(build, text, g_free);
}

SoundNames sound_declare(Build *build, const Section *section, const char *kind, const char *type) {
    const char *label = sound_text(build, "_%s_%s", kind, section_name(section));
    g_string_append_printf(build->header, "extern const b80_%s %s;\n", type, label + 1);
    return (SoundNames){section, label + 1, label,
                        sound_text(build, "%s %s", kind, section_name(section))};
}

void sound_list_bytes(Build *build, const uint8_t *bytes, size_t count) {
    g_string_append_c(build->source, '{');
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(build->source, i % 28 ? "%u," : "\n    %u,", bytes[i]);
    g_string_append_c(build->source, '}');
}

/* ---- Loading ---- */

static bool load_music(Build *build, Music *music, GError **error) {
    const Section *section = music->names.section;
    TuneOrigin origin = {0};
    bool loops = true, on_48k = false;
    g_autofree char *path = section_path(section, "file", error);
    if (!path || !section_int(section, "clock", 100000, 8000000, &origin.clock, error) ||
        !section_int(section, "rate", 1, 1000, &origin.rate, error) ||
        !section_flag(section, "loop", &loops, error) ||
        !section_flag(section, "on_48k", &on_48k, error))
        return false;
    Tune *tune = music->tune =
        build_keep(build, tune_read(path, origin, error), (GDestroyNotify)tune_free);
    if (!tune || !section_int(section, "loop_frame", 0, tune->count - 1, &tune->loop, error))
        return false;
    if (!loops)
        tune->loop = -1;
    if (!build->target->has_ay && !(on_48k && build->target->layout == SCREEN_SPECTRUM))
        return true;
    if (tune->other_chip)
        build_report(build, "%s: the Spectrum has no %s, so that chip's part is left out",
                     music->names.owner, tune->other_chip);
    music->score = build_keep(build, score_pack(tune), (GDestroyNotify)score_free);
    build->sound->worst = MAX(build->sound->worst, music->score->worst);
    return true;
}

static bool load(Build *build, GError **error) {
    const GPtrArray *music = settings_sections(build->settings, "music");
    const GPtrArray *effects = settings_sections(build->settings, "effect");
    Sound *sound = build->sound = build_keep(build, g_new(Sound, 1), g_free);
    *sound = (Sound){.music = build_keep(build, g_new0(Music, music->len), g_free),
                     .effects = build_keep(build, g_new0(NamedEffect, effects->len), g_free),
                     .music_count = music->len,
                     .effect_count = effects->len};
    for (guint i = 0; i < music->len; i++) {
        sound->music[i].names = sound_declare(build, music->pdata[i], "music", "music");
        if (!load_music(build, &sound->music[i], error))
            return false;
    }
    for (guint i = 0; i < effects->len; i++) {
        Effect *effect = effect_load(effects->pdata[i], error);
        if (!effect)
            return false;
        sound->effects[i] =
            (NamedEffect){sound_declare(build, effects->pdata[i], "effect", "effect"),
                          build_keep(build, effect, (GDestroyNotify)effect_free)};
    }
    return true;
}

static AyUse ay_use(const Build *build, bool music, bool effects, bool direct) {
    const bool ay = build->target->has_ay;
    return (AyUse){music && build->sound->worst > 0, effects && ay, direct, effects && !ay};
}

int32_t sound_hook_tstates(const Build *build) {
    const AyUse use = ay_use(build, true, build->sound->effect_count > 0, true);
    return (use.music || use.effects ? music_player_tstates(use, build->sound->worst) : 0) +
           (use.beeper ? BEEPER_TSTATES : 0);
}

void sound_write_pause(const Build *build, Z80 *z) {
    music_write_pause(z, build->sound->use);
}

/* ---- For the Z80 ---- */

static Z80 *add_block(Build *build, const char *label, const char *owner, Place place) {
    return build_block(build, (BlockSpec){.label = label, .owner = owner, .place = place});
}

static void generate_music(Build *build, const Music *music) {
    const SoundNames names = music->names;
    Z80 *z = add_block(build, names.label, names.owner, PLACE_MAIN);
    const Score *score = music->score;
    const char *parts = sound_text(build, "b80_parts%s", names.label);
    music_write_tune(z, score, parts);
    if (!score)
        return;
    for (int32_t part = 0; part < (int32_t)score->parts->len; part++)
        music_write_part(
            add_block(build, sound_text(build, "%s_%d", parts, part), names.owner, PLACE_BANKED),
            score, parts, part);
    const int32_t seconds = (music->tune->count + TUNE_RATE / 2) / TUNE_RATE;
    build_report(build, "%s: %d:%02d in %d bytes, at most %d T-states a frame", names.owner,
                 seconds / 60, seconds % 60, score->size,
                 music_player_tstates((AyUse){.music = true}, score->worst));
}

static bool uses_any(Build *build, const char *const *symbols) {
    while (*symbols && !build_uses(build, *symbols))
        symbols++;
    return *symbols != NULL;
}

static bool generate(Build *build, G_GNUC_UNUSED GError **error) {
    static const char *const MUSIC_CALLS[] = {"_b80_music_play", "_b80_music_stop",
                                              "_b80_music_playing", NULL};
    static const char *const EFFECT_CALLS[] = {"_b80_effect_play", "_b80_effect_playing", NULL};
    Sound *sound = build->sound;
    const Target *target = build->target;
    for (guint i = 0; i < sound->music_count; i++)
        if (build_uses(build, sound->music[i].names.label))
            generate_music(build, &sound->music[i]);
    for (guint i = 0; i < sound->effect_count; i++) {
        const NamedEffect *named = &sound->effects[i];
        if (!build_uses(build, named->names.label))
            continue;
        Z80 *z = add_block(build, named->names.label, named->names.owner, PLACE_FIXED);
        if (target->has_ay)
            music_write_effect(z, named->effect);
        else
            beeper_write_effect(z, target, named->effect);
    }

    const bool music_calls = uses_any(build, MUSIC_CALLS);
    const AyUse use = sound->use = ay_use(build, music_calls, uses_any(build, EFFECT_CALLS),
                                          build_uses(build, "_b80_ay_write"));
    /* The interrupt comes while the beam is in the border, when all memory is fast. */
    if (use.music || use.effects)
        music_write_player(add_block(build, "b80_ay_player", "engine", PLACE_FIXED), use);
    if (use.beeper)
        beeper_write_player(add_block(build, "b80_beeper", "engine", PLACE_FAST), target,
                            use.music);
    if (music_calls && !use.music)
        z80(add_block(build, "b80_no_music", "engine", PLACE_FIXED),
            "_b80_music_playing:; xor a; _b80_music_play:; _b80_music_stop:; ret");
    return true;
}

/* ---- For the host ---- */

static void generate_native_effect(Build *build, const NamedEffect *named) {
    const Effect *effect = named->effect;
    g_string_append_printf(build->source,
                           "const b80_effect %s = {%d, %d, %d, (const uint8_t[][5]){",
                           named->names.name, effect->count, effect->priority, effect->noise);
    for (int32_t frame = 0; frame < effect->count; frame++) {
        const EffectVoice voice = effect_voice(effect, frame);
        sound_list_bytes(build, (const uint8_t *)&voice, sizeof voice);
        g_string_append_c(build->source, ',');
    }
    g_string_append(build->source, "}, (const uint16_t[]){");
    for (int32_t frame = 0; frame < effect->count; frame++)
        g_string_append_printf(build->source, "%ld,", lround(effect_flips(effect, frame)));
    g_string_append(build->source, "}};\n");
}

static bool generate_native(Build *build, G_GNUC_UNUSED GError **error) {
    const Sound *sound = build->sound;
    for (guint i = 0; i < sound->music_count; i++) {
        const Tune *tune = sound->music[i].tune;
        const int32_t count = sound->music[i].score ? tune->count : 0;
        g_string_append_printf(build->source, "const b80_music %s = {%d, %d, (const uint8_t[])",
                               sound->music[i].names.name, count, tune->loop);
        sound_list_bytes(build, (const uint8_t *)tune->frames, MAX(count, 1) * sizeof(TuneFrame));
        g_string_append(build->source, "};\n");
    }
    for (guint i = 0; i < sound->effect_count; i++)
        generate_native_effect(build, &sound->effects[i]);
    return true;
}

static const SectionKind SECTIONS[] = {
    {"music", true,
     (const char *const[]){"file", "loop", "loop_frame", "clock", "rate", "on_48k", NULL}},
    {"effect", true, (const char *const[]){EFFECT_KEYS, NULL}},
    {0},
};

const Feature SOUND_FEATURE = {
    .sections = SECTIONS, .load = load, .generate = generate, .generate_native = generate_native};
