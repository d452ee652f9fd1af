/* The scene: the maps, as the view shows them. */
#include "codegen/scene/scene.h"
#include "base/spectrum.h"
#include "codegen/scene/native.h"
#include "codegen/scene/ring.h"
#include "codegen/scene/world.h"
#include "codegen/sprite_layout.h"
#include "features/canvas.h"
#include "features/sound.h"
#include "features/sprite_forms.h"

enum {
    BYTE_ENTRIES = 256,
    MOST_CHANGES = 1000,
    MOST_FRAMES = 255,
    OVERRUN_TSTATES = 6000,
    INTERRUPT_TSTATES = 320, /* with nothing to do */
    CALLING_TSTATES = 600,   /* more, when it has a hook or a handler to call */
};

static bool load(Build *build, GError **error) {
    for (guint i = 0; build->levels && i < build->levels->all->len; i++) {
        const Level *level = build->levels->all->pdata[i];
        g_string_append_printf(build->header, "extern const b80_map map_%s;\n", level->name);
        for (guint stamp = 0; stamp < level->stamps->len; stamp++)
            g_string_append_printf(build->header, "extern const b80_tile tile_%s_%s;\n",
                                   level->name, g_array_index(level->stamps, Stamp, stamp).name);
        for (guint timing = 0; timing < level->timings->len; timing++) {
            guint frames = ((const GArray *)level->timings->pdata[timing])->len;
            if (frames <= MOST_FRAMES)
                continue;
            section_error(settings_sections(build->settings, "map")->pdata[i], "file", error,
                          "an animation has %u frames, and the limit is %d; shorten it", frames,
                          MOST_FRAMES);
            return false;
        }
    }
    return true;
}

/* What lies under the sprites of a game with no map: black. */
static const Level *empty_level(Build *build) {
    Level *level = build_keep(build, g_new(Level, 1), (GDestroyNotify)level_free);
    *level = (Level){.name = g_strdup("b80_empty"),
                     .tile_width = 8,
                     .tile_height = 8,
                     .cells = g_array_new(false, false, sizeof(Cell)),
                     .sequences = g_array_new(false, false, sizeof(Sequence)),
                     .timings = g_ptr_array_new(),
                     .stamps = g_array_new(false, false, sizeof(Stamp))};
    Cell black = {.attribute = ATTRIBUTE_PLAIN};
    memset(black.bits, 0xFF, sizeof black.bits);
    g_array_append_val(level->cells, black);
    return level;
}

/* A Terrain for each map, or NULL. */
static GPtrArray *make_terrains(Build *build, GError **error) {
    GPtrArray *terrains =
        build_keep(build, g_ptr_array_new_with_free_func((GDestroyNotify)terrain_free),
                   (GDestroyNotify)g_ptr_array_unref);
    bool has_colour = build->target->layout == SCREEN_SPECTRUM;
    if (!build->levels) {
        if (build->native || build_uses(build, "_b80_place"))
            g_ptr_array_add(terrains, terrain_new(empty_level(build), build->view, has_colour, 0));
        return terrains;
    }
    bool changing = build->native || build_uses(build, "_b80_tile_set");
    const GPtrArray *sections = settings_sections(build->settings, "map");
    for (guint i = 0; i < sections->len; i++) {
        int32_t changes = -1;
        if (!section_int(sections->pdata[i], "changes", 1, MOST_CHANGES, &changes, error))
            return NULL;
        g_ptr_array_add(terrains, terrain_new(build->levels->all->pdata[i], build->view, has_colour,
                                              changing ? changes : 0));
    }
    return terrains;
}

static bool generate_native(Build *build, GError **error) {
    const GPtrArray *terrains = make_terrains(build, error);
    if (terrains)
        scene_native(build, terrains);
    return terrains != NULL;
}

static void map_clear(void *data) {
    SceneMap *map = data;
    blocks_free(map->blocks);
    g_clear_pointer(&map->runs, runs_free);
}

static int32_t interrupt_tstates(Build *build) {
    int32_t work =
        sound_hook_tstates(build) + (build_uses(build, "_b80_on_tick") ? build->view->tick : 0);
    return INTERRUPT_TSTATES + (work ? CALLING_TSTATES + work : 0);
}

/* Sprites get their forms from the memory that the scene leaves, so it plans on the best case. The
 * first frame of each stands for the rest. */
static void weigh_sprites(Scene *scene) {
    const Sprites *sprites = scene->build->sprites;
    const Canvas canvas = canvas_of(scene->build);
    const Uses uses = {.canvas = &canvas};
    for (guint i = 0; canvas.scene && sprites && i < sprites->all->len; i++) {
        const Sprite *sprite = sprites->all->pdata[i];
        Form form = sprite->form < FORM_COMPILED ? sprite->form : FORM_COMPILED;
        g_autoptr(Shared) shared = shared_new(sprite, form, &uses);
        Rendering *rendering = rendering_new(sprite, 0, form, &uses, shared);
        scene->sprite_cost = MAX(scene->sprite_cost, (rendering->cost + 255) / 256);
        scene->sprite_bytes += sprite->count * rendering->size.all;
        rendering_free(rendering);
    }
}

