/* The AY's registers, and the copy of them that the interrupt sends. */
#ifndef BLIT80_AY_H
#define BLIT80_AY_H

#include "blit80/sound.h"

enum {
    REG_TONE = 0,
    REG_NOISE = 6,
    REG_MIXER = 7,
    REG_VOLUME = 8,
    REG_ENVELOPE = 11,
    REG_SHAPE = 13,
    REG_COUNT = 14
};

extern uint8_t b80_ay_registers[REG_COUNT];

#endif
