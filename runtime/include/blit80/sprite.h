#ifndef BLIT80_SPRITE_H
#define BLIT80_SPRITE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct b80_sprite b80_sprite;

#endif
