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

/* The sections of a kind, in the file's order. The array belongs to the settings. */
const GPtrArray *settings_sections(Settings *settings, const char *kind);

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

#endif
