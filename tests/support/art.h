/* Art for the tests and benchmarks of importing and fitting. Whatever goes wrong fails the test. */
#ifndef SUPPORT_ART_H
#define SUPPORT_ART_H

#include "fit/level.h"
#include "import/map.h"

#define ART_FILES SOURCE_DIR "/tests/import/files"

/* From lines of "key=value". */
Options art_options(const char *settings);

/* These write a file in a folder, and give its path. */
char *art_save(const char *dir, const char *name, const Picture *picture);
char *art_write(const char *dir, const char *name, const char *text);
/* Copies the files of ART_FILES into a folder. */
void art_copy_files(const char *dir);

Map *art_read(const char *path, const char *settings);
/* The error that reading and fitting must give. */
char *art_refusal(const char *path, const char *settings);
Picture *art_draw(const Map *map, uint32_t time);
/* `kinds` may be NULL. */
Level *art_fit(const char *path, const char *settings, bool has_colour, GArray *kinds);

const Cell *cell_at(const Level *level, int32_t x, int32_t y);
bool cell_is_dark(const Cell *cell, int32_t x, int32_t y);
Colour cell_colour(const Cell *cell, int32_t x, int32_t y);

/* Cells of noise that the Spectrum can show, with its normal colours at that level. */
Picture *art_spectrum_noise(uint32_t seed, int32_t width, int32_t height, uint8_t normal);
/* Full colour: gradients with a little noise, so that no two cells are alike. */
Picture *art_painting(uint32_t seed, int32_t width, int32_t height);

void assert_levels_same(const Level *expected, const Level *actual);

#endif
