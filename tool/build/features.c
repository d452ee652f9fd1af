/* The features that make up a build. Each is one file under tool/features. */
#include "build/state.h"

extern const Feature FONTS_FEATURE, SPRITES_FEATURE;
extern const Feature MAPS_FEATURE, PICTURES_FEATURE;
extern const Feature VIEW_FEATURE, SCENE_FEATURE, SCENE_REPORT_FEATURE;
extern const Feature SOUND_FEATURE, SAMPLES_FEATURE;

const Feature *const FEATURES[] = {
    &VIEW_FEATURE,  &MAPS_FEATURE,    &PICTURES_FEATURE, &FONTS_FEATURE,        &SPRITES_FEATURE,
    &SOUND_FEATURE, &SAMPLES_FEATURE, &SCENE_FEATURE,    &SCENE_REPORT_FEATURE, NULL,
};
