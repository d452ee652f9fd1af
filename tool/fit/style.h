/* Fits 8x8 patches of art to a machine's cells.
 *
 * A style is chosen once from all of a picture's patches. After that a cell depends on its own
 * patch alone, so equal patches give equal cells, and a dither repeats with the tiles. */
#ifndef FIT_STYLE_H
#define FIT_STYLE_H

#include "base/pool.h"
#include "fit/level.h"
#include "import/options.h"

enum {
    PATCH_PIXELS = 64,
    /* A patch is opaque, and its alpha tells where each pixel came from. */
    PIXEL_OUTSIDE = 0, /* past the picture's edge */
    PIXEL_EMPTY = 1,   /* black, because nothing was drawn and no background is set */
    PIXEL_ART = 255,

    FEW_SHADES = 16,
    TONE_LIGHT = 16, /* a tone is the number of light pixels in 16 */
    NOT_IN_PALETTE = 0xFF,
};

typedef struct {
    Colour pixels[PATCH_PIXELS];
} Patch;

typedef enum {
    METHOD_COLOUR, /* each cell has its own two colours */
    METHOD_SIDES,  /* Spectrum art in one pair: the lighter colour of each cell is light */
    METHOD_TONES,  /* one pair, with lightness dithered */
} Method;

typedef struct {
    Method method;
    bool has_colour;   /* the machine has */
    bool in_palette;   /* the art was drawn in the Spectrum's colours */
    bool has_empty;    /* some pixels are PIXEL_EMPTY */
    bool fine;         /* 17 tones rather than 5: better for a still picture, worse for tiles */
    uint8_t pair;      /* the attribute of every cell, or 0 where they differ */
    int32_t bright;    /* a lit channel from this level is bright */
    bool is_light[16]; /* for METHOD_SIDES, by palette colour */

    int32_t shade_count;       /* more than FEW_SHADES where the art has more */
    Colour shades[FEW_SHADES]; /* from dark to light */
    bool by_shade;             /* so few that each has a tone of its own */
    uint8_t shade_tones[FEW_SHADES];
    uint8_t lightness[256]; /* luma, stretched over the art's own range */
    int32_t hue_peaks[8];   /* the luma at which each hue is solid */
} Style;

typedef struct {
    bool has_colour;
    bool smooth; /* the picture moves by less than a cell, which colours cannot */
    bool still;
} Display;

/* `patches` is a pool of Patch. */
Style style_choose(const Pool *patches, const Options *options, Display display);

/* Sets the cell's bits and attribute. Returns whether it shows the patch exactly. */
bool style_fit(const Style *style, const Patch *patch, Cell *cell);

/* The Spectrum colour that a colour stands for, or NOT_IN_PALETTE. Black is always 0. */
uint8_t style_snap(const Style *style, Colour colour);

/* The attribute with these two palette colours, of which the darker is the ink. */
uint8_t attribute_of(uint8_t a, uint8_t b);

/* The colour from 1 to 7 that has the nearest hue. Greys give white. */
uint8_t hue_of(Colour colour);

/* Describes what the style did, and names two shades that it could not keep apart. */
void style_describe(const Style *style, GString *text);
bool style_find_merged(const Style *style, Colour pair[2]);

#endif
