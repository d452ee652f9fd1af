/* Chooses how the scene is drawn: the quickest way that fits the machine's memory and its beam. */
#include "../../../runtime/z80/runs.h"
#include "codegen/scene/scene.h"
#include "codegen/sprite_layout.h"

enum {
    CODE_BYTES = 2600,  /* about what the scene's own code takes */
    SHIFT_BYTES = 140,  /* and for each shift */
    SPRITE_BYTES = 900, /* and the sprites' shared code */
    LONGEST_SLIDE = 128,
    SHORTEST_SLIDE = 32,
    EARLY_MARGIN = 8000, /* T-states, for sprites that crowd the top of the window */
    CHAIN_LINES = 8,
    NEAR_MISS = 1500, /* bytes */
    WORDS_LIMIT = 0x8000,
};

int32_t plan_sprite_tstates(const Scene *scene) {
    return scene->sprite_cost * ROW_TSTATES / UNITS_IN_ROW + jobs_overhead_tstates(scene);
}

int32_t plan_sprite_cells(const Scene *scene) {
    const Sprites *sprites = scene->build->sprites;
    return sprites ? cells_touched(sprites->width) * cells_touched(sprites->height) : 0;
}

static int32_t other_bytes(const Scene *scene) {
    return CODE_BYTES + SHIFT_BYTES * scene->shifts + 20 * scene->view->sprites +
           (scene->build->sprites ? SPRITE_BYTES : 0) + copy_unrolled_bytes(scene);
}

static int32_t buffer_bytes(const Scene *scene) {
    if (scene->method == SCROLLER_RUNS)
        return looks_code_bytes(scene) + (scene->two_pages ? 0 : ring_bytes(scene));
    return scene->banked_rings ? 0 : scene->shifts * ring_bytes(scene);
}

typedef struct {
    int32_t fast, fixed, draw; /* bytes in one stretch of memory */
    int32_t apart;             /* in the TI-86's other stretch */
} Room;

/* About what the 128K leaves, with the game's own code in its banks. */
static const Room ROOM_128K = {14 * 1024, 23 * 1024, 9 * 1024, 0};

static Room measure_room(const Scene *scene) {
    Build *build = scene->build;
    Room room = {build_room_most(build, PLACE_FAST), build_room_most(build, PLACE_FIXED), 0, 0};
    if (scene->target->banked)
        room.draw = 0x4000 - scene->target->width * scene->target->height / 8 * 9 / 8;
    if (!scene_has_beam(scene) && build_room(build, PLACE_FIXED) < room.fixed)
        room.apart = build_room(build, PLACE_FIXED);
    return room;
}

/* The bytes by which the plan is too large; none or fewer if it fits. */
static int32_t excess(const Scene *scene, Room room) {
    int32_t buffers = buffer_bytes(scene), other = other_bytes(scene);
    int32_t fixed = room.fixed + room.apart;
    if (scene->banked_rings &&
        (ring_bytes(scene) > 0x4000 || 0x4000 / ring_bytes(scene) * 4 < scene->shifts))
        return scene->shifts * ring_bytes(scene);
    if (scene->slow_rings && scene->two_pages)
        fixed += room.draw / ring_bytes(scene) * ring_bytes(scene);
    int32_t over = buffers + other + store_bytes(scene) - fixed;
    if (!scene_has_beam(scene))
        return MAX(over, buffers - room.fixed);
    return MAX(over, (scene->slow_rings ? 0 : buffers) + other - SPRITE_BYTES - room.fast);
}

static bool maps_have_colour(const Scene *scene) {
    for (guint i = 0; i < scene->maps->len; i++)
        if (!scene_map(scene, i)->terrain->one_attribute)
            return true;
    return scene->inks;
}