static Scene *scene_new(Build *build, const GPtrArray *terrains) {
    const View *view = build->view;
    Scene *scene = build_keep(build, g_new(Scene, 1), g_free);
    *scene = (Scene){
        .build = build,
        .target = build->target,
        .view = view,
        .maps = build_keep(build, g_array_new(false, false, sizeof(SceneMap)),
                           (GDestroyNotify)g_array_unref),
        .kinds = build->levels && build->levels->flags->len > 1 &&
                 (build_uses(build, "_b80_tile_at") || build_uses(build, "_b80_flags_across") ||
                  build_uses(build, "_b80_flags_down")),
        .inks =
            build->sprites && build->sprites->has_ink && build->target->layout == SCREEN_SPECTRUM,
        .smooth_x = view->step_x < 8,
        .smooth_y = view->step_y < 8,
        .shifts = 8 / view->step_x,
        .allowance = interrupt_tstates(build),
        .overrun = build_uses(build, "_b80_on_tick") ? OVERRUN_TSTATES : 0,
    };
    g_array_set_clear_func(scene->maps, map_clear);
    for (guint i = 0; i < terrains->len; i++) {
        Terrain *terrain = terrains->pdata[i];
        SceneMap map = {terrain, blocks_new(terrain, scene->kinds), NULL};
        g_array_append_val(scene->maps, map);
        scene->changes |= terrain->changes > 0;
        scene->animated |= terrain->first_animated < terrain->cells->len;
        scene->wide_grid |= map.blocks->blocks->len + terrain->changes > BYTE_ENTRIES;
        scene->wide_quads |= map.blocks->quads->len + 4 * terrain->changes > BYTE_ENTRIES;
    }
    weigh_sprites(scene);
    return scene;
}

static void emit_drawing(Scene *scene) {
    scene->code = build_block(scene->build, (BlockSpec){"scene_code", "engine", PLACE_FAST, 95, 0});
    bool has_ring = scene->method == SCROLLER_RING || !scene->two_pages;
    present_emit(scene);
    screen_emit(scene);
    jobs_emit(scene);
    pace_emit(scene);
    if (scene->quick)
        patch_emit(scene);
    if (scene->coded) {
        coded_emit(scene);
    } else if (has_ring) {
        ring_emit_slots(scene);
        copy_emit(scene);
    }
    if (!scene->two_pages)
        compose_emit(scene);
    if (scene->method == SCROLLER_RING) {
        ring_emit(scene);
        strip_emit(scene);
        return;
    }
    if (has_ring)
        scene_space(scene, "scene_ring0", PLACE_FAST, ring_bytes(scene), 256);
    runs_emit(scene);
}

/* With no map and no sprite placed, a picture is only a wait. */
static void emit_waiting(Build *build) {
    Z80 *z = build_block(build, (BlockSpec){"_b80_present", "engine", PLACE_FIXED, 10, 0});
    int32_t period = build->view->period * build->target->ticks_per_frame;
    z80(z, "1$:; call _b80_wait; ld a,(_b80_ticks); ld b,a; scene_base = .+1; sub 0; cp %d",
        period);
    z80(z, "jr c,1$; ld a,b; ld (scene_base),a; _b80_redraw:; ret");
    if (build_uses(build, "_b80_world"))
        z80_space(build_block(build, (BlockSpec){"_b80_world", "engine", PLACE_FIXED, 10, 0}),
                  sizeof(b80_world_header));
    z80(z, "_b80_tile_height = 0");
    lookup_emit(&(Scene){.build = build});
}

static bool generate(Build *build, GError **error) {
    static const char *const CALLS[] = {"_b80_present",    "_b80_place",   "_b80_map_use",
                                        "_b80_world",      "_b80_tile_at", "_b80_flags_across",
                                        "_b80_flags_down", "_b80_redraw"};
    bool used = false;
    for (size_t i = 0; i < G_N_ELEMENTS(CALLS); i++)
        used |= build_uses(build, CALLS[i]);
    if (!used)
        return true;
    const GPtrArray *terrains = make_terrains(build, error);
    if (!terrains)
        return false;
    if (!terrains->len) {
        emit_waiting(build);
        return true;
    }
    Scene *scene = scene_new(build, terrains);
    if (!plan_scene(scene, error))
        return false;
    build->view->two_pages = scene->two_pages;
    build->view->scene = scene;
    store_emit(scene);
    lookup_emit(scene);
    emit_drawing(scene);
    return true;
}

const Feature SCENE_FEATURE = {
    .load = load, .generate = generate, .generate_native = generate_native};

/* Once the sprites have their forms, the cost of a picture is known. */
static bool report(Build *build, G_GNUC_UNUSED GError **error) {
    Scene *scene = build->view->scene;
    if (scene) {
        scene->sprite_cost = build->sprites ? build->sprites->cost : 0;
        report_scene(scene);
    }
    return true;
}

const Feature SCENE_REPORT_FEATURE = {.generate = report, .generates_last = true};
