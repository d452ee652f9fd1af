/* What the libFuzzer targets share. Each runs in a copy of tests/import/files. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Writes the input as a file in the current folder, and gives the name back. */
const char *fuzz_file(const char *name, const uint8_t *bytes, size_t size);

#endif
