/* The map in use, as the runs method holds it beside its blocks. A look is the code that draws one
 * cell of the screen, once for each shift. b80_runs_start turns the tool's offsets into addresses.
 *
 * A game that uses the ring method has empty routines in place of these. */
#ifndef BLIT80_RUNS_H
#define BLIT80_RUNS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    B80_NO_LOOK = 0xFF,
    B80_LOOK_CHAINS = 32,
    B80_STEADY_RUN = 0x80, /* in a run's length: it looks the same at every shift */
    B80_RUNS_GROWTH = 4,   /* the runs that a row gains when it is full */
    B80_GROUP_SHIFT = 2,   /* a group is four columns */
    B80_INDEX_ENTRY = 3,   /* the run at a group's first column, and the row's cost from there */
};

#define B80_LOOK_CHAIN(left, right)                                                                \
    ((uint8_t)((left) + ((right) >> 3) + ((left) >> 3)) % B80_LOOK_CHAINS)

typedef struct {
    uint16_t left, right; /* cells */
    uint16_t next;        /* in its chain */
} b80_look;

/* A row ends with a run of no length. */
typedef struct {
    uint8_t last; /* the low byte of its last column */
    uint8_t length;
    uint16_t look; /* an address */
} b80_run;

typedef struct {
    uint16_t rows, groups;
    uint16_t run_bytes; /* in use, or kept for their rows */
    uint16_t look_bytes;
    uint16_t erase_offset; /* what b80_flat adds to a look's address */
    uint8_t look_count, look_limit, first_animated;
    uint8_t split_cost; /* the most that splitting a run, or ending its steadiness, adds to a row */
    uint8_t chains[B80_LOOK_CHAINS];
} b80_runs_header;

extern b80_runs_header b80_runs_layout;
extern b80_look b80_looks[];
extern uint8_t b80_look_code[];
extern uint16_t b80_flat[];               /* the look of each cell */
extern const uint16_t b80_flat_rows[];    /* offsets in that */
extern b80_run b80_runs[];                /* row after row */
extern uint8_t b80_index[];               /* group after group, an entry for each row */
extern const uint16_t b80_index_groups[]; /* offsets in that */

void b80_runs_start(void);
void b80_runs_animate(void);
void b80_runs_update(uint16_t left, uint16_t top, uint8_t columns, uint8_t rows);

/* Writes a look's code, or only its pixels. */
void b80_look_make(uint8_t look);
void b80_look_paint(uint8_t look);

#endif
