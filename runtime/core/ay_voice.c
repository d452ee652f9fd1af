#include "ay.h"

uint8_t b80_ay_read(uint8_t reg) {
    return reg < REG_COUNT ? b80_ay_registers[reg] : 0;
}

void b80_ay_tone(uint8_t channel, uint16_t period) {
    b80_ay_write((uint8_t)(REG_TONE + 2 * channel), (uint8_t)period);
    b80_ay_write((uint8_t)(REG_TONE + 2 * channel + 1), (uint8_t)(period >> 8));
}

void b80_ay_noise(uint8_t period) {
    b80_ay_write(REG_NOISE, period);
}

/* In the mixer a set bit turns a source off. */
void b80_ay_mix(uint8_t channel, uint8_t sources) {
    const uint8_t off =
        (uint8_t)(b80_ay_registers[REG_MIXER] | (B80_AY_TONE | B80_AY_NOISE) << channel);
    b80_ay_write(REG_MIXER, (uint8_t)(off ^ sources << channel));
}

void b80_ay_volume(uint8_t channel, uint8_t volume) {
    b80_ay_write((uint8_t)(REG_VOLUME + channel), volume);
}
