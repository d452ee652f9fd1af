/* The parts of a map that the host and the Z80 hold alike, as runtime/core/world.h has them. */
#ifndef CODEGEN_SCENE_WORLD_H
#define CODEGEN_SCENE_WORLD_H

#include "../../../runtime/core/world.h"
#include "fit/terrain.h"

void bytes_add(GByteArray *bytes, int32_t byte);
void bytes_add_word(GByteArray *bytes, int32_t word);

/* With `colour`, each cell holds its attribute. */

/* A cell's name. No cell crosses a 256-byte page. */
int32_t world_cell_offset(uint32_t index, bool colour);
GByteArray *world_header(const Terrain *terrain, const View *view, bool colour);
GByteArray *world_cells(const Terrain *terrain, bool colour);
GByteArray *world_clocks(const Terrain *terrain, bool colour);
/* For each of a stamp's cells, its name and its kind. */
GByteArray *world_stamp(const Terrain *terrain, guint stamp, bool colour);

#endif
