/* Sound as sixteen levels, two samples a byte with the earlier one in the high half. */
#ifndef FIT_NIBBLES_H
#define FIT_NIBBLES_H

#include "import/audio.h"

enum { NIBBLE_LEVELS = 16 };

/* Levels in rising order that suit some values, closer together where the values are. */
void levels_train(const float *values, int32_t count, float *levels, int32_t level_count);
/* The index of the nearest of some rising levels. */
int32_t levels_nearest(const float *levels, int32_t level_count, float value);

/* These give one nibble a byte, and the caller frees them. */
uint8_t *nibbles_nearest(const Audio *audio, const float levels[NIBBLE_LEVELS]);
/* The plain format: even steps from the lowest sample to the highest. */
uint8_t *nibbles_plain(const Audio *audio);

/* Packs an even count in place, into the first half of the same bytes. */
void nibbles_pack(uint8_t *nibbles, int32_t count);
/* The sound of packed bytes in the plain format. */
Audio *nibbles_unpack_plain(const uint8_t *bytes, int32_t size, int32_t rate);

#endif
