/* Brings the runs up to date with cells that the game has changed. Runs are split, never joined. */
#include "blocks.h"
#include "runs.h"

#include <string.h>

static uint16_t column, row; /* of the cell in hand */

static uint16_t look_of(uint16_t left, uint16_t right) {
    uint8_t *chain = &b80_runs_layout.chains[B80_LOOK_CHAIN(left, right)];
    uint8_t index = *chain;
    while (index != B80_NO_LOOK &&
           (b80_looks[index].left != left || b80_looks[index].right != right))
        index = (uint8_t)b80_looks[index].next;
    if (index == B80_NO_LOOK) {
        index = b80_runs_layout.look_count++;
        b80_look *look = &b80_looks[index];
        look->left = left;
        look->right = right;
        look->next = *chain;
        *chain = index;
        b80_look_make(index);
    }
    return (uint16_t)(uintptr_t)(b80_look_code + index * b80_runs_layout.look_bytes);
}

static uint8_t *index_entry(uint16_t group, uint16_t at_row) {
    return b80_index + b80_index_groups[group] + at_row * B80_INDEX_ENTRY;
}

static b80_run **first_run(uint16_t group, uint16_t at_row) {
    return (b80_run **)index_entry(group, at_row);
}

/* Moves the rows below this one on, so that it has room for more runs. */
static void grow(b80_run *limit) {
    uint8_t *end = (uint8_t *)b80_runs + b80_runs_layout.run_bytes;
    memmove(limit + B80_RUNS_GROWTH, limit, (size_t)(end - (uint8_t *)limit));
    b80_runs_layout.run_bytes += B80_RUNS_GROWTH * sizeof(b80_run);
    for (uint16_t group = 0; group < b80_runs_layout.groups; group++) {
        uint8_t *entry = index_entry(group, row);
        for (uint16_t count = (uint16_t)(b80_runs_layout.rows - row - 1); count; count--) {
            entry += B80_INDEX_ENTRY;
            *(b80_run **)entry += B80_RUNS_GROWTH;
        }
    }
}

/* Makes two of a run: the second starts `length` cells from its end, at column `start`. */
static void split(b80_run *run, uint8_t length, uint16_t start) {
    b80_run *end = *first_run((uint16_t)(b80_runs_layout.groups - 1), row);
    while (end++->length)
        continue;
    b80_run *limit = row + 1 < b80_runs_layout.rows
                         ? *first_run(0, (uint16_t)(row + 1))
                         : b80_runs + b80_runs_layout.run_bytes / sizeof(b80_run);
    if (end == limit)
        grow(limit);
    memmove(run + 1, run, (size_t)((uint8_t *)end - (uint8_t *)run));
    run->last = (uint8_t)(run->last - length);
    run->length = (uint8_t)(run->length - length);
    run[1].length = (run->length & B80_STEADY_RUN) | length;
    for (uint16_t group = (uint16_t)((start + (1U << B80_GROUP_SHIFT) - 1) >> B80_GROUP_SHIFT);
         group < b80_runs_layout.groups; group++)
        ++*first_run(group, row);
}

/* The scene counts on each row's cost to stay ahead of the beam. */
static void add_cost(uint8_t cost) {
    uint16_t reach = (uint16_t)(b80_layout.columns + 1);
    uint16_t last = column >> B80_GROUP_SHIFT;
    for (uint16_t group = column > reach ? (uint16_t)(column - reach) >> B80_GROUP_SHIFT : 0;
         group <= last; group++) {
        uint8_t *total = index_entry(group, row) + 2;
        *total = *total + cost > UINT8_MAX ? UINT8_MAX : (uint8_t)(*total + cost);
    }
}

static void set_look(uint16_t look) {
    b80_run *run = *first_run(column >> B80_GROUP_SHIFT, row);
    while ((int8_t)(run->last - column) < 0)
        run++;
    uint8_t after = (uint8_t)(run->last - column);
    uint8_t cost = run->length & B80_STEADY_RUN ? b80_runs_layout.split_cost : 0;
    if (after) {
        split(run, after, (uint16_t)(column + 1));
        cost = (uint8_t)(cost + b80_runs_layout.split_cost);
    }
    if ((run->length & ~B80_STEADY_RUN) > 1) {
        split(run++, 1, column);
        cost = (uint8_t)(cost + b80_runs_layout.split_cost);
    }
    run->length = 1;
    run->look = look;
    if (cost)
        add_cost(cost);
}

bool b80_has_room_for(uint8_t columns, uint8_t rows) {
    /* At step 8 a look is one cell, and there is room for every cell's. */
    return !b80_layout.is_smooth ||
           (columns + 1) * rows <= b80_runs_layout.look_limit - b80_runs_layout.look_count;
}

void b80_runs_update(uint16_t left, uint16_t top, uint8_t columns, uint8_t rows) {
    uint16_t end = (uint16_t)(left + columns);
    if (left && b80_layout.is_smooth)
        left--;
    for (row = top; rows; rows--, row++)
        for (column = left; column < end; column++) {
            uint16_t cell = b80_cell_at(column, row);
            uint16_t look = look_of(
                cell, b80_layout.is_smooth ? b80_cell_at((uint16_t)(column + 1), row) : cell);
            uint16_t *shown = b80_flat + b80_flat_rows[row] / 2 + column;
            uint16_t entry = (uint16_t)(look + b80_runs_layout.erase_offset);
            if (*shown != entry) {
                *shown = entry;
                set_look(look);
            }
        }
}
