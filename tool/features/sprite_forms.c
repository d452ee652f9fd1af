#include "features/sprite_forms.h"

const char *const FORM_NAMES[] = {"smallest", "shifted", "preshifted", "compiled",
                                  "unrolled", "auto",    NULL};

Art sprite_art(const Sprite *sprite, int32_t frame) {
    return (Art){sprite->width, sprite->height,
                 sprite->shades + (size_t)frame * sprite->width * sprite->height, sprite->ink};
}

static bool in_scene(const Uses *uses, Mode mode) {
    return mode == MODE_MASKED && uses->canvas->scene;
}

/* ---- Drafts ---- */

static void draft_clear(gpointer data) {
    g_free(((Draft *)data)->label);
    z80_free(((Draft *)data)->z);
}

static GArray *drafts_new(void) {
    GArray *drafts = g_array_new(FALSE, FALSE, sizeof(Draft));
    g_array_set_clear_func(drafts, draft_clear);
    return drafts;
}

/* Takes the label over. */
static Z80 *drafts_add(GArray *drafts, char *label, int32_t align, bool read_unpaged) {
    const Draft draft = {label, align, read_unpaged, z80_new()};
    g_array_append_val(drafts, draft);
    return draft.z;
}

static Bytes drafts_size(const GArray *drafts) {
    Bytes size = {0};
    for (guint i = 0; i < drafts->len; i++) {
        const Draft *draft = &g_array_index(drafts, Draft, i);
        const int32_t align = MAX(draft->align, 1);
        const int32_t bytes = (z80_size(draft->z) + align - 1) / align * align;
        size.all += bytes;
        size.loaded += z80_is_blank(draft->z) ? 0 : bytes;
    }
    return size;
}

/* ---- Shared routines ---- */

static char *copier_label(Mode mode, int32_t columns, int32_t lines) {
    return g_strdup_printf("copier_%s_%dx%d", MODE_NAMES[mode], columns, lines);
}

static void add_copiers(Shared *shared, const Art *art, Mode mode, const Uses *uses) {
    Z80 *z = NULL;
    for (int32_t shift = 0; shift < 8; shift++) {
        const int32_t columns = art_columns(art, shift);
        if (!z || columns > art_columns(art, shift - 1)) {
            z = drafts_add(shared->drafts, copier_label(mode, columns, art->height), 0, false);
            sprite_emit_copier(uses->canvas, mode, columns, art->height, z);
        }
        shared->tstates[mode][shift] = z80_tstates(z);
    }
}

static void add_shifters(Shared *shared, int32_t width, Mode mode, const Uses *uses) {
    for (int32_t shift = 0; shift < 8; shift++) {
        char *label = g_strdup_printf("shifter_%s_%d_x%d", MODE_NAMES[mode], width, shift);
        shared->tstates[mode][shift] = sprite_emit_shifter(
            uses->canvas, mode, width, shift, drafts_add(shared->drafts, label, 0, false));
    }
}

static void list_shifters(int32_t width, Mode mode, Z80 *z) {
    for (int32_t shift = 0; shift < 8; shift++)
        z80(z, "dw shifter_%s_%d_x%d", MODE_NAMES[mode], width, shift);
}

static void add_shifter_tables(Shared *shared, int32_t width, const Uses *uses) {
    if (uses->canvas->scene)
        list_shifters(
            width, MODE_MASKED,
            drafts_add(shared->drafts, g_strdup_printf("masked_of_%d", width), 16, false));
    if (!uses_jumps(uses))
        return;
    Z80 *z = drafts_add(shared->drafts, g_strdup_printf("jumps_of_%d", width), 64, true);
    for (Mode mode = 0; mode < MODE_ALIGNED; mode++)
        if (uses->modes[mode])
            list_shifters(width, mode, z);
}

int32_t shared_key(const Sprite *sprite, Form form) {
    return form == FORM_PRESHIFTED ? sprite->height << 8 | sprite->width
           : form == FORM_SHIFTED  ? sprite->width
                                   : 0;
}

Shared *shared_new(const Sprite *sprite, Form form, const Uses *uses) {
    Shared *shared = g_new0(Shared, 1);
    shared->drafts = drafts_new();
    const Art art = sprite_art(sprite, 0);
    for (Mode mode = 0; mode < MODE_ALIGNED; mode++) {
        const bool used = uses_mode(uses, mode);
        if (used && form == FORM_PRESHIFTED)
            add_copiers(shared, &art, mode, uses);
        if (used && form == FORM_SHIFTED)
            add_shifters(shared, art.width, mode, uses);
    }
    if (form == FORM_SHIFTED)
        add_shifter_tables(shared, art.width, uses);
    shared->size = drafts_size(shared->drafts).all;
    return shared;
}

