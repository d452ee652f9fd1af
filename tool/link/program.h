/* A Z80 program before it is linked: the game's modules, the generated blocks, and those modules
 * of the libraries that they need. */
#ifndef LINK_PROGRAM_H
#define LINK_PROGRAM_H

#include "build/build.h"
#include "link/layout.h"
#include "link/module.h"

typedef struct {
    BlockSpec spec;
    Z80 *z;
    size_t scanned; /* how much of its text has been searched for symbols */
} Block;

typedef struct {
    const Target *target;
    bool two_pages;
    int32_t stack; /* the bytes asked for; 0 to work them out */

    GPtrArray *modules; /* Module; the earlier of two that define a symbol is used */
    GPtrArray *blocks;  /* Block */
    GStringChunk *strings;
    GHashTable *block_defines, *block_needs; /* sets of symbols */
    GHashTable *definitions;                 /* symbol to Area */
    GHashTable *used;                        /* set of symbols, as of program_trace */
} Program;

Program *program_new(const Target *target);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

/* Takes the modules in place of any before, the game's own first. */
void program_set_modules(Program *program, GPtrArray *modules);
Z80 *program_add_block(Program *program, BlockSpec spec);

/* Marks what the program needs as live. With `spill` that includes the loader of the rest. */
void program_trace(Program *program, bool spill);
bool program_uses(Program *program, const char *symbol);
/* After program_trace: fails if the game's C needs a symbol that is missing, or defines one twice.
 */
bool program_check(const Program *program, GError **error);

#endif
