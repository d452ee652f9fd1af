/* Sprite sheets for tests and benchmarks. */
#ifndef SUPPORT_SHEETS_H
#define SUPPORT_SHEETS_H

#include <stdint.h>

typedef enum {
    SHEET_NOISE,  /* each pixel is transparent, light or dark, at random */
    SHEET_BLOTS,  /* patches of those, so that whole bytes and lines are alike */
    SHEET_LIGHT,  /* noise with no dark pixel */
    SHEET_SPARSE, /* a few pixels, far apart */
    SHEET_STYLES,
} SheetStyle;

/* Writes a PNG in a folder, with its frames side by side. */
void sheet_write(const char *dir, const char *name, SheetStyle style, uint32_t seed, int32_t width,
                 int32_t height, int32_t frames);

#endif
