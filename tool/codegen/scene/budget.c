/* The time that a quick picture has. */
#include "codegen/scene/quick.h"

enum {
    /* T-states. */
    WAKE = 600, /* from the end of an interrupt to the first drawing, and for rounding */
    BORDER_UNIT = 256,
    HEAD_DOUBT = 500,
    HEAD_FILTER = 250, /* for each sprite */
};

int32_t budget_erasing(const Scene *scene) {
    int32_t plain = patch_tstates(scene, false), contended = patch_tstates(scene, true);
    return MAX(plain * 256 / BORDER_UNIT, units_above(256 * contended));
}

int32_t budget_lead(const Scene *scene) {
    int32_t border = scene->target->first_pixel - scene->allowance - WAKE;
    return MAX(border, 0) / BORDER_UNIT +
           units_below(beam_time(scene, 0) - scene->target->first_pixel + MIN(border, 0));
}

int32_t budget_gap(const Scene *scene) {
    return pace_early_tstates(scene) / BORDER_UNIT;
}

int32_t budget_head_time(const Scene *scene, int32_t rows) {
    int32_t reach = scene->build->sprites ? cells_touched(scene->build->sprites->height) - 1 : 0;
    return LATEST_FIRST +
           8 * (scene->view->row + MIN(rows + reach, scene->view->rows)) * LONGEST_LINE;
}

int32_t budget_head_gap(const Scene *scene, int32_t rows) {
    const Target *target = scene->target;
    int32_t end = target->first_pixel + target->height * target->line_tstates;
    return budget_gap(scene) + units_below(end - budget_head_time(scene, rows) - BUS_DOUBT -
                                           HEAD_DOUBT - scene->view->sprites * HEAD_FILTER);
}

/* An early start costs some waiting, so it is only for scenes that may need it. */
bool budget_needs_early(const Scene *scene, int32_t rows) {
    return rows + scene_sprites(scene) * plan_sprite_tstates(scene) >
           budget_of(scene, START_AT_TICK).lead;
}

Budget budget_of(const Scene *scene, Start start) {
    int32_t sprites = scene_sprites(scene);
    int32_t each = budget_erasing(scene), erasing = (sprites * each + 255) / 256;
    int32_t gap = start == START_AT_TICK ? 0 : budget_gap(scene);
    /* A game seldom has no sprite in open sky, so the worst case counts on one. */
    if (runs_counts_open(scene) && sprites)
        erasing -= (each - runs_open_tstates(scene)) / 256;
    int32_t late = erasing > gap ? sprites - gap * 256 / each : 0;
    bool ahead = start == START_AHEAD && scene->head_rows;
    int32_t room = (ahead ? budget_head_gap(scene, scene->head_rows) : gap) - erasing;
    return (Budget){units_tstates(MAX(0, room - EARLY_ROWS_UNITS)),
                    ahead ? scene->head_rows : scene->view->rows,
                    units_tstates(budget_lead(scene) - (late * each + 255) / 256)};
}
