/* Cuts the cells that a move changes into runs, row by row, for the least time and memory. A piece
 * costs its memory once, so its uses share that; they are counted again after each round. */
#include "codegen/scene/runs/runs.h"

enum {
    ROUNDS = 4,
    CUT_WEIGHT = 4,
    NO_SHAPE = -1,
    LONGEST_FILL = 120,
};

/* A cell that changes. */
typedef struct {
    int32_t column;
    uint32_t strokes[2];             /* exact, and whole */
    int32_t shapes[2][WIDEST_PIECE]; /* of each width from here on */
    int32_t alike;                   /* the cells from here on that a fill could draw */
    int32_t together;                /* and that follow with no gap */
} Changed;

static bool has_lists(const Scene *scene, int32_t across, int32_t down) {
    if (!across && !down)
        return scene->smooth_x || scene->animated;
    if (scene->smooth_x)
        return scene->clears && !down;
    return !down || (scene->lists_down && (!across || scene->view->scroll_x));
}

/* What a piece is likely to add to the worst step. A wall that the window's edge cuts is cut in
 * every row at once, so that counts for more than its chance. */
static double likely_tstates(const Scene *scene, const Piece *piece, int32_t width) {
    int32_t half = (width + 1) / 2;
    double extra = piece_tstates(scene, piece, width, half) - (double)piece->tstates * half / width;
    return piece->tstates +
           MAX(extra, 0) * MIN(1, CUT_WEIGHT * (width - 1.0) / scene->view->columns);
}

/* Its bytes are 0 if the shape cannot have the form. */
static Piece weigh_form(const Scene *scene, const Runs *runs, const Shape *shape, PieceForm form) {
    Piece piece = {.form = form};
    for (int32_t i = 0; i < painter_variants(&runs->painter); i++) {
        Code code = piece_code(scene, runs, shape, form, i);
        if (!code.size)
            return (Piece){0};
        int32_t tstates = code_tstates(&code);
        piece.bytes = MAX(piece.bytes, code.size);
        piece.tstates = MAX(piece.tstates, tstates);
        piece.cell_tstates = MAX(piece.cell_tstates, code.cell_tstates);
    }
    return piece;
}

static int32_t add_shape(const Scene *scene, Runs *runs, const Shape *shape) {
    uint32_t index = pool_add(runs->shapes, shape);
    if (index < runs->pieces->len)
        return (int32_t)index;
    Piece best = {0};
    int32_t width = shape_width(shape);
    for (PieceForm form = 0; form < PIECE_FORMS; form++) {
        Piece piece = weigh_form(scene, runs, shape, form);
        if (piece.bytes && (!best.bytes || likely_tstates(scene, &piece, width) <
                                               likely_tstates(scene, &best, width)))
            best = piece;
    }
    g_array_append_val(runs->pieces, best);
    return (int32_t)index;
}

static void add_shapes(const Scene *scene, Runs *runs, Changed *cell, int32_t whole) {
    Shape shape = {0};
    int32_t widest = MIN(scene->view->columns, scene->paired ? MOST_PAIRED : WIDEST_PIECE);
    bool fixed = !whole || !scene->smooth_x;
    for (int32_t i = 0; i < WIDEST_PIECE; i++) {
        fixed &= i < MIN(cell->together, widest) &&
                 !painter_stroke(&runs->painter, cell[i].strokes[whole])->animated;
        if (fixed)
            shape.strokes[i] = cell[i].strokes[whole];
        cell->shapes[whole][i] = fixed ? add_shape(scene, runs, &shape) : NO_SHAPE;
    }
}

static GArray *find_changed(const Scene *scene, Runs *runs, int32_t across, int32_t down,
                            int32_t row) {
    GArray *found = g_array_new(false, true, sizeof(Changed));
    int32_t columns = runs_last_column(scene, runs->looks->terrain) + scene->view->columns;
    for (int32_t column = 0; column < columns; column++) {
        Changed cell = {.column = column, .alike = 1, .together = 1};
        for (int32_t whole = 0; whole < 2; whole++)
            cell.strokes[whole] = move_stroke(&runs->painter, across, down, column, row, whole);
        if (cell.strokes[0])
            g_array_append_val(found, cell);
    }
    for (guint i = found->len; i-- > 0;) {
        Changed *cell = &g_array_index(found, Changed, i);
        if (i + 1 < found->len && cell[1].column == cell->column + 1) {
            cell->together += cell[1].together;
            if (cell[1].strokes[1] == cell->strokes[1] &&
                painter_stroke(&runs->painter, cell->strokes[1])->is_look)
                cell->alike += cell[1].alike;
        }
        for (int32_t whole = 0; whole < 2; whole++)
            add_shapes(scene, runs, cell, whole);
    }
    return found;
}

static GPtrArray *arrays_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
}

