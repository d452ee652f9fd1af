/* The latest changes to the map. Each surface catches up with them when it is next shown. */
#include "blocks.h"

enum { KEPT = 16 };

typedef struct {
    uint16_t column, row;
    uint8_t columns, rows;
} Change;

static Change changes[KEPT];
static uint16_t made, seen[B80_MOST_SURFACES];

void b80_note_change(uint16_t column, uint16_t row, uint8_t columns, uint8_t rows) {
    Change *change = &changes[made++ % KEPT];
    change->column = column;
    change->row = row;
    change->columns = columns;
    change->rows = rows;
}

bool b80_redraw_changes(uint8_t surface) {
    uint16_t next = seen[surface];
    if (next == made)
        return true;
    seen[surface] = made;
    if ((uint16_t)(made - next) > KEPT)
        return false;
    for (; next != made; next++) {
        const Change *change = &changes[next % KEPT];
        b80_redraw_area(change->column, change->row, change->columns, change->rows);
    }
    return true;
}
