/* The files that come with the tool, and the files that it writes. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/error.h"

/* The path of a part of the runtime, such as "include", in the build tree or installed. */
char *runtime_path(const char *name, GError **error);

bool make_dir(const char *path, GError **error);
/* Writes DIR/NAME whole, or leaves it as it was. A `size` of -1 stands for a string's length. */
bool write_file(const char *dir, const char *name, const void *data, gssize size, GError **error);
/* Puts a finished file in place of another, in one step. */
bool replace_file(const char *from, const char *to, GError **error);

#endif
