/* Chooses how the scene is drawn: the quickest way that fits the machine's memory and its beam. */
#include "codegen/scene/quick.h"
#include "codegen/scene/ring.h"

enum {
    LONGEST_SLIDE = 128,
    SHORTEST_SLIDE = 32,
    CHAIN_LINES = 8,
    NEAR_MISS = 1500, /* bytes */
};

/* About what the 128K leaves, with the game's own code in its banks. */
static const SceneRoom ROOM_128K = {.fast = 14 * 1024, .fixed = 23 * 1024, .draw = 9 * 1024};

int32_t plan_sprite_tstates(const Scene *scene) {
    return units_tstates(scene->sprite_cost) + jobs_overhead_tstates(scene);
}

int32_t plan_sprite_cells(const Scene *scene) {
    const Sprites *sprites = scene->build->sprites;
    return sprites ? cells_touched(sprites->width) * cells_touched(sprites->height) : 0;
}

static bool maps_have_colour(const Scene *scene) {
    for (guint i = 0; i < scene->maps->len; i++)
        if (!scene_map(scene, i)->terrain->one_attribute)
            return true;
    return scene->inks;
}

bool plan_copy(Scene *scene) {
    scene->colour = maps_have_colour(scene);
    scene->unrolled = 0;
    if (scene->two_pages || pace_copy_fits(scene))
        return true;
    scene->colour = true;
    for (; scene->unrolled <= (copy_can_unroll(scene) ? scene->view->rows : 0); scene->unrolled++)
        if (pace_copy_fits(scene))
            return true;
    scene->unrolled = 0;
    return false;
}

/* The T-states that a copy behind the beam has left with every sprite drawn on the screen, the last
 * at the bottom and over another. */
int32_t plan_behind_spare(const Scene *scene) {
    const Sprites *sprites = scene->build->sprites;
    int32_t lines = sprites ? sprites->height + CHAIN_LINES : 0;
    return pace_copy_spare(scene) - scene->view->sprites * plan_sprite_tstates(scene) -
           lines * scene->target->line_tstates;
}

/* Sprites in the ring cost much more, so memory that is to spare goes on a quicker copy. */
static void hasten_copy(Scene *scene) {
    if (!copy_can_unroll(scene))
        return;
    Scene quicker = *scene;
    while (plan_behind_spare(&quicker) < 0 && quicker.unrolled < scene->view->rows)
        quicker.unrolled++;
    if (quicker.unrolled > scene->unrolled && plan_behind_spare(&quicker) >= 0 &&
        room_excess(&quicker) + scene->sprite_bytes <= 0)
        scene->unrolled = quicker.unrolled;
}

/* An unrolled row is a clear gain if it is set up while the beam comes down to the window, and
 * takes no fast memory from the sprites or the game. */
static void fill_wait(Scene *scene) {
    if (!copy_can_unroll(scene) || !plan_moves(scene))
        return;
    Scene more = *scene;
    do
        more.unrolled++;
    while (more.unrolled <= scene->view->rows && room_is_ample(&more) &&
           pace_late_setups(&more) == more.unrolled);
    do
        more.unrolled--;
    while (more.unrolled > scene->unrolled && !pace_copy_fits(&more));
    scene->unrolled = more.unrolled;
}

/* A coded ring is quicker, unless it leaves the sprites too little memory to be compiled. */
static void code_ring(Scene *scene) {
    Scene coded = *scene;
    coded.coded = true;
    coded.slow_rings = false;
    coded.slide = 0;
    bool weighed = scene->sprite_bytes || !scene->build->sprites;
    if (coded_serves(scene) && weighed && room_excess(&coded) <= 0)
        *scene = coded;
}

bool plan_moves_down(const Scene *scene) {
    for (guint i = 0; scene->view->scroll_y && i < scene->maps->len; i++)
        if (camera_limit(scene_map(scene, i)->terrain->level->height, scene->view->rows, 8))
            return true;
    return false;
}

bool plan_moves(const Scene *scene) {
    const View *view = scene->view;
    for (guint i = 0; view->scroll_x && i < scene->maps->len; i++)
        if (camera_limit(scene_map(scene, i)->terrain->level->width, view->columns, view->step_x))
            return true;
    return plan_moves_down(scene);
}

/* A ring is as quick while the camera rests, and smaller. */
static bool may_use_runs(const Scene *scene) {
    const View *view = scene->view;
    return scene_has_beam(scene) && view->method != SCROLLER_RING &&
           (view->method == SCROLLER_RUNS || plan_moves(scene) || scene->changes ||
            scene->animated);
}