void shared_free(Shared *shared) {
    g_array_unref(shared->drafts);
    g_free(shared);
}

/* ---- Renderings ---- */

typedef struct {
    Rendering *rendering;
    const Uses *uses;
    const Shared *shared;
    Art art;
} Maker;

static char *frame_label(const Maker *maker, const char *kind) {
    return g_strdup_printf("%s_%d_%s", kind, maker->rendering->frame,
                           maker->rendering->sprite->name);
}

static char *routine_label(const Maker *maker, Mode mode, int32_t shift, int32_t phase) {
    char kind[32];
    g_snprintf(kind, sizeof kind, phase == ANY_PHASE ? "%s_x%d" : "%s_x%dy%d", MODE_NAMES[mode],
               shift, phase);
    return frame_label(maker, kind);
}

/* OR and XOR draw the same pixels, so they share their copies. */
static char *copies_label(const Maker *maker, Mode mode) {
    return frame_label(maker, mode == MODE_MASKED ? "masked_copies" : "ink_copies");
}

static bool has_own_copies(const Uses *uses, Mode mode) {
    return mode != MODE_ALIGNED && uses_mode(uses, mode) &&
           !(mode == MODE_XOR && uses->modes[MODE_OR]);
}

static void add_copies(Maker *maker, Mode mode) {
    const Canvas *canvas = maker->uses->canvas;
    char *label = copies_label(maker, mode);
    Z80 *z = drafts_add(maker->rendering->drafts, label, 0, false);
    if (canvas->preshifts_at_start) {
        g_autofree char *pixels = frame_label(maker, "pixels");
        z80_space(z, sprite_copy_offset(&maker->art, mode, 8));
        sprite_emit_preshift_jobs(canvas, &maker->art, mode, pixels, label, maker->rendering->jobs);
    } else {
        sprite_emit_copies(&maker->art, mode, z);
    }
}

/* Gives the time of the copier that it goes on to. */
static int32_t emit_preshifted(Maker *maker, Mode mode, int32_t shift, Z80 *z) {
    const int32_t columns = art_columns(&maker->art, shift);
    g_autofree char *copies = copies_label(maker, mode);
    g_autofree char *copier = copier_label(mode, columns, maker->art.height);
    z80(z, "ld de,%s+%d; jp %s", copies, sprite_copy_offset(&maker->art, mode, shift), copier);
    return maker->shared->tstates[mode][shift];
}

