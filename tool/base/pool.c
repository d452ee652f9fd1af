#include "base/pool.h"

#include <string.h>

Pool *pool_new(size_t size) {
    Pool *pool = g_new(Pool, 1);
    *pool = (Pool){g_array_new(FALSE, FALSE, (guint)size),
                   g_array_new(FALSE, TRUE, sizeof(uint32_t)), g_new0(uint32_t, 256), 256};
    return pool;
}

void pool_free(Pool *pool) {
    if (!pool)
        return;
    g_array_unref(pool->records);
    g_array_unref(pool->uses);
    g_free(pool->slots);
    g_free(pool);
}

static uint64_t hash(const char *record, size_t size) {
    uint64_t sum = 0;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        if (size - at >= 8)
            memcpy(&word, record + at, 8);
        else
            memcpy(&word, record + at, 4);
        sum = (sum ^ word) * 0x9E3779B97F4A7C15U;
        sum ^= sum >> 32;
    }
    return sum;
}

/* The slot that holds 1 + the record's number, or the empty one where it belongs. */
static uint32_t *find(const Pool *pool, const void *record, size_t size) {
    for (size_t at = hash(record, size);; at++) {
        uint32_t *slot = &pool->slots[at & (pool->slot_count - 1)];
        if (!*slot || memcmp(pool->records->data + (*slot - 1) * size, record, size) == 0)
            return slot;
    }
}

uint32_t pool_add(Pool *pool, const void *record) {
    size_t size = g_array_get_element_size(pool->records);
    if (pool->records->len >= pool->slot_count / 2) {
        g_free(pool->slots);
        pool->slot_count *= 4;
        pool->slots = g_new0(uint32_t, pool->slot_count);
        for (uint32_t i = 0; i < pool->records->len; i++)
            *find(pool, pool->records->data + i * size, size) = i + 1;
    }
    uint32_t *slot = find(pool, record, size);
    if (!*slot) {
        *slot = g_array_append_vals(pool->records, record, 1)->len;
        g_array_set_size(pool->uses, *slot);
    }
    g_array_index(pool->uses, uint32_t, *slot - 1)++;
    return *slot - 1;
}
