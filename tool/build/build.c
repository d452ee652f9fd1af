/* Sets a build up from [game], and gives features what they ask of it. */
#include "base/files.h"
#include "base/suggest.h"
#include "build/state.h"
#include "build/view.h"
#include "link/plan.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

typedef struct {
    void *data;
    GDestroyNotify destroy;
} Kept;

static const SectionKind GAME = {"game", false,
                                 (const char *const[]){"name", "sources", "target", "host", "stack",
                                                       "loading", "optimize", NULL}};

static Settings *load_settings(const BuildOptions *options, GError **error) {
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    g_ptr_array_add(kinds, (gpointer)&GAME);
    for (const Feature *const *feature = FEATURES; *feature; feature++)
        for (const SectionKind *kind = (*feature)->sections; kind && kind->kind; kind++)
            g_ptr_array_add(kinds, (gpointer)kind);
    return settings_load(options->dir, kinds, options->inputs, error);
}

/* The option if it was given, or else the key, or else the fallback. NULL on an error. */
static const char *choose(const Section *game, const char *key, const char *option,
                          const char *const *choices, const char *fallback, GError **error) {
    int32_t index = -1;
    if (!option)
        return !section_choice(game, key, choices, &index, error) ? NULL
               : index < 0                                        ? fallback
                                                                  : choices[index];
    for (index = 0; choices[index]; index++)
        if (g_ascii_strcasecmp(choices[index], option) == 0)
            return choices[index];
    g_autofree char *help = suggest(option, choices);
    error_set(error, "--%s cannot be \"%s\"; %s", key, option, help);
    return NULL;
}

static bool choose_target(Build *build, GError **error) {
    const BuildOptions *options = build->state->options;
    const Section *game = build->state->game;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const char *const *name = TARGET_NAMES; *name; name++)
        g_ptr_array_add(names, (gpointer)*name);
    g_ptr_array_add(names, "host");
    g_ptr_array_add(names, NULL);
    const char *name =
        choose(game, "target", options->target, (const char *const *)names->pdata, "zx48", error);
    if (!name)
        return false;
    char *dir = options->output_dir
                    ? g_strdup(options->output_dir)
                    : g_build_filename(g_str_equal(options->dir, ".") ? "" : options->dir, "build",
                                       name, NULL);
    build->output_dir = build_keep(build, dir, g_free);
    build->native = g_str_equal(name, "host");
    if (!build->native && (options->sanitize || options->host))
        return FAIL(error, "--%s is for the host target; add --target host",
                    options->host ? "host" : "sanitize");
    if (build->native) {
        settings_override(build->settings, "host");
        if (!(name = choose(game, "host", options->host, TARGET_NAMES, "zx128", error)))
            return false;
    }
    build->target = target_find(name);
    settings_override(build->settings, build->target->family);
    settings_override(build->settings, build->target->name);
    if (build->native)
        settings_override(build->settings, "host");
    return true;
}

static bool choose_name(BuildState *state, GError **error) {
    const char *name = section_text(state->game, "name");
    g_autofree char *dir = g_canonicalize_filename(state->options->dir, NULL);
    state->name = name ? g_strdup(name) : g_path_get_basename(dir);
    if (state->name[0] && state->name[0] != '.' && !strpbrk(state->name, "/\\") &&
        strlen(state->name) <= 200)
        return true;
    section_error(
        state->game, "name", error,
        "\"%s\" cannot name a file; set a name of 1 to 200 bytes with no / or \\ and no dot first",
        state->name);
    return false;
}

static void unlock(void *descriptor) {
    close(GPOINTER_TO_INT(descriptor));
}

/* Two builds into one folder take turns, as when a game is built by hand while it is watched. */
static void lock_folder(Build *build) {
    const int descriptor = open(build->state->work_dir, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        flock(descriptor, LOCK_EX);
        build_keep(build, GINT_TO_POINTER(descriptor), unlock);
    }
}

Build *build_new(const BuildOptions *options, GError **error) {
    g_autoptr(Build) build = g_new(Build, 1);
    BuildState *state = g_new(BuildState, 1);
    *state = (BuildState){.options = options,
                          .units = g_ptr_array_new_with_free_func((GDestroyNotify)unit_free),
                          .report = g_string_new(NULL),
                          .advice = g_string_new(NULL),
                          .kept = g_array_new(FALSE, FALSE, sizeof(Kept))};
    *build = (Build){.header = g_string_new(NULL), .source = g_string_new(NULL), .state = state};
    if (!(build->settings = load_settings(options, error)))
        return NULL;
    state->game = settings_section(build->settings, &GAME);
    if (!choose_target(build, error) || !choose_name(state, error))
        return NULL;
    state->work_dir = g_build_filename(build->output_dir, ".work", NULL);
    state->program = program_new(build->target);
    if (!section_int(state->game, "stack", 64, 16384, &state->program->stack, error) ||
        !make_dir(state->work_dir, error))
        return NULL;
    lock_folder(build);
    return g_steal_pointer(&build);
}

void build_free(Build *build) {
    BuildState *state = build->state;
    for (guint i = state->kept->len; i-- > 0;) {
        const Kept *kept = &g_array_index(state->kept, Kept, i);
        kept->destroy(kept->data);
    }
    g_array_unref(state->kept);
    g_free(state->name);
    g_free(state->work_dir);
    compiler_free(state->compiler);
    g_ptr_array_unref(state->units);
    program_free(state->program);
    g_string_free(state->report, TRUE);
    g_string_free(state->advice, TRUE);
    g_free(state);
    settings_free(build->settings);
    g_string_free(build->header, TRUE);
    g_string_free(build->source, TRUE);
    g_free(build);
}

void build_progress(const Build *build, const char *step) {
    const BuildOptions *options = build->state->options;
    if (options->progress)
        options->progress(step, options->user);
}

/* A feature may settle on two pages at any time before the link. */
Program *build_program(Build *build) {
    Program *program = build->state->program;
    program->two_pages = build->view && build->view->two_pages && build->target->page_count > 1;
    return program;
}

Z80 *build_block(Build *build, BlockSpec spec) {
    return program_add_block(build->state->program, spec);
}

bool build_uses(Build *build, const char *symbol) {
    return program_uses(build->state->program, symbol);
}

int32_t build_room(Build *build, Place place) {
    return plan_room(build_program(build), place, false);
}

int32_t build_room_most(Build *build, Place place) {
    return plan_room(build_program(build), place, true);
}

void build_advise(Build *build, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(g_string_append(build->state->advice, "  "), format, arguments);
    va_end(arguments);
    g_string_append_c(build->state->advice, '\n');
}

void build_report(Build *build, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(build->state->report, format, arguments);
    va_end(arguments);
    g_string_append_c(build->state->report, '\n');
}

void *build_keep(Build *build, void *data, GDestroyNotify destroy) {
    const Kept kept = {data, destroy};
    if (data && destroy)
        g_array_append_val(build->state->kept, kept);
    return data;
}
