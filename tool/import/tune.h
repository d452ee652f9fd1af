/* Music as the Spectrum plays it: the AY's registers, fifty times a second. */
#ifndef IMPORT_TUNE_H
#define IMPORT_TUNE_H

#include "base/ay.h"
#include "base/error.h"

enum {
    TUNE_RATE = 50,
    TUNE_SECONDS_MOST = 30 * 60,
    /* In place of the envelope's shape in a frame that leaves it running: any write restarts it. */
    TUNE_NO_SHAPE = 16,
};

typedef struct {
    uint8_t regs[AY_REGISTERS];
} TuneFrame;

typedef struct {
    TuneFrame *frames;
    int32_t count;
    int32_t loop;           /* the frame that follows the last, or -1 */
    const char *other_chip; /* one whose part was left out, or NULL */
} Tune;

/* What a PSG file does not say. Zero gives the Spectrum's own. */
typedef struct {
    int32_t clock, rate;
} TuneOrigin;

/* Reads PSG, VGM or either in gzip, whatever the file is called. */
Tune *tune_read(const char *path, TuneOrigin origin, GError **error);
void tune_free(Tune *tune);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tune, tune_free)

#endif
