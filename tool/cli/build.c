/* blit80 build */
#include "cli/cli.h"

bool cli_build(int argc, char **argv, GError **error) {
    static const Usage USAGE = {
        "[DIR]", "Builds the game in DIR, by default this folder, into DIR/build/TARGET.",
        "  blit80 build                                 a tape for the 48K Spectrum\n"
        "  blit80 build scout --target ti86             a program for the TI-86\n"
        "  blit80 build scout --target host --sanitize  a native program that checks itself\n",
        0, 1};
    gboolean quiet = FALSE;
    g_autofree char *output = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Build into another folder", "DIR"},

        {"quiet", 'q', 0, G_OPTION_ARG_NONE, &quiet, "Print nothing but errors", NULL},
        {0}};
    BuildOptions options;
    g_auto(GStrv) operands = cli_parse(argc, argv, &USAGE, entries, &options, error);
    options.output_dir = output;
    g_autoptr(Game) game = operands ? cli_build_game(&options, !quiet, error) : NULL;
    return game != NULL;
}
