#include "fit/bands.h"

#include "../../runtime/core/world.h"
#include "base/spectrum.h"

#include <string.h>

enum { NO_PAIR = -1 };

bool cell_is_plain(const Cell *cell) {
    return !cell->sequence && (cell->bits[0] == 0 || cell->bits[0] == 0xFF) &&
           memcmp(cell->bits, cell->bits + 1, sizeof cell->bits - 1) == 0;
}

/* Black is the same with and without BRIGHT. */
static uint8_t colour_under(uint8_t attribute, bool set) {
    uint8_t colour = spectrum_index(attribute, set);
    return colour == 8 ? 0 : colour;
}

static uint8_t plain_colour(const Cell *cell) {
    return colour_under(cell->attribute, cell->bits[0]);
}

/* The attribute that shows both a colour and a neighbouring cell, which may be NULL. */
static int32_t pair_with(uint8_t colour, const Cell *neighbour) {
    if (!neighbour)
        return NO_PAIR;
    uint8_t attribute = neighbour->attribute & (uint8_t)~B80_PLAIN_CELL;
    if (!cell_is_plain(neighbour))
        return colour == colour_under(attribute, true) || colour == colour_under(attribute, false)
                   ? attribute
                   : NO_PAIR;
    uint8_t other = plain_colour(neighbour);
    if (colour && other && (colour ^ other) & 8)
        return NO_PAIR;
    return MIN(colour & 7, other & 7) | MAX(colour & 7, other & 7) << 3 |
           ((colour | other) & 8) << 3;
}

static bool is_ink(uint8_t colour, int32_t pair) {
    return colour == colour_under((uint8_t)pair, true);
}

static void repaint(Cell *cell, uint8_t colour, int32_t pair) {
    memset(cell->bits, is_ink(colour, pair) ? 0xFF : 0, sizeof cell->bits);
    cell->attribute = (uint8_t)pair;
}

/* A stretch of cells of one colour, from `first` to `last`. */
static void match_stretch(Cell *first, Cell *last, int32_t stride, const Cell *const beside[2],
                          bool across) {
    uint8_t colour = plain_colour(first);
    int32_t pairs[2] = {pair_with(colour, beside[0]), pair_with(colour, beside[1])};
    int32_t leader = pairs[0] == NO_PAIR ? pairs[1] : pairs[0];
    for (Cell *cell = first; cell <= last; cell += stride) {
        if (leader != NO_PAIR && is_ink(colour, leader) != (cell->bits[0] != 0))
            repaint(cell, colour, leader);
        if (across)
            cell->attribute |= B80_PLAIN_CELL;
    }
    /* Across, a drawn neighbour lends its pair at run time, and black always yields. */
    Cell *ends[2] = {first, last};
    for (int32_t i = 1; i >= 0; i--)
        if (pairs[i] != NO_PAIR && is_ink(colour, pairs[i]) == is_ink(colour, leader) &&
            (!across || (colour && beside[i] && cell_is_plain(beside[i]))))
            repaint(ends[i], colour, pairs[i]);
}

void bands_match(Cell *cells, int32_t count, int32_t stride, bool across) {
    for (int32_t start = 0, end; start < count; start = end) {
        Cell *first = &cells[start * stride];
        end = start + 1;
        if (!cell_is_plain(first))
            continue;
        while (end < count && cell_is_plain(&cells[end * stride]) &&
               plain_colour(&cells[end * stride]) == plain_colour(first))
            end++;
        const Cell *beside[2] = {start ? first - stride : NULL,
                                 end < count ? &cells[end * stride] : NULL};
        match_stretch(first, &cells[(end - 1) * stride], stride, beside, across);
    }
}
