#ifndef BLIT80_SOUND_H
#define BLIT80_SOUND_H

#include <stdbool.h>
#include <stdint.h>

#endif
