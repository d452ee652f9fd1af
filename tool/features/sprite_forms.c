#include "features/sprite_forms.h"

#include <string.h>

const char *const FORM_NAMES[] = {"shifted", "preshifted", "compiled", "unrolled", "auto", NULL};

Art sprite_art(const Sprite *sprite, int32_t frame) {
    return (Art){sprite->width, sprite->height,
                 sprite->shades + (size_t)frame * sprite->width * sprite->height, sprite->ink};
}

int32_t sprite_original(const Sprite *sprite, int32_t frame) {
    int32_t first = 0;
    while (memcmp(sprite_art(sprite, first).shades, sprite_art(sprite, frame).shades,
                  (size_t)sprite->width * sprite->height) != 0)
        first++;
    return first;
}

/* A rendering under way. */
typedef struct {
    const Sprite *sprite;
    const Uses *uses;
    Rendering *rendering;
    int32_t copier_tstates[MODE_COUNT][SPRITE_MOST_COLUMNS + 1]; /* 0 until it is made */
    int32_t frame;
    Art art;
} Maker;

static void draft_clear(gpointer data) {
    g_free(((Draft *)data)->label);
    z80_free(((Draft *)data)->z);
}

/* Takes the label over. */
static Z80 *add_draft(Maker *maker, char *label, int32_t align, bool read_unpaged) {
    const Draft draft = {label, align, read_unpaged, z80_new()};
    g_array_append_val(maker->rendering->drafts, draft);
    return draft.z;
}

static char *frame_label(const Maker *maker, const char *kind) {
    return g_strdup_printf("%s_%d_%s", kind, maker->frame, maker->sprite->name);
}

static char *routine_label(const Maker *maker, Mode mode, int32_t shift, int32_t phase) {
    char kind[32];
    g_snprintf(kind, sizeof kind, phase == ANY_PHASE ? "%s_x%d" : "%s_x%dy%d", MODE_NAMES[mode],
               shift, phase);
    return frame_label(maker, kind);
}

/* Gives the time of the routine that it refers to. */
static int32_t emit_preshifted(Maker *maker, Mode mode, int32_t shift, Z80 *z) {
    const int32_t columns = art_columns(&maker->art, shift);
    g_autofree char *copier =
        g_strdup_printf("copier_%s_%dx%d", MODE_NAMES[mode], columns, maker->art.height);
    int32_t *tstates = &maker->copier_tstates[mode][columns];
    if (!*tstates) {
        Z80 *shared = add_draft(maker, g_strdup(copier), 0, false);
        sprite_emit_copier(maker->uses->canvas, mode, columns, maker->art.height, shared);
        *tstates = z80_tstates(shared);
    }
    z80(z, "ld de,.+6; jp %s", copier);
    sprite_emit_shifted_copy(&maker->art, mode, shift, z);
    return *tstates;
}

/* The routines for the eight shifts, as one block. Gives their mean time. */
static int32_t add_routines(Maker *maker, Mode mode, int32_t phase) {
    const Canvas *canvas = maker->uses->canvas;
    Z80 *z = add_draft(maker, routine_label(maker, mode, 0, phase), 0, false);
    int32_t total = 0;
    for (int32_t shift = 0; shift < 8; shift++) {
        g_autofree char *label = routine_label(maker, mode, shift, phase);
        if (shift)
            z80(z, "%s:", label);
        int32_t lines = maker->art.height;
        int32_t tstates = -z80_tstates(z);
        if (maker->rendering->form == FORM_PRESHIFTED)
            tstates += emit_preshifted(maker, mode, shift, z);
        else
            lines = sprite_emit_compiled(canvas, &maker->art, mode, shift, phase, z);
        tstates += z80_tstates(z);
        total += tstates + (phase == ANY_PHASE ? sprite_hook_tstates(canvas, lines, false) : 0);
        int32_t *cost = &maker->rendering->costs[maker->frame];
        if (mode == MODE_MASKED && phase == ANY_PHASE)
            *cost = MAX(*cost, tstates + sprite_hook_tstates(canvas, lines, true));
    }
    return total / 8;
}

