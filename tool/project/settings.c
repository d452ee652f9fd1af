/* Reads blit80.ini and merges its overrides. */
#include "base/suggest.h"
#include "project/sections.h"

#include <glib/gstdio.h>
#include <ini.h>
#include <string.h>

static const char *const TAGS[] = {"zx48", "zx128", "zx", "ti86", "host", NULL};

typedef struct {
    Settings *settings;
    const GPtrArray *kinds;
    char **lines;
    int32_t line;
    Section *section;
    GError *error;
} Reader;

static void value_free(gpointer data) {
    Value *value = data;
    g_free(value->text);
    g_free(value);
}

static void value_set(Section *section, const char *key, const char *text, int32_t line) {
    Value *value = g_new(Value, 1);
    *value = (Value){g_strdup(text), line};
    g_hash_table_insert(section->values, g_strdup(key), value);
}

static Section *section_new(Section model) {
    model.name = g_strdup(model.name);
    model.tag = g_strdup(model.tag);
    model.values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, value_free);
    return g_memdup2(&model, sizeof model);
}

static void section_free(gpointer data) {
    Section *section = data;
    g_free(section->name);
    g_free(section->tag);
    g_hash_table_unref(section->values);
    g_free(section);
}

static Section *find_section(const GPtrArray *sections, const Section *like, const char *tag) {
    for (guint i = 0; i < sections->len; i++) {
        Section *section = sections->pdata[i];
        if (section->kind == like->kind && g_ascii_strcasecmp(section->name, like->name) == 0 &&
            g_str_equal(section->tag, tag))
            return section;
    }
    return NULL;
}

/* ---- Lines ---- */

static const SectionKind *find_kind(const Reader *reader, const char *word, GError **error) {
    g_autofree const char **names = g_new0(const char *, reader->kinds->len + 1);
    for (guint i = 0; i < reader->kinds->len; i++) {
        const SectionKind *kind = reader->kinds->pdata[i];
        if (g_ascii_strcasecmp(kind->kind, word) == 0)
            return kind;
        names[i] = kind->kind;
    }
    g_autofree char *help = suggest(word, names);
    error_set(error, "there is no [%s] section; %s", word, help);
    return NULL;
}

static bool check_heading(const Section *heading, GError **error) {
    const char *kind = heading->kind->kind;
    if (*heading->tag && !g_strv_contains(TAGS, heading->tag)) {
        g_autofree char *help = suggest(heading->tag, TAGS);
        return FAIL(error, "there is no target \"%s\"; %s", heading->tag, help);
    }
    if (heading->kind->named && !*heading->name)
        return FAIL(error, "[%s] needs a name, as in [%s first]", kind, kind);
    if (!heading->kind->named && *heading->name)
        return FAIL(error, "[%s] takes no name; for one target write [%s:TARGET]", kind, kind);
    if (!g_regex_match_simple("^[A-Za-z0-9_]{0,40}$", heading->name, G_REGEX_RAW, 0))
        return FAIL(error,
                    "\"%s\" cannot be part of a name in C; use up to 40 letters from A to Z, "
                    "digits and _",
                    heading->name);
    return true;
}

/* [kind name:tag] */
static bool read_heading(Reader *reader, const char *line, GError **error) {
    g_auto(GStrv) parts = g_regex_split_simple(
        "^\\[\\s*([^\\s:\\]]*)\\s*([^:\\]]*):?([^\\]]*)\\]\\s*(?:[;#].*)?$", line, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 4)
        return FAIL(error,
                    "\"%s\" is not a heading; write it as [kind], [kind name] or "
                    "[kind name:target]",
                    line);
    g_autofree char *tag = g_ascii_strdown(g_strstrip(parts[3]), -1);
    const Section heading = {.settings = reader->settings,
                             .kind = find_kind(reader, parts[1], error),
                             .name = g_strstrip(parts[2]),
                             .tag = tag,
                             .line = reader->line};
    if (!heading.kind || !check_heading(&heading, error))
        return false;
    reader->section = find_section(reader->settings->written, &heading, tag);
    if (!reader->section) {
        reader->section = section_new(heading);
        g_ptr_array_add(reader->settings->written, reader->section);
    }
    return true;
}

/* Drops a comment, which cannot start inside quotes. Neither #cd0000 nor #2 is one. */
static char *without_comment(const char *text) {
    bool quoted = false;
    size_t i = 0;
    for (; text[i]; i++) {
        quoted = text[i] == '"' ? !quoted && strchr(text + i + 1, '"') : quoted;
        const bool spaced = i > 0 && g_ascii_isspace(text[i - 1]);
        if (!quoted && ((text[i] == ';' && (spaced || i == 0)) ||
                        (text[i] == '#' && spaced && !g_ascii_isgraph(text[i + 1]))))
            break;
    }
    char *value = g_strchomp(g_strndup(text, i));
    const size_t length = strlen(value);
    if (length > 1 && value[0] == '"' && strchr(value + 1, '"') == value + length - 1) {
        memmove(value, value + 1, length - 2);
        value[length - 2] = '\0';
    }
    return value;
}

static bool read_key(Reader *reader, const char *name, const char *text, GError **error) {
    g_autofree char *key = g_ascii_strdown(name, -1);
    Section *section = reader->section;
    if (!section)
        return FAIL(error, "\"%s\" comes before any section; put a heading such as [game] above it",
                    name);
    if (!g_strv_contains(section->kind->keys, key)) {
        g_autofree char *help = suggest(key, section->kind->keys);
        return FAIL(error, "[%s] has no key \"%s\"; %s", section->kind->kind, name, help);
    }
    const Value *earlier = g_hash_table_lookup(section->values, key);
    if (earlier)
        return FAIL(error, "\"%s\" was already set on line %d; remove one of the two", name,
                    earlier->line);
    g_autofree char *value = without_comment(text);
    value_set(section, key, value, reader->line);
    return true;
}

