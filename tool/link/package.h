/* Writes a linked program as the file that its machine loads. */
#ifndef LINK_PACKAGE_H
#define LINK_PACKAGE_H

#include "link/link.h"

typedef struct {
    const Target *target;
    const Plan *plan;
    Image *image;
    const char *name;
    const uint8_t *loading_screen; /* a whole page; NULL for none */
    const char *work_dir;
    GString *report;
} Package;

/* Each writes a file in the work folder and gives its path, which has the right extension. */
char *package_tape(const Package *package, GError **error);
char *package_ti86(const Package *package, GError **error);

/* A name that the TI-86 accepts: a letter, then up to seven letters and digits. */
char *ti86_name(const char *name);

#endif
