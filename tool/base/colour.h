/* Comparing, mixing and naming colours. */
#ifndef BASE_COLOUR_H
#define BASE_COLOUR_H

#include "base/picture.h"

#include <stdbool.h>

/* The Spectrum's colours, by number. */
extern const char *const COLOUR_NAMES[8];

/* 0xRRGGBB, without the alpha. */
static inline uint32_t colour_rgb(Colour colour) {
    return (uint32_t)colour.red << 16 | (uint32_t)colour.green << 8 | colour.blue;
}

static inline Colour colour_from_rgb(uint32_t rgb) {
    return (Colour){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}

/* How light a colour looks, from 0 to 255. */
static inline int32_t colour_luma(Colour colour) {
    return (77 * colour.red + 150 * colour.green + 29 * colour.blue) >> 8;
}

/* Orders colours from dark to light. Only equal colours have equal ranks. */
static inline uint32_t colour_rank(Colour colour) {
    return (uint32_t)colour_luma(colour) << 24 | colour_rgb(colour);
}

/* The product of two shares of 255. */
static inline uint8_t colour_scale(int32_t a, int32_t b) {
    return (uint8_t)((a * b + 127) / 255);
}

static inline Colour colour_multiply(Colour a, Colour b) {
    return (Colour){colour_scale(a.red, b.red), colour_scale(a.green, b.green),
                    colour_scale(a.blue, b.blue), colour_scale(a.alpha, b.alpha)};
}

Colour colour_over(Colour top, Colour bottom);

/* "#rrggbb" or "#aarrggbb", with or without the '#', or a Spectrum colour such as "bright red". */
bool colour_parse(const char *text, Colour *colour);

/* Makes each pixel of that colour transparent. */
void colour_key(Picture *picture, Colour key);

#endif
