/* A plain picture: what importers give and what machines show. */
#ifndef BASE_PICTURE_H
#define BASE_PICTURE_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    uint8_t red, green, blue, alpha; /* alpha is not premultiplied */
} Colour;

typedef struct {
    int32_t width, height;
    Colour *pixels; /* top row first */
} Picture;

/* A transparent picture. */
Picture *picture_new(int32_t width, int32_t height);
void picture_free(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_free)

static inline Colour *picture_at(const Picture *picture, int32_t x, int32_t y) {
    return &picture->pixels[(size_t)y * (size_t)picture->width + (size_t)x];
}

#endif
