#include "base/files.h"

#include <errno.h>
#include <glib/gstdio.h>

char *runtime_path(const char *name, GError **error) {
    static const char *const FOLDERS[] = {"runtime", "../lib/blit80"};
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (!program)
        program = g_find_program_in_path("blit80");
    g_autofree char *dir = g_path_get_dirname(program ? program : ".");
    for (size_t i = 0; i < G_N_ELEMENTS(FOLDERS); i++) {
        g_autofree char *path = g_build_filename(dir, FOLDERS[i], name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_canonicalize_filename(path, NULL);
    }
    error_set(error, "%s/%s/%s: this part of blit80 is missing; run make install again", dir,
              FOLDERS[1], name);
    return NULL;
}

bool make_dir(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 ||
           FAIL(error, "%s: cannot make this folder: %s", path, g_strerror(errno));
}

bool write_file(const char *dir, const char *name, const void *data, gssize size, GError **error) {
    g_autofree char *path = g_build_filename(dir, name, NULL);
    return g_file_set_contents_full(path, data, size, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

bool replace_file(const char *from, const char *to, GError **error) {
    return g_rename(from, to) == 0 ||
           FAIL(error, "%s: cannot write this file: %s", to, g_strerror(errno));
}
