#include "import/options.h"

#include "base/colour.h"
#include "base/spectrum.h"
#include "import/input.h"
#include "project/sections.h"

#include <string.h>

/* The parts that are not empty, without the space around them. */
static GStrv split(const char *text, const char *separators) {
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            g_strv_builder_add(kept, *part);
    return g_strv_builder_end(kept);
}

static bool parse_number(const char *text, int32_t least, int32_t most, int32_t *number) {
    gint64 value;
    if (!g_ascii_string_to_signed(text, 10, least, most, &value, NULL))
        return false;
    *number = (int32_t)value;
    return true;
}

bool range_parse(const char *text, Range *range) {
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    return ends[0] && parse_number(ends[0], 0, INT32_MAX - 1, &range->first) &&
           parse_number(ends[1] ? ends[1] : ends[0], range->first, INT32_MAX - 1, &range->last);
}

static bool parse_colour(const char *text, void *field) {
    Colour *colour = field;
    return colour_parse(text, colour) && colour->alpha == 255;
}

static uint8_t spectrum_nearest(Colour colour) {
    bool bright = MAX(colour.red, MAX(colour.green, colour.blue)) > (SPECTRUM_NORMAL + 255) / 2;
    return (uint8_t)(colour.blue >> 7 | colour.red >> 7 << 1 | colour.green >> 7 << 2 |
                     bright << 3);
}

static bool parse_colours(const char *text, void *field) {
    static const char *const MODES[] = {"auto", "full", "two"};
    Options *options = field;
    for (size_t mode = 0; mode < G_N_ELEMENTS(MODES); mode++)
        if (g_ascii_strcasecmp(text, MODES[mode]) == 0) {
            options->colours = (Colours)mode;
            return true;
        }
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_autoptr(GString) joined = g_string_new(lower);
    g_string_replace(joined, "bright ", "bright_", 0);
    g_auto(GStrv) pair = split(joined->str, " \t,");
    options->colours = COLOURS_PAIR;
    Colour a, b;
    if (g_strv_length(pair) != 2 || !parse_colour(pair[0], &a) || !parse_colour(pair[1], &b))
        return false;
    options->pair[0] = spectrum_nearest(a);
    options->pair[1] = spectrum_nearest(b);
    return (options->pair[0] ^ options->pair[1]) & 7;
}

static bool parse_cells(const char *text, void *field) {
    return parse_number(text, 16, LIMIT_CELLS, field);
}

static bool parse_threshold(const char *text, void *field) {
    return parse_number(text, 1, 255, field);
}

static bool parse_names(const char *text, void *field) {
    GStrv *names = field;
    *names = split(text, ",");
    return (*names)[0] != NULL;
}

static bool parse_path(const char *text, void *field) {
    *(char **)field = g_strdup(text);
    return *text;
}

static bool parse_size(const char *text, void *field) {
    Options *options = field;
    g_auto(GStrv) sides = split(text, " \t,xX");
    return g_strv_length(sides) == 2 && parse_number(sides[0], 1, LIMIT_SIDE, &options->width) &&
           parse_number(sides[1], 1, LIMIT_SIDE, &options->height);
}

static bool parse_frames(const char *text, void *field) {
    GArray *ranges = *(GArray **)field = g_array_new(FALSE, FALSE, sizeof(Range));
    g_auto(GStrv) parts = split(text, " \t,");
    for (char **part = parts; *part; part++) {
        Range range;
        if (!range_parse(*part, &range))
            return false;
        if (!parts[1] && !strchr(*part, '-'))
            range = (Range){0, range.first - 1};
        if (range.last < 0)
            return false;
        g_array_append_val(ranges, range);
    }
    return ranges->len > 0;
}

const OptionKind OPTION_KINDS[] = {
    {"key", "#ff00ff", "the colour that is transparent", parse_colour, offsetof(Options, key)},
    {"background", "blue", "the colour of empty places, as #rrggbb or a Spectrum colour",
     parse_colour, offsetof(Options, background)},
    {"colours", "black green", "auto, full, two, or two different colours", parse_colours, 0},
    {"cells", "256", "the most different cells that fitting may leave, from 16 to 1024",
     parse_cells, offsetof(Options, cells)},
    {"layers", "Sky, Ground", "the only layers to draw", parse_names, offsetof(Options, layers)},
    {"hide", "Collision", "layers not to draw", parse_names, offsetof(Options, hide)},
    {"ignore", "Notes", "layers to leave out altogether", parse_names, offsetof(Options, ignore)},
    {"hide_tiles", "12-15, wall", "tiles not to draw, by number or class", parse_names,
     offsetof(Options, hide_tiles)},
    {"object_tiles", "20, enemy", "tiles to turn into objects, by number or class", parse_names,
     offsetof(Options, object_tiles)},
    {"project", "game.tiled-project", "the Tiled project that holds the classes' defaults",
     parse_path, offsetof(Options, project)},
    {"size", "16x16", "the width and height of a frame", parse_size, 0},
    {"frames", "0-3 8", "how many frames to take, or a list of them counted from 0", parse_frames,
     offsetof(Options, frames)},
    {"threshold", "128", "the lightness, from 1 to 255, at which a sprite's pixel is light",
     parse_threshold, offsetof(Options, threshold)},
};

bool options_set(Options *options, const OptionKind *kind, const char *text, GError **error) {
    return kind->parse(text, (char *)options + kind->field) ||
           FAIL(error, "%s is \"%s\"; give %s, such as \"%s\"", kind->key, text, kind->help,
                kind->example);
}

const char *options_input(const Options *options, const char *path) {
    if (options->on_input)
        options->on_input(options->user, path);
    return path;
}

static void note_input(void *section, const char *path) {
    settings_note_input(((const Section *)section)->settings, path);
}

bool options_from_section(Options *options, const Section *section, GError **error) {
    options->on_input = note_input;
    options->user = (void *)section;
    for (const OptionKind *kind = OPTION_KINDS; kind < OPTION_KINDS + OPTION_COUNT; kind++) {
        const char *text = section_text(section, kind->key);
        g_autoptr(GError) fault = NULL;
        if (text && !options_set(options, kind, text, &fault)) {
            section_error(section, kind->key, error, "%s", fault->message);
            return false;
        }
    }
    if (!options->project)
        return true;
    g_free(options->project);
    options->project = section_path(section, "project", error);
    return options->project != NULL;
}

void options_clear(Options *options) {
    g_strfreev(options->layers);
    g_strfreev(options->hide);
    g_strfreev(options->ignore);
    g_strfreev(options->hide_tiles);
    g_strfreev(options->object_tiles);
    g_free(options->project);
    g_clear_pointer(&options->frames, g_array_unref);
}
