/* The packer. b80_unpack, in blit80/picture.h, undoes it. */
#ifndef FIT_PACK_H
#define FIT_PACK_H

#include <glib.h>
#include <stdint.h>

/* One LZ4 block, ended by a match offset of zero. */
GByteArray *pack(const uint8_t *bytes, size_t count);

#endif
