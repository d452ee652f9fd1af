/* PNG files. Samples are taken as stored: gamma and colour profiles are ignored, as Tiled does. */
#ifndef IMPORT_PNG_FILE_H
#define IMPORT_PNG_FILE_H

#include "base/error.h"
#include "base/picture.h"

Picture *png_file_read(const char *path, GError **error);
/* Replaces the file only when it is whole. */
bool png_file_write(const char *path, const Picture *picture, GError **error);
/* The same, from a byte for each pixel. */
bool png_file_write_indexed(const char *path, int32_t width, int32_t height, const uint8_t *indices,
                            const Colour palette[16], GError **error);

#endif
