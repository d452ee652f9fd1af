/* Times the pictures of a game from scene_folder. Its first few are left out. */
#ifndef SUPPORT_TIMING_H
#define SUPPORT_TIMING_H

#include "support/play.h"

/* Fiftieths of a second from one picture to the next. */
typedef struct {
    double frames; /* the mean */
    int32_t fewest, most;
} Pace;

/* Runs until a routine is entered with a word of the game's at that value. An interrupt at its
 * first instruction makes a routine seem to be entered twice. */
bool run_to_call(Machine *machine, int32_t routine, int32_t counter, int32_t value);

/* With `logic` T-states of the game's own before each picture. The options may be NULL. */
Pace scene_pace(const Game *game, int32_t pictures, int32_t logic, const MachineOptions *options);
/* The mean T-states from one picture to the next, less the most logic that leaves them so. */
int32_t scene_cost(const Game *game, int32_t pictures, const MachineOptions *options);

#endif
