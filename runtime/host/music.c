/* Music and effects, in the same frames as on the Z80. */
#include "../core/ay.h"
#include "blit80/time.h"
#include "host.h"
#include "sound.h"

#include <stddef.h>
#include <string.h>

enum { NO_SHAPE = 16, EFFECT_CHANNEL = 2, TICKS_PER_FRAME = B80_TICK_HZ / 50 };

static const b80_music *tune;
static int32_t tune_frame;
static uint8_t shape = NO_SHAPE;
static bool hushed = true;

static const b80_effect *sounding;
static int32_t effect_frame;

bool b80_music_playing(void) {
    return tune != NULL;
}

bool b80_effect_playing(void) {
    return sounding && effect_frame < sounding->count;
}

static void send_registers(void) {
    uint8_t regs[REG_COUNT];
    memcpy(regs, b80_ay_registers, sizeof regs);
    if (HAS_AY && b80_effect_playing()) {
        const uint8_t *voice = sounding->voices[effect_frame++];
        regs[REG_VOLUME + EFFECT_CHANNEL] = voice[0];
        memcpy(regs + REG_TONE + 2 * EFFECT_CHANNEL, voice + 1, 2);
        regs[REG_MIXER] = (uint8_t)((regs[REG_MIXER] & ~(9 << EFFECT_CHANNEL)) | voice[3]);
        regs[REG_NOISE] = voice[4] ? voice[4] : regs[REG_NOISE];
    }
    for (int32_t reg = 0; reg < REG_SHAPE; reg++)
        b80_host_ay_send(0, (uint8_t)reg, regs[reg]);
    if (shape != NO_SHAPE)
        b80_host_ay_send(0, REG_SHAPE, shape);
}

void b80_music_stop(void) {
    tune = NULL;
    hushed = true;
    shape = NO_SHAPE;
    memset(b80_ay_registers + REG_VOLUME, 0, 3);
}

static void next_frame(void) {
    if (!tune) {
        if (!hushed)
            b80_music_stop();
        return;
    }
    const uint8_t *frame = tune->frames + REG_COUNT * tune_frame;
    memcpy(b80_ay_registers, frame, REG_SHAPE);
    shape = frame[REG_SHAPE];
    if (++tune_frame == tune->count)
        tune_frame = tune->loop;
    if (tune_frame < 0)
        tune = NULL;
}

/* The host's game takes no time, so a beeper effect has all of each tick. */
static void flip_speaker(void) {
    static double next_flip;
    static uint8_t bits = 0x55;
    effect_frame += b80_host_ticks() % TICKS_PER_FRAME == 0;
    if (!b80_effect_playing()) {
        b80_host_sound(0, B80_HOST_SPEAKER, 0);
        sounding = NULL;
        return;
    }
    const uint16_t flips = effect_frame < 0 ? 0 : sounding->flips[effect_frame];
    if (!flips)
        return;
    while (next_flip < B80_HOST_TICK_TSTATES) {
        bits = sounding->noise ? (uint8_t)(bits << 1 ^ (bits >> 7) * 0x1D) : bits & 1 ? 0xAA : 0x55;
        b80_host_sound((uint32_t)next_flip, B80_HOST_SPEAKER, bits & 1 ? SPEAKER_HIGH : 0);
        next_flip += (double)B80_HOST_CLOCK_HZ / flips;
    }
    next_flip -= B80_HOST_TICK_TSTATES;
}

static void late_hook(void) {
    next_frame();
    if (!HAS_AY && sounding)
        flip_speaker();
}

void b80_music_play(const b80_music *music) {
    b80_music_stop();
    if (music->count == 0)
        return;
    tune = music;
    tune_frame = 0;
    hushed = false;
    b80_hook_early = send_registers;
    b80_hook_late = late_hook;
}

void b80_effect_play(const b80_effect *effect) {
    if (b80_effect_playing() && effect->priority < sounding->priority)
        return;
    sounding = effect;
    effect_frame = HAS_AY ? 0 : -1;
    if (HAS_AY)
        b80_hook_early = send_registers;
    else
        b80_hook_late = late_hook;
}
