/* The Spectrum's colours and screen layout. */
#ifndef BASE_SPECTRUM_H
#define BASE_SPECTRUM_H

#include "base/picture.h"

#include <stdbool.h>

/* For so many T-states of each line the beam fetches the screen; a column takes 4. */
enum { SPECTRUM_FETCH_TSTATES = 128 };

enum {
    SPECTRUM_NORMAL = 205, /* a lit channel without BRIGHT; with it, 255 */
    SPECTRUM_BITMAP_BYTES = 6144,
    SPECTRUM_SCREEN_BYTES = 6912,
    ATTRIBUTE_BRIGHT = 0x40,
    ATTRIBUTE_FLASH = 0x80,
    ATTRIBUTE_PLAIN = 0x38, /* black ink on white paper */
};

/* Colours 0 to 7 have blue in bit 0, red in bit 1 and green in bit 2; 8 to 15 are their bright
 * forms. */
static inline Colour spectrum_colour(uint8_t index) {
    uint8_t level = index & 8 ? 255 : SPECTRUM_NORMAL;
    return (Colour){index & 2 ? level : 0, index & 4 ? level : 0, index & 1 ? level : 0, 255};
}

/* The colour, 0 to 15, of a set or a clear bit under an attribute, FLASH aside. */
static inline uint8_t spectrum_index(uint8_t attribute, bool set) {
    return (uint8_t)(((set ? attribute : attribute >> 3) & 7) | (attribute >> 3 & 8));
}

/* Where a column of line y lies in the bitmap. */
static inline int32_t spectrum_offset(int32_t column, int32_t y) {
    return (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2 | column;
}

#endif
