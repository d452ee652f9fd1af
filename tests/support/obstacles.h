/* A Tiled map of solid and one-way tiles, for trying b80_move. */
#ifndef SUPPORT_OBSTACLES_H
#define SUPPORT_OBSTACLES_H

#include <stdint.h>

/* The settings that make it map_level. */
#define OBSTACLES_SETTINGS "[view]\nwindow = 0 0 64 32\n[map level]\nfile = level.tmx\n"

/* Writes level.tmx and its tileset into a game's folder. `tiles` holds its rows one after another:
 * '#' is solid, '-' is one-way, and anything else is empty. */
void write_obstacles(const char *dir, int32_t tile_size, int32_t columns, const char *tiles);

#endif
