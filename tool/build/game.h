/* Builds a game folder for one target: the one call behind build, run, the tests and benchmarks. */
#ifndef BUILD_GAME_H
#define BUILD_GAME_H

#include "base/error.h"
#include "target/target.h"

/* Only `dir` must be given. */
typedef struct {
    const char *dir;        /* holds blit80.ini */
    const char *target;     /* a machine or "host"; by default the game's own choice */
    const char *host;       /* the machine that the host target imitates */
    const char *output_dir; /* by default DIR/build/TARGET */
    bool sanitize;          /* the host target gets AddressSanitizer and UBSan */
    bool colour;            /* the report may hold a terminal's colour codes */
    /* Told of each step as it starts. */
    void (*progress)(const char *step, void *user);
    void *user;
    /* Gains the path of each file that the build reads, whether or not it succeeds. Make it with
     * g_free as its free function. */
    GPtrArray *inputs;
} BuildOptions;

/* A stretch of the machine's memory that the game takes. */
typedef struct {
    char *label;
    char *owner; /* "game", "engine", "map level", "sprite ship" */
    int32_t address, size;
    int32_t bank; /* what b80_page takes to map it; -1 where it is always mapped */
} GameBlock;

typedef struct {
    const Target *target; /* for the host target, the machine that it imitates */
    bool native;
    char *name;
    char *path; /* NAME.tap, NAME.86p, NAME.86g or the native program */
    /* NAME.noi: a line "DEF name 0xADDRESS" for each symbol, static functions too. NULL for the
     * host target. */
    char *symbols_path;
    GArray *blocks; /* GameBlock, by bank and then address; empty for the host target */
    char *report;   /* what the build has to say: warnings, choices and memory */
} Game;

Game *game_build(const BuildOptions *options, GError **error);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

/* The value of a symbol such as "_main" in a Z80 game, or -1. */
int32_t game_symbol(const Game *game, const char *symbol);
/* The bytes of all blocks that have this owner. */
int32_t game_bytes(const Game *game, const char *owner);

#endif
