#include "import/map_draw.h"

#include "base/colour.h"

#include <math.h>
#include <string.h>

static const Tile *frame_at(const Tile *tile, uint32_t time) {
    if (!tile->frames)
        return tile;
    const uint32_t *durations = (const uint32_t *)tile->durations->data;
    uint32_t period = 0, frame = 0;
    for (guint i = 0; i < tile->durations->len; i++)
        period += durations[i];
    for (time %= MAX(period, 1); time >= durations[frame]; frame++)
        time -= durations[frame];
    return g_ptr_array_index(tile->frames, frame);
}

Placement placement_in_grid(const Map *map, const Tile *tile, uint32_t flips, int32_t x,
                            int32_t y) {
    int32_t width = tile->to_grid ? map->tile_width : tile->area.width;
    int32_t height = tile->to_grid ? map->tile_height : tile->area.height;
    Box box = {0, 0, flips & FLIP_DIAGONAL ? height : width,
               flips & FLIP_DIAGONAL ? width : height};
    box.x = tile->offset_x * width / tile->area.width;
    box.y = tile->offset_y * height / tile->area.height + map->tile_height - box.height;
    return (Placement){tile, flips, x, y, box, 0};
}

Box placement_bounds(const Placement *placement) {
    Box box = placement->box, bounds = {0};
    if (placement->rotation == 0)
        return (Box){placement->x + box.x, placement->y + box.y, box.width, box.height};
    double angle = placement->rotation * G_PI / 180;
    for (int32_t corner = 0; corner < 4; corner++) {
        double x = box.x + (corner & 1 ? box.width : 0), y = box.y + (corner & 2 ? box.height : 0);
        bounds = box_union(
            bounds, (Box){placement->x + (int32_t)lround(x * cos(angle) - y * sin(angle)),
                          placement->y + (int32_t)lround(x * sin(angle) + y * cos(angle)), 1, 1});
    }
    return (Box){bounds.x, bounds.y, bounds.width - 1, bounds.height - 1};
}

Box entry_bounds(const Map *map, uint32_t entry) {
    const Tile *tile = map_tile(map, entry);
    Box bounds = {0};
    for (guint i = 0; i < (tile->frames ? tile->frames->len : 1); i++) {
        const Tile *frame = tile->frames ? g_ptr_array_index(tile->frames, i) : tile;
        bounds = box_union(bounds, placement_in_grid(map, frame, entry & FLIP_MASK, 0, 0).box);
    }
    return bounds;
}

static inline void blend(Colour *under, Colour over, const Colour *tint) {
    if (tint)
        over = colour_multiply(over, *tint);
    if (over.alpha == 255)
        *under = over;
    else if (over.alpha)
        *under = colour_over(over, *under);
}

/* The tile's pixel at a place in its flipped, unscaled form. */
static const Colour *tile_pixel(const Tile *tile, uint32_t flips, int32_t x, int32_t y) {
    bool swap = flips & FLIP_DIAGONAL;
    if (flips & FLIP_X)
        x = (swap ? tile->area.height : tile->area.width) - 1 - x;
    if (flips & FLIP_Y)
        y = (swap ? tile->area.width : tile->area.height) - 1 - y;
    return picture_at(tile->picture, tile->area.x + (swap ? y : x), tile->area.y + (swap ? x : y));
}

/* The pixel of a scaled or turned tile that lies under the middle of a map pixel, or NULL. */
static const Colour *sample(const Placement *placement, int32_t width, int32_t height, int32_t x,
                            int32_t y) {
    Box box = placement->box;
    double scale_x = (double)box.width / width, scale_y = (double)box.height / height;
    if (placement->tile->keep_aspect)
        scale_x = scale_y = MIN(scale_x, scale_y);
    double angle = -placement->rotation * G_PI / 180;
    double across = x + 0.5 - placement->x, down = y + 0.5 - placement->y;
    double u = (across * cos(angle) - down * sin(angle) - box.x - box.width / 2.0) / scale_x;
    double v = (across * sin(angle) + down * cos(angle) - box.y - box.height / 2.0) / scale_y;
    u += width / 2.0;
    v += height / 2.0;
    if (u < 0 || v < 0 || u >= width || v >= height)
        return NULL;
    return tile_pixel(placement->tile, placement->flips, (int32_t)u, (int32_t)v);
}

