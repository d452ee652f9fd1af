/* Full-screen pictures and packed data. docs/pictures.md is the manual. */
#ifndef BLIT80_PICTURE_H
#define BLIT80_PICTURE_H

/* [picture NAME] gives picture_NAME. */
typedef struct b80_picture b80_picture;

/* Replaces the whole screen. Call b80_redraw before the next b80_present. */
void b80_picture_show(const b80_picture *picture);

/* Unpacks data that the tool packed, and returns the address after the last byte written. */
void *b80_unpack(const void *packed, void *to);

#endif
