/* Compiles a game's C with SDCC or, for the host target, with the computer's own compiler. */
#ifndef LINK_COMPILE_H
#define LINK_COMPILE_H

#include "base/error.h"
#include "target/target.h"

/* In assembly made with --fverbose-asm, the mark of a swap that SDCC got wrong. */
#define SDCC_FAILED_SWAP "loaded (\\w) from \\1 directly instead of going through a\\."

typedef struct {
    bool native;
    const char *work_dir;
    GPtrArray *preprocess; /* commands, to which the files' names are added */
    GPtrArray *compile;
    char *c_library; /* SDCC's */
} Compiler;

typedef struct {
    char *source;
    char *object; /* the path of the result */
    GString *warnings;
    GPtrArray *inputs; /* the source and the headers that it read */
    GError *error;
} Unit;

/* `work_dir` keeps results from one build to the next. Its parent holds assets.h. */
Compiler *compiler_new(const Target *target, bool native, const char *work_dir, GError **error);
void compiler_free(Compiler *compiler);

Unit *unit_new(const char *source);
void unit_free(Unit *unit);

/* Compiles the units side by side, but not those that preprocess to the same text as last time. */
bool compile_units(const Compiler *compiler, const GPtrArray *units, GError **error);

#endif
