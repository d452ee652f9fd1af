#include "cli/cli.h"

#include <stdio.h>
#include <unistd.h>

static bool is_terminal(FILE *stream) {
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static bool has_colour(FILE *stream) {
    return is_terminal(stream) && !g_getenv("NO_COLOR");
}

GStrv cli_parse(int argc, char **argv, const Usage *usage, const GOptionEntry *entries,
                BuildOptions *build, GError **error) {
    g_autofree char *target = NULL;
    g_autofree char *host = NULL;
    gboolean sanitize = FALSE;
    g_auto(GStrv) operands = NULL;
    const GOptionEntry build_entries[] = {
        {"target", 't', 0, G_OPTION_ARG_STRING, &target,
         "zx48, zx128, ti86 or host (default: the game's own, or zx48)", "TARGET"},
        {"host", 0, 0, G_OPTION_ARG_STRING, &host, "The machine that the host target imitates",
         "MACHINE"},
        {"sanitize", 0, 0, G_OPTION_ARG_NONE, &sanitize,
         "Build the host target with AddressSanitizer and UBSan", NULL},
        {0}};
    const GOptionEntry rest[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, usage->operands},
        {0}};
    g_autofree char *name = g_strconcat("blit80 ", argv[0], NULL);
    g_autofree char *examples = g_strconcat("Examples:\n", usage->examples, NULL);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, usage->summary);
    g_option_context_set_description(context, examples);
    g_option_context_add_main_entries(context, rest, NULL);
    if (build)
        g_option_context_add_main_entries(context, build_entries, NULL);
    if (entries)
        g_option_context_add_main_entries(context, entries, NULL);

    g_autoptr(GError) refusal = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &refusal)) {
        error_set(error, "%s; see %s --help", refusal->message, name);
        return NULL;
    }
    if (!operands)
        operands = g_new0(char *, 1);
    const int count = (int)g_strv_length(operands);
    if (count < usage->least || count > usage->most) {
        error_set(error, "too %s arguments; usage: %s %s", count < usage->least ? "few" : "many",
                  name, usage->operands);
        return NULL;
    }
    if (build)
        *build = (BuildOptions){.dir = g_intern_string(count ? operands[0] : "."),
                                .target = g_intern_string(target),
                                .host = g_intern_string(host),
                                .sanitize = sanitize,
                                .colour = has_colour(stdout),
                                .progress = cli_progress};
    return g_steal_pointer(&operands);
}

Game *cli_build_game(const BuildOptions *options, bool report, GError **error) {
    Game *game = game_build(options, error);
    cli_progress(NULL, NULL);
    if (game && report)
        printf("%sWrote %s\n", game->report, game->path);
    return game;
}

void cli_progress(const char *step, void *unused) {
    (void)unused;
    if (is_terminal(stderr))
        fprintf(stderr, "\r\033[K%s%s", step ? step : "", step ? "..." : "");
}

void cli_print_error(const GError *error) {
    fflush(stdout);
    fprintf(stderr, "%s %s\n",
            has_colour(stderr) ? "\033[1;31mblit80:\033[0m" : "blit80:", error->message);
}
