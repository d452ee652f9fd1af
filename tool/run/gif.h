/* An animated GIF of a run. */
#ifndef RUN_GIF_H
#define RUN_GIF_H

#include "base/error.h"
#include "machine/frame.h"

typedef struct Gif Gif;

Gif *gif_new(const Target *target, bool border, int32_t scale);
void gif_free(Gif *gif);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gif, gif_free)

/* Shows a frame for a fiftieth of a second. */
void gif_add(Gif *gif, const Frame *frame);
/* Ends the animation. The file is replaced only when it is whole. */
bool gif_write(Gif *gif, const char *path, GError **error);

#endif
