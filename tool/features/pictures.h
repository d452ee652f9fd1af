/* What the pictures feature offers the rest of the build. */
#ifndef FEATURES_PICTURES_H
#define FEATURES_PICTURES_H

#include "build/build.h"
#include "fit/screen.h"

/* The full-screen picture that a key names, reported like any other. The build keeps it. */
const Screen *screen_load(Build *build, const Section *section, const char *key, GError **error);

/* Reports what fitting did to "KIND NAME", and writes previews where it changed anything. */
bool report_fitting(Build *build, const char *kind, const char *name, const Level *level,
                    GError **error);

#endif
