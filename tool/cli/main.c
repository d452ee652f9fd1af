#include "base/suggest.h"
#include "cli/cli.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *name;
    Subcommand *run;
    const char *summary;
} SUBCOMMANDS[] = {
    {"new", cli_new, "Make a small game to start from"},
    {"build", cli_build, "Build a game for one target"},
    {"run", cli_run, "Build a game and play it, in a window or headless"},
    {"profile", cli_profile, "Say where a game's time goes"},
    {"convert", cli_convert, "Convert one map, picture or sprite sheet, with no project"},
    {"sound", cli_sound, "Convert four-bit samples and recordings to and from WAV"},
};

static void print_help(FILE *stream) {
    fputs("Usage: blit80 COMMAND [OPTION...]\n\n"
          "Makes fast scrolling games in C for the ZX Spectrum and the TI-86.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(SUBCOMMANDS); i++)
        fprintf(stream, "  %-9s %s\n", SUBCOMMANDS[i].name, SUBCOMMANDS[i].summary);
    fputs("\nExamples:\n"
          "  blit80 new scout\n"
          "  blit80 run scout\n"
          "  blit80 build scout --target ti86\n\n"
          "\"blit80 COMMAND --help\" gives a command's options, and --version the version.\n",
          stream);
}

static bool dispatch(int argc, char **argv, GError **error) {
    const char *names[G_N_ELEMENTS(SUBCOMMANDS) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(SUBCOMMANDS); i++) {
        if (g_str_equal(argv[0], SUBCOMMANDS[i].name))
            return SUBCOMMANDS[i].run(argc, argv, error);
        names[i] = SUBCOMMANDS[i].name;
    }
    g_autofree char *help = suggest(argv[0], names);
    return FAIL(error, "there is no command \"%s\"; %s", argv[0], help);
}

int main(int argc, char **argv) {
    /* Only the character set follows the user's locale: numbers are read and written one way. */
    setlocale(LC_CTYPE, "");
    if (argc < 2) {
        print_help(stderr);
        return EXIT_FAILURE;
    }
    const bool help = g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1]);
    g_autoptr(GError) error = NULL;
    if (help && argc == 2)
        print_help(stdout);
    else if (g_str_equal(argv[1], "--version"))
        puts("blit80 " BLIT80_VERSION);
    else if (!(help ? dispatch(2, (char *[]){argv[2], "--help", NULL}, &error)
                    : dispatch(argc - 1, argv + 1, &error)))
        cli_print_error(error);
    return error ? EXIT_FAILURE : EXIT_SUCCESS;
}
