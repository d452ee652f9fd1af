#include "support/paths.h"

#include <glib.h>
#include <glib/gstdio.h>

char *corpus_path(const char *name) {
    g_autofree char *corpus = g_canonicalize_filename("../shared/corpus", SOURCE_DIR);
    return g_file_test(corpus, G_FILE_TEST_IS_DIR) ? g_build_filename(corpus, name, NULL) : NULL;
}

static void remove_tree(const char *path) {
    g_autoptr(GDir) dir =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

char *scratch_dir(const char *name) {
    char *path = g_build_filename(BINARY_DIR, "scratch", name, NULL);
    remove_tree(path);
    g_mkdir_with_parents(path, 0777);
    return path;
}
