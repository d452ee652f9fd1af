/* Colour at steps under 8, where two cells of the map share one attribute on the screen. */
#ifndef FIT_BANDS_H
#define FIT_BANDS_H

#include "fit/level.h"

/* Whether the cell is of one colour and stays so. */
bool cell_is_plain(const Cell *cell);

/* Gives plain cells the colour pairs of their neighbours along one row or column, so that either's
 * attribute shows both. No pixel changes its colour. `across` is for rows, where the engine lets
 * an attribute marked B80_PLAIN_CELL yield to its neighbour's; it marks those that may. */
void bands_match(Cell *cells, int32_t count, int32_t stride, bool across);

#endif
