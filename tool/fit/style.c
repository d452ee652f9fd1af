/* Looks at all of a picture's art, and chooses how to fit it. */
#include "fit/style.h"

#include "base/colour.h"
#include "base/spectrum.h"

#include <string.h>

enum {
    RAMP_SHADES = 5, /* as many as the coarse dither has tones */
    SAMPLE_PATCHES = 1 << 14,
    BRIGHT_LEVEL = 240, /* palettes put normal colours anywhere from 160 to 238 */
};

typedef struct {
    int64_t lumas[256];
    int64_t hue_lumas[8][256];
    int32_t dimmest, brightest; /* lit channels of palette colours */
    bool has_hue;
    /* Cells by use; those of one colour count for little. */
    int64_t cells, snapped, exact;
    int64_t lighter[16], darker[16]; /* how often each colour is that side of a cell */
    uint32_t colours;                /* a bit for each palette colour */
} Census;

static int32_t highest(Colour colour) {
    return MAX(colour.red, MAX(colour.green, colour.blue));
}

static int32_t lowest(Colour colour) {
    return MIN(colour.red, MIN(colour.green, colour.blue));
}

uint8_t hue_of(Colour colour) {
    int32_t high = highest(colour), low = lowest(colour);
    if ((high - low) * 4 < high || high - low < 24)
        return 7;
    int32_t middle = (high + low) / 2;
    return (uint8_t)((colour.blue > middle) | (colour.red > middle) << 1 |
                     (colour.green > middle) << 2);
}

uint8_t style_snap(const Style *style, Colour colour) {
    /* Other art must not lose its darkest shades to black, or its tints to white. */
    int32_t unlit = style->in_palette ? 56 : 4, uneven = style->in_palette ? 20 : 4;
    int32_t level = highest(colour);
    if (level <= unlit)
        return 0;
    const uint8_t channels[] = {colour.blue, colour.red, colour.green};
    uint8_t index = level >= style->bright ? 8 : 0;
    for (int32_t bit = 0; bit < 3; bit++)
        if (channels[bit] >= level - uneven && level >= (style->in_palette ? 144 : 184))
            index |= (uint8_t)(1 << bit);
        else if (channels[bit] > MAX(unlit, style->in_palette && level >= 184 ? level / 3 : 0))
            return NOT_IN_PALETTE;
    return index;
}

uint8_t attribute_of(uint8_t a, uint8_t b) {
    uint8_t ink = MIN(a & 7, b & 7), paper = MAX(a & 7, b & 7);
    return (uint8_t)(ink | paper << 3 | ((a | b) & 8) << 3);
}

static void add_shade(Style *style, Colour colour) {
    int32_t at = 0;
    while (at < style->shade_count && colour_rank(style->shades[at]) < colour_rank(colour))
        at++;
    if (at < style->shade_count && colour_rgb(style->shades[at]) == colour_rgb(colour))
        return;
    if (style->shade_count++ == FEW_SHADES)
        return;
    for (int32_t i = style->shade_count - 1; i > at; i--)
        style->shades[i] = style->shades[i - 1];
    style->shades[at] = colour;
}

/* Every patch counts here, as one stray pixel decides whether the art is exact. */
static void list_shades(Style *style, const Pool *patches) {
    const Colour *pixels = (const Colour *)patches->records->data;
    uint32_t last = UINT32_MAX;
    for (size_t i = 0; i < (size_t)patches->records->len * PATCH_PIXELS; i++) {
        style->has_empty |= pixels[i].alpha == PIXEL_EMPTY;
        if (pixels[i].alpha != PIXEL_ART || colour_rgb(pixels[i]) == last)
            continue;
        last = colour_rgb(pixels[i]);
        add_shade(style, pixels[i]);
        if (style->shade_count > FEW_SHADES)
            return;
    }
    /* Beside two colours of art, empty places are simply dark. */
    if (style->has_empty && style->shade_count < 2)
        add_shade(style, colour_from_rgb(0));
}

