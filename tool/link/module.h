/* An object file of SDCC's (.rel), read far enough to know its sizes and what it refers to. */
#ifndef LINK_MODULE_H
#define LINK_MODULE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { FROM_GAME, FROM_ASSETS, FROM_ENGINE, FROM_C_LIBRARY } Origin;

typedef struct Module Module;

typedef struct {
    Module *module;
    const char *name;
    const char *first_symbol; /* NULL when none lies at its start */
    int32_t size;
    int32_t address;  /* -1 unless the source fixed it */
    bool filled;      /* it holds bytes, not only space */
    GPtrArray *needs; /* the names of symbols in other modules */
    GPtrArray *links; /* Area, of the same module */

    bool live;          /* the program needs it */
    char linked_as[24]; /* its name for the linker, which joins areas of one name */
} Area;

struct Module {
    char *name;
    Origin origin;
    char *text;
    GStringChunk *names;
    GPtrArray *areas;
    GHashTable *defines; /* symbol to Area */
};

Module *module_parse(const char *text, Origin origin);
void module_free(Module *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Module, module_free)

/* Adds the modules of a library, whose texts follow one another. */
void modules_parse(const char *text, Origin origin, GPtrArray *modules);

/* The object file with only its live areas, each under the name that it is linked as. */
char *module_rewrite(const Module *module);

#endif
