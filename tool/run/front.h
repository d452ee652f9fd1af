/* The two ways to run a game. Each writes the files that the options name, even after a crash,
 * and says what it did on standard output. */
#ifndef RUN_FRONT_H
#define RUN_FRONT_H

#include "run/session.h"

/* How to build again when one of the build's inputs changes. */
typedef struct {
    const BuildOptions *options;
    Game *(*build)(const BuildOptions *options); /* reports its own errors */
    void (*report)(const GError *error);
} Rebuilder;

bool run_headless(const Game *game, const SessionOptions *options, GError **error);
/* With no display it runs headless, and writes a GIF beside the game unless another is named. The
 * rebuilder may be NULL. */
bool run_in_window(const Game *game, const SessionOptions *options, const Rebuilder *rebuilder,
                   GError **error);

#endif
