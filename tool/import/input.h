/* What all importers share: their limits, and reading a file. */
#ifndef IMPORT_INPUT_H
#define IMPORT_INPUT_H

#include "base/error.h"
#include "base/picture.h"

enum {
    LIMIT_FILE_BYTES = 1 << 28,
    LIMIT_SIDE = 1 << 16,   /* pixels along one side of a picture or map */
    LIMIT_PIXELS = 1 << 28, /* in one picture or map, and in all the pictures of one map */
};

/* A whole regular file, with a zero byte after it. The caller frees it. */
char *input_read(const char *path, size_t *size, GError **error);

/* The path of a file that another file names. The caller frees it. */
char *input_beside(const char *path, const char *name);

/* Whether the path ends with an extension such as ".png", in any letter case. */
bool input_is(const char *path, const char *extension);

/* Whether a picture of this size is within the limits. */
bool input_check_size(const char *path, int64_t width, int64_t height, GError **error);

/* A transparent picture, or an error where it is past the limits or the free memory. */
Picture *input_picture(const char *path, int64_t width, int64_t height, GError **error);

#endif
