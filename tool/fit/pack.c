#include "fit/pack.h"

#include <lz4hc.h>

GByteArray *pack(const uint8_t *bytes, size_t count) {
    static const uint8_t END[] = {0, 0};
    GByteArray *packed = g_byte_array_new();
    g_byte_array_set_size(packed, LZ4_compressBound((int)count));
    int size = LZ4_compress_HC(count ? (const char *)bytes : "", (char *)packed->data, (int)count,
                               (int)packed->len, LZ4HC_CLEVEL_MAX);
    g_assert(size > 0);
    g_byte_array_set_size(packed, size);
    return g_byte_array_append(packed, END, sizeof END);
}
