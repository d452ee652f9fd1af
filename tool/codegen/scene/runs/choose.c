/* Decides whether the runs method can serve, and shares the memory between its code and tables. */
#include "codegen/scene/quick.h"
#include "codegen/scene/runs/runs.h"
#include <stdio.h> //DBG

enum {
    WORDS_LIMIT = 0x8000,
    WIDEST_GROUP_SHIFT = 4,
    PRICES = 20,
    /* Sprites that cannot all be compiled give way to code that is worth this price. */
    SPRITES_PRICE = 10,
};

/* In steps of about a half, from a quarter of a T-state for a byte. */
static double price_of(int32_t step) {
    return (2 + step % 2) * (double)(1 << step / 2) / 8;
}

static void cut_maps(Scene *scene, int32_t price) {
    for (guint i = 0; i < scene->maps->len; i++)
        runs_cut(scene, scene_map(scene, i)->runs, price_of(price));
}

int32_t runs_code_bytes(const Scene *scene) {
    enum { ALWAYS = 4400, FOR_CHANGES = 1100, FOR_ANIMATION = 300, EACH_BLANKED_LINE = 42 };
    return ALWAYS + scene->changes * FOR_CHANGES + scene->animated * FOR_ANIMATION +
           (scene->smooth_x || runs_counts_open(scene)) * blank_fixed_lines(scene) * EACH_BLANKED_LINE;
}

static bool fits_at(Scene *scene, int32_t price, int32_t reserved) {
    cut_maps(scene, price);
    return room_excess(scene) + runs_code_bytes(scene) - 3300 + reserved <= 0;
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
    int32_t least = 0;
    for (int32_t shift = WIDEST_GROUP_SHIFT; !scene->why_not && shift >= 0; shift--) {
        scene->group_shift = shift;
        int32_t price = least = find_price(scene, least, reserve_for(scene));
        if (price > SPRITES_PRICE && shift == WIDEST_GROUP_SHIFT)
            price = find_price(scene, SPRITES_PRICE, 0);
        if (price == PRICES)
            break;
        cut_maps(scene, price);
        int32_t tstates = runs_worst(scene).tstates;
        if (getenv("DBG")) g_printerr("pages %d clears %d shift %d price %d worst %d excess %d\n", option->two_pages, option->clears, shift, price, tstates, room_excess(scene)); //DBG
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
    return !scene->smooth_x && !lists_down && scene->view->row % 2 == 0 &&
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

/* An early start costs some waiting, so it is only for scenes that may need it. A head start has
 * more time the fewer rows it waits for, and as many as fill that time. */
static void choose_starts(Scene *scene) {
    int32_t sprites = scene->build->sprites ? scene->view->sprites : 0;
    int32_t step = runs_worst(scene).tstates, rows = scene->view->rows;
    scene->early =
        step + sprites * plan_sprite_tstates(scene) > budget_of(scene, START_AT_TICK).lead;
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
    }
    return NULL;
}

static bool give_up(Scene *scene) {
    scene->clears = scene->paired = false;
    scene->head_rows = 0;
    return false;
}

bool runs_choose(Scene *scene) {
    bool asked = scene->view->method == SCROLLER_RUNS;
    bool down = plan_moves_down(scene) && !scene->smooth_x;
    scene->method = SCROLLER_RUNS;
    scene->quick = true;
    if ((scene->why_not = obstacle(scene)) ||
        (!choose_option(scene, down) && !(down && asked && choose_option(scene, false))))
        return give_up(scene);
    choose_starts(scene);
    if (getenv("DBG")) g_printerr("head %d spare %d %d sprite %d %d room %d %d\n", scene->head_rows, runs_spare(scene,false), runs_spare(scene,true), plan_sprite_tstates(scene), scene->sprite_bytes, scene->room.fixed, scene->room.fast); //DBG
    if (getenv("EARLY")) scene->early=atoi(getenv("EARLY")); //DBG
    if (getenv("DUMP")) { int x,y,m; sscanf(getenv("DUMP"),"%d %d %d",&x,&y,&m); Runs*r=scene_map(scene,0)->runs; int tot=0; for(int j=0;j<16;j++){GArray*row=r->rows[m]->pdata[y+j]; int t=runs_row_tstates(scene,r,row,x); tot+=t; g_printerr("%5d:",t); for(guint i=0;i<row->len;i++){Run u=g_array_index(row,Run,i); int sh=MIN(u.column+u.width,x+32)-MAX(u.column,x); if(sh>0)g_printerr(" %d+%d%s=%d",u.column-x,u.width,u.piece==-1?"L":u.piece==-2?"F":u.piece<0?"E":runs_piece(r,u.piece)->form==0?"c":runs_piece(r,u.piece)->form==1?"s":"p",run_tstates(scene,r,u,sh));} g_printerr("\n");} g_printerr("total %d\n",tot);} //DBG
    if (asked || runs_spare(scene, true) >= 0)
        return true;
    scene->why_not = "too much changes in a step, with the sprites, to stay ahead of the beam";
    return give_up(scene);
}
