/* The features that make up a build. Each is one file under tool/features. */
#include "build/state.h"

extern const Feature MAPS_FEATURE, PICTURES_FEATURE;

const Feature *const FEATURES[] = {
    &MAPS_FEATURE,
    &PICTURES_FEATURE,
    NULL,
};
