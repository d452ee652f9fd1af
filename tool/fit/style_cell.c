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

/* Levels run from 0 to 255. A dither alone would break up lines and dots one pixel wide, so a
 * pixel that stands out from its neighbours on both sides goes with that contrast instead. */
static void dither(const Style *style, const int32_t levels[PATCH_PIXELS], Cell *cell) {
    enum { STANDS_OUT = 40 };
    for (int32_t i = 0; i < PATCH_PIXELS; i++) {
        int32_t x = i % 8, y = i / 8, level = levels[i], lead = 0;
        const int32_t sides[2][2] = {{levels[x ? i - 1 : i + 1], levels[x < 7 ? i + 1 : i - 1]},
                                     {levels[y ? i - 8 : i + 8], levels[y < 7 ? i + 8 : i - 8]}};
        for (int32_t axis = 0; axis < 2; axis++)
            lead += (level >= MAX(sides[axis][0], sides[axis][1]) + STANDS_OUT) -
                    (level <= MIN(sides[axis][0], sides[axis][1]) - STANDS_OUT);
        int32_t tone = style->fine ? (level * 16 + 127) / 255 : (level * 4 + 127) / 255 * 4;
        if (lead && tone > 0 && tone < TONE_LIGHT)
            tone = lead > 0 ? TONE_LIGHT : 0;
        set_dark(cell, i, tone <= DITHER[y % 4][x % 4]);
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
            if (!indexed->weights[b] || (a != b && (a & 7) == (b & 7)))
                continue;
            /* The brightness is a's. */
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

/* Full colour: the paper is the patch's main hue, and black ink draws its shading. Where two hues
 * meet with little shading, the cell takes both instead. */
static void fit_hues(const Style *style, const Patch *patch, Cell *cell) {
    int32_t levels[PATCH_PIXELS], weights[8] = {0}, shaded = 0, strength = 0;
    uint8_t hues[PATCH_PIXELS], first = 7, second = 0;
    for (int32_t i = 0; i < PATCH_PIXELS; i++) {
        Colour pixel = patch->pixels[i];
        hues[i] = hue_of(pixel);
        int32_t floor = style->hue_floors[hues[i]], peak = style->hue_peaks[hues[i]];
        levels[i] = CLAMP((colour_luma(pixel) - floor) * 255 / (peak - floor), 0, 255);
        weights[hues[i]] += levels[i];
        shaded += levels[i] < 96;
        strength += levels[i];
    }
    for (uint8_t hue = 1; hue < 8; hue++)
        first = weights[hue] > weights[first] ? hue : first;
    for (uint8_t hue = 1; hue < 8; hue++)
        second = hue != first && weights[hue] > weights[second] ? hue : second;
    if (shaded > 2 || weights[second] * 5 < strength) {
        cell->attribute = attribute_of(0, first);
        dither(style, levels, cell);
        return;
    }
    cell->attribute = attribute_of(first, second);
    for (int32_t i = 0; i < PATCH_PIXELS; i++)
        set_dark(cell, i, (hues[i] == second) == (second < first));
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
