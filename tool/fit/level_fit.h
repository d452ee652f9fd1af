/* Turns a map into a level for one machine. */
#ifndef FIT_LEVEL_FIT_H
#define FIT_LEVEL_FIT_H

#include "fit/style.h"
#include "import/map.h"

/* Adds to `kinds`, from kinds_new. Without them the level has no kinds, stamps or animations. */
Level *level_fit(const Map *map, const Options *options, Display display, GArray *kinds,
                 GError **error);

#endif
