/* Full-screen pictures. docs/pictures.md is the manual. */
#ifndef BLIT80_PICTURE_H
#define BLIT80_PICTURE_H

#include <stdint.h>

/* [picture NAME] gives picture_NAME. */
typedef struct b80_picture b80_picture;

/* Replaces the whole screen. Call b80_redraw before the next b80_present. */
void b80_picture_show(const b80_picture *picture);

#ifdef B80_HOST
struct b80_picture {
    uint8_t screen[6912]; /* as it lies in the machine's memory */
};
#else
/* Unpacks data that the tool packed, and returns the address after the last byte written. */
void *b80_unpack(const void *packed, void *to);
#endif

#endif
