#include "target/target.h"

#include <glib.h>

static const Target TARGETS[] = {
    {
        .name = "zx48",
        .family = "zx",
        .width = 256,
        .height = 192,
        .layout = SCREEN_SPECTRUM,
        .page_count = 1,
        .pages = {0x4000},
        .clock_hz = 3500000,
        .tick_tstates = 69888,
        .ticks_per_frame = 1,
        .first_pixel = 14336,
        .line_tstates = 224,
    },
    {
        .name = "zx128",
        .family = "zx",
        .width = 256,
        .height = 192,
        .layout = SCREEN_SPECTRUM,
        .page_count = 2,
        .pages = {0x4000, 0xC000},
        .clock_hz = 3546900,
        .tick_tstates = 70908,
        .ticks_per_frame = 1,
        .first_pixel = 14362,
        .line_tstates = 228,
        .banked = true,
        .has_ay = true,
    },
    {
        .name = "ti86",
        .family = "ti86",
        .width = 128,
        .height = 64,
        .layout = SCREEN_LINEAR,
        .page_count = 2,
        .pages = {0xFC00, 0xCA00},
        .clock_hz = 6000000,
        .tick_tstates = 30000,
        .ticks_per_frame = 4,
    },
};

const Target *target_find(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++)
        if (g_str_equal(TARGETS[i].name, name))
            return &TARGETS[i];
    return NULL;
}
