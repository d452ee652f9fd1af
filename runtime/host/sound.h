/* What the host's sound files share. */
#ifndef BLIT80_HOST_SOUND_H
#define BLIT80_HOST_SOUND_H

#include "host.h"

#ifdef B80_ZX128
enum { HAS_AY = 1 };
#else
enum { HAS_AY = 0 };
#endif

enum { SPEAKER_HIGH = 2 };

static inline void b80_host_ay_send(uint32_t offset, uint8_t reg, uint8_t value) {
    if (HAS_AY)
        b80_host_sound(offset, reg, value);
}

#endif
