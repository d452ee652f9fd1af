/* The features that make up a build. Each is one file under tool/features. */
#include "build/state.h"

const Feature *const FEATURES[] = {
    NULL,
};
