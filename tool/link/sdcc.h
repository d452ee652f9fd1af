/* The SDCC that is installed. */
#ifndef LINK_SDCC_H
#define LINK_SDCC_H

#include "base/error.h"

/* Checks that SDCC is there and new enough. Adds to `preprocess` the macros and folders that it
 * would give its own preprocessor, and gives the path of its C library. */
char *sdcc_probe(GPtrArray *preprocess, GError **error);

/* Assembles DIR/NAME.s into DIR/NAME.rel. */
bool sdcc_assemble(const char *dir, const char *name, GError **error);

#endif
