/* How to read and fit one file of art. The keys of blit80.ini and the options of `blit80 convert`
 * are the same, and are parsed here. */
#ifndef IMPORT_OPTIONS_H
#define IMPORT_OPTIONS_H

#include "base/picture.h"
#include "project/settings.h"

enum { LIMIT_CELLS = 1024 }; /* different cells in one map of the engine */

typedef enum {
    COLOURS_AUTO,
    COLOURS_FULL, /* a pair for each cell */
    COLOURS_TWO,  /* one pair for all, which the tool chooses */
    COLOURS_PAIR, /* `pair` for all */
} Colours;

typedef struct {
    int32_t first, last;
} Range;

/* All zero gives the defaults. A colour that is not set is transparent, and a list NULL. */
typedef struct {
    Colour key, background;
    Colours colours;
    uint8_t pair[2]; /* Spectrum colours */
    int32_t cells;

    GStrv layers, hide, ignore;     /* names of layers */
    GStrv hide_tiles, object_tiles; /* classes, tile numbers or ranges of them */
    char *project;                  /* the path of a Tiled project */

    int32_t width, height; /* of a frame */
    GArray *frames;        /* Range */
    int32_t threshold;

    /* Told of each file that is about to be read. May be NULL. */
    void (*on_input)(void *user, const char *path);
    void *user;
} Options;

typedef struct {
    const char *key, *example, *help;
    bool (*parse)(const char *text, void *field);
    size_t field;
} OptionKind;

enum { OPTION_COUNT = 13 };
extern const OptionKind OPTION_KINDS[OPTION_COUNT];

/* The error says what the value must be, but not where it came from. */
bool options_set(Options *options, const OptionKind *kind, const char *text, GError **error);
bool options_from_section(Options *options, const Section *section, GError **error);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

/* Calls `on_input`, and gives the path back. */
const char *options_input(const Options *options, const char *path);

/* "7" or "7-12". */
bool range_parse(const char *text, Range *range);

#endif
