/* blit80 convert */
#include "base/colour.h"
#include "base/identifier.h"
#include "cli/cli.h"
#include "codegen/export.h"
#include "fit/level_fit.h"
#include "fit/preview.h"
#include "fit/reduce.h"
#include "fit/screen.h"
#include "import/document.h"
#include "import/input.h"
#include "import/png_file.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

static const Usage USAGE = {
    "FILE [OUTPUT]",
    "Converts one Tiled map, PNG, Aseprite JSON or .scr, with no project. The output's extension "
    "chooses\nits form: .png is a preview that marks the cells that changed, .scr a Spectrum "
    "screen, .c and .h\nare C, .asm is Zilog assembly and .s is for sdasz80. By default it writes "
    "NAME-preview.png here.",
    "  blit80 convert level.tmx                       what the Spectrum will show\n"
    "  blit80 convert level.tmx lcd.png --target ti86 --no-marks\n"
    "  blit80 convert title.png title.scr\n"
    "  blit80 convert ship.png ship.c --size 16x16 --key '#ff00ff'\n",
    1, 2};

typedef struct {
    const char *input, *output;
    const char *as; /* "map", "screen" or "sprite"; NULL to go by the file */
    const Target *target;
    bool marks;
    Options options;
    Export export; /* its text is NULL unless the output is source code */
    bool overwrites_input;
} Job;

static bool has_colour(const Job *job) {
    return job->target->layout == SCREEN_SPECTRUM;
}

