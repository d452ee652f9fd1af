#include "ay.h"

enum { LONGEST_MS = 9460 };

void b80_ay_envelope(uint8_t shape, uint16_t period) {
    b80_ay_write(REG_ENVELOPE, (uint8_t)period);
    b80_ay_write(REG_ENVELOPE + 1, (uint8_t)(period >> 8));
    b80_ay_write(REG_SHAPE, shape);
}

/* A rise or fall is 256 clocks for each count of the period, so a millisecond is 6.9275 counts:
 * 7 less 1/16, 1/128 and 1/512. */
void b80_ay_envelope_ms(uint8_t shape, uint16_t milliseconds) {
    const uint16_t ms = milliseconds < LONGEST_MS ? milliseconds : LONGEST_MS;
    const uint16_t excess = (uint16_t)((ms + (ms >> 3) + (ms >> 5) + (ms >> 8) + 8) >> 4);
    b80_ay_envelope(shape, (uint16_t)(7U * ms - excess));
}
