/* What b80_move must do, a pixel at a time. z80/move.s is the fast form. */
#include "blit80/motion.h"
#include "blit80/scene.h"
#include "host.h"

#define CELL 8

extern uint8_t b80_tile_height;

static uint8_t cells_spanned(int16_t from, uint8_t size) {
    return (uint8_t)(((from & (CELL - 1)) + size + CELL - 1) / CELL);
}

static bool wall_at(const b80_box *box, int16_t x, bool rightwards) {
    (void)rightwards;
    return b80_flags_down(x, box->y, cells_spanned(box->y, box->height)) & B80_SOLID;
}

static bool floor_or_ceiling_at(const b80_box *box, int16_t y, bool falling) {
    uint8_t flags = b80_flags_across(box->x, y, cells_spanned(box->x, box->width));
    return (flags & B80_SOLID) || (falling && (flags & B80_ONE_WAY) && y % b80_tile_height < CELL);
}

typedef struct {
    int16_t *position, *speed;
    uint8_t *fraction;
    uint8_t size;
    bool (*blocked)(const b80_box *box, int16_t at, bool forwards);
    uint8_t hit_forwards, hit_backwards;
} Axis;

/* Only the cells that the leading edge enters count, so a box can always leave a wall. */
static uint8_t move_along(const b80_box *box, Axis axis) {
    bool forwards = *axis.speed >= 0;
    int32_t sum = *axis.fraction + *axis.speed;
    *axis.fraction = (uint8_t)sum;
    int32_t step = forwards ? 1 : -1;
    for (int32_t pixels = (sum - *axis.fraction) / 256; pixels; pixels -= step) {
        int16_t next = (int16_t)(*axis.position + (forwards ? axis.size : -1));
        bool new_cell = (next & (CELL - 1)) == (forwards ? 0 : CELL - 1);
        if (new_cell && axis.blocked(box, next, forwards)) {
            /* Flush with the tile, so that the least push hits it again. */
            *axis.fraction = forwards ? 255 : 0;
            *axis.speed = 0;
            return forwards ? axis.hit_forwards : axis.hit_backwards;
        }
        *axis.position = (int16_t)(*axis.position + step);
    }
    return 0;
}

uint8_t b80_move(b80_box *box) {
    if (!box->width || !box->height)
        b80_host_misuse("b80_move was given a box of %dx%d; each side must be 1 or more",
                        box->width, box->height);
    uint8_t hits = move_along(box, (Axis){&box->x, &box->speed_x, &box->fraction_x, box->width,
                                          wall_at, B80_HIT_RIGHT, B80_HIT_LEFT});
    return hits | move_along(box, (Axis){&box->y, &box->speed_y, &box->fraction_y, box->height,
                                         floor_or_ceiling_at, B80_HIT_FLOOR, B80_HIT_CEILING});
}
