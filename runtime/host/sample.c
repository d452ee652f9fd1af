/* Samples and recordings. The game's time stands still here, so each starts with a tick. */
#include "../core/ay.h"
#include "sound.h"

#include <string.h>

enum {
    FIRST_BASE = 16 + 4 * 30 + 3, /* in a table: after the offsets, in the middle state */
    WRITE_TSTATES = 40,
    HEADER_BYTES = 10,
    READS = 15,
};

/* For `blit80 run --recording`. */
uint8_t b80_last_recording[1 << 16];

/* Lets ticks pass up to a time since the start, and gives the rest. */
static uint32_t pass_to(uint32_t start, double time) {
    while ((double)(b80_host_ticks() - start + 1) * B80_HOST_TICK_TSTATES <= time)
        b80_host_skip_tick();
    return (uint32_t)((uint64_t)time % B80_HOST_TICK_TSTATES);
}

static void send(uint32_t start, double time, int32_t output, uint8_t value) {
    b80_host_sound(pass_to(start, time), (uint8_t)output, value);
}

static uint8_t nibble_of(const b80_sample *sample, int32_t i) {
    const bool high = i % 2 == (sample->table != NULL);
    return sample->bytes[i / 2] >> (high ? 4 : 0) & 15;
}

static void play_pulses(const b80_sample *sample, uint32_t start) {
    const double period = (double)B80_HOST_CLOCK_HZ / sample->rate / sample->pulses;
    for (int32_t i = 0; i < sample->count * sample->pulses; i++) {
        const uint16_t width = sample->widths[nibble_of(sample, i / sample->pulses)];
        send(start, i * period, B80_HOST_SPEAKER, SPEAKER_HIGH);
        send(start, i * period + width, B80_HOST_SPEAKER, 0);
    }
}

static void play_volumes(const b80_sample *sample, uint32_t start) {
    const double period = (double)B80_HOST_CLOCK_HZ / sample->rate;
    for (int32_t reg = REG_MIXER; reg < REG_ENVELOPE; reg++)
        send(start, 0, reg, reg == REG_MIXER ? 0x3F : 0);
    for (int32_t i = 0, base_at = FIRST_BASE; i < sample->count; i++) {
        const uint8_t nibble = nibble_of(sample, i), *volumes = &nibble;
        if (sample->table) {
            const uint8_t state = (uint8_t)(sample->table[base_at] + sample->table[nibble]);
            volumes = sample->table + state;
            base_at = state + 3;
        }
        for (int32_t channel = 0; channel < sample->channels; channel++)
            send(start, i * period + channel * WRITE_TSTATES, REG_VOLUME + channel,
                 volumes[channel]);
    }
    for (int32_t reg = REG_ENVELOPE - 1; reg >= REG_MIXER; reg--)
        send(start, sample->count * period, reg, b80_ay_registers[reg]);
}

void b80_sample_play(const b80_sample *sample) {
    b80_host_skip_tick();
    (HAS_AY ? play_volumes : play_pulses)(sample, b80_host_ticks());
    b80_host_skip_tick();
}

void b80_sample_record(const b80_sample *recording) {
    if (!recording->recording) {
        b80_host_misuse("b80_sample_record takes a [recording], not a [sample]");
        return;
    }
    for (int32_t reg = REG_VOLUME; b80_hook_early && reg < REG_ENVELOPE; reg++)
        b80_host_ay_send(0, (uint8_t)reg, 0);
    const uint32_t start = b80_host_ticks();
    const double period = (double)B80_HOST_CLOCK_HZ / recording->rate / READS;
    uint8_t *bytes = recording->recording + HEADER_BYTES;
    memset(bytes, 0, (size_t)recording->count / 2);
    for (int32_t i = 0; i < recording->count * READS; i++)
        if (b80_host_ear(pass_to(start, i * period)))
            bytes[i / READS / 2] = (uint8_t)(bytes[i / READS / 2] + (i / READS % 2 ? 1 : 16));
    memcpy(b80_last_recording, recording->recording, HEADER_BYTES + (size_t)recording->count / 2);
}
