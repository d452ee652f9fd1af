/* The part of a build that features do not see. */
#ifndef BUILD_STATE_H
#define BUILD_STATE_H

#include "build/game.h"
#include "link/compile.h"
#include "link/program.h"

typedef struct BuildState {
    const BuildOptions *options;
    const Section *game; /* [game] */
    char *name, *work_dir;
    Compiler *compiler;
    GPtrArray *units; /* Unit; assets.c is the last */
    Program *program;
    GString *report, *advice;
    const uint8_t *loading_screen; /* NULL for none */
    GArray *kept;
} BuildState;

#define SANITIZERS "-fsanitize=address,undefined"

/* In the order in which they load; ends with NULL. */
extern const Feature *const FEATURES[];

/* Reads the settings, and chooses the target and the folders. */
Build *build_new(const BuildOptions *options, GError **error);
void build_free(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)

void build_progress(const Build *build, const char *step);
/* The program as far as it is known. */
Program *build_program(Build *build);

/* The last steps: each links the compiled units and puts the results in place. */
bool finish_z80(Build *build, Game *game, GError **error);
bool finish_native(Build *build, Game *game, GError **error);

#endif
