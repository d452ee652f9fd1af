/* What the sound features tell the rest of the build. */
#ifndef FEATURES_SOUND_H
#define FEATURES_SOUND_H

#include "build/build.h"

/* The most T-states that music and effects add to one interrupt of this game; 0 if it has neither.
 * Valid once every feature has loaded. */
int32_t sound_hook_tstates(const Build *build);

#endif
