/* The scene: a map seen through the window of [view], with sprites over it. Coordinates are the
 * map's, in pixels. Nothing changes on the screen until b80_present. docs/scrolling.md is the
 * manual. */
#ifndef BLIT80_SCENE_H
#define BLIT80_SCENE_H

#include "blit80/sprite.h"

#include <stdbool.h>
#include <stdint.h>

/* [map NAME] gives map_NAME. Each tile with a class or a `name` property gives tile_MAP_NAME, and
 * tile_MAP_empty is the background colour. */
typedef struct b80_map {
    const void *data;
    uint8_t bank;
} b80_map;

typedef struct b80_tile {
    const b80_map *map;
    uint8_t columns, rows; /* in 8x8 cells */
    const uint8_t *cells;
} b80_tile;

/* Unpacks a map as it was drawn, and puts the camera at its top left. */
void b80_map_use(const b80_map *map);
int16_t b80_map_width(void);
int16_t b80_map_height(void);

/* The window's top left: held inside the map, and rounded down to the step. */
void b80_camera(int16_t x, int16_t y);
int16_t b80_camera_x(void);
int16_t b80_camera_y(void);

/* Moves the camera just enough to keep a point in the dead zone, a box in the middle of the window
 * that starts as a single point. */
void b80_follow(int16_t x, int16_t y);
void b80_dead_zone(uint8_t width, uint8_t height);

/* Adds a sprite to the next picture, on top of those placed before. */
void b80_place(const b80_sprite *frame, int16_t x, int16_t y);

/* Shows the picture as soon as that can be done whole and the rate allows. */
void b80_present(void);
/* Makes the next picture draw the whole window, after the canvas has drawn over it. */
void b80_redraw(void);

/* The kind of the tile at a point: its row in tile_properties. It is 0 outside the map. */
uint8_t b80_tile_at(int16_t x, int16_t y);
/* The flags of `count` 8x8 cells, from a point rightwards or downwards, joined by OR. */
uint8_t b80_flags_across(int16_t x, int16_t y, uint8_t count);
uint8_t b80_flags_down(int16_t x, int16_t y, uint8_t count);

/* Replaces the tile at a point. False, with nothing changed, outside the map or when the map has
 * used up its `changes`. */
bool b80_tile_set(int16_t x, int16_t y, const b80_tile *tile);

#endif
