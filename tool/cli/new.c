/* blit80 new */
#include "base/files.h"
#include "cli/cli.h"

#include <stdio.h>

static GPtrArray *list_files(const char *path, GError **error) {
    g_autoptr(GDir) dir = g_dir_open(path, 0, error);
    if (!dir)
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        if (g_file_test(file, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(names, g_strdup(name));
    }
    return names;
}

static bool check_absent(const char *dir, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(dir, name, NULL);
    return !g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) ||
           FAIL(error, "%s: this is there already, so nothing was written; choose another folder",
                path);
}

/* The folder's name, without what blit80.ini or a file's name would take for something else. */
static char *name_for(const char *dir) {
    g_autofree char *path = g_canonicalize_filename(dir, NULL);
    char *name = g_strstrip(g_strdelimit(g_path_get_basename(path), "\";#/\\\r\n", '_'));
    if (name[0] == '.')
        name[0] = '_';
    return name;
}

static bool copy_file(const char *from, const char *to, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(from, name, NULL);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return false;
    g_autoptr(GString) content = g_string_new_len(bytes, (gssize)size);
    if (g_str_equal(name, "blit80.ini")) {
        g_autofree char *game = name_for(to);
        g_string_replace(content, "starter", game, 1);
    }
    return write_file(to, name, content->str, (gssize)content->len, error);
}

bool cli_new(int argc, char **argv, GError **error) {
    static const Usage USAGE = {
        "DIR", "Makes a small scrolling game in DIR, to start from. It never overwrites a file.",
        "  blit80 new scout\n"
        "  blit80 new .\n",
        1, 1};
    g_auto(GStrv) operands = cli_parse(argc, argv, &USAGE, NULL, NULL, error);
    g_autofree char *starter = operands ? runtime_path("starter", error) : NULL;
    g_autoptr(GPtrArray) names = starter ? list_files(starter, error) : NULL;
    if (!names)
        return false;
    const char *dir = operands[0];
    for (guint i = 0; i < names->len; i++)
        if (!check_absent(dir, names->pdata[i], error))
            return false;
    if (!make_dir(dir, error))
        return false;
    for (guint i = 0; i < names->len; i++)
        if (!copy_file(starter, dir, names->pdata[i], error))
            return false;
    const bool plain = g_regex_match_simple("^[\\w./-]+$", dir, G_REGEX_RAW, 0);
    g_autofree char *quoted = plain ? g_strdup(dir) : g_shell_quote(dir);
    printf("Made a game in %s. To play it: blit80 run %s\n", dir, quoted);
    return true;
}