Runs *runs_new(const Scene *scene, const Terrain *terrain) {
    Runs *runs = g_new0(Runs, 1);
    runs->looks = looks_new(terrain, scene->smooth_x);
    runs->painter = (Painter){runs->looks,   scene->view->step_x, scene->paired,
                              scene->colour, scene->inks,         pool_new(sizeof(Stroke))};
    runs->shapes = pool_new(sizeof(Shape));
    runs->pieces = g_array_new(false, false, sizeof(Piece));
    for (int32_t move = 0; move < B80_MOVES; move++) {
        int32_t across = move % 3 - 1, down = move / 3 - 1;
        if (!has_lists(scene, across, down))
            continue;
        runs->cells[move] = arrays_new();
        runs->rows[move] = arrays_new();
        for (int32_t row = 0; row < runs_last_row(scene, terrain) + scene->view->rows; row++) {
            g_ptr_array_add(runs->cells[move], find_changed(scene, runs, across, down, row));
            g_ptr_array_add(runs->rows[move], g_array_new(false, false, sizeof(Run)));
        }
    }
    return runs;
}

void runs_free(Runs *runs) {
    for (int32_t move = 0; move < B80_MOVES; move++) {
        g_clear_pointer(&runs->cells[move], g_ptr_array_unref);
        g_clear_pointer(&runs->rows[move], g_ptr_array_unref);
    }
    g_array_unref(runs->pieces);
    pool_free(runs->shapes);
    pool_free(runs->painter.strokes);
    looks_free(runs->looks);
    g_free(runs);
}

typedef struct {
    const Scene *scene;
    Runs *runs;
    double price;
    double *shares; /* for each piece, the uses that share its memory */
} Cutter;

/* The best way on from a cell. */
typedef struct {
    double cost;
    Run run;
} Way;

static double cost_of(const Cutter *cutter, Run run) {
    double bytes = sizeof(b80_run);
    if (run.piece < 0)
        return run_tstates(cutter->scene, cutter->runs, run, run.width) + cutter->price * bytes;
    const Piece *piece = runs_piece(cutter->runs, run.piece);
    bytes +=
        (piece->bytes + 1) * painter_variants(&cutter->runs->painter) / cutter->shares[run.piece];
    return likely_tstates(cutter->scene, piece, run.width) + cutter->price * bytes;
}

static void consider(const Cutter *cutter, Way *way, Run run) {
    double cost = cost_of(cutter, run) + way[run.width].cost;
    if (!way->run.width || cost < way->cost)
        *way = (Way){cost, run};
}

static void find_way(const Cutter *cutter, const Changed *cell, Way *way) {
    int32_t longest = cutter->scene->changes ? LONGEST_CHANGING_FILL : LONGEST_FILL;
    for (int32_t width = 1; width <= MIN(cell->together, longest); width++) {
        consider(cutter, way, (Run){cell->column, width, RUN_LIVE});
        if (width > 1 && width <= cell->alike)
            consider(cutter, way, (Run){cell->column, width, RUN_FILL});
        for (int32_t whole = 0; whole < 2 && width <= WIDEST_PIECE; whole++)
            if (cell->shapes[whole][width - 1] != NO_SHAPE)
                consider(cutter, way, (Run){cell->column, width, cell->shapes[whole][width - 1]});
    }
}

/* Where tiles may change, empty runs stand ready in every long gap before this column. */
static void add_empty_runs(const Cutter *cutter, GArray *row, int32_t column) {
    if (!cutter->scene->changes)
        return;
    int32_t next = 0;
    if (row->len) {
        const Run *last = &g_array_index(row, Run, row->len - 1);
        next = last->column + last->width + LONGEST_GAP / 2;
    }
    for (; next + (next ? LONGEST_GAP / 2 : 0) < column; next += LONGEST_GAP)
        g_array_append_vals(row, &(Run){next, 1, RUN_EMPTY}, 1);
}

static void cut_row(const Cutter *cutter, const GArray *cells, GArray *row) {
    g_autofree Way *ways = g_new0(Way, cells->len + 1);
    for (guint i = cells->len; i-- > 0;)
        find_way(cutter, &g_array_index(cells, Changed, i), &ways[i]);
    g_array_set_size(row, 0);
    for (guint i = 0; i < cells->len; i += (guint)ways[i].run.width) {
        add_empty_runs(cutter, row, ways[i].run.column);
        g_array_append_val(row, ways[i].run);
        if (ways[i].run.piece >= 0)
            g_array_index(cutter->runs->pieces, Piece, ways[i].run.piece).uses++;
    }
    add_empty_runs(cutter, row, cutter->runs->looks->terrain->columns);
}

void runs_cut(const Scene *scene, Runs *runs, double price) {
    g_autofree double *shares = g_new0(double, runs->pieces->len + 1);
    Cutter cutter = {scene, runs, price, shares};
    for (int32_t round = 0; round < ROUNDS; round++) {
        for (guint i = 0; i < runs->pieces->len; i++) {
            Piece *piece = &g_array_index(runs->pieces, Piece, i);
            shares[i] = !round        ? g_array_index(runs->shapes->uses, uint32_t, i)
                        : piece->uses ? piece->uses
                                      : MAX(shares[i] / 2, 1);
            piece->uses = 0;
        }
        for (int32_t move = 0; move < B80_MOVES; move++)
            for (guint row = 0; runs->rows[move] && row < runs->rows[move]->len; row++)
                cut_row(&cutter, runs->cells[move]->pdata[row], runs->rows[move]->pdata[row]);
    }
}