void placement_draw(const Placement *placement, Colour tint, Picture *part, int32_t x, int32_t y) {
    const Tile *tile = placement->tile;
    const Colour *tinted = colour_rgb(tint) == 0xFFFFFF && tint.alpha == 255 ? NULL : &tint;
    bool swap = placement->flips & FLIP_DIAGONAL;
    int32_t width = swap ? tile->area.height : tile->area.width;
    int32_t height = swap ? tile->area.width : tile->area.height;
    Box bounds = placement_bounds(placement);
    Box seen = box_overlap(bounds, (Box){x, y, part->width, part->height});
    bool plain = placement->rotation == 0 && bounds.width == width && bounds.height == height;
    ptrdiff_t step = (placement->flips & FLIP_X ? -1 : 1) * (swap ? tile->picture->width : 1);

    for (int32_t line = seen.y; line < seen.y + seen.height; line++) {
        Colour *to = picture_at(part, seen.x - x, line - y);
        if (plain) {
            const Colour *from =
                tile_pixel(tile, placement->flips, seen.x - bounds.x, line - bounds.y);
            for (int32_t i = 0; i < seen.width; i++)
                blend(&to[i], from[i * step], tinted);
            continue;
        }
        for (int32_t i = 0; i < seen.width; i++) {
            const Colour *from = sample(placement, width, height, seen.x + i, line);
            if (from)
                blend(&to[i], *from, tinted);
        }
    }
}

/* The places, `size` apart from `origin`, whose reach meets the span from `start`. */
static Range places_meeting(int32_t start, int32_t length, int32_t origin, int32_t size,
                            int32_t reach_start, int32_t reach_length) {
    return (Range){floor_divide(start - origin - reach_start - reach_length, size) + 1,
                   floor_divide(start + length - 1 - origin - reach_start, size)};
}

static void draw_grid(const Map *map, const Layer *layer, Picture *part, int32_t x, int32_t y,
                      uint32_t time) {
    Range columns = places_meeting(x, part->width, layer->x, map->tile_width, layer->reach.x,
                                   layer->reach.width);
    Range rows = places_meeting(y, part->height, layer->y, map->tile_height, layer->reach.y,
                                layer->reach.height);
    columns = (Range){MAX(columns.first, 0), MIN(columns.last, layer->columns - 1)};
    rows = (Range){MAX(rows.first, 0), MIN(rows.last, layer->rows - 1)};
    for (int32_t down = 0; down <= rows.last - rows.first; down++) {
        int32_t row = map->upwards ? rows.last - down : rows.first + down;
        for (int32_t across = 0; across <= columns.last - columns.first; across++) {
            int32_t column = map->leftwards ? columns.last - across : columns.first + across;
            uint32_t entry = layer->grid[(size_t)row * layer->columns + column];
            if (!entry || map_tile(map, entry)->hidden)
                continue;
            Placement placement = placement_in_grid(
                map, frame_at(map_tile(map, entry), time), entry & FLIP_MASK,
                layer->x + column * map->tile_width, layer->y + row * map->tile_height);
            placement_draw(&placement, layer->tint, part, x, y);
        }
    }
}

static void draw_repeated(const Layer *layer, Placement placement, Picture *part, int32_t x,
                          int32_t y) {
    Box box = placement.box;
    Range columns = {0, 0}, rows = {0, 0};
    if (layer->repeat_x)
        columns = places_meeting(x, part->width, placement.x, box.width, 0, box.width);
    if (layer->repeat_y)
        rows = places_meeting(y, part->height, placement.y, box.height, 0, box.height);
    for (int32_t row = rows.first; row <= rows.last; row++)
        for (int32_t column = columns.first; column <= columns.last; column++) {
            placement.box.x = box.x + column * box.width;
            placement.box.y = box.y + row * box.height;
            placement_draw(&placement, layer->tint, part, x, y);
        }
}

void map_draw(const Map *map, Picture *part, int32_t x, int32_t y, uint32_t time) {
    memset(part->pixels, 0, sizeof(Colour) * part->width * part->height);
    for (guint i = 0; i < map->layers->len; i++) {
        const Layer *layer = g_ptr_array_index(map->layers, i);
        if (layer->drawn && layer->grid)
            draw_grid(map, layer, part, x, y, time);
        for (guint j = 0; layer->drawn && j < layer->placements->len; j++) {
            Placement placement = g_array_index(layer->placements, Placement, j);
            placement.tile = frame_at(placement.tile, time);
            draw_repeated(layer, placement, part, x, y);
        }
    }
}
