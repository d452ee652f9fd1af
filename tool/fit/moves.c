#include "fit/moves.h"

static uint16_t differences(const uint8_t *first, const uint8_t *second) {
    uint16_t mask = 0;
    for (int32_t i = 0; i < LOOK_BYTES; i++)
        mask |= (uint16_t)((first[i] != second[i]) << i);
    return mask;
}

static uint16_t drawn_bytes(const Painter *painter) {
    return painter->colour ? 0x1FF : 0xFF;
}

/* A look at all its shifts, with the bytes that a step within a column must write. */
static Stroke stroke_of(const Painter *painter, uint32_t look) {
    const Looks *looks = painter->looks;
    Stroke stroke;
    memset(&stroke, 0, sizeof stroke);
    stroke.is_look = true;
    stroke.animated = look >= looks->first_animated ? look + 1 : 0;
    uint16_t erased = painter->step == 8 ? 0 : painter->erases_colour ? 0x1FF : 0xFF;
    for (int32_t i = 0; i < painter_variants(painter); i++) {
        look_bytes(looks, look, i * painter->step, stroke.bytes[i]);
        stroke.mask |= differences(stroke.bytes[i], stroke.bytes[0]) |
                       (differences(stroke.bytes[i], looks->blank) & erased);
    }
    stroke.mask = (stroke.animated ? UINT16_MAX : stroke.mask) & drawn_bytes(painter);
    return stroke;
}

/* The bytes in which any variant of the old look differs from the new one's first. */
static uint16_t left_behind(const Painter *painter, const Stroke *old, const Stroke *next) {
    uint16_t mask = old->animated ? UINT16_MAX : 0;
    for (int32_t i = 0; i < painter_variants(painter); i++)
        mask |= differences(old->bytes[i], next->bytes[0]);
    return mask & drawn_bytes(painter);
}

/* Blanks every line, as the look's own stroke follows. */
static void make_clearing(const Painter *painter, Stroke *stroke, uint16_t mask) {
    uint8_t attribute = stroke->bytes[0][LOOK_ATTRIBUTE];
    for (int32_t i = 0; i < painter_variants(painter); i++) {
        memcpy(stroke->bytes[i], painter->looks->blank, LOOK_BYTES);
        stroke->bytes[i][LOOK_ATTRIBUTE] = attribute;
    }
    stroke->mask = mask & (uint16_t)~stroke->mask;
    stroke->is_look = false;
}

static Stroke cell_stroke(const Painter *painter, int32_t across, int32_t down, int32_t column,
                          int32_t row, bool whole) {
    uint32_t look = looks_at(painter->looks, column, row);
    uint32_t before = looks_at(painter->looks, column - across, row - down);
    if (painter->step == 8 && before == look && look < painter->looks->first_animated)
        return (Stroke){0};
    Stroke stroke = stroke_of(painter, look);
    if (before != look) {
        Stroke old = stroke_of(painter, before);
        uint16_t mask = left_behind(painter, &old, &stroke);
        if (painter->step < 8)
            make_clearing(painter, &stroke, mask);
        else
            stroke.mask |= mask;
    } else if (painter->step < 8 && across) {
        stroke.mask = 0;
    }
    if (!stroke.mask)
        return (Stroke){0};
    if (whole)
        stroke.mask = drawn_bytes(painter);
    return stroke;
}

uint32_t move_stroke(const Painter *painter, int32_t across, int32_t down, int32_t column,
                     int32_t row, bool whole) {
    Stroke stroke = cell_stroke(painter, across, down, column, row, whole);
    if (painter->paired) {
        Stroke lower = cell_stroke(painter, across, down, column, row + 1, whole);
        memcpy(stroke.bytes[1], lower.bytes[0], LOOK_BYTES);
        stroke.lower_mask = lower.mask;
        stroke.animated |= lower.animated;
        stroke.is_look = false;
    }
    if (!stroke.mask && !stroke.lower_mask)
        return NO_STROKE;
    if (!painter->strokes->records->len)
        pool_add(painter->strokes, &(Stroke){0});
    return pool_add(painter->strokes, &stroke);
}
