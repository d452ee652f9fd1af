#include "../core/ay.h"
#include "sound.h"

uint8_t b80_ay_registers[REG_COUNT] = {[REG_MIXER] = 0x3F};

void b80_ay_write(uint8_t reg, uint8_t value) {
    if (reg >= REG_COUNT) {
        b80_host_misuse("the AY has no register %d; they are 0 to 13, and channels 0 to 2", reg);
        return;
    }
    b80_ay_registers[reg] = value;
    b80_host_ay_send(0, reg, value);
}
