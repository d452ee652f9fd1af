/* Loops that keep time by counting T-states. */
#ifndef CODEGEN_TIMED_H
#define CODEGEN_TIMED_H

#include "codegen/z80.h"
#include "target/target.h"

/* No instructions take 1, 2, 3, 5 or 6 T-states and do nothing. */
bool timed_can_wait(int32_t tstates);
/* Code that takes just so long. Clobbers AF. */
void timed_wait(Z80 *z, int32_t tstates);

/* One turn of a loop that handles two samples, as it is being written. */
typedef struct {
    Z80 *code;
    int32_t waited; /* T-states that the emitter does not count: it sees a delay loop once */
    GArray *stalls; /* int32_t: the times at which the ULA can hold the processor */
} TimedLoop;

int32_t timed_now(const TimedLoop *loop);
void timed_pause(TimedLoop *loop, int32_t tstates);
/* Notes that the next instruction can be held at `count` T-states in a row, from `offset`. */
void timed_stall(TimedLoop *loop, int32_t offset, int32_t count);

/* Writes the loop, with a pause for each sample. A sample's time is the same with and without its
 * pause, but for `busy`. */
typedef struct {
    void (*write)(TimedLoop *loop, const int32_t pauses[2], const void *user);
    const void *user;
    int32_t busy[2]; /* T-states from each sample to the next, with no pause */
} TimedPlan;

/* The pauses that come nearest to a rate and to even spacing, with the ULA's delays. */
void timed_fit(const Target *target, int32_t rate, const TimedPlan *plan, int32_t pauses[2]);
void timed_write(Z80 *z, const TimedPlan *plan, const int32_t pauses[2]);

#endif