static void count_patch(const Style *style, Census *census, const Patch *patch, int64_t uses) {
    uint32_t colours = 0;
    bool snapped = true, flat = true;
    for (const Colour *pixel = patch->pixels; pixel < patch->pixels + PATCH_PIXELS; pixel++) {
        if (pixel->alpha == PIXEL_OUTSIDE)
            continue;
        if (pixel->alpha == PIXEL_ART) {
            census->lumas[colour_luma(*pixel)]++;
            census->hue_lumas[hue_of(*pixel)][colour_luma(*pixel)]++;
        }
        flat &= colour_rgb(*pixel) == colour_rgb(patch->pixels[0]);
        uint8_t index = style_snap(style, *pixel);
        snapped &= index != NOT_IN_PALETTE;
        if (index == NOT_IN_PALETTE)
            continue;
        colours |= 1U << index;
        census->has_hue |= index && (index & 7) != 7;
        if (index) {
            census->dimmest = MIN(census->dimmest, highest(*pixel));
            census->brightest = MAX(census->brightest, highest(*pixel));
        }
    }
    uint32_t lit = colours & ~1U;
    bool exact = snapped && __builtin_popcount(colours) <= 2 && (lit < 256 || (lit & 255) == 0);
    int64_t weight = flat ? 1 : uses * 16;
    census->cells += weight;
    census->snapped += snapped ? weight : 0;
    census->exact += exact ? weight : 0;
    census->colours |= colours;
    if (exact && __builtin_popcount(colours) == 2) {
        census->darker[g_bit_nth_lsf(colours, -1)] += uses;
        census->lighter[g_bit_nth_msf(colours, -1)] += uses;
    }
}

static void count_patches(const Style *style, Census *census, const Pool *patches) {
    guint stride = patches->records->len / SAMPLE_PATCHES | 1;
    for (guint i = 0; i < patches->records->len; i += stride)
        count_patch(style, census, &g_array_index(patches->records, Patch, i),
                    g_array_index(patches->uses, uint32_t, i));
}

/* A few shades of grey or of one tint, as on the Game Boy. */
static bool is_ramp(const Style *style) {
    if (style->shade_count > RAMP_SHADES)
        return false;
    for (int32_t i = 0; i < style->shade_count; i++)
        for (int32_t j = 0; j < i; j++) {
            uint8_t a = hue_of(style->shades[i]), b = hue_of(style->shades[j]);
            if (highest(style->shades[j]) > 56 && (a & b) != a && (a & b) != b)
                return false;
        }
    return true;
}

/* Whether two shades that the artist meant to differ stand for one palette colour. Tiles from two
 * sources may well disagree a little about black, or about the level of normal colours. */
static bool is_crowded(const Style *style) {
    for (int32_t i = 1; i < style->shade_count; i++) {
        Colour a = style->shades[i - 1], b = style->shades[i];
        uint8_t index = style_snap(style, b);
        if (index != style_snap(style, a))
            continue;
        bool excused = index ? highest(a) >= 192 && highest(b) <= 216 : i < style->shade_count - 1;
        if (style->shade_count == 2 || !excused)
            return true;
    }
    return false;
}

static bool is_in_palette(const Style *style, const Census *census) {
    if (is_ramp(style) && !(census->has_hue && census->snapped == census->cells))
        return census->exact * 10 >= census->cells * 9 && !is_crowded(style);
    return census->snapped * 2 >= census->cells;
}

/* The luma under which this many hundredths of the pixels lie. */
static int32_t percentile(const int64_t lumas[256], int64_t hundredths) {
    int64_t total = 0, below = 0;
    for (int32_t luma = 0; luma < 256; luma++)
        total += lumas[luma];
    for (int32_t luma = 0; luma < 256; luma++) {
        below += lumas[luma];
        if (below > 0 && below * 100 >= total * hundredths)
            return luma;
    }
    return 255;
}

static void stretch_lightness(Style *style, const Census *census) {
    bool few = style->shade_count <= RAMP_SHADES && style->shade_count > 0;
    int32_t dark = few ? colour_luma(style->shades[0]) : percentile(census->lumas, 3);
    int32_t light =
        few ? colour_luma(style->shades[style->shade_count - 1]) : percentile(census->lumas, 94);
    if (light <= dark) {
        dark = 127;
        light = 128;
    }
    int64_t total = 0, below = 0;
    for (int32_t luma = 0; luma < 256; luma++)
        total += census->lumas[luma];
    for (int32_t luma = 0; luma < 256; below += census->lumas[luma++]) {
        int32_t level = CLAMP((luma - dark) * 255 / (light - dark), 0, 255);
        /* Leaning towards its place among all pixels parts large areas of like lightness. */
        if (!few && total && level > 0 && level < 255)
            level = (2 * level + (int32_t)((below + census->lumas[luma] / 2) * 255 / total)) / 3;
        style->lightness[luma] = (uint8_t)level;
    }
    for (uint8_t hue = 1; hue < 8; hue++) {
        int32_t least = colour_luma(spectrum_colour(hue)) * (hue == 7 ? 5 : 4) / 8;
        style->hue_peaks[hue] = MAX(percentile(census->hue_lumas[hue], 70), least);
    }
}

/* Each of a few shades gets a quarter tone of its own, as near its lightness as the others allow.
 */
