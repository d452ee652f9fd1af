#include "machine/ay_chip.h"

enum {
    USE_ENVELOPE = 16,
    RAMP = 16, /* steps */

    SHAPE_HOLD = 1,
    SHAPE_ALTERNATE = 2,
    SHAPE_ATTACK = 4,
    SHAPE_CONTINUE = 8,
};

void ay_write(Ay *ay, int32_t reg, uint8_t value) {
    ay->registers[reg] = value;
    if (reg == AY_SHAPE)
        ay->envelope_count = ay->envelope_step = 0;
}

/* Counts a step, and is true once in so many periods. A period of 0 acts as 1. */
static bool elapsed(int32_t *count, int32_t period, int32_t times) {
    if (++*count < (period ? period : 1) * times)
        return false;
    *count = 0;
    return true;
}

void ay_step(Ay *ay) {
    const uint8_t *r = ay->registers;
    for (int32_t i = 0; i < AY_CHANNELS; i++)
        if (elapsed(&ay->tone_counts[i], r[2 * i] | (r[2 * i + 1] & 15) << 8, 1))
            ay->tones ^= (uint8_t)(1 << i);
    if (elapsed(&ay->noise_count, r[AY_NOISE] & 31, 2))
        ay->noise = ay->noise >> 1 | (~(ay->noise ^ ay->noise >> 3) & 1) << 16;
    /* After the first ramp, every shape repeats itself each two. */
    if (elapsed(&ay->envelope_count, r[AY_ENVELOPE] | r[AY_ENVELOPE + 1] << 8, 2) &&
        ++ay->envelope_step == 3 * RAMP)
        ay->envelope_step = RAMP;
}

static int32_t envelope_volume(const Ay *ay) {
    uint8_t shape = ay->registers[AY_SHAPE];
    int32_t ramp = ay->envelope_step / RAMP, step = ay->envelope_step % RAMP;
    bool attack = shape & SHAPE_ATTACK, alternate = shape & SHAPE_ALTERNATE;
    if (ramp > 0 && !(shape & SHAPE_CONTINUE))
        return 0;
    if (ramp > 0 && (shape & SHAPE_HOLD))
        return attack != alternate ? RAMP - 1 : 0;
    return attack != (alternate && ramp == 1) ? step : RAMP - 1 - step;
}

int32_t ay_output(const Ay *ay) {
    uint8_t off = ay->registers[AY_MIXER];
    int32_t high = (ay->tones | off) & ((ay->noise & 1 ? 0 : 7) | off >> 3), sum = 0;
    for (int32_t i = 0; i < AY_CHANNELS; i++) {
        uint8_t volume = ay->registers[AY_VOLUME + i];
        if (high >> i & 1)
            sum +=
                AY_LEVELS[AY_CHIP_FUSE][volume & USE_ENVELOPE ? envelope_volume(ay) : volume & 15];
    }
    return sum;
}
