#include "import/recording.h"

#include "fit/nibbles.h"
#include "import/input.h"

#include <libspectrum.h>

enum { MAGIC_BYTES = 4, VERSION_AT = 4, NUMBER_AT = 5, RATE_AT = 6, SIZE_AT = 8 };

static const char MAGIC[] = "B80R";
const int32_t RECORDING_BANKS[8] = {5, 2, 0, 1, 3, 4, 6, 7};

void recording_header(int32_t number, int32_t rate, int32_t size,
                      uint8_t header[RECORDING_HEADER_BYTES]) {
    memcpy(header, MAGIC, MAGIC_BYTES);
    header[VERSION_AT] = RECORDING_VERSION;
    header[NUMBER_AT] = (uint8_t)number;
    for (int32_t i = 0; i < 2; i++) {
        header[RATE_AT + i] = (uint8_t)(rate >> 8 * i);
        header[SIZE_AT + i] = (uint8_t)(size >> 8 * i);
    }
}

static char *numbered_path(const char *path, int32_t number) {
    const char *dot = strrchr(path, '.');
    const int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path));
    return number > 1 ? g_strdup_printf("%.*s-%d%s", stem, path, number, path + stem)
                      : g_strdup(path);
}

bool recordings_export(const uint8_t *memory, size_t size, const char *source, const char *path,
                       GError **error) {
    const uint8_t *found[UINT8_MAX + 1] = {NULL};
    for (size_t at = 0; at + RECORDING_HEADER_BYTES <= size; at++) {
        const uint8_t *header = memory + at;
        if (memcmp(header, MAGIC, MAGIC_BYTES) != 0)
            continue;
        if (header[VERSION_AT] != RECORDING_VERSION)
            return FAIL(error, "%s: the recording is of version %d, and this blit80 reads %d",
                        source, header[VERSION_AT], RECORDING_VERSION);
        if (at + RECORDING_HEADER_BYTES + (header[SIZE_AT] | header[SIZE_AT + 1] << 8) > size)
            return FAIL(error, "%s: the recording is truncated; save it again", source);
        found[header[NUMBER_AT]] = header;
    }
    int32_t written = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(found); i++) {
        const uint8_t *header = found[i];
        if (!header)
            continue;
        g_autoptr(Audio) audio = nibbles_unpack_plain(header + RECORDING_HEADER_BYTES,
                                                      header[SIZE_AT] | header[SIZE_AT + 1] << 8,
                                                      header[RATE_AT] | header[RATE_AT + 1] << 8);
        g_autofree char *name = numbered_path(path, ++written);
        if (!audio_write(audio, name, error))
            return false;
    }
    return written ||
           FAIL(error, "%s: there is no recording in memory; let b80_sample_record finish first",
                source);
}

bool recordings_export_snapshot(const char *snapshot, const char *path, GError **error) {
    size_t size;
    g_autofree char *file = input_read(snapshot, &size, error);
    if (!file)
        return false;
    libspectrum_init();
    libspectrum_snap *snap = libspectrum_snap_alloc();
    const bool read = !libspectrum_snap_read(snap, (const libspectrum_byte *)file, size,
                                             LIBSPECTRUM_ID_UNKNOWN, snapshot);
    g_autoptr(GByteArray) memory = g_byte_array_new();
    for (size_t i = 0; read && i < G_N_ELEMENTS(RECORDING_BANKS); i++)
        if (libspectrum_snap_pages(snap, RECORDING_BANKS[i]))
            g_byte_array_append(memory, libspectrum_snap_pages(snap, RECORDING_BANKS[i]),
                                RECORDING_BANK_BYTES);
    libspectrum_snap_free(snap);
    if (!read)
        return FAIL(error, "%s: not a whole Spectrum snapshot; save one as .szx or .z80", snapshot);
    return recordings_export(memory->data, memory->len, snapshot, path, error);
}
