/* Key scripts: which keys are held, and for how long. docs/running.md gives the format. */
#ifndef RUN_SCRIPT_H
#define RUN_SCRIPT_H

#include "machine/machine.h"

/* What a script's numbers count. */
typedef enum {
    CLOCK_FRAMES,
    CLOCK_BUTTONS, /* calls of b80_buttons, which are the same on every target */
} ScriptClock;

extern const char *const SCRIPT_CLOCKS[]; /* their names, then NULL */

typedef struct Script Script;

/* An empty one, to record into. */
Script *script_new(const Target *target, ScriptClock clock);
Script *script_read(const char *path, const Target *target, GError **error);
bool script_write(const Script *script, const char *path, GError **error);
void script_free(Script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)

ScriptClock script_clock(const Script *script);
/* Adds one count of these keys at the end. */
void script_append(Script *script, Keys keys);
/* The keys of the next count; none once the script has ended. */
Keys script_next(Script *script);
bool script_ended(const Script *script);

#endif
