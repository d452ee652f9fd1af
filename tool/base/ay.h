/* Facts of the AY-3-8912 sound chip. */
#ifndef BASE_AY_H
#define BASE_AY_H

#include <stdint.h>

enum {
    AY_CLOCK = 1773450,
    AY_CHANNELS = 3,

    AY_TONE = 0, /* two registers for each channel */
    AY_NOISE = 6,
    AY_MIXER = 7,
    AY_VOLUME = 8, /* one for each channel */
    AY_ENVELOPE = 11,
    AY_SHAPE = 13,
    AY_REGISTERS = 14,

    AY_TONE_MOST = 4095,
    AY_NOISE_MOST = 31,
    AY_ALL_OFF = 0x3F, /* in the mixer */

    AY_SELECT_PORT = 0xFFFD,
    AY_DATA_PORT = 0xBFFD,
};

/* The output for each volume, out of 65535, which differs from chip to chip. */
typedef enum { AY_CHIP_FUSE, AY_CHIP_AYUMI, AY_CHIP_YM2149, AY_CHIPS } AyChip;
extern const uint16_t AY_LEVELS[AY_CHIPS][16];

#endif
