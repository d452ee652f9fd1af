/* Brings the runs up to date with cells that the game has changed. Wherever a move could show or
 * replace one, the run there becomes live, and is widened to reach it. */
#include "blocks.h"
#include "runs.h"

/* Statics take half the time and code of a Z80's stack. */
static uint16_t column, row;
static uint16_t first, end;  /* the columns in hand */
static uint8_t *row_entries; /* the first group's entry, for the move and row in hand */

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
    at >>= b80_runs_layout.group_shift;
    return at < b80_runs_layout.groups ? at : (uint16_t)(b80_runs_layout.groups - 1);
}

static uint8_t sum_of(uint8_t cost, uint8_t more) {
    uint8_t sum = (uint8_t)(cost + more);
    return sum < more ? UINT8_MAX : sum;
}

/* The scene counts on each row's cost to stay ahead of the beam. */
static void add_cost(uint16_t start, uint16_t last, uint8_t cost) {
    static uint16_t group, stride;
    group = start < b80_layout.columns ? 0 : group_of((uint16_t)(start - b80_layout.columns));
    stride = b80_index_groups[1];
    uint8_t *total = &((b80_entry *)(row_entries + b80_index_groups[group]))->cost;
    for (uint8_t count = (uint8_t)(group_of(last) - group + 1); count; count--) {
        *total = sum_of(*total, cost);
        total += stride;
    }
}

static void enliven_row(void) {
    static b80_run *run;
    static const b80_entry *entry;
    static uint16_t live, start;
    static uint8_t cost, step;
    start = group_of(first);
    entry = (const b80_entry *)(row_entries + b80_index_groups[start]);
    run = (b80_run *)(uintptr_t)entry->run;
    column = (uint16_t)((start << b80_runs_layout.group_shift) + entry->start);
    live = (uint16_t)(b80_runs_layout.pieces + B80_LIVE_PIECE);
    for (; column < end; run++) {
        start = column;
        column += (uint8_t)(run->last + run->step);
        if (column <= first)
            continue;
        cost = b80_pieces[(uint16_t)(run->piece - live)] >> B80_COST_SHIFT;
        run->piece = live;
        step = column > end ? (uint8_t)(column - end + 1) : 1;
        for (; run->step > step; run->step--, run->last++)
            cost = (uint8_t)(cost + b80_runs_layout.cell_cost);
        if (cost)
            add_cost(start, (uint16_t)(start + run->last), cost);
    }
}

static void set_looks(uint16_t top, uint8_t rows) {
    static uint16_t *shown;
    for (row = top; rows; rows--, row++) {
        shown = b80_flat + b80_flat_rows[row] / 2 + first;
        for (column = first; column < end; column++, shown++) {
            uint16_t cell = b80_cell_at(column, row);
            uint16_t next = b80_layout.is_smooth ? b80_cell_at((uint16_t)(column + 1), row) : cell;
            *shown = (uint16_t)(record_of(cell, next) + b80_runs_layout.records);
        }
    }
}

bool b80_has_room_for(uint8_t columns, uint8_t rows) {
    /* At step 8 a look is one cell, and every cell has its own. */
    return !b80_layout.is_smooth ||
           (columns + 1) * rows <= b80_runs_layout.look_limit - b80_runs_layout.look_count;
}

void b80_runs_update(uint16_t left, uint16_t top, uint8_t columns, uint8_t rows) {
    static const uint16_t *move;
    static uint16_t right, bottom;
    static int8_t across, down;
    end = right = (uint16_t)(left + columns);
    if (left && b80_layout.is_smooth)
        left--;
    first = left;
    set_looks(top, rows);
    move = b80_runs_layout.moves;
    for (down = -1; down < 2; down++)
        for (across = -1; across < 2; across++, move++) {
            if (*move == B80_NO_MOVE)
                continue;
            first = across < 0 && left ? (uint16_t)(left - 1) : left;
            end = across > 0 ? (uint16_t)(right + 1) : right;
            row = (down < 0 || b80_runs_layout.is_paired) && top ? (uint16_t)(top - 1) : top;
            bottom = (uint16_t)(top + rows);
            if (down > 0 && bottom < b80_runs_layout.rows)
                bottom++;
            row_entries = (uint8_t *)(b80_index + row) + *move;
            for (; row < bottom; row++, row_entries += sizeof(b80_entry))
                enliven_row();
        }
    b80_runs_altered = true;
}
