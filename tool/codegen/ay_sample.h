/* The loops that play samples through the AY's volume registers.
 *
 * A sample lies in pieces, one to a bank. The stack pointer walks a list of them, so that going
 * from one to the next fits in the pause between two samples. */
#ifndef CODEGEN_AY_SAMPLE_H
#define CODEGEN_AY_SAMPLE_H

#include "codegen/z80.h"
#include "fit/trellis.h"
#include "target/target.h"

enum { AY_TABLE_BYTES = 256 };

/* All three channels, where the rate leaves time for them. */
TrellisPlayer ay_sample_player(const Target *target, int32_t rate);
/* The 16 offsets, then for each state its volumes and its base, all as places in the table. */
void ay_sample_table(const Trellis *trellis, int32_t channels, uint8_t table[AY_TABLE_BYTES]);

/* b80_ay_sample, which starts any sample. In: HL = the list of pieces; DE = its table, or 0. A
 * table must be in the first piece's bank. */
void ay_sample_write_core(Z80 *z, bool tables);

/* The loops for one rate. One channel means the plain format. Trained samples have the earlier
 * nibble in the low half of a byte, which evens out the work. */
void ay_sample_write_loops(Z80 *z, const Target *target, int32_t rate, int32_t channels);

/* Entries of the list. `piece` is a banked block's label. */
void ay_sample_write_piece(Z80 *z, int32_t rate, int32_t channels, const char *piece, int32_t skip,
                           int32_t size);
void ay_sample_write_end(Z80 *z);

#endif
