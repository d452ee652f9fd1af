/* The runs method draws on the visible screen only what a move changes. runtime/z80/runs.h has its
 * tables.
 *
 *   pieces.c  compiles the code of a run        cut.c    cuts the map's rows into runs
 *   costs.c   what a row and a step take        tables.c the map's parts in memory
 *   aim.c     which lists a picture needs       rows.c   walks the lists
 *   cells.c   draws cells from their looks      erase.c  takes the last sprites away
 *   paint.c   writes a look as the game runs    blank.c  blanks what lies under a sprite
 *   patches.c shows changed tiles               mend.c   puts them in the lists
 *   choose.c  the plan
 *
 * A piece is entered with L at its first cell, C and B the pages of the row's lines and attributes,
 * SP at its run's `step`, and A counting the window's columns up to 256. It leaves L and A at its
 * last cell. IX leads to the code for live runs. At step 8 a piece enters the next by RET, or ends
 * the row at IY. At finer steps it is entered in the other set of registers, where DE is the
 * address of the shift's variants, and it always goes on at IY. */
#ifndef CODEGEN_SCENE_RUNS_RUNS_H
#define CODEGEN_SCENE_RUNS_RUNS_H

#include "../../../../runtime/z80/runs.h"
#include "codegen/scene/scene.h"
#include "fit/moves.h"

enum {
    MOVE_NONE = B80_MOVES / 2,
    WIDEST_PIECE = 8,
    MOST_PAIRED = 3,    /* where rows are paired */
    LONGEST_STEP = 100, /* it ends any row */
    /* Where tiles may change, these bound what one change makes live. */
    LONGEST_CHANGING_FILL = 16,
    LONGEST_GAP = 8,
    SURFACE_ROW_BYTES = 8,
};

/* The strokes of neighbouring cells, and then NO_STROKE. */
typedef struct {
    uint32_t strokes[WIDEST_PIECE];
} Shape;

static inline int32_t shape_width(const Shape *shape) {
    int32_t width = 0;
    while (width < WIDEST_PIECE && shape->strokes[width])
        width++;
    return width;
}

/* How a piece draws. Cell by cell, it can start at any of them and stops at the window's edge.
 * Otherwise it goes line by line, and where the window cuts it the run is drawn as a live one. */
typedef enum { FORM_BY_CELLS, FORM_BY_STORES, FORM_BY_PUSHES, PIECE_FORMS } PieceForm;

/* The figures are those of the longest and the slowest variant. */
typedef struct {
    PieceForm form;
    int32_t bytes, tstates;
    int32_t cell_tstates; /* where it goes cell by cell */
    int32_t uses;
} Piece;

/* What draws a run, if not a piece: the cells' looks; the first cell's look, by pushes; nothing,
 * for one cell or for more. */
enum { RUN_LIVE = -1, RUN_FILL = -2, RUN_EMPTY = -3, RUN_IDLE = -4 };

typedef struct {
    int32_t column, width;
    int32_t piece;
} Run;

struct Runs {
    Looks *looks;
    Painter painter;
    Pool *shapes;                /* Shape */
    GArray *pieces;              /* Piece, for each of those */
    GPtrArray *cells[B80_MOVES]; /* for each row, what cut.c knows of its changed cells */
    GPtrArray *rows[B80_MOVES];  /* for each row, a GArray of Run; NULL for a move without lists */
};

static inline const Piece *runs_piece(const Runs *runs, int32_t index) {
    return &g_array_index(runs->pieces, Piece, index);
}

/* pieces.c */
enum { LONGEST_CODE = 400 };
typedef struct {
    uint8_t bytes[LONGEST_CODE];
    int32_t size;
    int32_t plain, contended; /* T-states in the border, and if the beam never stopped fetching */
    uint8_t entries[WIDEST_PIECE]; /* the offset of each cell's code, if it has its own */
    int32_t cell_tstates;          /* and the most that one takes */
} Code;
/* The most that it takes, in the long run, while the beam is in the picture. */
int32_t code_tstates(const Code *code);
/* Its size is 0 if the shape cannot have that form. */
Code piece_code(const Scene *scene, const Runs *runs, const Shape *shape, PieceForm form,
                int32_t variant);
/* For a run that has none of its own. */
Code piece_stub(const Scene *scene, int32_t kind);
/* At step 8, what follows a look's bytes in its record. With D blank, it draws the cell at L, and
 * enters the next look by RET until A counts out. An animated look has a value in every third byte.
 */
Code piece_look(const Scene *scene, const Looks *looks, uint32_t look);

/* cut.c */
/* Finds what changes in each move that the plan has lists for. */
Runs *runs_new(const Scene *scene, const Terrain *terrain);
/* Chooses the runs and their pieces, where a byte of memory is worth `price` T-states. */
void runs_cut(const Scene *scene, Runs *runs, double price);

/* costs.c */
/* Of a run that shows so many cells, with the wait for the beam. */
int32_t run_tstates(const Scene *scene, const Runs *runs, Run run, int32_t shown);
int32_t runs_live_tstates(const Scene *scene, int32_t cells);
/* The same for a piece. */
int32_t piece_tstates(const Scene *scene, const Piece *piece, int32_t width, int32_t shown);
/* The run at which the camera's columns from this one on enter a row. */
guint runs_entry(const Scene *scene, const GArray *row, int32_t column);
int32_t runs_row_tstates(const Scene *scene, const Runs *runs, const GArray *row, int32_t column);
/* The camera's last column and row. */
int32_t runs_last_column(const Scene *scene, const Terrain *terrain);
int32_t runs_last_row(const Scene *scene, const Terrain *terrain);

/* tables.c */
/* Whether a byte can number its looks, as changing them needs. */
bool runs_can_number(const Scene *scene, const Runs *runs);
/* Of the piece for a run with none of its own, from the start of a variant. */
int32_t runs_stub_offset(const Scene *scene, int32_t kind);
/* Of one look at one shift, at the start of its record. */
int32_t runs_look_bytes(const Scene *scene);

/* blank.c */
enum { BLANKED_COLUMNS = 3 };
int32_t blank_columns(const Scene *scene);
/* The lines of every strip, or 0 where each has its sprite's. */
int32_t blank_fixed_lines(const Scene *scene);
int32_t blank_tstates(const Scene *scene, bool contended);
/* In: B = top, A = lines, L = the strip's last byte, C = its row's page. Ends at scene_blanked. */
void blank_emit(const Scene *scene);

/* The Z80's routines. */
#define NEXT_THIRD "inc b; ld a,c; add a,8; ld c,a"
void rows_emit(const Scene *scene);
void cells_emit(const Scene *scene);
void mend_emit(const Scene *scene);
void patches_emit(const Scene *scene);
void paint_emit(const Scene *scene);

#endif
