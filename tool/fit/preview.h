/* A level as its machine shows it. */
#ifndef FIT_PREVIEW_H
#define FIT_PREVIEW_H

#include "base/error.h"
#include "fit/level.h"

/* With `marks`, each cell that fitting changed has an orange dot, and each group an outline. */
bool preview_write(const char *path, const Level *level, bool has_colour, bool marks,
                   GError **error);

#endif
