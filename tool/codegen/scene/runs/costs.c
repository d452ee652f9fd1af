/* What the runs method's drawing takes. Unless they say otherwise these are upper bounds, with the
 * waits for the beam and for tables in slow memory. */
#include "codegen/scene/quick.h"
#include "codegen/scene/runs/runs.h"

enum {
    CROWDING = 2, /* eighths of the sprites, beyond an even spread, that may be above any row */

    /* T-states. */
    ROW_TSTATES_BARE = 205,
    PASSED_TSTATES = 62,
    ENTRY_TSTATES = 255, /* of a piece that the window cuts, beside its cells */
    CUT_TSTATES = 195,   /* the part of that for the left edge */
    EMPTY_TSTATES = 52,
    VARIANT_TSTATES = 42,
    LIVE_TSTATES = 470,
    LOWER_TSTATES = 260,
    PAIRED_TSTATES = 28,
    COLOURS_TSTATES = 65,
    LINES_CELL = 153,
    ATTRIBUTE_CELL = 72,
    INK_CELL = 17,
    SMOOTH_CELL = 263,
    SMOOTH_ATTRIBUTE_CELL = 28,
    FILL_TSTATES = 230,
    FILL_LINE_TSTATES = 92,
    FILL_BYTE_TSTATES = 7,
};

static int32_t cell_tstates(const Scene *scene) {
    if (scene->smooth_x)
        return SMOOTH_CELL + scene->colour * SMOOTH_ATTRIBUTE_CELL;
    return LINES_CELL + (scene->inks ? INK_CELL : scene->colour * ATTRIBUTE_CELL);
}

int32_t runs_cells_tstates(const Scene *scene, int32_t cells) {
    return LIVE_TSTATES + (scene->smooth_x ? VARIANT_TSTATES : scene->colour * COLOURS_TSTATES) +
           cells * cell_tstates(scene);
}

int32_t runs_live_tstates(const Scene *scene, int32_t cells) {
    return runs_cells_tstates(scene, cells) +
           scene->paired * (LOWER_TSTATES + cells * cell_tstates(scene));
}

int32_t piece_tstates(const Scene *scene, const Piece *piece, int32_t width, int32_t shown) {
    if (shown == width)
        return piece->tstates;
    if (piece->form != FORM_BY_CELLS)
        return runs_live_tstates(scene, shown);
    return ENTRY_TSTATES + scene->smooth_x * 2 * VARIANT_TSTATES + shown * piece->cell_tstates;
}

int32_t run_tstates(const Scene *scene, const Runs *runs, Run run, int32_t shown) {
    if (run.piece <= RUN_EMPTY)
        return EMPTY_TSTATES + scene->smooth_x * VARIANT_TSTATES;
    if (run.piece == RUN_FILL)
        return LIVE_TSTATES + scene->smooth_x * VARIANT_TSTATES + FILL_TSTATES +
               (8 + scene->colour) * (FILL_LINE_TSTATES + shown * FILL_BYTE_TSTATES);
    if (run.piece == RUN_LIVE)
        return runs_live_tstates(scene, shown);
    return piece_tstates(scene, runs_piece(runs, run.piece), run.width, shown);
}

