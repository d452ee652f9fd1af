/* Brings the runs method's tables up to date with cells that the game has changed. */
#include "blocks.h"
#include "runs.h"

#include <stddef.h>

/* No run that is mended reaches further from the changed cells. */
enum { REACH = 32 };

b80_change_area b80_changed;

static uint16_t record_of(uint16_t left, uint16_t right) {
    static b80_look *look;
    static uint8_t *chain;
    chain = &b80_look_chains[B80_LOOK_CHAIN(left, right)];
    for (uint8_t index = *chain; index != B80_NO_LOOK; index = (uint8_t)look->next) {
        look = &b80_looks[index];
        if (look->left == left && look->right == right)
            return look->record;
    }
    look = &b80_looks[b80_runs_layout.look_count];
    look->left = left;
    look->right = right;
    look->record = (uint16_t)(look[-1].record + b80_runs_layout.record_bytes);
    look->next = *chain;
    *chain = b80_runs_layout.look_count++;
    b80_look_paint(look);
    return look->record;
}

static uint16_t group_of(uint16_t at) {
    at >>= B80_CHANGING_GROUP_SHIFT;
    return at < b80_runs_layout.groups ? at : (uint16_t)(b80_runs_layout.groups - 1);
}

/* Statics take half the time and code of a Z80's stack. */
static void set_looks(uint16_t row, uint16_t first, uint8_t count) {
    static uint16_t *shown;
    static uint16_t column, cell, next;
    column = first;
    shown = (uint16_t *)((uint8_t *)b80_flat + b80_flat_rows[row]) + column;
    next = b80_cell_at(column, row);
    while (count--) {
        cell = next;
        if (count || b80_layout.is_smooth)
            next = b80_cell_at(++column, row);
        cell = record_of(cell, b80_layout.is_smooth ? next : cell);
        *shown++ = (uint16_t)(cell + b80_runs_layout.records);
    }
}

static void find_groups(void) {
    static uint16_t first, group;
    first = b80_changed.first;
    group = group_of(first);
    b80_changed.entry = b80_index_groups[group];
    b80_changed.group_start = (int8_t)((group << B80_CHANGING_GROUP_SHIFT) - first);
    group = (uint16_t)(b80_layout.columns + REACH);
    group = first < group ? 0 : group_of((uint16_t)(first - group));
    b80_changed.costs = (uint16_t)(b80_index_groups[group] + offsetof(b80_entry, cost));
    first = group_of((uint16_t)(first + b80_changed.columns + REACH));
    b80_changed.groups = (uint8_t)(first - group + 1);
}

bool b80_has_room_for(uint8_t columns, uint8_t rows) {
    /* At step 8 a look is one cell, and every cell has its own. */
    return !b80_layout.is_smooth ||
           (columns + 1) * rows <= b80_runs_layout.look_limit - b80_runs_layout.look_count;
}

void b80_runs_update(uint16_t left, uint16_t top, uint8_t columns, uint8_t rows) {
    /* The next picture draws them afresh, and wherever its move may leave their old look. */
    b80_note_change((uint16_t)(left - 1), (uint16_t)(top - 1), (uint8_t)(columns + 2),
                    (uint8_t)(rows + 2));
    b80_changed.top = top;
    b80_changed.rows = rows;
    if (left && b80_layout.is_smooth) {
        left--;
        columns++;
    }
    while (rows--)
        set_looks(top++, left, columns);
    b80_changed.first = left ? (uint16_t)(left - 1) : 0;
    b80_changed.columns = (uint8_t)(columns + 2);
    find_groups();
    b80_runs_mend();
}
