/* Predicts what a picture costs at the worst camera position, when the camera moves a step on each
 * fast axis and every sprite is the dearest and wholly in view. */
#include "codegen/scene/quick.h"
#include "codegen/scene/ring.h"

/* T-states outside the drawing. */
enum {
    PICTURE_TSTATES = 3000, /* b80_camera, and b80_present's own work */
    JOB_TSTATES = 950,      /* b80_place, and making a job */
    SORTED_JOB_TSTATES = 650,
    EARLY_TSTATES = 3000, /* of waiting, in an early start */
    LOGIC_TSTATES = 2500, /* the least that any game needs */
};

typedef struct {
    int32_t tstates;
    const char *way;
} Prediction;

static int32_t jobs_tstates(const Scene *scene, bool sorted) {
    int32_t sprites = scene_sprites(scene);
    /* A sprite's bound is for its worst shift, under the beam; four fifths of that is typical. */
    return sprites *
           (JOB_TSTATES + sorted * SORTED_JOB_TSTATES + plan_sprite_tstates(scene) * 8 / 10);
}

static int32_t erasing_tstates(const Scene *scene) {
    return scene->view->sprites * patch_tstates(scene, true) * 17 / 20;
}

static int32_t copy_tstates(const Scene *scene) {
    if (scene->coded)
        return coded_copy_tstates(scene);
    int32_t total = scene->unrolled ? scene->unrolled * copy_setup_tstates(scene) : 0;
    for (int32_t row = 0; row < scene->view->rows; row++)
        total += (copy_row_tstates(scene, row) + copy_row_bound(scene, row)) / 2;
    return total;
}

static int32_t strips_tstates(const Scene *scene) {
    int32_t total = 0;
    for (int32_t across = 0; across < 2; across++)
        if (across ? plan_moves_down(scene) : scene->view->scroll_x) {
            Span span = strip_tstates(scene, across, scene->smooth_x);
            total += (span.least + span.most) / 2;
        }
    return total;
}

static Prediction predict_ring(const Scene *scene) {
    const View *view = scene->view;
    if (!plan_moves(scene) && scene->quick)
        return (Prediction){jobs_tstates(scene, true) + erasing_tstates(scene),
                            "only the sprites are redrawn"};
    int32_t strips = strips_tstates(scene);
    int32_t rest = jobs_tstates(scene, !scene->two_pages) + copy_tstates(scene);
    if (scene->two_pages)
        return (Prediction){strips + rest, "drawn on the hidden screen"};
    int32_t wait = beam_time(scene, 0) - scene->target->first_pixel;
    if (plan_behind_spare(scene) >= 0)
        return (Prediction){
            MAX(strips, wait - pace_late_setups(scene) * copy_setup_tstates(scene)) + rest,
            "copied behind the beam"};
    Span row = strip_tstates(scene, true, scene->smooth_x);
    int32_t cell = row.most / view->columns;
    return (Prediction){strips + wait + rest + view->sprites * plan_sprite_cells(scene) * 2 * cell,
                        "copied behind the beam, with the sprites drawn in the buffer"};
}

static int32_t frame_tstates(const Scene *scene) {
    return (scene->target->tick_tstates - scene->allowance) * scene->target->ticks_per_frame;
}

/* The rows' bound is for drawing under the beam; much of it is done in the border. */
static int32_t step_tstates(const Scene *scene, int32_t rows) {
    return rows * 9 / 10 + jobs_tstates(scene, scene->early) + erasing_tstates(scene) +
           scene->early * EARLY_TSTATES;
}

static Prediction predict_runs(const Scene *scene) {
    Worst step = runs_worst(scene);
    char *way = build_keep(
        scene->build, g_strdup_printf("with the camera at %d,%d", 8 * step.column, 8 * step.row),
        g_free);
    if (runs_spare(scene, false) >= 0)
        return (Prediction){step_tstates(scene, step.tstates), way};
    if (runs_spare(scene, true) >= 0)
        return (Prediction){
            step_tstates(scene, step.tstates) + budget_head_time(scene, scene->head_rows), way};
    return (Prediction){(scene->two_pages ? 2 : 3) * scene->target->tick_tstates + step.tstates,
                        way};
}

int32_t report_step_tstates(const Scene *scene) {
    if (scene->method == SCROLLER_RING)
        return predict_ring(scene).tstates;
    /* At a slow fixed rate, light steps cannot make up for the wait of a head start. */
    return scene->view->period > 1 ? predict_runs(scene).tstates
                                   : step_tstates(scene, runs_worst(scene).tstates);
}

void report_scene(const Scene *scene) {
    bool runs = scene->method == SCROLLER_RUNS;
    Prediction prediction = runs ? predict_runs(scene) : predict_ring(scene);
    int32_t frame = frame_tstates(scene);
    int32_t cost = prediction.tstates + PICTURE_TSTATES;
    int32_t frames = MAX((cost + LOGIC_TSTATES + frame - 1) / frame, scene->view->period);
    build_report(
        scene->build,
        "scene: %s method, about %d T for the worst step (%s); holds %d a second, with about "
        "%d T for the game",
        runs ? "runs" : "ring", (cost + 500) / 1000 * 1000, prediction.way,
        (50 + frames / 2) / frames, (frames * frame - cost) / 1000 * 1000);
    if (scene->view->period && frames > scene->view->period)
        build_report(scene->build,
                     "warning: that is less than the `rate` in [view]; a smaller window, "
                     "a larger step or fewer sprites would hold it");
    if (runs && !scene->view->period && frames > 1 && frames <= 3)
        build_report(scene->build,
                     "  Lighter steps are quicker; `rate = %d` in [view] would keep the pace even.",
                     frames > 2 ? 17 : 25);
    if (!runs && scene->why_not)
        build_report(scene->build, "  The runs method, which can reach 50, is not used: %s.",
                     scene->why_not);
}