/* The routines for the eight shifts, as one block. Gives their mean time. */
static int32_t add_routines(Maker *maker, Mode mode, int32_t phase) {
    const Canvas *canvas = maker->uses->canvas;
    Rendering *rendering = maker->rendering;
    Z80 *z = drafts_add(rendering->drafts, routine_label(maker, mode, 0, phase), 0, false);
    int32_t total = 0;
    for (int32_t shift = 0; shift < 8; shift++) {
        g_autofree char *label = routine_label(maker, mode, shift, phase);
        if (shift)
            z80(z, "%s:", label);
        int32_t lines = maker->art.height;
        int32_t tstates = -z80_tstates(z);
        if (rendering->form == FORM_PRESHIFTED)
            tstates += emit_preshifted(maker, mode, shift, z);
        else
            lines = sprite_emit_compiled(canvas, &maker->art, mode, shift, phase, z);
        tstates += z80_tstates(z);
        total += tstates + (phase == ANY_PHASE ? sprite_hook_tstates(canvas, lines, false) : 0);
        if (mode == MODE_MASKED && phase == ANY_PHASE)
            rendering->cost =
                MAX(rendering->cost, tstates + sprite_hook_tstates(canvas, lines, true));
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
    const int32_t align = MIN(1 << g_bit_storage(z80_size(table) - 1), 256);
    z80_append(drafts_add(maker->rendering->drafts, frame_label(maker, "jumps"), align, false),
               table);
}

static void list_masked_routines(const Maker *maker, Z80 *z) {
    for (int32_t shift = 0; shift < 8; shift++) {
        g_autofree char *routine = routine_label(maker, MODE_MASKED, shift, ANY_PHASE);
        z80(z, "dw %s", routine);
    }
}

/* Every form that has code for each frame compiles this one routine. */
static int32_t add_aligned(Maker *maker) {
    const Canvas *canvas = maker->uses->canvas;
    const Rendering *rendering = maker->rendering;
    const bool compiled = rendering->form >= FORM_PRESHIFTED;
    char *slow = frame_label(maker, compiled ? "aligned_slow" : "aligned");
    Z80 *z = drafts_add(rendering->drafts, slow, 0, true);
    g_autofree char *frame =
        g_strdup_printf("_sprite_%s+%d", rendering->sprite->name, rendering->frame * SPRITE_SIZE);
    sprite_emit_aligned_slow(frame, z);
    if (!compiled)
        return sprite_whole_tstates(canvas, &maker->art, MODE_ALIGNED, false, false);
    g_autofree char *label = frame_label(maker, "aligned");
    z80(z, "%s:", label);
    const int32_t before = z80_tstates(z);
    sprite_emit_aligned(canvas, &maker->art, slow, z);
    return z80_tstates(z) - before + sprite_hook_tstates(canvas, maker->art.height, false);
}

static int32_t time_shifters(Maker *maker, Mode mode) {
    const Canvas *canvas = maker->uses->canvas;
    int32_t total = 0;
    for (int32_t shift = 0; shift < 8; shift++) {
        const int32_t line = maker->shared->tstates[mode][shift];
        const int32_t most = sprite_shifter_tstates(canvas, line, maker->art.height, true);
        total += sprite_shifter_tstates(canvas, line, maker->art.height, false);
        if (mode == MODE_MASKED)
            maker->rendering->cost = MAX(maker->rendering->cost, most);
    }
    return total / 8;
}

static int32_t time_smallest(Rendering *rendering, const Uses *uses, Mode mode) {
    const Art art = sprite_art(rendering->sprite, rendering->frame);
    if (in_scene(uses, mode))
        rendering->cost = sprite_whole_tstates(uses->canvas, &art, mode, rendering->pairs, true);
    return sprite_whole_tstates(uses->canvas, &art, mode, rendering->pairs, false);
}

/* Gives the mean time of a draw: on the canvas, where the game draws there. */
static int32_t add_mode(Maker *maker, Mode mode) {
    const Uses *uses = maker->uses;
    const Form form = maker->rendering->form;
    if (mode == MODE_ALIGNED)
        return add_aligned(maker);
    if (form == FORM_SHIFTED)
        return time_shifters(maker, mode);
    if (form == FORM_SMALLEST)
        return time_smallest(maker->rendering, uses, mode);
    if (form == FORM_PRESHIFTED && has_own_copies(uses, mode))
        add_copies(maker, mode);
    if (in_scene(uses, mode))
        list_masked_routines(
            maker, drafts_add(maker->rendering->drafts, frame_label(maker, "masked"), 16, false));
    const bool by_phase = form == FORM_UNROLLED && uses->modes[mode];
    const int32_t plain =
        in_scene(uses, mode) || !by_phase ? add_routines(maker, mode, ANY_PHASE) : 0;
    int32_t total = 0;
    for (int32_t phase = 0; by_phase && phase < 8; phase++)
        total += add_routines(maker, mode, phase);
    return by_phase ? total / 8 : plain;
}

static Maker start_rendering(const Sprite *sprite, int32_t frame, Form form, const Uses *uses,
                             const Shared *shared) {
    Rendering *rendering = g_new(Rendering, 1);
    *rendering = (Rendering){
        .sprite = sprite, .frame = frame, .form = form, .drafts = drafts_new(), .jobs = z80_new()};
    return (Maker){rendering, uses, shared, sprite_art(sprite, frame)};
}

/* `more` is the bytes that it takes in blocks that are not its own. */
static Rendering *finish_rendering(Rendering *rendering, int32_t more) {
    rendering->size = drafts_size(rendering->drafts);
    for (guint i = 0; i < rendering->drafts->len; i++)
        rendering->largest =
            MAX(rendering->largest, z80_size(g_array_index(rendering->drafts, Draft, i).z));
    rendering->size.all += z80_size(rendering->jobs) + more;
    rendering->size.loaded += z80_size(rendering->jobs) + more;
    return rendering;
}

Rendering *rendering_new(const Sprite *sprite, int32_t frame, Form form, const Uses *uses,
                         const Shared *shared) {
    Maker maker = start_rendering(sprite, frame, form, uses, shared);
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        if (uses_mode(uses, mode))
            maker.rendering->tstates[mode] = add_mode(&maker, mode);
    if (form >= FORM_PRESHIFTED && uses_jumps(uses))
        add_jumps(&maker);
    return finish_rendering(maker.rendering, 0);
}

void rendering_free(Rendering *rendering) {
    if (!rendering)
        return;
    rendering_free(rendering->edges);
    g_array_unref(rendering->drafts);
    z80_free(rendering->jobs);
    g_free(rendering);
}

/* ---- Faster clipping ---- */

void rendering_use_pairs(Rendering *rendering, const Uses *uses) {
    rendering->pairs = true;
    for (Mode mode = 0; mode < MODE_ALIGNED; mode++)
        if (rendering->form == FORM_SMALLEST && uses_mode(uses, mode))
            rendering->tstates[mode] = time_smallest(rendering, uses, mode);
}

Rendering *rendering_new_edges(const Rendering *rendering, const Uses *uses) {
    Maker maker = start_rendering(rendering->sprite, rendering->frame, rendering->form, uses, NULL);
    int32_t tables = 0;
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        tables += has_own_copies(uses, mode);
        if (has_own_copies(uses, mode) && rendering->form != FORM_PRESHIFTED)
            add_copies(&maker, mode);
    }
    return finish_rendering(maker.rendering, tables * EDGE_TABLE_BYTES);
}

