#include "fit/nibbles.h"

#include <math.h>

int32_t levels_nearest(const float *levels, int32_t level_count, float value) {
    int32_t low = 0, high = level_count - 1;
    while (low < high) {
        const int32_t middle = (low + high) / 2;
        if (2 * value > levels[middle] + levels[middle + 1])
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The least squared error comes of levels whose density is the cube root of the values' own. */
void levels_train(const float *values, int32_t count, float *levels, int32_t level_count) {
    enum { BINS = 256, REACH = 2 };
    float least = values[0], most = values[0];
    for (int32_t i = 0; i < count; i++) {
        least = MIN(least, values[i]);
        most = MAX(most, values[i]);
    }
    const double width = MAX(most - least, 1e-9) / BINS;
    double density[BINS] = {0}, total = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t bin = (int32_t)((values[i] - least) / width);
        for (int32_t near = MAX(bin - REACH, 0); near <= MIN(bin + REACH, BINS - 1); near++)
            density[near]++;
    }
    for (int32_t bin = 0; bin < BINS; bin++)
        total += density[bin] = cbrt(density[bin] + 0.01);

    double below = 0;
    for (int32_t level = 0, bin = 0; level < level_count; level++) {
        const double wanted = total * (level + 0.5) / level_count;
        while (below + density[bin] < wanted)
            below += density[bin++];
        levels[level] = (float)(least + width * (bin + (wanted - below) / density[bin]));
    }
}

uint8_t *nibbles_nearest(const Audio *audio, const float levels[NIBBLE_LEVELS]) {
    uint8_t *nibbles = g_malloc(audio->count);
    for (int32_t i = 0; i < audio->count; i++)
        nibbles[i] = (uint8_t)levels_nearest(levels, NIBBLE_LEVELS, audio->samples[i]);
    return nibbles;
}

uint8_t *nibbles_plain(const Audio *audio) {
    float least, most, levels[NIBBLE_LEVELS];
    audio_range(audio, &least, &most);
    for (int32_t i = 0; i < NIBBLE_LEVELS; i++)
        levels[i] = least + (most - least) * (float)i / (NIBBLE_LEVELS - 1);
    return nibbles_nearest(audio, levels);
}

void nibbles_pack(uint8_t *nibbles, int32_t count) {
    for (int32_t i = 0; i < count; i += 2)
        nibbles[i / 2] = (uint8_t)(nibbles[i] << 4 | nibbles[i + 1]);
}

Audio *nibbles_unpack_plain(const uint8_t *bytes, int32_t size, int32_t rate) {
    Audio *audio = audio_new(2 * size, rate);
    for (int32_t i = 0; i < audio->count; i++)
        audio->samples[i] = ((float)(i % 2 ? bytes[i / 2] & 15 : bytes[i / 2] >> 4) - 7.5F) / 8;
    return audio;
}
