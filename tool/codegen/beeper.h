/* Effects on a one-bit output. They take only time that the game would spend waiting: the idle
 * hook makes the wave, and the interrupt moves on to the effect's next pitch. */
#ifndef CODEGEN_BEEPER_H
#define CODEGEN_BEEPER_H

#include "codegen/z80.h"
#include "fit/effect.h"
#include "target/target.h"

/* The most that an effect delays the game after an interrupt: 350 in the handler, and 270 for the
 * idle hook to notice and return. */
enum { BEEPER_TSTATES = 620 };

/* The hooks, b80_effect_play and b80_effect_playing. With music, that owns the interrupt's hooks,
 * and jumps to b80_beeper_tick. */
void beeper_write_player(Z80 *z, const Target *target, bool music);
/* A b80_effect. */
void beeper_write_effect(Z80 *z, const Target *target, const Effect *effect);

#endif
