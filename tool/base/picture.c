#include "base/picture.h"

Picture *picture_new(int32_t width, int32_t height) {
    Picture *picture = g_new(Picture, 1);
    *picture = (Picture){width, height, g_new0(Colour, (size_t)width * (size_t)height)};
    return picture;
}

void picture_free(Picture *picture) {
    if (picture)
        g_free(picture->pixels);
    g_free(picture);
}