/* With one screen, the window must be copied between two passes of the beam. */
static bool fit_copy(Scene *scene) {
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
static void hasten_copy(Scene *scene, Room room) {
    if (!copy_can_unroll(scene))
        return;
    Scene quicker = *scene;
    while (plan_behind_spare(&quicker) < 0 && quicker.unrolled < scene->view->rows)
        quicker.unrolled++;
    if (quicker.unrolled > scene->unrolled && plan_behind_spare(&quicker) >= 0 &&
        excess(&quicker, room) + scene->sprite_bytes <= 0)
        scene->unrolled = quicker.unrolled;
}

/* Why the runs method cannot serve the maps, or NULL. */
static const char *runs_obstacle(Scene *scene) {
    if (scene->smooth_y)
        return "it needs a Spectrum and a step of 8 down";
    for (guint i = 0; i < scene->maps->len; i++) {
        SceneMap *map = scene_map(scene, i);
        if (2 * map->terrain->columns * map->terrain->rows > WORDS_LIMIT)
            return "a map is too large for its tables";
        if (!map->runs)
            map->runs = runs_new(map->terrain, scene->smooth_x);
        if (looks_limit(scene, map) >= B80_NO_LOOK)
            return "a map has too many different cells, or pairs of them side by side";
    }
    return NULL;
}

bool plan_moves_down(const Scene *scene) {
    for (guint i = 0; scene->view->scroll_y && i < scene->maps->len; i++)
        if (camera_limit(scene_map(scene, i)->terrain->level->height, scene->view->rows, 8))
            return true;
    return false;
}

int32_t plan_runs_spare(const Scene *scene) {
    int32_t sprites = scene->build->sprites ? scene->view->sprites : 0;
    return pace_quick_lead(scene) - sprites * patch_tstates(scene, true) -
           runs_worst(scene, sprites * plan_sprite_tstates(scene)).lag;
}

/* An early start costs some waiting, so it is only for pictures that may need it. */
static bool runs_keep_ahead(Scene *scene) {
    int32_t spare = plan_runs_spare(scene),
            early = pace_early_patches(scene) * patch_tstates(scene, true);
    scene->early = early && spare < EARLY_MARGIN;
    return spare + early >= 0;
}

/* Sets `why_not` if it fails. */
static bool try_runs(Scene *scene, Room room) {
    bool asked = scene->view->method == SCROLLER_RUNS;
    scene->method = SCROLLER_RUNS;
    scene->two_pages = scene->target->page_count > 1;
    scene->quick = true;
    if (!asked && !scene->view->scroll_x && !scene->view->scroll_y && !scene->changes &&
        !scene->animated)
        return false; /* a ring is as quick while the camera rests, and smaller */
    if (!asked && plan_moves_down(scene))
        scene->why_not = "the camera must be fast down as well as across; `scroll = x` lifts that";
    else if ((scene->why_not = runs_obstacle(scene)))
        return false;
    else if (!fit_copy(scene) || excess(scene, room) > 0)
        scene->why_not = "its tables do not fit in memory";
    else if (!runs_keep_ahead(scene) && !asked)
        scene->why_not = "too much changes in a step, with the sprites, to stay ahead of the beam";
    return !scene->why_not;
}

static bool try_rings(Scene *scene, Room room) {
    const View *view = scene->view;
    scene->method = SCROLLER_RING;
    scene->quick =
        scene_has_beam(scene) && !scene->smooth_y && view->period < 2 && view->columns >= 3;
    scene->two_pages = scene->target->page_count > 1;
    scene->slow_rings = scene->banked_rings = scene->early = false;
    scene->slide = scene_has_beam(scene) ? 0 : LONGEST_SLIDE;
    while (scene->slide > SHORTEST_SLIDE && excess(scene, room) > 0)
        scene->slide /= 2;
    if (fit_copy(scene) && excess(scene, room) <= 0)
        return true;
    if (!scene->target->banked) {
        scene->slide = scene_has_beam(scene) ? LONGEST_SLIDE : scene->slide;
        return fit_copy(scene) && excess(scene, room) <= 0;
    }
    scene->slow_rings = true;
    if (excess(scene, room) <= 0)
        return true;
    scene->slide = LONGEST_SLIDE;
    if (excess(scene, room) <= 0)
        return true;
    scene->slide = 0;
    scene->banked_rings = true;
    scene->two_pages = false;
    return fit_copy(scene) && excess(scene, room) <= 0;
}

/* Whether the rings would serve another view. */
static bool would_fit(const Scene *scene, View view, Room room) {
    Scene other = *scene;
    other.view = &view;
    other.smooth_x = view.step_x < 8;
    other.smooth_y = view.step_y < 8;
    other.shifts = 8 / view.step_x;
    return try_rings(&other, room);
}

static GString *cures(const Scene *scene, Room room) {
    GString *text = g_string_new(NULL);
    View view = *scene->view;
    while (view.step_x < 8 && !would_fit(scene, view, room))
        view.step_x *= 2;
    if (!would_fit(scene, view, room))
        view.step_y = 8;
    if (would_fit(scene, view, room))
        g_string_append_printf(text, "`step = %d %d` would fit; ", view.step_x, view.step_y);
    view = *scene->view;
    while (view.rows > 1 && !would_fit(scene, view, room))
        view.rows--;
    if (would_fit(scene, view, room))
        g_string_append_printf(text, "a window of %dx%d would fit; ", 8 * view.columns,
                               8 * view.rows);
    Scene larger = *scene;
    larger.target = target_find("zx128");
    if (scene_has_beam(scene) && !scene->target->banked &&
        would_fit(&larger, *scene->view, ROOM_128K))
        g_string_append(text, "the zx128 target would fit; ");
    return g_string_append(text, "smaller maps or less code would help");
}

static bool refuse(Scene *scene, Room room, GError **error) {
    const View *view = scene->view;
    g_autoptr(GString) cure = cures(scene, room);
    g_autofree char *cause =
        !fit_copy(scene)
            ? g_strdup("cannot be copied between two passes of the beam")
            : g_strdup_printf("needs %d bytes of buffers and the maps %d, which is about %d more "
                              "than the game leaves",
                              scene->shifts * ring_bytes(scene), store_bytes(scene),
                              excess(scene, room));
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
    Room room = measure_room(scene);
    if (view->method != SCROLLER_RING && scene_has_beam(scene) && try_runs(scene, room))
        return true;
    if (view->method == SCROLLER_RUNS && scene_has_beam(scene)) {
        section_error(view->section, "method", error,
                      "the runs method cannot be used here, as %s; leave `method` out",
                      scene->why_not);
        return false;
    }
    if (try_rings(scene, room)) {
        hasten_copy(scene, room);
        /* Only sprites that crowd the top of the window can hold up a still picture. */
        int32_t all = view->sprites * (patch_tstates(scene, true) + plan_sprite_tstates(scene));
        scene->early = scene->quick && pace_early_patches(scene) && all > pace_quick_lead(scene);
        return true;
    }
    /* The linker has the last word on a near miss, as the size of the code is only a guess here. It
     * also names what is large, where even the least that the scene can take is too much. */
    View least = *view;
    least.step_x = least.step_y = 8;
    least.rows = 1;
    if (fit_copy(scene) && (excess(scene, room) < NEAR_MISS ||
                            (!would_fit(scene, least, room) && store_bytes(scene) < room.fixed))) {
        g_autoptr(GString) cure = cures(scene, room);
        build_advise(scene->build, "For the scene's buffers, %s.", cure->str);
        return true;
    }
    return refuse(scene, room, error);
}
