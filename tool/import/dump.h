/* Register dumps as their files give them: timed writes to an AY with any clock. */
#ifndef IMPORT_DUMP_H
#define IMPORT_DUMP_H

#include "base/error.h"

#include <stdint.h>

typedef struct {
    double time; /* in seconds */
    uint8_t reg, value;
} DumpWrite;

/* A reader takes `clock` and `rate` as they are where its file does not give them. */
typedef struct {
    GArray *writes; /* DumpWrite, in order */
    double seconds;
    double loop; /* where the tune starts again */
    int32_t clock;
    int32_t rate;           /* a PSG's frames a second */
    const char *other_chip; /* one that the file plays as well, or NULL */
} Dump;

bool dump_read_psg(const char *path, const uint8_t *bytes, size_t size, Dump *dump, GError **error);
bool dump_read_vgm(const char *path, const uint8_t *bytes, size_t size, Dump *dump, GError **error);

#endif
