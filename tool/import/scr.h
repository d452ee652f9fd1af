/* Spectrum .scr files: the screen's 6,912 bytes. */
#ifndef IMPORT_SCR_H
#define IMPORT_SCR_H

#include "base/error.h"
#include "base/picture.h"

/* A file of the bitmap alone gets black on white. */
GByteArray *scr_read_bytes(const char *path, GError **error);
Picture *scr_read(const char *path, GError **error);

#endif
