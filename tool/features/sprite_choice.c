/* Shares the memory that is left between the frames. Each starts in its smallest form. Then the
 * change of form that gains the most for each byte is made, again and again, while any fits.
 *
 * The gain is in the square of the time, as the slowest frames decide whether a game holds its
 * rate. Every sprite is taken to be drawn equally often, so a frame of a long one counts for less.
 *
 * Edge copies and the pair routine take only the room that is left after that. */
#include "features/sprite_forms.h"

/* Beyond this, unrolled code would lie in the Spectrum's slow memory, or push the game there. */
enum { UNROLLED_ROOM = 24 * 1024 };

/* Forms that the user has set are far from fitting by now, and making more only delays the error.
 */
enum { HOPELESS = 256 * 1024 };

enum { PRESHIFT_BYTES = 230 }; /* runtime/ti86/preshift.s */

/* The frames that would share some routines. */
typedef struct {
    Shared *shared;
    int32_t users;
} Kin;

typedef struct {
    Rendering *options[FORM_AUTO]; /* NULL for a form that is not to be had */
    Form chosen;
    Kin *kins[FORM_AUTO];
} Candidate;

typedef struct {
    const Uses *uses;
    Bytes room, used;
    int32_t second_room, calls_room;
    int32_t largest;    /* of the blocks chosen so far */
    int32_t preshifted; /* frames that have been so at any time */
    GArray *candidates; /* Candidate */
    GHashTable *kins;
} Choice;

static void kin_free(gpointer data) {
    shared_free(((Kin *)data)->shared);
    g_free(data);
}

static Kin *kin_of(Choice *choice, const Sprite *sprite, Form form) {
    gpointer key = GINT_TO_POINTER(shared_key(sprite, form));
    Kin *kin = g_hash_table_lookup(choice->kins, key);
    if (!kin) {
        kin = g_new(Kin, 1);
        *kin = (Kin){shared_new(sprite, form, choice->uses), 0};
        g_hash_table_insert(choice->kins, key, kin);
    }
    return kin;
}

/* The bytes that making one more frame's copies at start-up would add to the runtime. */
static int32_t preshift_bytes(const Choice *choice) {
    return !choice->preshifted && choice->uses->canvas->preshifts_at_start ? PRESHIFT_BYTES : 0;
}

/* Whether so much may be used, once there is a block of that size too. */
static bool fits(const Choice *choice, Bytes used, int32_t block) {
    /* Filling two stretches may leave almost a block unused in the first. */
    const int32_t more = MAX(choice->second_room - MAX(choice->largest, block), 0);
    return used.all <= choice->room.all + more && used.loaded <= choice->room.loaded + more;
}

/* What would be used after a change of form. */
static Bytes used_with(const Choice *choice, const Candidate *candidate, Form form) {
    const Bytes now = candidate->options[candidate->chosen]->size;
    const Bytes then = candidate->options[form]->size;
    const Kin *left = candidate->kins[candidate->chosen];
    const Kin *joined = candidate->kins[form];
    const int32_t shared = (form == FORM_PRESHIFTED ? preshift_bytes(choice) : 0) +
                           (joined->users ? 0 : joined->shared->size) -
                           (left->users == 1 ? left->shared->size : 0);
    return (Bytes){choice->used.all + then.all - now.all + shared,
                   choice->used.loaded + then.loaded - now.loaded + shared};
}

static void change(Choice *choice, Candidate *candidate, Form form) {
    choice->used = used_with(choice, candidate, form);
    candidate->kins[candidate->chosen]->users--;
    candidate->kins[form]->users++;
    candidate->chosen = form;
    choice->preshifted += form == FORM_PRESHIFTED;
    choice->largest = MAX(choice->largest, candidate->options[form]->largest);
}

static bool is_offered(Form form, const Uses *uses) {
    const bool shifts = uses_jumps(uses) || uses->canvas->scene;
    return form == FORM_COMPILED || (shifts && form != FORM_UNROLLED);
}

static bool can_unroll(const Uses *uses) {
    return uses->canvas->spectrum && uses_jumps(uses);
}

