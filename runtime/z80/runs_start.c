#include "runs.h"

/* Statics take half the time and code of a Z80's stack. */
static uint16_t added;
static uint8_t stride;

static void relocate(uint16_t *word, uint16_t count) {
    for (; count; count--, word += stride)
        *word = (uint16_t)(*word + added);
}

/* Addresses are 16 bits here; the casts through uintptr_t are for the linter's sake. At steps under
 * 8 the drawing code adds those of the pieces and records, with the shift's offset. */
void b80_runs_start(void) {
    if (!b80_runs_layout.entry_count)
        return;
    stride = 2;
    added = (uint16_t)(uintptr_t)b80_runs;
    relocate(&b80_index->run, b80_runs_layout.entry_count);
    b80_runs_layout.entry_count = 0;
    if (b80_runs_layout.is_smooth)
        return;
    added = (uint16_t)(uintptr_t)b80_pieces;
    relocate(&b80_runs->piece, b80_runs_layout.run_count);
    stride = 1;
    added = b80_runs_layout.records = (uint16_t)(uintptr_t)b80_records;
    relocate(b80_flat, b80_runs_layout.cell_count);
    relocate(&b80_runs_layout.open, 2);
}
