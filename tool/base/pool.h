/* Numbers records of one size in order of arrival, giving equal records the same number. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    GArray *records;
    GArray *uses; /* uint32_t: how often each was added */
    uint32_t *slots;
    size_t slot_count;
} Pool;

/* Records are compared as bytes, so they must have no padding. `size` is a multiple of 4. */
Pool *pool_new(size_t size);
void pool_free(Pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

uint32_t pool_add(Pool *pool, const void *record);

#endif
