#include "import/input.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <string.h>

char *input_read(const char *path, size_t *size, GError **error) {
    GStatBuf status;
    char *contents = NULL;
    if (g_stat(path, &status) != 0)
        error_set(error, "%s: %s; check the name and the folder", path, g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        error_set(error, "%s: this is not an ordinary file; name a file", path);
    else if (status.st_size == 0)
        error_set(error, "%s: the file is empty; save it again", path);
    else if (status.st_size > LIMIT_FILE_BYTES)
        error_set(error, "%s: the file has %" PRId64 " bytes and the limit is %d; split it", path,
                  (int64_t)status.st_size, LIMIT_FILE_BYTES);
    else
        g_file_get_contents(path, &contents, size, error);
    return contents;
}

char *input_beside(const char *path, const char *name) {
    if (g_path_is_absolute(name) || !strchr(path, '/'))
        return g_strdup(name);
    g_autofree char *folder = g_path_get_dirname(path);
    return g_build_filename(folder, name, NULL);
}

bool input_is(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

bool input_check_size(const char *path, int64_t width, int64_t height, GError **error) {
    if (width <= LIMIT_SIDE && height <= LIMIT_SIDE && width * height <= LIMIT_PIXELS)
        return true;
    return FAIL(error,
                "%s: it is %" PRId64 "x%" PRId64 " pixels, and the limits are %d along a side and "
                "%d in all; crop or split it",
                path, width, height, LIMIT_SIDE, LIMIT_PIXELS);
}

Picture *input_picture(const char *path, int64_t width, int64_t height, GError **error) {
    if (!input_check_size(path, width, height, error))
        return NULL;
    Colour *pixels = g_try_new0(Colour, (size_t)(width * height));
    if (!pixels) {
        error_set(error,
                  "%s: there is not enough memory for %" PRId64 "x%" PRId64
                  " pixels; crop or split it",
                  path, width, height);
        return NULL;
    }
    Picture *picture = g_new(Picture, 1);
    *picture = (Picture){(int32_t)width, (int32_t)height, pixels};
    return picture;
}
