/* What the sound features tell the rest of the build, and each other. */
#ifndef FEATURES_SOUND_H
#define FEATURES_SOUND_H

#include "build/build.h"

/* The most T-states that music and effects add to one interrupt of this game; 0 if it has neither.
 * Valid once every feature has loaded. */
int32_t sound_hook_tstates(const Build *build);

/* Code that silences music and effects while interrupts are off. Clobbers: AF, BC, D. */
void sound_write_pause(const Build *build, Z80 *z);

/* The names of one [kind NAME]. */
typedef struct {
    const Section *section;
    const char *name;  /* in C: music_title */
    const char *label; /* in assembly: _music_title */
    const char *owner; /* in the memory report: music title */
} SoundNames;

/* Declares it in assets.h, as a b80_TYPE. */
SoundNames sound_declare(Build *build, const Section *section, const char *kind, const char *type);
/* A text that lasts as long as the build. */
const char *sound_text(Build *build, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds "{1,2,3}" to assets.c. */
void sound_list_bytes(Build *build, const uint8_t *bytes, size_t count);

#endif
