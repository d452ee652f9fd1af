/* Turns a section's text into numbers, choices and paths. */
#include "base/suggest.h"
#include "project/sections.h"

#include <string.h>

const char *section_name(const Section *section) {
    return section->name;
}

const char *section_text(const Section *section, const char *key) {
    const Value *value = g_hash_table_lookup(section->values, key);
    return value ? value->text : NULL;
}

void section_error(const Section *section, const char *key, GError **error, const char *format,
                   ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Value *value = key ? g_hash_table_lookup(section->values, key) : NULL;
    error_set(error, "%s:%d: %s", section->settings->path, value ? value->line : section->line,
              message);
}

bool section_int(const Section *section, const char *key, int32_t least, int32_t most,
                 int32_t *value, GError **error) {
    return section_ints(section, key, least, most, 1, value, error);
}

bool section_ints(const Section *section, const char *key, int32_t least, int32_t most,
                  int32_t count, int32_t *values, GError **error) {
    const char *text = section_text(section, key);
    if (!text)
        return true;
    g_auto(GStrv) words = g_regex_split_simple("\\s*[,xX]\\s*|\\s+", text, G_REGEX_RAW, 0);
    bool right = g_strv_length(words) == (guint)count;
    for (int32_t i = 0; right && i < count; i++) {
        gint64 number = 0;
        right = g_ascii_string_to_signed(words[i], 10, least, most, &number, NULL);
        values[i] = right ? (int32_t)number : values[i];
    }
    if (!right && count == 1)
        section_error(section, key, error, "%s is \"%s\"; it must be a whole number from %d to %d",
                      key, text, least, most);
    else if (!right)
        section_error(section, key, error,
                      "%s is \"%s\"; it must be %d whole numbers, each from %d to %d", key, text,
                      count, least, most);
    return right;
}

bool section_choice(const Section *section, const char *key, const char *const *choices,
                    int32_t *index, GError **error) {
    const char *text = section_text(section, key);
    if (!text)
        return true;
    for (int32_t i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(choices[i], text) == 0) {
            *index = i;
            return true;
        }
    }
    g_autofree char *help = suggest(text, choices);
    section_error(section, key, error, "%s cannot be \"%s\"; %s", key, text, help);
    return false;
}

bool section_flag(const Section *section, const char *key, bool *value, GError **error) {
    static const char *const WORDS[] = {"no", "yes", "false", "true", "off", "on", "0", "1", NULL};
    int32_t index = *value;
    if (!section_choice(section, key, WORDS, &index, error))
        return false;
    *value = index % 2;
    return true;
}

/* A game written on Windows may part its folders with backslashes. */
static char *resolve(const Section *section, const char *name) {
    char *path =
        g_build_filename(g_path_is_absolute(name) ? "" : section->settings->dir, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? path : g_strdelimit(path, "\\", '/');
}

static gint by_text(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The names in the folder of `path`, sorted and ending with NULL, without the hidden ones. */
static GStrv neighbours(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    GPtrArray *names = g_ptr_array_new();
    for (const char *name; dir && (name = g_dir_read_name(dir)) != NULL;)
        if (name[0] != '.')
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, by_text);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

static bool check_file(const Section *section, const char *key, const char *path, GError **error) {
    settings_note_input(section->settings, path);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autofree char *name = g_path_get_basename(path);
    g_auto(GStrv) names = neighbours(path);
    g_autofree char *help = suggest(name, (const char *const *)names);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        section_error(section, key, error, "\"%s\" is not a file; name one", path);
    else
        section_error(section, key, error, "there is no file \"%s\"; %s", path,
                      g_str_has_suffix(help, "?") ? help : "paths start from blit80.ini's folder");
    return false;
}

char *section_path(const Section *section, const char *key, GError **error) {
    const char *text = section_text(section, key);
    if (!text || !*text) {
        section_error(section, key, error, "[%s%s%s] names no file; add %s = PATH",
                      section->kind->kind, *section->name ? " " : "", section->name, key);
        return NULL;
    }
    g_autofree char *path = resolve(section, text);
    return check_file(section, key, path, error) ? g_steal_pointer(&path) : NULL;
}

static void add_once(GPtrArray *paths, const char *path) {
    if (!g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
        g_ptr_array_add(paths, g_strdup(path));
}

static bool add_matches(const Section *section, const char *key, const char *item, GPtrArray *paths,
                        GError **error) {
    g_autofree char *path = resolve(section, item);
    g_autofree char *pattern = g_path_get_basename(path);
    g_auto(GStrv) names = strpbrk(pattern, "*?") ? neighbours(path) : NULL;
    bool found = false;
    for (char **name = names; name && *name; name++) {
        if (g_pattern_match_simple(pattern, *name)) {
            g_autofree char *match =
                g_strdup_printf("%.*s%s", (int)(strlen(path) - strlen(pattern)), path, *name);
            add_once(paths, match);
            found = true;
        }
    }
    if (!found)
        add_once(paths, path);
    return found || check_file(section, key, path, error);
}

GPtrArray *section_paths(const Section *section, const char *key, const char *fallback,
                         GError **error) {
    const char *text = section_text(section, key);
    text = text && *text ? text : fallback;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *whole = resolve(section, text);
    if (g_file_test(whole, G_FILE_TEST_IS_REGULAR)) {
        add_once(paths, whole);
        return g_steal_pointer(&paths);
    }
    g_autoptr(GRegex) item = g_regex_new("(?|\"([^\"]+)\"|([^\\s,]+))", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(item, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (!add_matches(section, key, name, paths, error))
            return NULL;
    }
    return g_steal_pointer(&paths);
}
