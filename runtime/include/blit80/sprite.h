/* One frame of a sprite. [sprite NAME] gives the array sprite_NAME, with an element for each
 * frame; the canvas and the scene draw them. docs/sprites.md is the manual. */
#ifndef BLIT80_SPRITE_H
#define BLIT80_SPRITE_H

#include <stdint.h>

/* A game may read the width and the height. Pass frames by their address: a copy will not draw. */
typedef struct b80_sprite {
#ifdef B80_HOST
    uint8_t width, height;
    const uint8_t *shades; /* top row first: 0 transparent, 1 light, 2 dark */
    uint8_t ink_shade;     /* what OR and XOR draw */
    uint8_t attribute_keep, attribute_set;
#else
    uint8_t private_head[4];
    uint8_t width, height;
    uint8_t private_tail[10];
#endif
} b80_sprite;

#endif
