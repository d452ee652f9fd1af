/* One build of one game for one target, and the features that take part in it.
 *
 * Every feature loads, the game's C is compiled, every feature generates, and the blocks that they
 * made are laid out and linked. */
#ifndef BUILD_BUILD_H
#define BUILD_BUILD_H

#include "codegen/z80.h"
#include "project/settings.h"
#include "target/target.h"

typedef struct {
    const char *label; /* unique; defined at the block's start */
    const char *owner; /* its line in the memory report: "engine", "map level", "sprite ship" */
    Place place;
    int32_t heat;  /* 0 for data that is seldom read, up to 100 for the innermost loops */
    int32_t align; /* a power of two; 0 for none */
} BlockSpec;

typedef struct Build {
    const Target *target;
    bool native; /* the host target, which imitates `target` */
    Settings *settings;
    const char *output_dir; /* DIR/build/TARGET */

    GString *header; /* the body of assets.h */
    GString *source; /* the body of assets.c, compiled for Z80 and host alike */

    /* What one feature tells those after it; NULL where the game has none. */
    struct View *view;
    struct Levels *levels;
    GPtrArray *pictures; /* GByteArray: the screen of each [picture] */
    struct Sprites *sprites;
    GArray *fonts;
    struct Sound *sound;
    GArray *samples;

    struct BuildState *state;
} Build;

typedef struct {
    const SectionKind *sections; /* ends with a NULL kind */
    /* Imports and fits, and declares the results in the header. */
    bool (*load)(Build *build, GError **error);
    /* Adds Z80 blocks. */
    bool (*generate)(Build *build, GError **error);
    /* Adds the host's plain data to the source. */
    bool (*generate_native)(Build *build, GError **error);
    /* It takes the memory that is left, so it generates after the others. */
    bool generates_last;
} Feature;

/* A new block of the program, owned by the build. */
Z80 *build_block(Build *build, BlockSpec spec);
/* Whether the game refers to a symbol such as "_b80_put_xor", itself or through the runtime or
 * the blocks made so far. For `generate`. */
bool build_uses(Build *build, const char *symbol);
/* The bytes that a new block in this place could still have, after all that is known so far. */
int32_t build_room(Build *build, Place place);
/* The same, but on the TI-86 also counting RAM page 1, which build_room leaves out while the game
 * still fits a .86p. A blank block can have that much and the game stays a .86p. */
int32_t build_room_most(Build *build, Place place);
/* Advice for the error given if the game does not fit. */
void build_advise(Build *build, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A line of the build's report. */
void build_report(Build *build, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Keeps data until the build ends, and returns it. */
void *build_keep(Build *build, void *data, GDestroyNotify destroy);

#endif