/* A form is not made for more frames than could have it. */
static void add_candidates(Choice *choice, const Sprite *sprite) {
    Form set =
        sprite->form == FORM_UNROLLED && !can_unroll(choice->uses) ? FORM_COMPILED : sprite->form;
    int32_t made[FORM_AUTO] = {0};
    for (int32_t frame = 0; frame < sprite->count; frame++) {
        if (sprite->originals[frame] != frame)
            continue;
        if (choice->used.all > HOPELESS)
            set = FORM_SMALLEST;
        Candidate candidate = {.chosen = FORM_SMALLEST};
        for (Form form = 0; form < FORM_AUTO; form++) {
            candidate.kins[form] = kin_of(choice, sprite, form);
            const bool offered = set == FORM_AUTO && is_offered(form, choice->uses) &&
                                 made[form] < choice->room.loaded + choice->second_room;
            if (!offered && form != set && form != FORM_SMALLEST)
                continue;
            candidate.options[form] =
                rendering_new(sprite, frame, form, choice->uses, candidate.kins[form]->shared);
            made[form] += candidate.options[form]->size.loaded;
        }
        choice->used.all += candidate.options[FORM_SMALLEST]->size.all;
        choice->used.loaded += candidate.options[FORM_SMALLEST]->size.loaded;
        candidate.kins[FORM_SMALLEST]->users++;
        if (set != FORM_AUTO)
            change(choice, &candidate, set);
        g_array_append_val(choice->candidates, candidate);
    }
}

static double loss_of(const Rendering *rendering) {
    double total = 0;
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        total += (double)rendering->tstates[mode] * rendering->tstates[mode];
    return total / rendering->sprite->count;
}

/* The gain for the share of the room taken; 0 if the change does not fit. */
static double gain_of(const Choice *choice, const Candidate *candidate, Form form) {
    const Rendering *now = candidate->options[candidate->chosen];
    const Rendering *then = candidate->options[form];
    if (!then || now->sprite->form != FORM_AUTO)
        return 0;
    if (!fits(choice, used_with(choice, candidate, form), then->largest))
        return 0;
    const double share =
        (double)MAX(then->size.all - now->size.all, 1) / MAX(choice->room.all, 1) +
        (double)MAX(then->size.loaded - now->size.loaded, 1) / MAX(choice->room.loaded, 1);
    return (loss_of(now) - loss_of(then)) / share;
}

/* False when no change is left that fits and saves time. */
static bool improve(Choice *choice) {
    Candidate *best = NULL;
    Form best_form = FORM_SMALLEST;
    double best_gain = 0;
    for (guint i = 0; i < choice->candidates->len; i++) {
        Candidate *candidate = &g_array_index(choice->candidates, Candidate, i);
        for (Form form = 0; form < FORM_AUTO; form++) {
            const double gain = gain_of(choice, candidate, form);
            if (gain > best_gain) {
                best = candidate;
                best_form = form;
                best_gain = gain;
            }
        }
    }
    if (best)
        change(choice, best, best_form);
    return best != NULL;
}

/* Unrolling takes some seven times the memory, so it is for all of a sprite's frames or none. */
static void try_unrolling(Choice *choice, Candidate *frames, guint count) {
    enum { LEAST_GROWTH = 4, ALIGNMENT = 256 };
    const int32_t room = MIN(choice->room.loaded, UNROLLED_ROOM) - choice->used.all - ALIGNMENT;
    int32_t growth = 0;
    for (guint i = 0; i < count; i++)
        growth += LEAST_GROWTH * frames[i].options[frames[i].chosen]->size.all;
    for (guint i = 0; i < count; i++) {
        const Rendering *now = frames[i].options[frames[i].chosen];
        if (growth > room || now->form != FORM_COMPILED || now->sprite->form != FORM_AUTO)
            return;
        Rendering *then = rendering_new(now->sprite, now->frame, FORM_UNROLLED, choice->uses, NULL);
        frames[i].options[FORM_UNROLLED] = then;
        growth += then->size.all - (LEAST_GROWTH + 1) * now->size.all;
    }
    for (guint i = 0; growth <= room && i < count; i++)
        change(choice, &frames[i], FORM_UNROLLED);
}

