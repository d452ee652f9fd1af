/* The map in use, as the runs method holds it beside its blocks.
 *
 * For each move of the camera, each row of the map has a list of the runs of cells that the move
 * changes. A run names a piece of code that draws it. A live run has none of its own, and is drawn
 * from the looks of its cells. The tool gives offsets, and b80_runs_start makes them addresses. */
#ifndef BLIT80_RUNS_H
#define BLIT80_RUNS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    B80_NO_LOOK = 0xFF,
    B80_LOOK_CHAINS = 32,
    B80_MOVES = 9, /* 3 * down + across + 4 */
    B80_NO_MOVE = 1,
    B80_CHANGING_GROUP_SHIFT = 3,
};

#define B80_LOOK_CHAIN(left, right)                                                                \
    ((uint8_t)((left) + ((right) >> 3) + ((left) >> 3)) % B80_LOOK_CHAINS)

typedef struct {
    uint16_t left, right; /* cells */
    uint16_t record;      /* its offset in b80_records, as b80_flat has it */
    uint16_t next;        /* in its chain */
} b80_look;

/* The byte before a piece has these bits. Above them is the most that its run gains in cost by
 * becoming live. */
enum { B80_HAS_ENTRIES = 1, B80_IS_FILL = 2, B80_COST_SHIFT = 2 };

/* Where tiles may change, every cell lies a little after the start of some run. */
typedef struct {
    uint16_t piece;
    uint8_t step; /* from its last column to the next run's first */
    uint8_t last; /* from its first */
} b80_run;

/* Where a row's list is entered for the camera's columns of one group. */
typedef struct {
    uint16_t run;
    uint8_t cost;
    int8_t start; /* that run's column, from the group's first */
} b80_entry;

typedef struct {
    uint16_t moves[B80_MOVES]; /* the offset of each one's entries, or B80_NO_MOVE */
    uint16_t rows, groups;
    uint16_t cell_count, run_count, entry_count; /* that b80_runs_start has yet to do */
    uint16_t records;                            /* what it has added to their offsets */
    uint16_t variant_bytes, record_bytes;
    /* The record of a cell from which a whole sprite's cells are blank; or at steps under 8, of the
     * blank look. */
    uint16_t open;
    uint16_t first_animated_record; /* at step 8 */
    uint8_t look_count, look_limit, first_animated;
    uint8_t blank, blank_attribute;
    uint8_t is_smooth, is_paired;
    uint8_t unused;
} b80_runs_header;

/* Changed cells, with a column more on each side. */
typedef struct {
    uint16_t first, top;
    uint8_t columns, rows;
    uint16_t entry;     /* the offset of the group at which to look for their runs */
    uint16_t costs;     /* and of the first cost that they add to, */
    uint8_t groups;     /* with how many groups have one */
    int8_t group_start; /* from the first cell to its group's first column */
} b80_change_area;

extern b80_change_area b80_changed;
extern b80_runs_header b80_runs_layout;
extern uint8_t b80_pieces[], b80_records[];
extern uint16_t b80_flat[];               /* the record of each cell's look */
extern const uint16_t b80_flat_rows[];    /* offsets in that */
extern b80_run b80_runs[];                /* list after list */
extern b80_entry b80_index[];             /* by move, by group and by row */
extern const uint16_t b80_index_groups[]; /* offsets within a move's entries */
extern b80_look b80_looks[];
extern uint8_t b80_look_chains[B80_LOOK_CHAINS];
extern bool b80_runs_animated; /* since the last picture */

void b80_runs_start(void);
void b80_runs_animate(void);
/* b80_cells_changed, for this method. */
void b80_runs_update(uint16_t left, uint16_t top, uint8_t columns, uint8_t rows);

/* Brings the lists up to date with b80_changed. */
void b80_runs_mend(void);
/* Writes a look's record from its cells. */
void b80_look_paint(const b80_look *look);

#endif
