/* Has SDCC's linker put each piece where the plan says. */
#ifndef LINK_LINK_H
#define LINK_LINK_H

#include "link/plan.h"

enum { IMAGE_BANKS = 8 };

/* The linked program. Memory that is always mapped counts as bank 0. */
typedef struct {
    uint8_t bytes[IMAGE_BANKS][0x10000];
    GString *symbols; /* the text of the .noi file */
} Image;

Image *link_program(const Program *program, const Plan *plan, const char *work_dir, GError **error);
void image_free(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)

/* The value of a symbol in the text of a .noi file, without its bank, or -1. */
int32_t noi_find(const char *symbols, const char *name);

#endif
