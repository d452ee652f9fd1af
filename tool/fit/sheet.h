/* A sprite sheet, cut into frames of transparent, light and dark pixels. */
#ifndef FIT_SHEET_H
#define FIT_SHEET_H

#include "import/options.h"

/* The keys that sheet_load reads, for a SectionKind's list. */
#define SHEET_KEYS "file", "size", "frames", "key", "threshold"

typedef enum { SHADE_CLEAR, SHADE_LIGHT, SHADE_DARK } Shade;

/* An Aseprite tag. */
typedef struct {
    char *name;     /* valid in a C identifier, and unique in the sheet */
    GArray *frames; /* int32_t: the frames in playing order, reversed or ping-pong as tagged */
} SheetTag;

typedef struct {
    int32_t width, height; /* of each frame */
    int32_t count;
    uint8_t *shades;    /* Shade: frame after frame, each with its top row first */
    int32_t *durations; /* milliseconds for each frame; NULL for a plain PNG */
    GArray *tags;       /* SheetTag; empty for a plain PNG */
    char *note;         /* for the build's report: the colours that were merged; NULL if exact */
} Sheet;

/* Without `size`, a PNG is one frame. */
Sheet *sheet_load(const Section *section, GError **error);
Sheet *sheet_read(const char *path, const Options *options, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

static inline Shade sheet_at(const Sheet *sheet, int32_t frame, int32_t x, int32_t y) {
    return (Shade)sheet->shades[((size_t)frame * sheet->height + y) * sheet->width + x];
}

#endif
