#include "base/colour.h"

#include "base/spectrum.h"

#include <string.h>

const char *const COLOUR_NAMES[8] = {"black", "blue", "red",    "magenta",
                                     "green", "cyan", "yellow", "white"};

Colour colour_over(Colour top, Colour bottom) {
    if (top.alpha == 0)
        return bottom;
    int32_t below = colour_scale(bottom.alpha, 255 - top.alpha);
    int32_t alpha = top.alpha + below;
    return (Colour){(uint8_t)((top.red * top.alpha + bottom.red * below + alpha / 2) / alpha),
                    (uint8_t)((top.green * top.alpha + bottom.green * below + alpha / 2) / alpha),
                    (uint8_t)((top.blue * top.alpha + bottom.blue * below + alpha / 2) / alpha),
                    (uint8_t)alpha};
}

static bool parse_name(const char *text, Colour *colour) {
    bool bright = g_ascii_strncasecmp(text, "bright", 6) == 0;
    if (bright)
        text += 6 + strspn(text + 6, " _-");
    for (uint8_t index = 0; index < 8; index++)
        if (g_ascii_strcasecmp(text, COLOUR_NAMES[index]) == 0) {
            *colour = spectrum_colour(bright ? index + 8 : index);
            return true;
        }
    return false;
}

bool colour_parse(const char *text, Colour *colour) {
    const char *digits = text + (text[0] == '#');
    size_t count = strlen(digits);
    guint64 value;
    if ((count != 6 && count != 8) ||
        !g_ascii_string_to_unsigned(digits, 16, 0, UINT32_MAX, &value, NULL))
        return parse_name(text, colour);
    *colour = colour_from_rgb((uint32_t)value);
    if (count == 8)
        colour->alpha = (uint8_t)(value >> 24);
    return true;
}

void colour_key(Picture *picture, Colour key) {
    for (size_t i = 0; i < (size_t)picture->width * (size_t)picture->height; i++)
        if (colour_rgb(picture->pixels[i]) == colour_rgb(key))
            picture->pixels[i] = (Colour){0};
}
