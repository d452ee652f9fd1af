/* Notices when any of a build's files changes. */
#ifndef RUN_WATCH_H
#define RUN_WATCH_H

#include <glib.h>
#include <stdbool.h>

typedef struct Watch Watch;

Watch *watch_new(void);
void watch_free(Watch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watch, watch_free)

/* Starts watching those of the paths that are new to it. They need not exist. */
void watch_add(Watch *watch, const GPtrArray *paths);
/* True once for each change, at the first call that finds the files at rest again: an editor may
 * take several steps to save. */
bool watch_changed(Watch *watch);

#endif