static bool try_rings(Scene *scene) {
    const View *view = scene->view;
    scene->method = SCROLLER_RING;
    scene->quick =
        scene_has_beam(scene) && !scene->smooth_y && view->period < 2 && view->columns >= 3;
    scene->two_pages = scene->target->page_count > 1;
    scene->slow_rings = scene->banked_rings = scene->early = false;
    scene->clears = scene->paired = false;
    scene->head_rows = 0;
    scene->slide = scene_has_beam(scene) ? 0 : LONGEST_SLIDE;
    while (scene->slide > SHORTEST_SLIDE && room_excess(scene) > 0)
        scene->slide /= 2;
    if (plan_copy(scene) && room_excess(scene) <= 0)
        return true;
    if (!scene->target->banked) {
        scene->slide = scene_has_beam(scene) ? LONGEST_SLIDE : scene->slide;
        return plan_copy(scene) && room_excess(scene) <= 0;
    }
    scene->slow_rings = true;
    if (room_excess(scene) <= 0)
        return true;
    scene->slide = LONGEST_SLIDE;
    if (room_excess(scene) <= 0)
        return true;
    scene->slide = 0;
    scene->banked_rings = true;
    scene->two_pages = false;
    return plan_copy(scene) && room_excess(scene) <= 0;
}

static bool plan_ring(Scene *scene) {
    if (!try_rings(scene))
        return false;
    hasten_copy(scene);
    fill_wait(scene);
    code_ring(scene);
    scene->early = scene->quick && scene_sprites(scene) && budget_needs_early(scene, 0);
    return true;
}

/* Whether the rings would serve another view. */
static bool would_fit(const Scene *scene, View view) {
    Scene other = *scene;
    other.view = &view;
    other.smooth_x = view.step_x < 8;
    other.smooth_y = view.step_y < 8;
    other.shifts = 8 / view.step_x;
    return try_rings(&other);
}

static GString *cures(const Scene *scene) {
    GString *text = g_string_new(NULL);
    View view = *scene->view;
    while (view.step_x < 8 && !would_fit(scene, view))
        view.step_x *= 2;
    if (!would_fit(scene, view))
        view.step_y = 8;
    if (would_fit(scene, view))
        g_string_append_printf(text, "`step = %d %d` would fit; ", view.step_x, view.step_y);
    view = *scene->view;
    while (view.rows > 1 && !would_fit(scene, view))
        view.rows--;
    if (would_fit(scene, view))
        g_string_append_printf(text, "a window of %dx%d would fit; ", 8 * view.columns,
                               8 * view.rows);
    Scene larger = *scene;
    larger.target = target_find("zx128");
    larger.room = ROOM_128K;
    if (scene_has_beam(scene) && !scene->target->banked && would_fit(&larger, *scene->view))
        g_string_append(text, "the zx128 target would fit; ");
    return g_string_append(text, "smaller maps or less code would help");
}

static bool refuse(Scene *scene, GError **error) {
    const View *view = scene->view;
    g_autoptr(GString) cure = cures(scene);
    g_autofree char *cause =
        !plan_copy(scene)
            ? g_strdup("cannot be copied between two passes of the beam")
            : g_strdup_printf("needs %d bytes of buffers and the maps %d, which is about %d more "
                              "than the game leaves",
                              scene->shifts * ring_bytes(scene), store_bytes(scene).fixed,
                              room_excess(scene));
    g_autofree char *text = g_strdup_printf("on the %s, a window of %dx%d at step %d %d %s; %s",
                                            scene->target->name, 8 * view->columns, 8 * view->rows,
                                            view->step_x, view->step_y, cause, cure->str);
    if (!view->section)
        return FAIL(error, "blit80.ini: %s", text);
    section_error(view->section, "step", error, "%s", text);
    return false;
}

bool plan_scene(Scene *scene, GError **error) {
    const View *view = scene->view;
    scene->room = room_measure(scene);
    bool runs = may_use_runs(scene) && runs_choose(scene);
    if (view->method == SCROLLER_RUNS && scene_has_beam(scene)) {
        if (!runs)
            section_error(view->section, "method", error,
                          "the runs method cannot be used here, as %s; leave `method` out",
                          scene->why_not);
        return runs;
    }
    Scene ring = *scene;
    bool fits = plan_ring(&ring);
    if (runs && (!fits || report_step_tstates(scene) <= report_step_tstates(&ring)))
        return true;
    *scene = ring;
    if (runs)
        scene->why_not = "so much changes in a step that a ring is quicker";
    if (fits)
        return true;
    /* The linker has the last word on a near miss, as the size of the code is only a guess here. It
     * also names what is large, where even the least that the scene can take is too much. */
    View least = *view;
    least.step_x = least.step_y = 8;
    least.rows = 1;
    if (plan_copy(scene) &&
        (room_excess(scene) < NEAR_MISS ||
         (!would_fit(scene, least) && store_bytes(scene).fixed < scene->room.fixed))) {
        g_autoptr(GString) cure = cures(scene);
        build_advise(scene->build, "For the scene's buffers, %s.", cure->str);
        return true;
    }
    return refuse(scene, error);
}
