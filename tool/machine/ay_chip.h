/* The AY-3-8912 sound chip: three tones, noise and an envelope. */
#ifndef MACHINE_AY_CHIP_H
#define MACHINE_AY_CHIP_H

#include "base/ay.h"

#include <stdbool.h>

enum { AY_STEP_TSTATES = 16, AY_FULL_LEVEL = 65535 };

/* All zero is a silent chip. */
typedef struct {
    uint8_t registers[16];
    int32_t tone_counts[AY_CHANNELS], noise_count, envelope_count;
    uint8_t tones;         /* a bit for each channel's square wave */
    uint32_t noise;        /* the shift register, inverted so that it may start at zero */
    int32_t envelope_step; /* since the shape was written */
} Ay;

void ay_write(Ay *ay, int32_t reg, uint8_t value);
/* Runs the counters for AY_STEP_TSTATES. */
void ay_step(Ay *ay);
/* The sum of the three channels' levels. */
int32_t ay_output(const Ay *ay);

#endif