/* Where tiles may change a run can grow up to the next one. */
guint runs_entry(const Scene *scene, const GArray *row, int32_t column) {
    const Run *runs = (const Run *)(const void *)row->data;
    guint low = 0, high = row->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        bool passed = scene->changes ? middle + 1 < row->len && runs[middle + 1].column <= column
                                     : runs[middle].column + runs[middle].width <= column;
        if (passed)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int32_t runs_row_tstates(const Scene *scene, const Runs *runs, const GArray *row, int32_t column) {
    int32_t total =
        ROW_TSTATES_BARE + scene->smooth_x * VARIANT_TSTATES + scene->paired * PAIRED_TSTATES;
    int32_t group = column >> scene->group_shift << scene->group_shift;
    int32_t end = column + scene->view->columns;
    for (guint i = runs_entry(scene, row, group); i < row->len; i++) {
        Run run = g_array_index(row, Run, i);
        if (run.column >= end)
            break;
        int32_t shown = MIN(run.column + run.width, end) - MAX(run.column, column);
        total += (run.column < column) * PASSED_TSTATES;
        if (shown <= 0)
            continue;
        total += run_tstates(scene, runs, run, shown);
        /* The window's right edge only stops such a piece early. */
        if (run.piece >= 0 && run.column >= column && shown < run.width &&
            runs_piece(runs, run.piece)->form == FORM_BY_CELLS)
            total -= CUT_TSTATES;
    }
    return total;
}

int32_t runs_last_column(const Scene *scene, const Terrain *terrain) {
    return camera_limit(terrain->level->width, scene->view->columns, scene->view->step_x) / 8;
}

int32_t runs_last_row(const Scene *scene, const Terrain *terrain) {
    return camera_limit(terrain->level->height, scene->view->rows, 8) / 8;
}

/* The moves of one step on the fast axes. */
static bool is_promised(const Scene *scene, int32_t move) {
    return move == MOVE_NONE ||
           (!scene->smooth_x && (scene->view->scroll_x || move % 3 == MOVE_NONE % 3));
}

/* `costs` are those of the window's rows, for a step to a camera in that cell. */
typedef void StepVisitor(const Scene *scene, const int32_t *costs, int32_t x, int32_t y,
                         void *user);

static void visit_steps(const Scene *scene, StepVisitor *visit, void *user) {
    for (guint i = 0; i < scene->maps->len; i++) {
        const Runs *runs = scene_map(scene, i)->runs;
        const Terrain *terrain = runs->looks->terrain;
        int32_t lowest = runs_last_row(scene, terrain);
        g_autofree int32_t *costs = g_new0(int32_t, lowest + scene->view->rows);
        visit(scene, costs, 0, 0, user);
        for (int32_t move = 0; move < B80_MOVES; move++) {
            const GPtrArray *rows = is_promised(scene, move) ? runs->rows[move] : NULL;
            for (int32_t x = 0; rows && x <= runs_last_column(scene, terrain); x++) {
                for (guint y = 0; y < rows->len; y++)
                    costs[y] = runs_row_tstates(scene, runs, rows->pdata[y], x);
                for (int32_t y = 0; y <= lowest; y++)
                    visit(scene, costs + y, x, y, user);
            }
        }
    }
}

static void find_worst(const Scene *scene, const int32_t *costs, int32_t x, int32_t y, void *user) {
    Worst step = {0, x, y}, *worst = user;
    for (int32_t row = 0; row < scene->view->rows; row += scene_band(scene))
        step.tstates += costs[row];
    if (step.tstates > worst->tstates)
        *worst = step;
}

Worst runs_worst(const Scene *scene) {
    Worst worst = {0};
    visit_steps(scene, find_worst, &worst);
    return worst;
}

typedef struct {
    Budget early, ahead;
    int32_t sprites; /* T-states */
    int32_t spare;
} Race;

/* The sprites are thought to crowd the upper part of the window. */
static int32_t race_step(const Scene *scene, const int32_t *costs, Budget budget, int32_t sprites) {
    int32_t rows = scene->view->rows, total = 0, spare = budget.lead;
    int32_t reach = sprites ? (scene->build->sprites->height + 6) / 8 : 0;
    for (int32_t row = 0; row < rows; row += scene_band(scene)) {
        budget.room -= costs[row];
        total += row < budget.rows && budget.room >= 0 ? 0 : costs[row];
        int32_t due = sprites * MIN(rows, row + scene->paired + CROWDING * rows / 8) / rows;
        spare = MIN(spare, budget.lead + ROW_TSTATES * MAX(0, row - reach) - total - due);
    }
    return spare;
}

static void find_spare(const Scene *scene, const int32_t *costs, G_GNUC_UNUSED int32_t x,
                       G_GNUC_UNUSED int32_t y, void *user) {
    Race *race = user;
    int32_t early = race_step(scene, costs, race->early, race->sprites);
    int32_t ahead = race_step(scene, costs, race->ahead, race->sprites);
    race->spare = MIN(race->spare, MAX(early, ahead));
}

int32_t runs_spare(const Scene *scene, bool ahead) {
    Start start = scene->early ? START_EARLY : START_AT_TICK;
    Race race = {budget_of(scene, start),
                 budget_of(scene, ahead && scene->early ? START_AHEAD : start),
                 scene_sprites(scene) * plan_sprite_tstates(scene), INT32_MAX};
    visit_steps(scene, find_spare, &race);
    return race.spare;
}
