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
/* The plain format: even steps from the lowest sample to the highest. Sound that came
 * from that format keeps its nibbles. */
uint8_t *nibbles_plain(const Audio *audio);

/* Fills `size` bytes, repeating the last nibble if there are too few. */
void nibbles_pack(const uint8_t *nibbles, int32_t count, bool low_first, uint8_t *bytes,
                  int32_t size);
/* The sound of packed bytes in the plain format. */
Audio *nibbles_unpack_plain(const uint8_t *bytes, int32_t size, int32_t rate);

/* Files of the plain format, which are the packed bytes and nothing else. Their names end in .bin.
 */
bool nibbles_is_file(const char *path);
Audio *nibbles_read(const char *path, int32_t rate, GError **error);
bool nibbles_write(const Audio *audio, const char *path, GError **error);

#endif
