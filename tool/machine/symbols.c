#include "machine/symbols.h"

#include <string.h>

GHashTable *symbols_read(const char *program_path) {
    GHashTable *symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *dot = strrchr(program_path, '.');
    g_autofree char *path =
        g_strdup_printf("%.*s.noi", dot ? (int)(dot - program_path) : 0, program_path);
    g_autofree char *text = NULL;
    if (!dot || !g_file_get_contents(path, &text, NULL, NULL))
        return symbols;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        if (g_strv_length(words) == 3 && g_str_equal(words[0], "DEF"))
            g_hash_table_insert(symbols, g_strdup(words[1]),
                                GINT_TO_POINTER(g_ascii_strtoll(words[2], NULL, 16)));
    }
    return symbols;
}

int32_t symbols_find(GHashTable *symbols, const char *name) {
    void *value;
    return symbols && g_hash_table_lookup_extended(symbols, name, NULL, &value)
               ? GPOINTER_TO_INT(value)
               : -1;
}
