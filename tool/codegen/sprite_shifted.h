/* What the routines that shift plain pixels as they draw have in common.
 *
 * Each byte is rotated by x & 7. Its right part then belongs to its own column of the screen, and
 * its left part, the spill, to the next. The other set of registers counts: C the lines, and B
 * those of the run being drawn, which on the Spectrum ends with its row of cells. */
#ifndef CODEGEN_SPRITE_SHIFTED_H
#define CODEGEN_SPRITE_SHIFTED_H

#include "codegen/sprite.h"

static inline uint8_t spill_bits(int32_t shift) {
    return (uint8_t)(0xFF00 >> shift);
}

/* In: A = the dark or ink bits, and if masked B = the opaque ones. Draws those that are also in
 * `bits`, which may be NULL for all. */
void shifted_emit_part(Mode mode, const char *bits, Z80 *z);
/* Moves down a line and `back` columns to the left, then takes the other set of registers. */
void shifted_emit_next_line(const Canvas *canvas, int32_t back, Z80 *z);
/* Takes a run of B lines, or what is left, from C. */
void shifted_emit_take_run(const Canvas *canvas, Z80 *z);
/* On the Spectrum: calls the hook, and goes back to `label` in the counting set. */
void shifted_emit_next_run(const Canvas *canvas, const char *label, Z80 *z);
/* Ends a run: returns, or goes back to `label` for the next. */
void shifted_emit_end_run(const Canvas *canvas, const char *label, Z80 *z);
/* The time that a frame's runs and hooks take, apart from their lines: the most, or the mean. */
int32_t shifted_runs_tstates(const Canvas *canvas, int32_t lines, int32_t each_run, bool most);

#endif