static int on_key(void *user, const char *section, const char *name, const char *text) {
    (void)section;
    Reader *reader = user;
    return read_key(reader, name, text, &reader->error);
}

/* Headings are taken here, as inih cuts long ones short and tells nothing of an empty section. */
static char *next_line(char *buffer, int size, void *user) {
    Reader *reader = user;
    if (reader->error || !reader->lines[reader->line])
        return NULL;
    const char *line = g_strstrip(reader->lines[reader->line++]);
    if (line[0] == '[' && !read_heading(reader, line, &reader->error))
        return NULL;
    g_strlcpy(buffer, line[0] == '[' ? "" : line, (gsize)size);
    return buffer;
}

static bool parse(Settings *settings, const GPtrArray *kinds, const char *text, GError **error) {
    g_auto(GStrv) lines = g_regex_split_simple("\r\n|\r|\n", text, G_REGEX_RAW, 0);
    Reader reader = {.settings = settings, .kinds = kinds, .lines = lines};
    ini_use_stack = false;
    ini_max_line = ini_initial_alloc = (int)strlen(text) + 3;
    ini_allow_inline_comments = false;
    ini_stop_on_first_error = true;
    const int failed = ini_parse_stream(next_line, &reader, on_key, &reader);
    if (failed && !reader.error)
        error_set(&reader.error,
                  "\"%s\" is not a setting; write it as key = value, or start a "
                  "comment with ;",
                  lines[reader.line - 1]);
    if (reader.error)
        g_propagate_prefixed_error(error, reader.error, "%s:%d: ", settings->path, reader.line);
    return !reader.error;
}

/* ---- The file ---- */

static char *read_text(const char *path, GError **error) {
    enum { MOST_BYTES = 1 << 20 };
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        error_set(error,
                  "%s: there is no such file; name a game's folder, or make one with "
                  "\"blit80 new DIR\"",
                  path);
        return NULL;
    }
    GStatBuf status;
    if (g_stat(path, &status) == 0 && status.st_size > MOST_BYTES) {
        error_set(error, "%s: it is over the limit of 1 MB; is it the right file?", path);
        return NULL;
    }
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    if (g_str_has_prefix(bytes, "\xFF\xFE") || g_str_has_prefix(bytes, "\xFE\xFF")) {
        char *text = g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, error);
        g_prefix_error(error, "%s: ", path);
        return text;
    }
    if (strlen(bytes) < size) {
        error_set(error, "%s: this is not text; save it as UTF-8", path);
        return NULL;
    }
    return g_strdup(bytes + (g_str_has_prefix(bytes, "\xEF\xBB\xBF") ? 3 : 0));
}

Settings *settings_load(const char *dir, const GPtrArray *kinds, GPtrArray *inputs,
                        GError **error) {
    g_autoptr(Settings) settings = g_new(Settings, 1);
    *settings = (Settings){
        .dir = g_strdup(g_str_equal(dir, ".") ? "" : dir),
        .written = g_ptr_array_new_with_free_func(section_free),
        .applied = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify)g_ptr_array_unref),
        .inputs = inputs,
    };
    settings->path = g_build_filename(settings->dir, "blit80.ini", NULL);
    settings_note_input(settings, settings->path);
    g_autofree char *text = read_text(settings->path, error);
    if (!text || !parse(settings, kinds, text, error))
        return NULL;
    settings_override(settings, "");
    return g_steal_pointer(&settings);
}

void settings_free(Settings *settings) {
    if (!settings)
        return;
    g_free(settings->dir);
    g_free(settings->path);
    g_ptr_array_unref(settings->written);
    g_hash_table_unref(settings->applied);
    g_free(settings);
}

static GPtrArray *applied_sections(Settings *settings, const char *kind) {
    GPtrArray *sections = g_hash_table_lookup(settings->applied, kind);
    if (!sections) {
        sections = g_ptr_array_new_with_free_func(section_free);
        g_hash_table_insert(settings->applied, g_strdup(kind), sections);
    }
    return sections;
}

const GPtrArray *settings_sections(Settings *settings, const char *kind) {
    return applied_sections(settings, kind);
}

const Section *settings_section(Settings *settings, const SectionKind *kind) {
    GPtrArray *sections = applied_sections(settings, kind->kind);
    if (!sections->len)
        g_ptr_array_add(sections, section_new((Section){settings, kind, "", "", 1, NULL}));
    return sections->pdata[0];
}

static gint by_line(gconstpointer a, gconstpointer b) {
    return (*(Section *const *)a)->line - (*(Section *const *)b)->line;
}

void settings_override(Settings *settings, const char *tag) {
    for (guint i = 0; i < settings->written->len; i++) {
        const Section *written = settings->written->pdata[i];
        if (!g_str_equal(written->tag, tag))
            continue;
        GPtrArray *sections = applied_sections(settings, written->kind->kind);
        Section *merged = find_section(sections, written, "");
        if (!merged) {
            merged = section_new(*written);
            merged->tag[0] = '\0';
            g_ptr_array_add(sections, merged);
            g_ptr_array_sort(sections, by_line);
        }
        GHashTableIter each;
        gpointer key = NULL, value = NULL;
        g_hash_table_iter_init(&each, written->values);
        while (g_hash_table_iter_next(&each, &key, &value))
            value_set(merged, key, ((Value *)value)->text, ((Value *)value)->line);
    }
}

void settings_note_input(const Settings *settings, const char *path) {
    if (settings->inputs &&
        !g_ptr_array_find_with_equal_func(settings->inputs, path, g_str_equal, NULL))
        g_ptr_array_add(settings->inputs, g_strdup(path));
}