Edges edges_of(const GPtrArray *renderings) {
    Edges edges = {0};
    for (guint i = 0; i < renderings->len; i++) {
        const Rendering *rendering = renderings->pdata[i];
        const Art art = sprite_art(rendering->sprite, rendering->frame);
        if (rendering->edges) {
            edges.frames++;
            edges.columns = MAX(edges.columns, art_columns(&art, 7));
        } else if (rendering->form >= FORM_PRESHIFTED) {
            edges.quick_others = true;
        } else {
            edges.slow_others = true;
        }
    }
    return edges;
}

static void list_copies(const Maker *maker, Mode mode, Z80 *z) {
    g_autofree char *copies = copies_label(maker, mode);
    for (int32_t shift = 0; shift < 8; shift++)
        z80(z, "dw %s+%d", copies, sprite_copy_offset(&maker->art, mode, shift));
}

/* Lists the copies for a mode, or with MODE_COUNT the masked routines. */
static void emit_edge_part(const GPtrArray *renderings, const Uses *uses, Mode mode, Z80 *z) {
    const bool first = z80_size(z) == 0;
    for (guint i = 0; i < renderings->len; i++) {
        Rendering *rendering = renderings->pdata[i];
        const Maker maker = {rendering, uses, NULL,
                             sprite_art(rendering->sprite, rendering->frame)};
        if (!rendering->edges)
            continue;
        g_autofree char *label = frame_label(&maker, "edges");
        if (first)
            z80(z, "%s:", label);
        if (mode == MODE_COUNT)
            list_masked_routines(&maker, z);
        else
            list_copies(&maker, mode, z);
    }
}

void edges_emit_tables(const GPtrArray *renderings, const Uses *uses, Z80 *z) {
    if (uses->canvas->scene)
        emit_edge_part(renderings, uses, MODE_COUNT, z);
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        if (has_own_copies(uses, mode))
            emit_edge_part(renderings, uses, mode, z);
}

void faster_clipping_emit(const Edges *edges, bool pairs, const Uses *uses, Mode mode, Z80 *z) {
    if (pairs && mode != MODE_ALIGNED) {
        z80(z, "%s:", sprite_plain_label(mode));
        sprite_emit_pair(uses->canvas, mode, z);
    } else {
        z80(z, "%s = %s", sprite_plain_label(mode), sprite_columns_label(mode));
    }
    if (!edges->frames || mode == MODE_ALIGNED) {
        z80(z, "%s = %s", sprite_clipped_label(mode), sprite_plain_label(mode));
        return;
    }
    z80(z, "%s:", sprite_clipped_label(mode));
    const int32_t part =
        uses->canvas->scene + (mode != MODE_MASKED && uses_mode(uses, MODE_MASKED));
    sprite_emit_edge_clipper(uses->canvas, mode, edges, part, z);
}
