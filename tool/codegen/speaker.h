/* The one-bit outputs: the Spectrum's beeper and the TI-86's link port.
 *
 * A sample becomes pulses that come too fast to hear, whose width gives the level. Every edge and
 * every read of the sample is a multiple of 8 T-states from the last, which is the ULA's own beat:
 * once it has held the processor into step it never holds it again. */
#ifndef CODEGEN_SPEAKER_H
#define CODEGEN_SPEAKER_H

#include "codegen/z80.h"
#include "fit/nibbles.h"
#include "target/target.h"

typedef struct {
    int32_t port;
    const char *at_rest; /* an operand for LD A that gives the port's value with no sound */
    int32_t bits;        /* that make the sound */
    int32_t input_bit;   /* that a recording reads */
} Speaker;

const Speaker *speaker_of(const Target *target);

typedef struct {
    int32_t rate;
    int32_t pulses;  /* in a sample */
    int32_t samples; /* in a turn of the loop; a sound's length must be a multiple */
    int32_t turn;    /* T-states */
    int32_t widths[NIBBLE_LEVELS];
} Pulses;

Pulses pulses_plan(const Target *target, int32_t rate);
/* One nibble a byte. The loudest peaks are cut, where that leaves less noise overall. */
uint8_t *pulses_encode(const Pulses *pulses, const Audio *audio);
/* A block that must start a 256-byte page. Its entry is b80_pulses_RATE. In: HL = the bytes, BC =
 * the turns. */
void pulses_write(Z80 *z, const Target *target, const Pulses *pulses);

#endif