static void note_input(void *user, const char *path) {
    Job *job = user;
    GStatBuf in, out;
    job->overwrites_input |= g_stat(path, &in) == 0 && g_stat(job->output, &out) == 0 &&
                             in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

static bool check_output(const Job *job, GError **error) {
    g_autofree char *folder = g_path_get_dirname(job->output);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return FAIL(error, "%s: there is no such folder; make it first", folder);
    return !job->overwrites_input ||
           FAIL(error, "%s: the conversion reads this file; name another output", job->output);
}

static bool save_source(const Job *job, GError **error) {
    return g_file_set_contents(job->output, job->export.text->str, -1, error);
}

static bool write_sheet_preview(const char *path, const Sheet *sheet, GError **error) {
    const Colour palette[16] = {
        [SHADE_LIGHT] = colour_from_rgb(0xFFFFFF), [SHADE_DARK] = colour_from_rgb(0)};
    return png_file_write_indexed(path, sheet->width, sheet->height * sheet->count, sheet->shades,
                                  palette, error);
}

static bool convert_sheet(const Job *job, GError **error) {
    g_autoptr(Sheet) sheet = sheet_read(job->input, &job->options, error);
    if (!sheet || !check_output(job, error))
        return false;
    if (job->export.text)
        export_sheet(&job->export, sheet);
    if (!(job->export.text ? save_source(job, error)
                           : write_sheet_preview(job->output, sheet, error)))
        return false;
    printf("%s: %d frames of %dx%d; %s\n", job->output, sheet->count, sheet->width, sheet->height,
           sheet->note ? sheet->note : "exact");
    return true;
}

static void report(const Job *job, const Level *level) {
    printf("%s: %dx%d pixels, %u different cells; %s%s%s\n", job->output, level->width,
           level->height, level->cells->len, level->fitted ? "" : "exact",
           !level->fitted && level->note ? "; " : "", level->note ? level->note : "");
}

static bool convert_screen(const Job *job, const Map *map, GError **error) {
    g_autoptr(Screen) screen = screen_fit(map, &job->options, job->target, error);
    if (!screen)
        return false;
    bool written;
    if (job->export.text) {
        export_screen(&job->export, screen->bytes);
        written = save_source(job, error);
    } else if (input_is(job->output, ".scr")) {
        written = g_file_set_contents(job->output, (char *)screen->bytes->data, screen->bytes->len,
                                      error);
    } else {
        written = preview_write(job->output, screen->level, has_colour(job), job->marks, error);
    }
    if (written)
        report(job, screen->level);
    return written;
}

static bool convert_level(const Job *job, const Map *map, GError **error) {
    /* Other engines have no use for cells that differ only in their kind or animation. */
    g_autoptr(Level) level =
        level_fit(map, &job->options, (Display){.has_colour = has_colour(job)}, NULL, error);
    if (!level)
        return false;
    if (job->export.text)
        export_level(&job->export, level, has_colour(job));
    if (!(job->export.text ? save_source(job, error)
                           : preview_write(job->output, level, has_colour(job), job->marks, error)))
        return false;
    report(job, level);
    g_autoptr(GError) too_many = NULL;
    if (!level_check_cells(level, job->input, &too_many))
        printf("A blit80 game could not use %s\n", too_many->message);
    return true;
}

/* Tiled and Aseprite both write .json. */
static bool is_aseprite(const char *path) {
    g_autoptr(GError) ignored = NULL;
    g_autoptr(Document) document = input_is(path, ".json") ? document_read(path, &ignored) : NULL;
    return (document && document_has(document->root, "frames")) || input_is(path, ".aseprite") ||
           input_is(path, ".ase");
}

static bool convert(Job *job, GError **error) {
    const Options *options = &job->options;
    if (input_is(job->output, ".scr")) {
        if (!has_colour(job) || (job->as && !g_str_equal(job->as, "screen")))
            return FAIL(error, "%s: a .scr is a Spectrum's whole screen; choose another output",
                        job->output);
        job->as = "screen";
    }
    if (job->as
            ? g_str_equal(job->as, "sprite")
            : options->width || options->frames || options->threshold || is_aseprite(job->input))
        return convert_sheet(job, error);
    g_autoptr(Map) map = map_read(job->input, options, error);
    if (!map || !check_output(job, error))
        return false;
    bool fills_screen = input_is(job->input, ".scr") ||
                        (!is_tiled_file(job->input) && map->width == job->target->width &&
                         map->height == job->target->height);
    return (job->as ? g_str_equal(job->as, "screen") : fills_screen)
               ? convert_screen(job, map, error)
               : convert_level(job, map, error);
}

static bool choose_form(Job *job, GString *text, GError **error) {
    static const char *const SOURCES[] = {
        [SYNTAX_C] = ".c", [SYNTAX_C_HEADER] = ".h", [SYNTAX_ZILOG] = ".asm", [SYNTAX_SDAS] = ".s"};
    for (size_t syntax = 0; syntax < G_N_ELEMENTS(SOURCES); syntax++)
        if (input_is(job->output, SOURCES[syntax])) {
            job->export.text = text;
            job->export.syntax = (Syntax)syntax;
        }
    if (!job->export.text && !input_is(job->output, ".png") && !input_is(job->output, ".scr"))
        return FAIL(error, "%s: the output must end with .png, .scr, .c, .h, .asm or .s",
                    job->output);
    if (job->as && !g_strv_contains((const char *[]){"map", "screen", "sprite", NULL}, job->as))
        return FAIL(error, "--as is \"%s\"; give map, screen or sprite", job->as);
    return true;
}

/* The file's name without its folder and extension. */
static char *stem_of(const char *path) {
    char *stem = g_path_get_basename(path), *dot = strrchr(stem, '.');
    if (dot && dot != stem)
        *dot = '\0';
    return stem;
}

static char *symbol_name(const char *text) {
    g_autofree char *part = identifier_part(text);
    return g_strconcat(g_ascii_isdigit(*part) ? "art_" : "", part, NULL);
}

/* What the command line gave, as text. */
typedef struct {
    char *output, *target, *as, *name;
    gboolean marks;
    char *values[OPTION_COUNT];
} Arguments;

static void arguments_clear(Arguments *given) {
    g_free(given->output);
    g_free(given->target);
    g_free(given->as);
    g_free(given->name);
    for (int i = 0; i < OPTION_COUNT; i++)
        g_free(given->values[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

static GStrv parse(int argc, char **argv, Arguments *given, GError **error) {
    enum { OWN = 5 };
    GOptionEntry entries[OWN + OPTION_COUNT + 1] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &given->output, "The same as OUTPUT", "FILE"},
        {"target", 't', 0, G_OPTION_ARG_FILENAME, &given->target,
         "zx48 (the default), zx128 or ti86", "MACHINE"},
        {"as", 0, 0, G_OPTION_ARG_FILENAME, &given->as,
         "map, screen or sprite; by default it goes by the file", "KIND"},
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &given->name,
         "The start of each symbol; by default the file's name", "NAME"},
        {"no-marks", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &given->marks,
         "Leave the marks out of the preview", NULL},
    };
    char names[OPTION_COUNT][32], helps[OPTION_COUNT][128];
    for (int i = 0; i < OPTION_COUNT; i++) {
        g_strlcpy(names[i], OPTION_KINDS[i].key, sizeof names[i]);
        g_snprintf(helps[i], sizeof helps[i], "%c%s, such as \"%s\"",
                   g_ascii_toupper(*OPTION_KINDS[i].help), OPTION_KINDS[i].help + 1,
                   OPTION_KINDS[i].example);
        entries[OWN + i] = (GOptionEntry){g_strdelimit(names[i], "_", '-'),
                                          0,
                                          0,
                                          G_OPTION_ARG_FILENAME,
                                          &given->values[i],
                                          helps[i],
                                          "VALUE"};
    }
    return cli_parse(argc, argv, &USAGE, entries, NULL, error);
}

bool cli_convert(int argc, char **argv, GError **error) {
    g_auto(Arguments) given = {.marks = TRUE};
    g_auto(GStrv) operands = parse(argc, argv, &given, error);
    if (!operands)
        return false;
    if (given.output && operands[1])
        return FAIL(error, "there are two outputs, %s and %s; give one", given.output, operands[1]);
    g_autofree char *stem = stem_of(operands[0]);
    g_autofree char *preview = g_strconcat(stem, "-preview.png", NULL);
    g_autofree char *name = symbol_name(given.name ? given.name : stem);
    g_autoptr(GString) text = g_string_new(NULL);
    Job job = {.input = operands[0],
               .output = given.output  ? given.output
                         : operands[1] ? operands[1]
                                       : preview,
               .as = given.as,
               .target = target_find(given.target ? given.target : "zx48"),
               .marks = given.marks,
               .options = {.on_input = note_input, .user = &job},
               .export.name = name};
    bool ok =
        job.target || FAIL(error, "--target is \"%s\"; give zx48, zx128 or ti86", given.target);
    for (int i = 0; ok && i < OPTION_COUNT; i++)
        ok =
            !given.values[i] || options_set(&job.options, &OPTION_KINDS[i], given.values[i], error);
    ok = ok && choose_form(&job, text, error) && convert(&job, error);
    options_clear(&job.options);
    return ok;
}
