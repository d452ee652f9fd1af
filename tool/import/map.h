/* A map as its author made it: a Tiled map, or one picture taken as a map with one layer.
 *
 * Positions are in pixels from the top left of the picture that the map makes. Properties are a
 * JSON object from each name to {"type": T, "value": V}. T is "bool", "int", "float", "string",
 * "color" (V is 0xAARRGGBB), "object" (V is an id) or "enum" (V is text; "enum" names the type).
 * The members of a class or list are properties of their own, named OUTER.MEMBER. */
#ifndef IMPORT_MAP_H
#define IMPORT_MAP_H

#include "import/options.h"

#include <jansson.h>

enum { FLIP_X = 1, FLIP_Y = 2, FLIP_DIAGONAL = 4, FLIP_MASK = 7, FLIP_BITS = 3 };

/* The properties that are bits 0 and 1 of b80_tile_flags. Ends with NULL. */
extern const char *const TILE_FLAGS[];
/* Whether a name such as "One-Way" spells that flag. */
bool is_flag_name(const char *name, const char *flag);

typedef struct {
    int32_t x, y, width, height;
} Box;

typedef struct Tile {
    uint32_t index;      /* in Map.tiles */
    int32_t id;          /* within its tileset */
    const char *tileset; /* its name; NULL for an image layer */
    const Picture *picture;
    Box area; /* in the picture */
    int32_t offset_x, offset_y;
    int32_t anchor_x, anchor_y; /* an object's position within it, in halves of its size */
    bool to_grid, keep_aspect;  /* how it is scaled */
    bool hidden, is_object;     /* by the options */
    bool broken;                /* a frame of its animation is missing */
    const char *class;          /* "" for none */
    json_t *properties;         /* NULL for none */
    GPtrArray *frames;          /* Tile; NULL unless it is animated */
    GArray *durations;          /* uint32_t: milliseconds for each frame */
} Tile;

/* A tile drawn at one place. */
typedef struct {
    const Tile *tile;
    uint32_t flips;
    int32_t x, y;    /* the point that it turns about */
    Box box;         /* from that point, before it turns */
    double rotation; /* degrees clockwise */
} Placement;

typedef struct {
    bool drawn;
    Colour tint;   /* its alpha includes the opacity */
    json_t *flags; /* the properties `solid` and `one_way`, which its tiles inherit */

    int32_t x, y, columns, rows;
    uint32_t *grid; /* 0, or (index in Map.tiles) << FLIP_BITS | flips */
    Box reach;      /* holds whatever a tile draws, from the top left of its place */

    GArray *placements; /* Placement: an image layer's picture, or tile objects */
    bool repeat_x, repeat_y;
} Layer;

typedef struct {
    int32_t id;
    const char *name, *class, *text; /* "" for none */
    Box box;
    int32_t rotation;
    uint32_t flips;
    const Tile *tile;
    bool hidden;
    GArray *points; /* int32_t: x and y of each corner of a polygon or line */
    json_t *properties;
} MapObject;

typedef struct {
    char *path;
    int32_t width, height;
    int32_t tile_width, tile_height;
    bool leftwards, upwards; /* the order in which overlapping tiles are drawn */
    Colour background;       /* transparent where none is set */
    GPtrArray *tiles;        /* Tile; the first is NULL */
    GPtrArray *layers;       /* Layer, lowest first */
    GPtrArray *objects;      /* MapObject */
    json_t *properties;
    GPtrArray *pictures;
    GStringChunk *texts;
} Map;

bool is_tiled_file(const char *path);
/* A PNG or a Spectrum screen, with the colour key applied. */
Picture *picture_read(const char *path, const Options *options, GError **error);

/* A Tiled map, a PNG or a Spectrum screen. */
Map *map_read(const char *path, const Options *options, GError **error);
/* Takes the picture. */
Map *map_from_picture(const char *path, Picture *picture, const Options *options);
void map_free(Map *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Map, map_free)

/* These add an empty part that belongs to the map. */
Map *map_new(const char *path);
Tile *map_add_tile(Map *map, const Picture *picture);
Layer *map_add_layer(Map *map);
MapObject *map_add_object(Map *map);

static inline Tile *map_tile(const Map *map, uint32_t entry) {
    return g_ptr_array_index(map->tiles, entry >> FLIP_BITS);
}

/* Rounds down, also below zero. */
static inline int32_t floor_divide(int32_t value, int32_t by) {
    return value / by - (value % by < 0);
}

/* A box with no width counts as nothing. */
Box box_union(Box a, Box b);
Box box_overlap(Box a, Box b);

#endif
