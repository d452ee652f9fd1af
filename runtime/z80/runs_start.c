#include "runs.h"

/* Addresses are 16 bits here; the casts through uintptr_t are for the linter's sake. */
void b80_runs_start(void) {
    uint16_t code = (uint16_t)(uintptr_t)b80_look_code;
    uint16_t *cell = b80_flat;
    for (uint16_t count = b80_flat_rows[b80_runs_layout.rows] / 2; count; count--, cell++)
        *cell = (uint16_t)(*cell + code);
    b80_run *run = b80_runs;
    for (uint16_t count = b80_runs_layout.run_bytes / sizeof *run; count; count--, run++)
        run->look = (uint16_t)(run->look + code);
    const uint8_t *end = b80_index + b80_index_groups[b80_runs_layout.groups];
    for (uint8_t *entry = b80_index; entry != end; entry += B80_INDEX_ENTRY)
        *(uint16_t *)entry = (uint16_t)(*(uint16_t *)entry + (uintptr_t)b80_runs);
    for (uint8_t look = 0; look < b80_runs_layout.look_count; look++)
        b80_look_make(look);
}
