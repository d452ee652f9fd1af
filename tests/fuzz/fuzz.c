#include "fuzz.h"

#include "import/input.h"

#include <stdio.h>
#include <string.h>

const char *fuzz_file(const char *name, const uint8_t *bytes, size_t size) {
    FILE *file = fopen(name, "wb");
    g_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return name;
}

/* The linker's --wrap puts this before input_read, so that a mutated path stays in the folder. */
char *read_anywhere(const char *path, size_t *size, GError **error) __asm__("__real_input_read");
char *read_here(const char *path, size_t *size, GError **error) __asm__("__wrap_input_read");

char *read_here(const char *path, size_t *size, GError **error) {
    if (!strchr(path, '/'))
        return read_anywhere(path, size, error);
    error_set(error, "%s: not in the fuzzer's folder", path);
    return NULL;
}
