/* What the subcommands share. Each is one file here, and one line in main.c's table. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "build/game.h"

/* `argv` starts with the subcommand's name. main prints the error. */
typedef bool Subcommand(int argc, char **argv, GError **error);
Subcommand cli_build, cli_convert, cli_new, cli_profile, cli_run, cli_sound;

typedef struct {
    const char *operands; /* as in "[DIR]" */
    const char *summary;
    const char *examples; /* lines that start with two spaces */
    int least, most;      /* operands allowed */
} Usage;

/* Reads the options, and gives the operands. --help prints and exits. With `build`, the options
 * that choose a target are read too, and the first operand is the game's folder. */
GStrv cli_parse(int argc, char **argv, const Usage *usage, const GOptionEntry *entries,
                BuildOptions *build, GError **error);

/* Builds with progress on a terminal, and prints the report if asked. */
Game *cli_build_game(const BuildOptions *options, bool report, GError **error);

/* Shows what is under way on one line of the terminal, if there is one. NULL clears the line. */
void cli_progress(const char *step, void *unused);
void cli_print_error(const GError *error);

#endif
