/* The scene's data for the host target, as runtime/host/scene.h has it. */
#ifndef CODEGEN_SCENE_NATIVE_H
#define CODEGEN_SCENE_NATIVE_H

#include "build/build.h"

/* `terrains` holds a Terrain for each map. */
void scene_native(Build *build, const GPtrArray *terrains);

#endif
