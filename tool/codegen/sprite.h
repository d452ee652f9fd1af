/* Generates the Z80 code that draws sprites, for every machine, size and form.
 *
 * Every routine that draws a whole frame has the registers of the masked routine in
 * sprite_layout.h. Whatever its form, a frame also keeps its plain pixels. The clipping routine
 * shifts those as it draws, unless the frame has edge copies. */
#ifndef CODEGEN_SPRITE_H
#define CODEGEN_SPRITE_H

#include "codegen/canvas.h"
#include "codegen/sprite_layout.h"
#include "fit/sheet.h"

typedef enum { MODE_MASKED, MODE_OR, MODE_XOR, MODE_ALIGNED, MODE_COUNT } Mode;

/* "put", "put_or" and so on. */
extern const char *const MODE_NAMES[MODE_COUNT];

enum { SPRITE_LARGEST = 64, SPRITE_MOST_COLUMNS = SPRITE_LARGEST / 8 + 1 };

/* ---- sprite_art.c ---- */

/* One frame. */
typedef struct {
    int32_t width, height;
    const uint8_t *shades;
    Shade ink; /* the pixels that OR and XOR draw */
} Art;

/* What drawing does to the bits of one byte of the screen. */
typedef struct {
    uint8_t set, clear, flip;
} Change;

static inline int32_t art_columns(const Art *art, int32_t shift) {
    return (art->width + shift + 7) / 8;
}

Change art_change(const Art *art, Mode mode, int32_t shift, int32_t column, int32_t line);

/* The plain pixels, line by line: for each column its opaque bits and its dark bits, or with
 * one plane its ink bits. Of two planes, the ink must be the one at an odd address. */
void sprite_emit_pixels(const Canvas *canvas, const Art *art, Z80 *z);

/* The time that so many lines spend in the screen's hook: the most, or the mean. */
int32_t sprite_hook_tstates(const Canvas *canvas, int32_t lines, bool most);

/* ---- sprite_compiled.c: the art is the code ---- */

enum { ANY_PHASE = -1 };

/* A routine for one x & 7. On the Spectrum's screen it can be for one y & 7 too, its `phase`,
 * and then needs neither B nor the hook. Gives the number of lines that it steps through. */
int32_t sprite_emit_compiled(const Canvas *canvas, const Art *art, Mode mode, int32_t shift,
                             int32_t phase, Z80 *z);
/* sprite_next_third */
CanvasEmitter sprite_emit_next_third;

/* ---- sprite_preshifted.c: eight copies of the art, and a routine for each size ---- */

/* Where the copy for a shift lies among the eight; for 8, their size. */
int32_t sprite_copy_offset(const Art *art, Mode mode, int32_t shift);
void sprite_emit_copies(const Art *art, Mode mode, Z80 *z);
/* The entries in b80_preshift_jobs that make the same from the plain pixels. */
void sprite_emit_preshift_jobs(const Canvas *canvas, const Art *art, Mode mode, const char *pixels,
                               const char *copies, Z80 *z);
/* Takes the copy in DE. */
void sprite_emit_copier(const Canvas *canvas, Mode mode, int32_t columns, int32_t lines, Z80 *z);

/* ---- sprite_shifted.c: the plain pixels, shifted as they are drawn ---- */

/* A routine for whole frames of one width, at one x & 7. Gives its time for each line. */
int32_t sprite_emit_shifter(const Canvas *canvas, Mode mode, int32_t width, int32_t shift, Z80 *z);
int32_t sprite_shifter_tstates(const Canvas *canvas, int32_t each_line, int32_t lines, bool most);
/* sprite_shifter_start */
CanvasEmitter sprite_emit_shifter_start;

/* ---- sprite_plain.c: clipping from the plain pixels ---- */

/* The clipping routine draws any part of any frame. It is a chain of three, each of which passes
 * what it cannot draw to the next: the edge clipper, the pair routine and the column routine. These
 * are their labels. A game may lack the first two, whose labels then stand for the next. */
const char *sprite_clipped_label(Mode mode);
const char *sprite_plain_label(Mode mode);
const char *sprite_columns_label(Mode mode);

void sprite_emit_columns(const Canvas *canvas, Mode mode, Z80 *z);
/* For frames of 9 to 16 pixels across, in any mode but MODE_ALIGNED. */
bool sprite_is_pair(const Art *art);
void sprite_emit_pair(const Canvas *canvas, Mode mode, Z80 *z);
/* The time from sprite_plain_label for so many of the screen's columns, in a game that has the pair
 * routine or not: the most, or the mean over y. */
int32_t sprite_plain_tstates(const Canvas *canvas, const Art *art, Mode mode, bool pairs,
                             int32_t columns, bool most);
/* The same for a whole frame of the smallest form: the most at any shift, or the mean. */
int32_t sprite_whole_tstates(const Canvas *canvas, const Art *art, Mode mode, bool pairs,
                             bool most);
/* b80_clip_column, sprite_turns and sprite_whole_table */
CanvasEmitter sprite_emit_clip_bytes, sprite_emit_turns, sprite_emit_whole;

/* ---- sprite_edges.c: clipping from pre-shifted copies ---- */

enum { EDGE_TABLE_BYTES = 16, EDGE_MOST_PARTS = 3 };

/* The frames that have edge copies. Their SPRITE_MASKED points into the first part of
 * sprite_edge_tables, in which every part has a table of eight words for each of them. A scene's
 * masked routines come first, and then a part for each kind of copy. */
typedef struct {
    int32_t frames;
    int32_t columns; /* the most that any has */
    /* Whether the game has other frames: with a SPRITE_X_LIMIT of 0, and with some other. */
    bool slow_others, quick_others;
} Edges;

/* For the copies that are listed in that part of the tables. */
void sprite_emit_edge_clipper(const Canvas *canvas, Mode mode, const Edges *edges, int32_t part,
                              Z80 *z);
/* The most time for so many columns of a masked frame. */
int32_t sprite_edge_tstates(const Canvas *canvas, const Edges *edges, const Art *art,
                            int32_t columns);
/* The time that it takes to pass on a frame with no copies. */
int32_t sprite_edge_detour_tstates(const Edges *edges, bool quick);

/* ---- sprite_put.c: the canvas's calls ---- */

enum {
    JUMP_BYTES = 4,     /* of each entry in the table at SPRITE_JUMPS */
    JUMPS_BY_PHASE = 1, /* added to the address of a table that has entries for each y & 7 */
};

/* Which kinds of table the game's frames have. A frame's table has a part for each of the modes
 * that the game uses, aligned apart: 8 entries, or 64 by phase; or for shifters 8 words. `slot`
 * counts those parts. */
typedef struct {
    bool by_shift, by_phase, shifters;
    int32_t slot;
} Jumps;

/* An entry of such a table. */
void sprite_emit_jump(const char *routine, Z80 *z);
const char *sprite_put_label(Mode mode);
void sprite_emit_put(const Canvas *canvas, Mode mode, Jumps jumps, Z80 *z);
/* Its slow path, whose label is the mode's name and "_clipped". */
void sprite_emit_put_clipped(const Canvas *canvas, Mode mode, Z80 *z);
/* A frame's own routine for b80_put_aligned, which takes E = the column and D = y. The slow one
 * clips; the other goes back to that, a little before it, unless the whole frame shows. */
void sprite_emit_aligned_slow(const char *frame, Z80 *z);
void sprite_emit_aligned(const Canvas *canvas, const Art *art, const char *slow, Z80 *z);
/* canvas_clip and canvas_ink_cells */
CanvasEmitter sprite_emit_clip, sprite_emit_ink_cells;

#endif
