/* Fits one patch in a chosen style. */
#include "fit/style.h"

#include "base/colour.h"
#include "base/spectrum.h"

#include <string.h>

/* Bayer's matrix. At quarter tones it repeats every two pixels. */
static const uint8_t DITHER[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

static void set_dark(Cell *cell, int32_t pixel, bool dark) {
    cell->bits[pixel / 8] |= (uint8_t)(dark << (7 - pixel % 8));
}

static bool is_dark(const Cell *cell, int32_t pixel) {
    return cell->bits[pixel / 8] >> (7 - pixel % 8) & 1;
}

/* 1 where a level is lighter than both its neighbours, -1 where darker. */
static inline int32_t stands_out(int32_t level, int32_t one, int32_t other) {
    enum { CONTRAST = 48 };
    return (level >= MAX(one, other) + CONTRAST) - (level <= MIN(one, other) - CONTRAST);
}

/* Level 0 is dark and 255 light, and levels may lie beyond. A dither alone would break up lines and
 * dots one pixel wide, so they are drawn solid, by their contrast with what is round them. Many
 * faint dots are the artist's own dither, which is smoothed instead. */
static void dither(const Style *style, const int32_t levels[PATCH_PIXELS], Cell *cell) {
    int32_t leads[PATCH_PIXELS], dots = 0, least = levels[0], most = levels[0];
    for (int32_t i = 0; i < PATCH_PIXELS; i++) {
        /* The patch is mirrored at its edges. */
        leads[i] =
            stands_out(levels[i], levels[i % 8 ? i - 1 : i + 1],
                       levels[i % 8 < 7 ? i + 1 : i - 1]) +
            stands_out(levels[i], levels[i >= 8 ? i - 8 : i + 8], levels[i < 56 ? i + 8 : i - 8]);
        dots += ABS(leads[i]) == 2;
        least = MIN(least, levels[i]);
        most = MAX(most, levels[i]);
    }
    bool smooth = dots >= 12 && most - least < 96;
    for (int32_t i = 0; i < PATCH_PIXELS; i++) {
        int32_t level = levels[i];
        if (smooth)
            level = (level + levels[i ^ 1] + levels[i ^ 8] + levels[i ^ 9]) / 4;
        else if (leads[i])
            level = leads[i] > 0 ? 255 : 0;
        level = CLAMP(level, 0, 255);
        int32_t tone = style->fine ? (level * 16 + 127) / 255 : (level * 4 + 127) / 255 * 4;
        set_dark(cell, i, tone <= DITHER[i / 8 % 4][i % 4]);
    }
}

static int32_t level_of(const Style *style, Colour colour) {
    for (int32_t i = 0; style->by_shade && i < style->shade_count; i++)
        if (colour_rgb(style->shades[i]) == colour_rgb(colour))
            return style->shade_tones[i] * 255 / TONE_LIGHT;
    return style->lightness[colour_luma(colour)];
}

static void fit_tones(const Style *style, const Patch *patch, Cell *cell) {
    int32_t levels[PATCH_PIXELS];
    for (int32_t i = 0; i < PATCH_PIXELS; i++)
        levels[i] = level_of(style, patch->pixels[i]);
    dither(style, levels, cell);
}

/* A patch in the Spectrum's colours. */
typedef struct {
    uint8_t indices[PATCH_PIXELS];
    int32_t weights[16]; /* pixels past the picture's edge only break ties */
    uint32_t inside;     /* a bit for each colour within the picture */
} Indexed;

static bool index_patch(const Style *style, const Patch *patch, Indexed *indexed) {
    *indexed = (Indexed){0};
    for (int32_t i = 0; i < PATCH_PIXELS; i++) {
        bool inside = patch->pixels[i].alpha != PIXEL_OUTSIDE;
        uint8_t index = style_snap(style, patch->pixels[i]);
        if (index == NOT_IN_PALETTE && inside)
            return false;
        indexed->indices[i] = index = index == NOT_IN_PALETTE ? 0 : index;
        indexed->weights[index] += inside ? 1 << 12 : 1;
        indexed->inside |= (uint32_t)inside << index;
    }
    return true;
}

static int32_t distance(uint8_t a, uint8_t b) {
    Colour one = spectrum_colour(a), other = spectrum_colour(b);
    return 3 * ABS(one.red - other.red) + 4 * ABS(one.green - other.green) +
           2 * ABS(one.blue - other.blue);
}

/* Gives a cell of one colour a second, for sprites. */
static uint8_t flat_attribute(const Style *style, uint8_t colour) {
    for (int32_t set = 0; set < 2 && style->pair; set++)
        if (distance(spectrum_index(style->pair, set), colour) == 0)
            return style->pair;
    return attribute_of(colour, (colour & 7) >= 4 ? 0 : 7);
}

/* Of the attributes that its colours make, the one that changes the patch least. */
static uint8_t best_attribute(const Style *style, const Indexed *indexed) {
    uint8_t best = 0;
    int64_t least = INT64_MAX;
    for (uint8_t a = 0; a < 16; a++)
        for (uint8_t b = 0; b < 16 && indexed->weights[a]; b++) {
            if (!indexed->weights[b] || (a != b && (a & 7) <= (b & 7)))
                continue;
            /* The lighter colour decides the brightness, so that like cells agree on it. */
            uint8_t attribute = a == b ? flat_attribute(style, a) : attribute_of(a, b & 7);
            int64_t error = 0;
            for (uint8_t colour = 0; colour < 16; colour++)
                if (indexed->weights[colour])
                    error += (int64_t)indexed->weights[colour] *
                             MIN(distance(colour, spectrum_index(attribute, true)),
                                 distance(colour, spectrum_index(attribute, false)));
            if (error < least) {
                least = error;
                best = attribute;
            }
        }
    return best;
}

static void fit_palette(const Style *style, const Indexed *indexed, Cell *cell) {
    cell->attribute = best_attribute(style, indexed);
    uint8_t ink = spectrum_index(cell->attribute, true);
    uint8_t paper = spectrum_index(cell->attribute, false);
    bool dark[16] = {0};
    for (uint8_t colour = 0; colour < 16; colour++)
        if (indexed->weights[colour]) /* a third colour is more a detail than a hole */
            dark[colour] = (ink & 7) ? distance(colour, ink) < distance(colour, paper) : !colour;
    for (int32_t i = 0; i < PATCH_PIXELS; i++)
        set_dark(cell, i, dark[indexed->indices[i]]);
}

static void fit_sides(const Style *style, const Indexed *indexed, Cell *cell) {
    uint32_t hues = (indexed->inside | indexed->inside >> 8) & 0xFF;
    bool two = __builtin_popcount(hues) == 2;
    for (int32_t i = 0; i < PATCH_PIXELS; i++) {
        uint8_t index = indexed->indices[i];
        set_dark(cell, i, two ? (index & 7) < g_bit_nth_msf(hues, -1) : !style->is_light[index]);
    }
}

/* The pixels of a patch that have one hue. */
typedef struct {
    int32_t count, red, green, blue;
} Group;

static void group_add(Group *group, Colour colour) {
    *group = (Group){group->count + 1, group->red + colour.red, group->green + colour.green,
                     group->blue + colour.blue};
}

static Colour group_mean(Group group) {
    int32_t count = MAX(group.count, 1);
    return (Colour){(uint8_t)(group.red / count), (uint8_t)(group.green / count),
                    (uint8_t)(group.blue / count), 255};
}

/* Whether two colours differ in hue by enough to need two of the Spectrum's. */
static bool are_unlike(Colour a, Colour b) {
    int32_t red = a.red - b.red, green = a.green - b.green, blue = a.blue - b.blue;
    return MAX(red, MAX(green, blue)) - MIN(red, MIN(green, blue)) >= 56;
}

/* Full colour: the paper is the patch's main hue, and black ink draws its shading. Where two hues
 * meet with little shading, the cell takes both instead. */
static void fit_hues(const Style *style, const Patch *patch, Cell *cell) {
    Group groups[8] = {0}, all = {0}; /* the first is the shadows */
    uint8_t hues[PATCH_PIXELS], first = 7, second = 0;
    for (int32_t i = 0; i < PATCH_PIXELS; i++) {
        hues[i] = hue_of(patch->pixels[i]);
        if (colour_luma(patch->pixels[i]) * 5 < style->hue_peaks[hues[i]] * 3)
            hues[i] = 0;
        group_add(&groups[hues[i]], patch->pixels[i]);
    }
    for (const Group *group = groups; group < groups + 8; group++)
        all = (Group){all.count + group->count, all.red + group->red, all.green + group->green,
                      all.blue + group->blue};
    for (uint8_t hue = 1; hue < 8; hue++)
        first = groups[hue].count > groups[first].count ? hue : first;
    for (uint8_t hue = 1, most = 0; hue < 8; hue++)
        if (hue != first && groups[hue].count > most) {
            second = hue;
            most = (uint8_t)groups[hue].count;
        }
    bool unlike = second && are_unlike(group_mean(groups[first]), group_mean(groups[second]));
    if (unlike && groups[second].count >= MAX(8, 4 * groups[0].count)) {
        cell->attribute = attribute_of(first, second);
        for (int32_t i = 0; i < PATCH_PIXELS; i++)
            set_dark(cell, i, hues[i] == MIN(first, second) || hues[i] == 0);
        return;
    }
    if ((second && !unlike) || groups[first].count < 12)
        first = hue_of(group_mean(all));
    int32_t peak = MAX(style->hue_peaks[first], colour_luma(group_mean(all)) * 7 / 8);
    int32_t floor = peak * 2 / 5, gain = 255 * 256 / (peak - floor), levels[PATCH_PIXELS];
    for (int32_t i = 0; i < PATCH_PIXELS; i++)
        levels[i] = (colour_luma(patch->pixels[i]) - floor) * gain / 256;
    cell->attribute = attribute_of(0, first);
    dither(style, levels, cell);
}

static bool shows_exactly(const Style *style, const Patch *patch, const Cell *cell) {
    for (int32_t i = 0; i < PATCH_PIXELS; i++) {
        Colour pixel = patch->pixels[i];
        bool dark = is_dark(cell, i), right;
        if (style->has_colour) {
            uint8_t shown = spectrum_index(cell->attribute, dark);
            right = style_snap(style, pixel) == (shown == 8 ? 0 : shown);
        } else if (pixel.alpha == PIXEL_EMPTY || style->shade_count < 2) {
            right = true;
        } else if (style->shade_count <= FEW_SHADES) {
            right =
                colour_rgb(pixel) == colour_rgb(style->shades[dark ? 0 : style->shade_count - 1]);
        } else {
            right = colour_rgb(pixel) == (dark ? 0 : 0xFFFFFF);
        }
        if (!right && pixel.alpha != PIXEL_OUTSIDE)
            return false;
    }
    return true;
}

bool style_fit(const Style *style, const Patch *patch, Cell *cell) {
    Indexed indexed;
    bool snapped = style->method != METHOD_TONES && index_patch(style, patch, &indexed);
    memset(cell->bits, 0, sizeof cell->bits);
    cell->attribute = style->pair;
    if (style->method == METHOD_COLOUR && snapped)
        fit_palette(style, &indexed, cell);
    else if (style->method == METHOD_COLOUR)
        fit_hues(style, patch, cell);
    else if (snapped)
        fit_sides(style, &indexed, cell);
    else
        fit_tones(style, patch, cell);
    return shows_exactly(style, patch, cell);
}
