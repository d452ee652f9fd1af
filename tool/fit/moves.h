/* What each move of the camera changes on the screen, for every cell of the map.
 *
 * At step 8 a move is by one cell or none, and a cell has a stroke if it differs from the one that
 * was in its place. At finer steps the move by none stands for any step within a column. Its
 * strokes have a variant for each shift up to 8, and also draw whatever is not blank, so that
 * blanking is enough to erase a sprite. The moves across then clear only what those would leave of
 * the neighbour. */
#ifndef FIT_MOVES_H
#define FIT_MOVES_H

#include "base/pool.h"
#include "fit/looks.h"

enum { MOST_VARIANTS = 9, NO_STROKE = 0 };

typedef struct {
    uint8_t bytes[MOST_VARIANTS][LOOK_BYTES]; /* the cell as it must become; then that below it */
    bool is_look;                             /* those are the bytes of its look */
    uint16_t mask;                            /* a bit for each that must be written */
    uint32_t lower_mask; /* likewise for the cell below, where rows are paired */
    uint32_t animated;   /* 0, or 1 + its look if that changes with time */
} Stroke;

typedef struct {
    const Looks *looks;
    int32_t step;
    bool paired;        /* at step 8, a stroke draws the cell below as well */
    bool colour;        /* attributes are drawn */
    bool erases_colour; /* and blanked with the sprites */
    Pool *strokes;      /* Stroke */
} Painter;

static inline int32_t painter_variants(const Painter *painter) {
    return painter->step < 8 ? 8 / painter->step + 1 : 1;
}

static inline const Stroke *painter_stroke(const Painter *painter, uint32_t index) {
    return &g_array_index(painter->strokes->records, Stroke, index);
}

/* The stroke that a cell needs when the camera moves so many cells. If `whole`, it writes every
 * byte, and so serves more cells. */
uint32_t move_stroke(const Painter *painter, int32_t across, int32_t down, int32_t column,
                     int32_t row, bool whole);

#endif
