#include "run/watch.h"

#include <stdint.h>
#include <sys/stat.h>

struct Watch {
    GHashTable *stamps; /* each path, and what stamp() last gave for it */
    bool changing;
};

static char *stamp(const char *path) {
    struct stat file = {0};
    stat(path, &file);
    return g_strdup_printf("%jd %jd %jd.%ld", (intmax_t)file.st_ino, (intmax_t)file.st_size,
                           (intmax_t)file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
}

Watch *watch_new(void) {
    Watch *watch = g_new0(Watch, 1);
    watch->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return watch;
}

void watch_free(Watch *watch) {
    if (!watch)
        return;
    g_hash_table_unref(watch->stamps);
    g_free(watch);
}

void watch_add(Watch *watch, const GPtrArray *paths) {
    for (uint32_t i = 0; i < paths->len; i++)
        if (!g_hash_table_contains(watch->stamps, paths->pdata[i]))
            g_hash_table_insert(watch->stamps, g_strdup(paths->pdata[i]), stamp(paths->pdata[i]));
}

bool watch_changed(Watch *watch) {
    bool was_changing = watch->changing;
    watch->changing = false;
    GHashTableIter each;
    g_hash_table_iter_init(&each, watch->stamps);
    for (void *path, *before; g_hash_table_iter_next(&each, &path, &before);) {
        char *now = stamp(path);
        watch->changing |= !g_str_equal(before, now);
        g_hash_table_iter_replace(&each, now);
    }
    return was_changing && !watch->changing;
}
