/* Games that scroll a map under moving sprites, for the scene's tests and benchmark. */
#ifndef SUPPORT_SCENES_H
#define SUPPORT_SCENES_H

#include "support/play.h"

typedef enum {
    ROUTE_STILL,
    ROUTE_FLOOR,    /* across, a step a picture, along the bottom of the map */
    ROUTE_DIAGONAL, /* a step a picture both ways, turning at the edges */
    /* Seeded: rests, steps of all sizes and jumps, late logic, and sprites over every edge. */
    ROUTE_WILD,
} Route;

/* What is zero takes its default. */
typedef struct {
    const char *name;     /* of its scratch folder */
    const char *map;      /* a path */
    const char *map_keys; /* more lines of [map] */
    int32_t window[4];    /* 0 64 256 128 */
    int32_t step[2];      /* 8 8 */
    const char *view;     /* more lines of [view], and any other sections */
    Route route;
    int32_t pictures;
    int32_t sprites;        /* 8; negative for none */
    int32_t sprite_size[2]; /* 16x16 */
    bool noisy_sprite;      /* random pixels and holes, in place of a round figure */
    const char *sprite_keys;
    const char *globals, *setup, *each_picture; /* more C; `picture` counts from 0 */
    uint32_t seed;
} SceneGame;

/* Writes the game and gives its folder. The game's global `logic` is how many turns of
 * SCENE_LOGIC_TSTATES it spends before each picture. */
enum { SCENE_LOGIC_TSTATES = 26 };
char *scene_folder(const SceneGame *given);

/* Maps as PNGs in a scratch folder. Sizes are in pixels. */

/* From `kinds` blocks of 32x32 pixels of noise. */
char *noise_map(const char *name, uint32_t seed, int32_t width, int32_t height, int32_t kinds,
                bool colour);
/* A floor, walls and ledges of square tiles, in a black sky that they cover so many hundredths of.
 * Each row of cells has one colour. */
char *ledge_map(const char *name, uint32_t seed, int32_t width, int32_t height, int32_t tile,
                int32_t density, bool colour);
/* A map with the lighter colour of each cell white, and all else black. */
char *two_colour_map(const char *name, const char *path);

/* The window (x, y, width, height) must show the art from that point on, pixel by pixel. */
void assert_shows_art(const Frame *frame, const int32_t window[4], const Picture *art, int32_t x,
                      int32_t y);

#endif
