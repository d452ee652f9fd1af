/* Shares the memory that is left between the sprites. Each starts in its smallest form. Then the
 * change of form that saves the most time for each byte is made, again and again, while any fits.
 */
#include "features/sprite_forms.h"

/* Beyond this, unrolled code would lie in the Spectrum's slow memory, or push the game there. */
enum { UNROLLED_ROOM = 24 * 1024 };

typedef struct {
    Rendering *options[FORM_AUTO]; /* NULL for a form that is not to be had */
    Form chosen;
} Candidate;

static int32_t time_of(const Rendering *rendering) {
    int32_t total = 0;
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        total += rendering->tstates[mode];
    return total;
}

static bool can_unroll(const Uses *uses) {
    return uses->canvas->spectrum &&
           (uses->modes[MODE_MASKED] || uses->modes[MODE_OR] || uses->modes[MODE_XOR]);
}

static Candidate candidate_for(const Sprite *sprite, const Uses *uses, int32_t room) {
    Candidate candidate = {.chosen = sprite->form == FORM_AUTO ? FORM_SHIFTED : sprite->form};
    if (candidate.chosen == FORM_UNROLLED && !can_unroll(uses))
        candidate.chosen = FORM_COMPILED;
    Rendering **options = candidate.options;
    options[candidate.chosen] = rendering_new(sprite, candidate.chosen, uses, G_MAXINT32);
    if (sprite->form != FORM_AUTO)
        return candidate;
    options[FORM_PRESHIFTED] = rendering_new(sprite, FORM_PRESHIFTED, uses, room);
    options[FORM_COMPILED] = rendering_new(sprite, FORM_COMPILED, uses, room);
    /* Making it takes time, and it is never under four times the size. */
    room = MIN(room, UNROLLED_ROOM);
    if (can_unroll(uses) && options[FORM_COMPILED] && options[FORM_COMPILED]->size * 4 <= room)
        options[FORM_UNROLLED] = rendering_new(sprite, FORM_UNROLLED, uses, room);
    return candidate;
}

/* False when no change is left that fits and saves time. */
static bool improve(Candidate *candidates, guint count, int32_t room) {
    int32_t used = 0;
    for (guint i = 0; i < count; i++)
        used += candidates[i].options[candidates[i].chosen]->size;
    Candidate *best = NULL;
    Form best_form = FORM_SHIFTED;
    double best_gain = 0;
    for (Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        const Rendering *now = candidate->options[candidate->chosen];
        for (Form form = 0; form < FORM_AUTO; form++) {
            const Rendering *option = candidate->options[form];
            const int32_t limit = form == FORM_UNROLLED ? MIN(room, UNROLLED_ROOM) : room;
            if (!option || used - now->size + option->size > limit)
                continue;
            const double gain =
                (double)(time_of(now) - time_of(option)) / MAX(option->size - now->size, 1);
            if (gain > best_gain) {
                best = candidate;
                best_form = form;
                best_gain = gain;
            }
        }
    }
    if (best)
        best->chosen = best_form;
    return best != NULL;
}

GPtrArray *renderings_choose(const GPtrArray *sprites, const Uses *uses, int32_t room) {
    g_autofree Candidate *candidates = g_new(Candidate, sprites->len);
    for (guint i = 0; i < sprites->len; i++)
        candidates[i] = candidate_for(sprites->pdata[i], uses, MAX(room, 0));
    while (improve(candidates, sprites->len, room))
        continue;
    GPtrArray *chosen = g_ptr_array_new_with_free_func((GDestroyNotify)rendering_free);
    for (guint i = 0; i < sprites->len; i++) {
        for (Form form = 0; form < FORM_AUTO; form++) {
            if (form == candidates[i].chosen)
                g_ptr_array_add(chosen, candidates[i].options[form]);
            else
                rendering_free(candidates[i].options[form]);
        }
    }
    return chosen;
}
