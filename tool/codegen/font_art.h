/* The built-in fonts, which have the characters from space to '~'. */
#ifndef CODEGEN_FONT_ART_H
#define CODEGEN_FONT_ART_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name;
    int32_t width, height;
    int32_t across;           /* glyphs side by side in `lines` */
    const char *const *lines; /* '#' is ink */
} FontArt;

enum { FONT_ART_FIRST = ' ', FONT_ART_COUNT = '~' - ' ' + 1 };

extern const FontArt FONT_8X8, FONT_4X6;

/* False for a character that the font lacks. */
bool font_art_inked(const FontArt *font, char character, int32_t x, int32_t y);

#endif
