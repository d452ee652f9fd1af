/* What the host's sound files share. */
#ifndef BLIT80_HOST_SOUND_H
#define BLIT80_HOST_SOUND_H

#ifdef B80_ZX128
enum { HAS_AY = 1 };
#else
enum { HAS_AY = 0 };
#endif

enum { SPEAKER_HIGH = 2 };

#endif