static void unroll(Choice *choice) {
    Candidate *all = (Candidate *)(gpointer)choice->candidates->data;
    for (guint first = 0, end = 0; first < choice->candidates->len; first = end) {
        while (end < choice->candidates->len &&
               all[end].options[FORM_SMALLEST]->sprite == all[first].options[FORM_SMALLEST]->sprite)
            end++;
        try_unrolling(choice, all + first, end - first);
    }
}

/* ---- Faster clipping ---- */

/* What the clipping routines have beyond their column routines. */
static int32_t clippers_bytes(const Uses *uses, const Edges *edges, bool pairs) {
    g_autoptr(Z80) z = z80_new();
    for (Mode mode = 0; mode < MODE_ALIGNED; mode++)
        if (uses_mode(uses, mode))
            faster_clipping_emit(edges, pairs, uses, mode, z);
    return z80_size(z);
}

/* Whether there is room for so much more in the clipping routines, and for `more` besides. */
static bool clippers_fit(const Choice *choice, int32_t clippers, Bytes more, int32_t block) {
    const Bytes used = {choice->used.all + clippers + more.all,
                        choice->used.loaded + clippers + more.loaded};
    return clippers && clippers <= choice->calls_room && fits(choice, used, MAX(block, clippers));
}

static void try_edges(Choice *choice, const GPtrArray *chosen, Rendering *rendering) {
    rendering->edges = rendering_new_edges(rendering, choice->uses);
    const Edges edges = edges_of(chosen);
    const int32_t gap = edges.frames == 1 ? EDGE_TABLE_BYTES : 0; /* before the tables */
    const Bytes more = {rendering->edges->size.all + gap + preshift_bytes(choice),
                        rendering->edges->size.loaded + gap + preshift_bytes(choice)};
    const int32_t block =
        MAX(rendering->edges->largest, edges.frames * EDGE_MOST_PARTS * EDGE_TABLE_BYTES);
    if (!clippers_fit(choice, clippers_bytes(choice->uses, &edges, false), more, block)) {
        g_clear_pointer(&rendering->edges, rendering_free);
        return;
    }
    choice->used = (Bytes){choice->used.all + more.all, choice->used.loaded + more.loaded};
    choice->preshifted++;
    choice->largest = MAX(choice->largest, block);
}

static void try_pairs(const Choice *choice, const GPtrArray *chosen) {
    bool wanted = false;
    for (guint i = 0; i < chosen->len; i++) {
        const Rendering *rendering = chosen->pdata[i];
        const Art art = sprite_art(rendering->sprite, rendering->frame);
        wanted |= !rendering->edges && sprite_is_pair(&art);
    }
    const Edges edges = edges_of(chosen);
    if (wanted && clippers_fit(choice, clippers_bytes(choice->uses, &edges, true), (Bytes){0}, 0))
        for (guint i = 0; i < chosen->len; i++)
            rendering_use_pairs(chosen->pdata[i], choice->uses);
}

/* Pre-shifted frames get edge copies first, as they need only tables. */
static void speed_up_clipping(Choice *choice, const GPtrArray *chosen) {
    for (Form form = FORM_PRESHIFTED; form < FORM_AUTO; form++)
        for (guint i = 0; i < chosen->len; i++)
            if (((Rendering *)chosen->pdata[i])->form == form)
                try_edges(choice, chosen, chosen->pdata[i]);
    try_pairs(choice, chosen);
}

GPtrArray *renderings_choose(const GPtrArray *sprites, const Uses *uses, Room room) {
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(GHashTable) kins = g_hash_table_new_full(NULL, NULL, NULL, kin_free);
    Choice choice = {.uses = uses,
                     .room = room.largest,
                     .second_room = room.second,
                     .calls_room = room.calls,
                     .candidates = candidates,
                     .kins = kins};
    for (guint i = 0; i < sprites->len; i++)
        add_candidates(&choice, sprites->pdata[i]);
    while (improve(&choice))
        continue;
    if (can_unroll(uses))
        unroll(&choice);
    GPtrArray *chosen = g_ptr_array_new_with_free_func((GDestroyNotify)rendering_free);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        for (Form form = 0; form < FORM_AUTO; form++) {
            if (form == candidate->chosen)
                g_ptr_array_add(chosen, candidate->options[form]);
            else
                rendering_free(candidate->options[form]);
        }
    }
    speed_up_clipping(&choice, chosen);
    return chosen;
}
