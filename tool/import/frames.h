/* A picture and the places of the frames in it. */
#ifndef IMPORT_FRAMES_H
#define IMPORT_FRAMES_H

#include "import/options.h"

enum { LIMIT_FRAMES = 1 << 16, LIMIT_TAGS = 1 << 10, LIMIT_SHEET_PIXELS = 1 << 26 };

typedef struct {
    int32_t x, y, width, height; /* in the picture */
    int32_t left, top;           /* where that part lies in the frame, if it was trimmed */
    int32_t duration;            /* milliseconds */
} Frame;

typedef struct {
    char *name;
    int32_t from, to; /* `from` is the greater where it plays backwards */
    bool ping_pong;
} FrameTag;

typedef struct {
    Picture *picture;
    int32_t width, height; /* of a frame */
    bool timed;
    GArray *frames; /* Frame */
    GArray *tags;   /* FrameTag */
} Frames;

/* A PNG cut row by row into frames of the options' size, or else taken as one frame. */
Frames *frames_from_grid(const char *path, const Options *options, GError **error);
/* Aseprite's sheet JSON, in hash or array form. `error` is not NULL. */
Frames *frames_from_aseprite(const char *path, const Options *options, GError **error);
void frames_free(Frames *frames);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Frames, frames_free)

Colour frames_pixel(const Frames *frames, int32_t index, int32_t x, int32_t y);

#endif
