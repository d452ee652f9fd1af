#ifndef FEATURES_SPRITE_BLOCKS_H
#define FEATURES_SPRITE_BLOCKS_H

#include "build/build.h"

/* Adds the sprites that the game refers to, the calls that draw them, and the rest of the canvas.
 * The sprites take the memory that is left. */
bool sprites_generate(Build *build, GError **error);

#endif
