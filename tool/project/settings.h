/* blit80.ini, with the overrides for one target applied. */
#ifndef PROJECT_SETTINGS_H
#define PROJECT_SETTINGS_H

#include "base/error.h"

#include <stdint.h>

typedef struct Settings Settings;
typedef struct Section Section;

/* A kind of section, such as [view] or [map NAME]. Other kinds and keys are refused. */
typedef struct {
    const char *kind;
    bool named;
    const char *const *keys; /* ends with NULL */
} SectionKind;

/* `kinds` holds SectionKind. Each file that the settings name joins `inputs`, unless it is NULL. */
Settings *settings_load(const char *dir, const GPtrArray *kinds, GPtrArray *inputs, GError **error);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

/* Applies the sections that end with ":TAG" over those applied so far. */
void settings_override(Settings *settings, const char *tag);
/* Notes a file that the build reads, such as a map's tileset, so that it can be watched. */
void settings_note_input(const Settings *settings, const char *path);

/* The sections of a kind, in the file's order. The array belongs to the settings. */
const GPtrArray *settings_sections(Settings *settings, const char *kind);
/* The one section of a kind without names; an empty one where the file has none. */
const Section *settings_section(Settings *settings, const SectionKind *kind);

/* The NAME of [kind NAME], which is valid in a C identifier. */
const char *section_name(const Section *section);
/* NULL when the key is absent. */
const char *section_text(const Section *section, const char *key);
/* Sets an error that starts with the file and line of the key, or of the section without it. */
void section_error(const Section *section, const char *key, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* These leave the value as it is when the key is absent. */
bool section_int(const Section *section, const char *key, int32_t least, int32_t most,
                 int32_t *value, GError **error);
/* `count` numbers, parted by spaces, commas or 'x'. */
bool section_ints(const Section *section, const char *key, int32_t least, int32_t most,
                  int32_t count, int32_t *values, GError **error);
/* The index of the value among choices that end with NULL. */
bool section_choice(const Section *section, const char *key, const char *const *choices,
                    int32_t *index, GError **error);
bool section_flag(const Section *section, const char *key, bool *value, GError **error);

/* The path of a file that must be given and must exist. The caller frees it. */
char *section_path(const Section *section, const char *key, GError **error);
/* The files of a list parted by spaces or commas, in which * and ? are wildcards. `fallback` is
 * the list when the key is absent. */
GPtrArray *section_paths(const Section *section, const char *key, const char *fallback,
                         GError **error);

#endif
