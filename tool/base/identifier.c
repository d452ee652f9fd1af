#include "base/identifier.h"

/* SDCC cuts longer symbols, so a prefix and a suffix must still fit after this. */
enum { LONGEST = 48 };

char *identifier_part(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *split = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKD);
    GString *name = g_string_new(NULL);
    gboolean gap = FALSE;
    for (const char *at = split; *at && name->len < LONGEST; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_ismark(letter))
            continue;
        if (!g_unichar_isalnum(letter)) {
            gap = name->len > 0;
            continue;
        }
        if (gap)
            g_string_append_c(name, '_');
        g_string_append_printf(name, letter < 128 ? "%c" : "u%04x", letter);
        gap = FALSE;
    }
    if (name->len == 0)
        g_string_append(name, "unnamed");
    return g_string_free(name, FALSE);
}

GHashTable *identifier_set_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

const char *identifier_claim(GHashTable *taken, const char *name) {
    char *unique = g_strdup(name);
    for (int number = 2; g_hash_table_contains(taken, unique); number++) {
        g_free(unique);
        unique = g_strdup_printf("%s_%d", name, number);
    }
    g_hash_table_add(taken, unique);
    return unique;
}
