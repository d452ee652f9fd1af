/* The one routine that draws sprites on the host, for the canvas and the scene. */
#ifndef BLIT80_HOST_SPRITE_H
#define BLIT80_HOST_SPRITE_H

#include "blit80/sprite.h"

#include <stdbool.h>

typedef enum { B80_HOST_MASKED, B80_HOST_OR, B80_HOST_XOR, B80_HOST_ALIGNED } b80_host_mode;

/* In screen pixels. */
typedef struct {
    int32_t x, y, width, height;
} b80_host_rectangle;

/* Whether this is one of the game's frames. If not, it reports the misuse. */
bool b80_host_sprite_valid(const b80_sprite *frame);

/* Draws the part of a frame inside a rectangle that lies on the screen, and its ink colour. */
void b80_host_sprite_draw(const b80_sprite *frame, int32_t x, int32_t y, b80_host_mode mode,
                          b80_host_rectangle clip);

#endif
