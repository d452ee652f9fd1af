#include "fit/nibbles.h"

#include "import/input.h"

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

static float plain_level(int32_t nibble) {
    return ((float)nibble - 7.5F) / 8;
}

uint8_t *nibbles_plain(const Audio *audio) {
    float least = plain_level(0), most = plain_level(NIBBLE_LEVELS - 1), levels[NIBBLE_LEVELS];
    if (!audio->four_bit)
        audio_range(audio, &least, &most);
    for (int32_t i = 0; i < NIBBLE_LEVELS; i++)
        levels[i] = least + (most - least) * (float)i / (NIBBLE_LEVELS - 1);
    return nibbles_nearest(audio, levels);
}

void nibbles_pack(const uint8_t *nibbles, int32_t count, bool low_first, uint8_t *bytes,
                  int32_t size) {
    for (int32_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(nibbles[MIN(2 * i + low_first, count - 1)] << 4 |
                             nibbles[MIN(2 * i + !low_first, count - 1)]);
}

Audio *nibbles_unpack_plain(const uint8_t *bytes, int32_t size, int32_t rate) {
    Audio *audio = audio_new(2 * size, rate);
    audio->four_bit = true;
    for (int32_t i = 0; i < audio->count; i++)
        audio->samples[i] = plain_level(i % 2 ? bytes[i / 2] & 15 : bytes[i / 2] >> 4);
    return audio;
}

bool nibbles_is_file(const char *path) {
    return input_is(path, ".bin");
}

Audio *nibbles_read(const char *path, int32_t rate, GError **error) {
    enum { BYTES_MOST = 1 << 20 };
    size_t size;
    g_autofree char *bytes = input_read(path, &size, error);
    if (!bytes)
        return NULL;
    if (size == 0 || size > BYTES_MOST) {
        error_set(error, "%s: the file is %s; export the sound again", path,
                  size ? "over the limit of 1 MB" : "empty");
        return NULL;
    }
    g_autoptr(Audio) audio = nibbles_unpack_plain((const uint8_t *)bytes, (int32_t)size, rate);
    return audio_check_level(audio, path, "", error) ? g_steal_pointer(&audio) : NULL;
}

bool nibbles_write(const Audio *audio, const char *path, GError **error) {
    g_autofree uint8_t *nibbles = nibbles_plain(audio), *bytes = g_malloc(audio->count / 2);
    nibbles_pack(nibbles, audio->count, false, bytes, audio->count / 2);
    return g_file_set_contents(path, (const char *)bytes, audio->count / 2, error);
}
