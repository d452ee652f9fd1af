/* Keeps a level within a number of different cells. */
#ifndef FIT_REDUCE_H
#define FIT_REDUCE_H

#include "base/error.h"
#include "fit/level.h"

/* Replaces the cells that will be missed least by the nearest of their kind, until `most` are left.
 * Does nothing where the `fixed` cells leave no room, or where the level could fit no machine. */
void level_reduce(Level *level, const bool *fixed, int32_t most);

/* Refuses a level that has more cells than the engine takes, and shows the rarest. */
bool level_check_cells(const Level *level, const char *path, GError **error);

#endif