static void spread_shades(Style *style) {
    int32_t count = style->shade_count, quarter = -1;
    for (int32_t i = 0; i < count && count <= RAMP_SHADES; i++) {
        int32_t wanted = (style->lightness[colour_luma(style->shades[i])] * 4 + 127) / 255;
        if (count > 1 && (i == 0 || i == count - 1))
            wanted = i == 0 ? 0 : 4;
        quarter = CLAMP(wanted, quarter + 1, 5 - count + i);
        style->shade_tones[i] = (uint8_t)(quarter * TONE_LIGHT / 4);
    }
    style->by_shade = count <= RAMP_SHADES;
}

static uint8_t nearest_colour(const Style *style, Colour colour) {
    uint8_t index = style_snap(style, colour);
    if (index != NOT_IN_PALETTE)
        return index;
    return highest(colour) < 128 ? 0 : hue_of(colour) | (highest(colour) >= BRIGHT_LEVEL ? 8 : 0);
}

/* The attribute that every cell can share, or 0. */
static uint8_t choose_pair(const Style *style, const Census *census, const Options *options) {
    uint8_t dark = 0, light = 7;
    if (!style->has_colour)
        return ATTRIBUTE_PLAIN;
    if (options->colours == COLOURS_PAIR) {
        dark = options->pair[0];
        light = options->pair[1];
    } else if (style->in_palette && __builtin_popcount(census->colours) == 2) {
        dark = (uint8_t)g_bit_nth_lsf(census->colours, -1);
        light = (uint8_t)g_bit_nth_msf(census->colours, -1);
    } else if (style->method == METHOD_COLOUR) {
        return 0;
    } else if (style->by_shade && style->shade_count > 0 && !style->in_palette) {
        light = nearest_colour(style, style->shades[style->shade_count - 1]);
    }
    if ((dark & 7) == (light & 7))
        return style->method == METHOD_COLOUR ? 0 : ATTRIBUTE_PLAIN;
    return attribute_of(dark, light);
}

static Method choose_method(const Style *style, const Census *census, const Options *options,
                            Display display) {
    bool one_pair = !display.has_colour || options->colours >= COLOURS_TWO;
    if (one_pair)
        return style->in_palette && census->has_hue && style->shade_count > 2 ? METHOD_SIDES
                                                                              : METHOD_TONES;
    if (style->in_palette || options->colours == COLOURS_FULL)
        return METHOD_COLOUR;
    return display.smooth || is_ramp(style) ? METHOD_TONES : METHOD_COLOUR;
}

Style style_choose(const Pool *patches, const Options *options, Display display) {
    Style style = {.has_colour = display.has_colour, .in_palette = true, .bright = BRIGHT_LEVEL};
    g_autofree Census *census = g_new0(Census, 1);
    census->dimmest = 255;
    list_shades(&style, patches);
    count_patches(&style, census, patches);
    if (census->brightest < BRIGHT_LEVEL && census->brightest - census->dimmest >= 40) {
        /* A palette whose bright colours stop short of full. */
        style.bright = (census->brightest + census->dimmest) / 2;
        *census = (Census){0};
        count_patches(&style, census, patches);
    }
    style.in_palette = is_in_palette(&style, census);
    if (!style.in_palette)
        style.bright = BRIGHT_LEVEL;
    style.method = choose_method(&style, census, options, display);
    stretch_lightness(&style, census);
    spread_shades(&style);
    style.fine = display.still && !style.by_shade;
    for (uint8_t index = 1; index < 16; index++)
        style.is_light[index] = census->lighter[index] + census->darker[index]
                                    ? census->lighter[index] > census->darker[index]
                                    : (index & 7) >= 4;
    style.pair = choose_pair(&style, census, options);
    return style;
}

void style_describe(const Style *style, GString *text) {
    if (style->method == METHOD_COLOUR)
        g_string_append(text, "to two colours and one brightness in each cell");
    else if (!style->has_colour)
        g_string_append(text, "to dark and light");
    else
        g_string_append_printf(text, "to %s%s on %s",
                               style->pair & ATTRIBUTE_BRIGHT ? "bright " : "",
                               COLOUR_NAMES[style->pair & 7], COLOUR_NAMES[style->pair >> 3 & 7]);
}

bool style_find_merged(const Style *style, Colour pair[2]) {
    Cell cells[FEW_SHADES] = {0};
    for (int32_t i = 0; i < style->shade_count && style->shade_count <= FEW_SHADES; i++) {
        Patch flat;
        for (int32_t j = 0; j < PATCH_PIXELS; j++)
            flat.pixels[j] = style->shades[i];
        style_fit(style, &flat, &cells[i]);
        for (int32_t j = 0; j < i; j++)
            if (memcmp(&cells[i], &cells[j], sizeof *cells) == 0) {
                pair[0] = style->shades[j];
                pair[1] = style->shades[i];
                return true;
            }
    }
    return false;
}