static void add_jumps(Maker *maker) {
    const bool by_phase = maker->rendering->form == FORM_UNROLLED;
    g_autoptr(Z80) table = z80_new();
    for (Mode mode = 0; mode < MODE_ALIGNED; mode++) {
        for (int32_t i = 0; maker->uses->modes[mode] && i < (by_phase ? 64 : 8); i++) {
            g_autofree char *routine =
                routine_label(maker, mode, i % 8, by_phase ? i / 8 : ANY_PHASE);
            sprite_emit_jump(routine, table);
        }
    }
    if (z80_size(table)) {
        const int32_t align = MIN(1 << g_bit_storage(z80_size(table) - 1), 256);
        z80_append(add_draft(maker, frame_label(maker, "jumps"), align, false), table);
    }
}

static void add_masked_table(Maker *maker) {
    Z80 *z = add_draft(maker, frame_label(maker, "masked"), 16, false);
    for (int32_t shift = 0; shift < 8; shift++) {
        g_autofree char *routine = routine_label(maker, MODE_MASKED, shift, ANY_PHASE);
        z80(z, "dw %s", routine);
    }
}

/* Every form but the smallest compiles this one routine. */
static int32_t add_aligned(Maker *maker) {
    const Canvas *canvas = maker->uses->canvas;
    const Art *art = &maker->art;
    Z80 *z = add_draft(maker, frame_label(maker, "aligned"), 0, true);
    z80(z, "db %d,%d; ex de,hl", canvas->columns - art_columns(art, 0) + 1,
        canvas->target->height - art->height + 1);
    sprite_emit_compiled(canvas, art, MODE_ALIGNED, 0, ANY_PHASE, z);
    return z80_tstates(z) + sprite_hook_tstates(canvas, art->height, false);
}

/* Gives the mean time of a draw: on the canvas, where the game draws there. */
static int32_t add_mode(Maker *maker, Mode mode) {
    const Uses *uses = maker->uses;
    const bool in_scene = mode == MODE_MASKED && uses->canvas->scene;
    if (!uses->modes[mode] && !in_scene)
        return 0;
    if (maker->rendering->form == FORM_SHIFTED) {
        if (in_scene)
            maker->rendering->costs[maker->frame] =
                sprite_clipped_tstates(uses->canvas, &maker->art, mode, true);
        return sprite_clipped_tstates(uses->canvas, &maker->art, mode, false);
    }
    if (mode == MODE_ALIGNED)
        return add_aligned(maker);
    const bool by_phase = maker->rendering->form == FORM_UNROLLED && uses->modes[mode];
    const int32_t plain = in_scene || !by_phase ? add_routines(maker, mode, ANY_PHASE) : 0;
    if (in_scene)
        add_masked_table(maker);
    int32_t total = 0;
    for (int32_t phase = 0; by_phase && phase < 8; phase++)
        total += add_routines(maker, mode, phase);
    return by_phase ? total / 8 : plain;
}

/* Small blocks fill the gaps that aligned ones leave, so only the largest gap counts. */
static int32_t size_of(const GArray *drafts) {
    int32_t size = 0;
    int32_t gap = 0;
    for (guint i = 0; i < drafts->len; i++) {
        const Draft *draft = &g_array_index(drafts, Draft, i);
        const int32_t align = MAX(draft->align, 1);
        size += (z80_size(draft->z) + align - 1) / align * align;
        gap = MAX(gap, align - 1);
    }
    return size + gap;
}

Rendering *rendering_new(const Sprite *sprite, Form form, const Uses *uses, int32_t room) {
    Rendering *rendering = g_new(Rendering, 1);
    *rendering = (Rendering){.form = form,
                             .drafts = g_array_new(FALSE, FALSE, sizeof(Draft)),
                             .costs = g_new0(int32_t, sprite->count)};
    g_array_set_clear_func(rendering->drafts, draft_clear);
    Maker maker = {.sprite = sprite, .uses = uses, .rendering = rendering};
    int32_t originals = 0;
    for (; maker.frame < sprite->count && rendering->size <= room; maker.frame++) {
        if (sprite_original(sprite, maker.frame) != maker.frame)
            continue;
        originals++;
        maker.art = sprite_art(sprite, maker.frame);
        for (Mode mode = 0; mode < MODE_COUNT; mode++)
            rendering->tstates[mode] += add_mode(&maker, mode);
        if (form != FORM_SHIFTED)
            add_jumps(&maker);
        rendering->size = size_of(rendering->drafts);
    }
    if (rendering->size > room) {
        rendering_free(rendering);
        return NULL;
    }
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        rendering->tstates[mode] /= MAX(originals, 1);
    return rendering;
}

void rendering_free(Rendering *rendering) {
    if (!rendering)
        return;
    g_array_unref(rendering->drafts);
    g_free(rendering->costs);
    g_free(rendering);
}
