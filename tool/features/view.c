/* [view]: where the map is shown, and how it moves. */
#include "build/view.h"
#include "build/build.h"

enum { MOST_SPRITES = 64, DEFAULT_SPRITES = 8, DEFAULT_TICK = 1000, LONGEST_TICK = 10000 };

static bool read_window(View *view, const Target *target, GError **error) {
    int32_t box[4] = {0, 0, target->width, target->height};
    if (!section_ints(view->section, "window", 0, 256, 4, box, error))
        return false;
    if ((box[0] | box[1] | box[2] | box[3]) % 8 || !box[2] || !box[3]) {
        section_error(view->section, "window", error,
                      "the window must be whole cells; give x, y, width and height in multiples "
                      "of 8");
        return false;
    }
    if (box[0] + box[2] > target->width || box[1] + box[3] > target->height) {
        section_error(view->section, "window", error,
                      "the window reaches %d,%d, and the %s's screen is %dx%d; give it a window "
                      "of its own in [view:%s]",
                      box[0] + box[2], box[1] + box[3], target->name, target->width, target->height,
                      target->name);
        return false;
    }
    view->column = box[0] / 8;
    view->row = box[1] / 8;
    view->columns = box[2] / 8;
    view->rows = box[3] / 8;
    return true;
}

static bool read_step(View *view, GError **error) {
    int32_t step[2] = {8, 8};
    if (!section_ints(view->section, "step", 1, 8, 2, step, error))
        return false;
    if (8 % step[0] || 8 % step[1]) {
        section_error(view->section, "step", error,
                      "a step of %d is not possible; use 8, 4, 2 or 1",
                      8 % step[0] ? step[0] : step[1]);
        return false;
    }
    view->step_x = step[0];
    view->step_y = step[1];
    return true;
}

static bool read_choices(View *view, GError **error) {
    static const char *const AXES[] = {"none", "x", "y", "xy", NULL};
    static const char *const RATES[] = {"auto", "50", "25", "17", NULL};
    static const char *const METHODS[] = {"auto", "ring", "runs", NULL};
    int32_t axes = 3, method = SCROLLER_AUTO;
    if (!section_choice(view->section, "scroll", AXES, &axes, error) ||
        !section_choice(view->section, "rate", RATES, &view->period, error) ||
        !section_choice(view->section, "method", METHODS, &method, error))
        return false;
    view->scroll_x = axes & 1;
    view->scroll_y = axes & 2;
    view->method = (Scroller)method;
    return true;
}

static bool load(Build *build, GError **error) {
    const GPtrArray *sections = settings_sections(build->settings, "view");
    View *view = build->view = build_keep(build, g_new(View, 1), g_free);
    *view = (View){.section = sections->len ? sections->pdata[0] : NULL,
                   .columns = build->target->width / 8,
                   .rows = build->target->height / 8,
                   .step_x = 8,
                   .step_y = 8,
                   .scroll_x = true,
                   .scroll_y = true,
                   .sprites = DEFAULT_SPRITES,
                   .tick = DEFAULT_TICK};
    return !view->section ||
           (read_window(view, build->target, error) && read_step(view, error) &&
            read_choices(view, error) &&
            section_int(view->section, "sprites", 0, MOST_SPRITES, &view->sprites, error) &&
            section_int(view->section, "tick", 0, LONGEST_TICK, &view->tick, error));
}

static const SectionKind SECTIONS[] = {
    {"view", false,
     (const char *const[]){"window", "step", "scroll", "sprites", "rate", "tick", "method", NULL}},
    {0},
};

const Feature VIEW_FEATURE = {.sections = SECTIONS, .load = load};
