#include "target/target.h"

#include <glib.h>

/* The tape loader runs in the page after the vectors, so nothing can be loaded there. */
static const Region ZX48_REGIONS[] = {
    {"main", PLACE_FIXED, -1, 0x5B00, 0x10000, 0x8000, 0xFE00},
    {0},
};

/* Banks 4 and 6 are contended on the +2A and +3, and banks 1 and 3 on the earlier models. */
static const Region ZX128_REGIONS[] = {
    {"main", PLACE_FIXED, -1, 0x5B00, 0xC000, 0x8000, 0xBE00},
    {"bank 0", PLACE_MAIN, 0, 0xC000, 0x10000, 0xC000, 0x10000},
    {"bank 7", PLACE_DRAW, 7, 0xC000, 0x10000, 0x10000, 0x10000},
    {"bank 4", PLACE_BANKED, 4, 0xC000, 0x10000, 0x10000, 0x10000},
    {"bank 6", PLACE_BANKED, 6, 0xC000, 0x10000, 0x10000, 0x10000},
    {"bank 1", PLACE_BANKED, 1, 0xC000, 0x10000, 0x10000, 0x10000},
    {"bank 3", PLACE_BANKED, 3, 0xC000, 0x10000, 0x10000, 0x10000},
    {0},
};

/* The system's own stacks lie above the program and at both ends of page 1. */
static const Region TI86_REGIONS[] = {
    {"program", PLACE_FIXED, -1, 0xD748, 0xFA70, 0, 0xFA70},
    {"RAM page 1", PLACE_FIXED, -1, 0x8100, 0xBF00, 0, 0x8100},
    {0},
};

const char *const TARGET_NAMES[] = {"zx48", "zx128", "ti86", NULL};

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
        .regions = ZX48_REGIONS,
        .vectors = 0xFE00,
        .handler = 0xFCFC,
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
        .regions = ZX128_REGIONS,
        .vectors = 0xBE00,
        .handler = 0xBCBC,
        .second_bank = 7,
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
        .regions = TI86_REGIONS,
        .vectors = 0xBD00,
        .handler = 0xD8D8,
        .entry = 0xD748,
    },
};

const Target *target_find(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++)
        if (g_str_equal(TARGETS[i].name, name))
            return &TARGETS[i];
    return NULL;
}

int32_t target_page_bytes(const Target *target) {
    const int32_t bitmap = target->width * target->height / 8;
    return target->layout == SCREEN_SPECTRUM ? bitmap + bitmap / 8 : bitmap;
}
