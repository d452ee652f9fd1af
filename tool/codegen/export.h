/* Art as plain arrays in C or assembly, for other engines. */
#ifndef CODEGEN_EXPORT_H
#define CODEGEN_EXPORT_H

#include "fit/level.h"
#include "fit/sheet.h"

typedef enum {
    SYNTAX_C,
    SYNTAX_C_HEADER, /* with static arrays */
    SYNTAX_ZILOG,    /* as pasmo, sjasmplus and z88dk take it */
    SYNTAX_SDAS,
} Syntax;

typedef struct {
    GString *text;
    Syntax syntax;
    const char *name; /* starts each symbol; valid in C */
} Export;

void export_level(const Export *export, const Level *level, bool has_colour);
void export_sheet(const Export *export, const Sheet *sheet);
void export_screen(const Export *export, const GByteArray *bytes);

#endif
