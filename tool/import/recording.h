/* A recording as it lies in a machine's memory. */
#ifndef IMPORT_RECORDING_H
#define IMPORT_RECORDING_H

#include "import/audio.h"

/* "B80R", the version, the recording's place in blit80.ini from 0, then the rate and the number of
 * bytes as little-endian words. The bytes follow, in the plain format. */
enum { RECORDING_HEADER_BYTES = 10, RECORDING_VERSION = 1, RECORDING_BYTES_MOST = 1 << 16 };

void recording_header(int32_t number, int32_t rate, int32_t size,
                      uint8_t header[RECORDING_HEADER_BYTES]);

/* Writes each recording in some memory as a WAV: the first to `path`, and any others with -2, -3
 * and so on before its extension. `source` names the memory in errors. */
bool recordings_export(const uint8_t *memory, size_t size, const char *source, const char *path,
                       GError **error);
/* The same for an emulator's snapshot of a Spectrum. */
bool recordings_export_snapshot(const char *snapshot, const char *path, GError **error);

/* The banks in an order that puts the 48K's memory in one piece. */
extern const int32_t RECORDING_BANKS[8];
enum { RECORDING_BANK_BYTES = 0x4000 };

#endif
