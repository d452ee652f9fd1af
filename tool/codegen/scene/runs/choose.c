/* Decides whether the runs method can serve, and shares the memory between its code and tables. */
#include "codegen/scene/quick.h"
#include "codegen/scene/runs/runs.h"

enum {
    CHANGES_TSTATES = 8000, /* kept for the live runs that changed tiles make */
    HEAD_MARGIN = 800,      /* a step that is too heavy even for a head start redraws it all */
    WORDS_LIMIT = 0x8000,
    WIDEST_GROUP_SHIFT = 4,
    PRICES = 20,
    /* Sprites that cannot all be compiled give way to code that is worth this price. */
    SPRITES_PRICE = 10,
};

static const char TOO_MUCH[] =
    "too much changes in a step, with the sprites, to stay ahead of the beam";

/* In steps of about a half, from a quarter of a T-state for a byte. */
static double price_of(int32_t step) {
    return (2 + step % 2) * (double)(1 << step / 2) / 8;
}

static void cut_maps(Scene *scene, int32_t price) {
    for (guint i = 0; i < scene->maps->len; i++)
        runs_cut(scene, scene_map(scene, i)->runs, price_of(price));
}

int32_t runs_code_bytes(const Scene *scene) {
    enum { ALWAYS = 4400, FOR_CHANGES = 1700, FOR_ANIMATION = 300, EACH_BLANKED_LINE = 42 };
    return ALWAYS + scene->changes * FOR_CHANGES + scene->animated * FOR_ANIMATION +
           (scene->smooth_x || runs_counts_open(scene)) * blank_fixed_lines(scene) *
               EACH_BLANKED_LINE;
}

static bool fits_at(Scene *scene, int32_t price, int32_t reserved) {
    cut_maps(scene, price);
    return room_excess(scene) + reserved <= 0;
}

/* The lowest price, from `least` on, at which the plan leaves so many bytes; or PRICES. */
static int32_t find_price(Scene *scene, int32_t least, int32_t reserved) {
    if (fits_at(scene, least, reserved))
        return least;
    int32_t fitting = PRICES;
    while (fitting - least > 1) {
        int32_t middle = (least + fitting) / 2;
        *(fits_at(scene, middle, reserved) ? &fitting : &least) = middle;
    }
    return fitting;
}

/* A way to use the method, and the T-states of its worst step. */
typedef struct {
    bool two_pages, lists_down, clears, paired;
    int32_t group_shift, price;
    int32_t tstates;
} Option;

static void find_changes(Scene *scene, Option option) {
    scene->two_pages = option.two_pages;
    scene->lists_down = option.lists_down;
    scene->clears = option.clears;
    scene->paired = option.paired;
    scene->why_not = plan_copy(scene) ? NULL : "the window is too large to copy behind the beam";
    for (guint i = 0; !scene->why_not && i < scene->maps->len; i++) {
        SceneMap *map = scene_map(scene, i);
        g_clear_pointer(&map->runs, runs_free);
        map->runs = runs_new(scene, map->terrain);
        if ((scene->changes || scene->animated) && !runs_can_number(scene, map->runs))
            scene->why_not = "a map has too many different cells, or pairs of them side by side";
    }
}

/* A finer index saves time too, but less for each byte than the copies that speed sprites at the
 * window's edge, which take about half as much as their code. */
static int32_t reserve_for(const Scene *scene) {
    enum { AMPLE = 3000 };
    int32_t finer = WIDEST_GROUP_SHIFT - 1 - scene->group_shift;
    return scene->sprite_bytes + (finer > 0 ? scene->sprite_bytes / 2 + (finer - 1) * AMPLE : 0);
}

static bool share_memory(Scene *scene, Option *option) {
    find_changes(scene, *option);
    option->tstates = INT32_MAX;
    int32_t least = 0, widest = scene->changes ? B80_CHANGING_GROUP_SHIFT : WIDEST_GROUP_SHIFT;
    for (int32_t shift = widest; !scene->why_not && shift >= scene->changes * widest; shift--) {
        scene->group_shift = shift;
        int32_t price = least = find_price(scene, least, reserve_for(scene));
        if (price > SPRITES_PRICE && shift == widest)
            price = find_price(scene, SPRITES_PRICE, 0);
        if (price == PRICES)
            break;
        cut_maps(scene, price);
        int32_t tstates = runs_worst(scene).tstates;
        /* Sprites without their share are about twice as slow. */
        if (price < least)
            tstates += units_tstates(scene->view->sprites * scene->sprite_cost);
        if (tstates > option->tstates)
            break;
        option->group_shift = shift;
        option->price = price;
        option->tstates = tstates;
    }
    if (!scene->why_not && option->tstates == INT32_MAX)
        scene->why_not = "its tables do not fit in memory";
    return !scene->why_not;
}

