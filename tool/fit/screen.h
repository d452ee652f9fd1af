/* Pictures that fill a machine's screen. */
#ifndef FIT_SCREEN_H
#define FIT_SCREEN_H

#include "fit/level.h"
#include "import/map.h"
#include "target/target.h"

typedef struct {
    GByteArray *bytes; /* as they lie in the screen's memory, attributes included */
    Level *level;      /* for its note and preview */
} Screen;

/* The art is centred where it is smaller than the screen, and shrunk where larger. */
Screen *screen_fit(const Map *source, const Options *options, const Target *target, GError **error);
void screen_free(Screen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Screen, screen_free)

#endif
