/* Sound: effects and samples on every machine, music and the chip's own voices where there is an
 * AY. Without one those calls make no sound. docs/sound.md is the manual. */
#ifndef BLIT80_SOUND_H
#define BLIT80_SOUND_H

#include <stdbool.h>
#include <stdint.h>

/* [effect NAME] gives effect_NAME, [music NAME] music_NAME, [sample NAME] sample_NAME, and
 * [recording NAME] recording_NAME, which is a b80_sample. Pass their addresses. */
typedef struct b80_effect b80_effect;
typedef struct b80_music b80_music;
typedef struct b80_sample b80_sample;

/* Starts an effect and returns. It replaces the one that is playing, unless that one has a higher
 * priority. On the AY it borrows one channel from the music; on the beeper and the link port it
 * sounds while the game waits in b80_wait or b80_present. */
void b80_effect_play(const b80_effect *effect);
bool b80_effect_playing(void);

/* Plays a tune from its start, from the interrupt. */
void b80_music_play(const b80_music *music);
void b80_music_stop(void);
/* False once a tune with `loop = no` has ended. */
bool b80_music_playing(void);

/* Returns when the sample has played. Meanwhile music, effects and the tick handler pause; the
 * ticks that went by are added to the count afterwards. */
void b80_sample_play(const b80_sample *sample);
/* Fills a [recording] from the EAR socket, pausing the same things. */
void b80_sample_record(const b80_sample *recording);

/* The AY. Channels are 0, 1 and 2. A tune sets every register, so stop it first. */
#define B80_AY_CLOCK 1773450L
/* The tone period for a pitch; use it on constants, as the division is slow. */
#define B80_AY_HZ(hz) ((uint16_t)((B80_AY_CLOCK / 8 / (hz) + 1) / 2))

enum { B80_AY_OFF = 0, B80_AY_TONE = 1, B80_AY_NOISE = 8 };
/* The volume that makes a channel follow the envelope. */
enum { B80_AY_ENVELOPE = 16 };
enum {
    B80_AY_SAW_DOWN = 8,
    B80_AY_FALL = 9,
    B80_AY_TRIANGLE_DOWN = 10,
    B80_AY_FALL_THEN_FULL = 11,
    B80_AY_SAW_UP = 12,
    B80_AY_RISE = 13,
    B80_AY_TRIANGLE_UP = 14,
    B80_AY_RISE_THEN_OFF = 15
};

void b80_ay_tone(uint8_t channel, uint16_t period);  /* 1 to 4095 */
void b80_ay_noise(uint8_t period);                   /* 1 to 31, for all channels */
void b80_ay_mix(uint8_t channel, uint8_t sources);   /* B80_AY_TONE | B80_AY_NOISE */
void b80_ay_volume(uint8_t channel, uint8_t volume); /* 0 to 15, or B80_AY_ENVELOPE */
/* Restarts the envelope. The period goes in registers 11 and 12 as it is. */
void b80_ay_envelope(uint8_t shape, uint16_t period);
/* The same, with the time of one rise or fall: 1 to 9,460 milliseconds. */
void b80_ay_envelope_ms(uint8_t shape, uint16_t milliseconds);

/* Registers 0 to 13. Reading gives what the game or the tune last wrote. */
void b80_ay_write(uint8_t reg, uint8_t value);
uint8_t b80_ay_read(uint8_t reg);

#ifdef B80_HOST
/* The host target's plain data, which the tool writes into assets.c. */
struct b80_effect {
    uint16_t count;
    uint8_t priority;
    bool noise;
    const uint8_t (*voices)[5]; /* with an AY: each frame's volume, period, mixer and noise */
    const uint16_t *flips;      /* without: how often in a second the output flips */
};
struct b80_music {
    int32_t count, loop;   /* no frames where the machine does not play it */
    const uint8_t *frames; /* 14 registers each; a shape of 16 is not written */
};
struct b80_sample {
    int32_t count, rate;
    int32_t channels;       /* of the AY; 0 for pulses */
    const uint8_t *table;   /* a trained sample's, as on the Z80 */
    int32_t pulses;         /* in a sample */
    const uint16_t *widths; /* of the pulse for each nibble, in T-states */
    const uint8_t *bytes;
    uint8_t *recording; /* the same bytes with their header, where they can be recorded */
};
#endif

#endif
