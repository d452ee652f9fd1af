/* A map fitted to a machine: a grid of shared 8x8 cells. */
#ifndef FIT_LEVEL_H
#define FIT_LEVEL_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A set bit is dark on every machine, so the attribute's ink is the darker colour and its paper
 * the lighter. A cell of one colour has all bits alike, and a second colour that contrasts. On a
 * machine without colour the attribute is always black on white. */
typedef struct {
    uint8_t bits[8];
    uint8_t attribute;
    uint8_t kind;      /* the row of its tile in the table of tile properties; 0 for none */
    uint16_t sequence; /* 0, or 1 + its index in Level.sequences */
} Cell;

/* How an animated cell changes. Cells of one Tiled animation share `timing`. */
typedef struct {
    uint32_t timing; /* index in Level.timings */
    GArray *frames;  /* Cell: the look of each frame; the first is the cell's own */
} Sequence;

/* A tile that the game can put in the map at run time, drawn over the background colour. */
typedef struct {
    char *name; /* valid in a C identifier */
    int32_t columns, rows;
    uint32_t *grid; /* indices in Level.cells */
} Stamp;

typedef struct {
    char *name;            /* of its [map] section */
    int32_t width, height; /* pixels */
    int32_t tile_width, tile_height;
    int32_t columns, rows; /* cells, rounded up */
    uint32_t *grid;        /* indices in `cells`, top row first */
    GArray *cells;         /* Cell, all different; the first is the background colour */
    GArray *sequences;     /* Sequence */
    GPtrArray *timings;    /* GArray of uint32_t: milliseconds for each frame */
    GArray *stamps;        /* Stamp */
    uint8_t *changed;      /* beside `grid`: whether the cell differs from what was drawn */
    bool fitted;           /* any does */
    char *note;            /* what fitting did, for the user; NULL where there is nothing to say */
} Level;

void level_free(Level *level);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Level, level_free)

/* The game's maps, in the order of blit80.ini. */
typedef struct Levels {
    GPtrArray *all;    /* Level */
    GByteArray *flags; /* for each kind, its B80_SOLID and B80_ONE_WAY bits */
} Levels;

#endif