/* Walls make the same change in row after row, when the camera moves across. */
static bool may_pair(const Scene *scene, bool lists_down) {
    return !scene->smooth_x && !scene->changes && !lists_down && scene->view->row % 2 == 0 &&
           scene->view->rows % 2 == 0;
}

/* The second screen, the lists for longer steps and paired rows are given up only for a clear
 * gain. */
static bool choose_option(Scene *scene, bool lists_down) {
    Option best = {.tstates = INT32_MAX};
    for (int32_t pages = scene->target->page_count; pages > 0; pages--)
        for (int32_t more = scene->smooth_x || may_pair(scene, lists_down); more >= 0; more--) {
            Option option = {.two_pages = pages > 1,
                             .lists_down = lists_down,
                             .clears = more && scene->smooth_x,
                             .paired = more && !scene->smooth_x};
            if (best.tstates != INT32_MAX && !best.price)
                break;
            if (share_memory(scene, &option) && option.tstates < best.tstates / 16 * 15)
                best = option;
        }
    if (best.tstates == INT32_MAX)
        return false;
    find_changes(scene, best);
    scene->group_shift = best.group_shift;
    cut_maps(scene, best.price);
    return true;
}

/* A head start has more time the fewer rows it waits for, and takes as many as fill that time. */
static void choose_starts(Scene *scene) {
    int32_t step = runs_worst(scene).tstates, rows = scene->view->rows;
    scene->early = budget_needs_early(scene, step);
    int32_t best = 0, most = budget_of(scene, START_EARLY).room + ROW_TSTATES;
    for (scene->head_rows = scene_band(scene); scene->early && scene->head_rows < rows;
         scene->head_rows += scene_band(scene)) {
        int32_t drawn = MIN(budget_of(scene, START_AHEAD).room, step * scene->head_rows / rows);
        if (drawn > most) {
            most = drawn;
            best = scene->head_rows;
        }
    }
    scene->head_rows = best;
}

/* A step across changes the cells that differ from their neighbour, at the least. */
static bool is_dense(const Scene *scene, const Terrain *terrain) {
    enum { LEAST_CELL_TSTATES = 130, MOST_TSTATES = 45000 };
    int64_t cells = (int64_t)terrain->columns * terrain->rows, edges = 0;
    for (int64_t at = 1; at < cells; at++)
        edges += terrain->grid[at] != terrain->grid[at - 1];
    return edges * scene->view->columns * scene->view->rows * LEAST_CELL_TSTATES >
           cells * MOST_TSTATES;
}

/* Why the method cannot serve the maps, whatever the memory; or NULL. */
static const char *obstacle(const Scene *scene) {
    if (scene->smooth_y)
        return "it needs a Spectrum and a step of 8 down";
    if (scene->smooth_x && plan_moves_down(scene) && scene->view->method != SCROLLER_RUNS)
        return "at a step under 8 it is fast only across; `scroll = x` lifts that";
    for (guint i = 0; i < scene->maps->len; i++) {
        const Terrain *terrain = scene_map(scene, i)->terrain;
        if (2 * terrain->columns * terrain->rows > MIN(WORDS_LIMIT, scene->room.fixed))
            return "a map is too large for its tables";
        if (scene->view->method != SCROLLER_RUNS && scene->view->scroll_x &&
            is_dense(scene, terrain))
            return TOO_MUCH;
    }
    return NULL;
}

bool runs_choose(Scene *scene) {
    bool asked = scene->view->method == SCROLLER_RUNS;
    bool down = plan_moves_down(scene) && !scene->smooth_x;
    scene->method = SCROLLER_RUNS;
    scene->quick = true;
    if ((scene->why_not = obstacle(scene)) ||
        (!choose_option(scene, down) && !(down && asked && choose_option(scene, false))))
        return false;
    choose_starts(scene);
    int32_t margin = scene->changes                 ? CHANGES_TSTATES
                     : runs_spare(scene, false) < 0 ? HEAD_MARGIN
                                                    : 0;
    if (asked || runs_spare(scene, true) >= margin)
        return true;
    scene->why_not = TOO_MUCH;
    return false;
}
