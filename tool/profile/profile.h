/* Where a Z80 game's time goes.
 *
 * Each T-state goes to one account: a function of the game's own; or the function of the engine or
 * library that the game called, with all that it calls in turn; or the interrupt; or waiting. */
#ifndef PROFILE_PROFILE_H
#define PROFILE_PROFILE_H

#include "machine/machine.h"
#include "profile/places.h"

enum { PROFILE_SLICES = 312 /* of each frame: on the 48K, a line of the beam each */ };

typedef struct {
    const char *name;
    int64_t tstates, calls;
    int64_t in_worst; /* T-states in the worst picture */
} Account;

/* One turn of the game's loop: from one return of b80_present or b80_wait to the next. */
typedef struct {
    int32_t frame;  /* in which it ended, counted from the start of main */
    int32_t frames; /* that it took */
    int32_t missed; /* how many more than the game's pace */
    int64_t work;   /* its T-states, less waiting */
    bool presented; /* it ended with b80_present */
} Turn;

typedef struct {
    const Target *target;
    Places *places;
    /* One for each place, then these two. */
    Account *accounts;
    int32_t account_count, interrupt, waiting;
    int64_t *own_tstates; /* for each place, the time spent in it, less waiting */
    bool *entered; /* and whether it ran from its start, as a label on an operand never does */

    int32_t frames;
    GArray *turns;  /* all but the first, which holds the game's setting up */
    int32_t pauses; /* turns left out as well, for a new map, a full-screen picture or a sample */
    int32_t worst;  /* the index of the turn with the most work, or -1 */
    int32_t pace;   /* the frames that b80_present should take */
    int32_t missed, lost_interrupts;
    /* For each frame, PROFILE_SLICES uint16_t: the account that was running half way through. */
    GArray *timeline;

    struct Meter *meter;
} Profile;

/* Watches a machine that stands at the start of main, through its step hook. */
Profile *profile_start(const Game *game, Machine *machine);
/* Stops watching, and fills in the totals. */
void profile_stop(Profile *profile);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

/* The indices of the accounts that have any time, as int32_t, the largest first. */
GArray *profile_ranking(const Profile *profile);
/* report.c: the tables, as text that the caller frees. */
char *profile_report(const Profile *profile);
/* chart.c: a column for each frame, with time running down it beside the screen. */
Picture *profile_chart(const Profile *profile, const Frame *screen);

#endif
