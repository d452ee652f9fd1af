/* What the reader of blit80.ini and the readers of its values share. */
#ifndef PROJECT_SECTIONS_H
#define PROJECT_SECTIONS_H

#include "project/settings.h"

typedef struct {
    char *text;
    int32_t line;
} Value;

struct Section {
    const Settings *settings;
    const SectionKind *kind;
    char *name, *tag; /* empty where there is none */
    int32_t line;
    GHashTable *values; /* key to Value */
};

struct Settings {
    char *dir, *path;
    GPtrArray *written;  /* Section, as in the file */
    GHashTable *applied; /* kind to GPtrArray of Section, merged */
    GPtrArray *inputs;
};

#endif
