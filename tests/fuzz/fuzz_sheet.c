/* Aseprite JSON, as far as a sheet. */
#include "fuzz.h"

#include "fit/sheet.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Sheet) sheet =
        sheet_read(fuzz_file("tiles.json", bytes, size), &(Options){0}, &error);
    g_assert(!sheet == !!error);
    for (guint i = 0; sheet && i < sheet->tags->len; i++) {
        const GArray *frames = g_array_index(sheet->tags, SheetTag, i).frames;
        for (guint j = 0; j < frames->len; j++)
            g_assert(g_array_index(frames, int32_t, j) < sheet->count);
    }
    return 0;
}
