/* The canvas's routines, each made only for a game that needs it. */
#ifndef FEATURES_CANVAS_H
#define FEATURES_CANVAS_H

#include "build/build.h"
#include "codegen/canvas.h"

/* For `generate`, once the scene has settled on its pages. */
Canvas canvas_of(Build *build);

/* Where the canvas's own code may lie, and where the sprites and glyphs that it draws may. */
Place canvas_place(const Canvas *canvas);
Place canvas_art_place(const Canvas *canvas);

/* Adds the routines that the game and the blocks so far refer to. `made` starts as 0, and keeps
 * a later call from adding them again. */
void canvas_generate(Build *build, const Canvas *canvas, uint64_t *made);

#endif
