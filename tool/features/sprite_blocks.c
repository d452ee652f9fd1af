#include "features/sprite_blocks.h"

#include "features/canvas.h"
#include "features/sprite_forms.h"

enum { EDGES_HEAT = 5 }; /* so that edge copies push nothing else into slow memory */
enum { PIXELS_HEAT = 30, UNROLLED_HEAT = 40, CODE_HEAT = 70, FRAMES_HEAT = 72, PUT_HEAT = 75 };

static const char *owner_of(Build *build, const Sprite *sprite) {
    return build_keep(build, g_strconcat("sprite ", sprite->name, NULL), g_free);
}

static GPtrArray *used_sprites(Build *build) {
    GPtrArray *used = g_ptr_array_new();
    for (guint i = 0; build->sprites && i < build->sprites->all->len; i++) {
        Sprite *sprite = build->sprites->all->pdata[i];
        g_autofree char *label = g_strconcat("_sprite_", sprite->name, NULL);
        if (build_uses(build, label))
            g_ptr_array_add(used, sprite);
    }
    return used;
}

/* Gives their size. */
static int32_t add_pixels(Build *build, const Canvas *canvas, const Sprite *sprite) {
    g_autofree char *label = g_strconcat("pixels_of_", sprite->name, NULL);
    Z80 *z = build_block(build, (BlockSpec){label, owner_of(build, sprite),
                                            canvas_art_place(canvas), PIXELS_HEAT, canvas->planes});
    if (canvas->planes == 2 && sprite->ink == SHADE_LIGHT)
        z80(z, "db 0"); /* its ink is the first plane */
    for (int32_t frame = 0; frame < sprite->count; frame++) {
        const Art art = sprite_art(sprite, frame);
        if (sprite->originals[frame] == frame) {
            z80(z, "pixels_%d_%s:", frame, sprite->name);
            sprite_emit_pixels(canvas, &art, z);
        }
    }
    return z80_size(z);
}

/* Gives their size. It skips those that `added` has, as sprites of one size share some. */
static int32_t add_drafts(Build *build, const Canvas *canvas, const char *owner,
                          const GArray *drafts, int32_t heat, GHashTable *added) {
    int32_t size = 0;
    for (guint i = 0; i < drafts->len; i++) {
        const Draft *draft = &g_array_index(drafts, Draft, i);
        if (!g_hash_table_add(added, g_strdup(draft->label)))
            continue;
        const Place place = draft->read_unpaged ? canvas_place(canvas) : canvas_art_place(canvas);
        /* Aligned tables go first and together, which leaves no gaps between them. */
        z80_append(build_block(build, (BlockSpec){draft->label, owner, place,
                                                  draft->align ? FRAMES_HEAT : heat, draft->align}),
                   draft->z);
        size += z80_size(draft->z);
    }
    return size;
}

static int32_t in_cost_units(int32_t tstates) {
    return MIN((tstates + 255) / 256, 255);
}

/* SPRITE_CLIPPED_COST, in T-states. */
static int32_t clipped_cost(const Canvas *canvas, const Edges *edges, const Rendering *rendering) {
    const Art art = sprite_art(rendering->sprite, rendering->frame);
    const int32_t columns = MAX(art_columns(&art, 7) - 1, 1);
    if (rendering->edges)
        return sprite_edge_tstates(canvas, edges, &art, columns);
    return sprite_edge_detour_tstates(edges, rendering->form >= FORM_PRESHIFTED) +
           sprite_plain_tstates(canvas, &art, MODE_MASKED, rendering->pairs, columns, true);
}

/* The b80_sprite of one frame. */
static void emit_frame(const Uses *uses, const Edges *edges, const Rendering *rendering, Z80 *z) {
    const Canvas *canvas = uses->canvas;
    const Sprite *sprite = rendering->sprite;
    const int32_t frame = rendering->frame;
    const char *name = sprite->name;
    const Art art = sprite_art(sprite, frame);
    const bool quick = rendering->form >= FORM_PRESHIFTED;
    const bool shifters = rendering->form == FORM_SHIFTED;
    z80(z, "db %d,%d", quick ? MIN(canvas->target->width - art.width + 1, 255) : 0,
        quick ? canvas->target->height - art.height + 1 : 0);
    if (quick && uses_jumps(uses))
        z80(z, "dw jumps_%d_%s+%d", frame, name,
            rendering->form == FORM_UNROLLED ? JUMPS_BY_PHASE : 0);
    else if (shifters && uses_jumps(uses))
        z80(z, "dw jumps_of_%d", art.width);
    else
        z80(z, "dw 0");
    z80(z, "db %d,%d", art.width, art.height);
    z80(z, "dw pixels_%d_%s", frame, name);
    if (uses->modes[MODE_ALIGNED])
        z80(z, "dw aligned_%d_%s", frame, name);
    else
        z80(z, "dw 0");
    if (rendering->edges)
        z80(z, "dw edges_%d_%s", frame, name);
    else if (quick && canvas->scene)
        z80(z, "dw masked_%d_%s", frame, name);
    else if (shifters && canvas->scene)
        z80(z, "dw masked_of_%d", art.width);
    else
        z80(z, "dw %s", canvas->scene ? "sprite_whole_table" : "0");
    z80(z, "db %d,%d,%d,%d", in_cost_units(rendering->cost),
        in_cost_units(clipped_cost(canvas, edges, rendering)), sprite->attribute_keep,
        sprite->attribute_set);
}

/* `frames` has the Rendering of each frame. */
static int32_t add_frames(Build *build, const Uses *uses, const Edges *edges,
                          const Rendering *const *frames) {
    const Sprite *sprite = frames[0]->sprite;
    g_autofree char *label = g_strconcat("_sprite_", sprite->name, NULL);
    Z80 *z = build_block(
        build, (BlockSpec){label, owner_of(build, sprite), PLACE_FIXED, FRAMES_HEAT, SPRITE_SIZE});
    for (int32_t frame = 0; frame < sprite->count; frame++)
        emit_frame(uses, edges, frames[frame], z);
    g_assert(z80_size(z) == sprite->count * SPRITE_SIZE);
    return z80_size(z);
}

/* "compiled (put 900 T, put_xor 700 T)", with a count in front unless all frames have the form. */
static void describe_form(GString *text, const Uses *uses, const Rendering *const *frames,
                          Form form) {
    int32_t count = 0;
    int64_t tstates[MODE_COUNT] = {0};
    for (int32_t frame = 0; frame < frames[0]->sprite->count; frame++) {
        count += frames[frame]->form == form;
        for (Mode mode = 0; frames[frame]->form == form && mode < MODE_COUNT; mode++)
            tstates[mode] += frames[frame]->tstates[mode];
    }
    if (!count)
        return;
    g_string_append(text, ", ");
    if (count < frames[0]->sprite->count)
        g_string_append_printf(text, "%d ", count);
    g_string_append(text, FORM_NAMES[form]);
    int32_t listed = 0;
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        if (tstates[mode])
            g_string_append_printf(text, "%s%s %d T", listed++ ? ", " : " (",
                                   uses->modes[mode] ? MODE_NAMES[mode] : "place",
                                   (int32_t)(tstates[mode] / count));
    g_string_append(text, listed ? ")" : "");
}

static void report(Build *build, const Uses *uses, const Rendering *const *frames, int32_t size) {
    const Sprite *sprite = frames[0]->sprite;
    g_autoptr(GString) forms = g_string_new(NULL);
    for (int32_t form = FORM_UNROLLED; form >= FORM_SMALLEST; form--)
        describe_form(forms, uses, frames, form);
    int32_t edged = 0;
    for (int32_t frame = 0; frame < sprite->count; frame++)
        edged += frames[frame]->edges != NULL;
    if (edged == sprite->count)
        g_string_append(forms, ", with edge copies");
    else if (edged)
        g_string_append_printf(forms, ", %d with edge copies", edged);
    build_report(build, "sprite %s: %d frame%s of %dx%d in %d bytes%s", sprite->name, sprite->count,
                 sprite->count == 1 ? "" : "s", sprite->width, sprite->height, size, forms->str);
    if (sprite->form != FORM_AUTO && sprite->form != FORM_SMALLEST)
        build_advise(build, "Without `form = %s`, sprite %s would take a form that fits.",
                     FORM_NAMES[sprite->form], sprite->name);
}

/* Takes the renderings of one sprite, and gives how many they are. */
static int32_t add_sprite(Build *build, const Uses *uses, const Edges *edges,
                          const Rendering *const *renderings, int32_t size, GHashTable *added) {
    const Sprite *sprite = renderings[0]->sprite;
    const char *owner = owner_of(build, sprite);
    g_autofree const Rendering **frames = g_new(const Rendering *, sprite->count);
    int32_t taken = 0;
    bool has[FORM_AUTO] = {false};
    for (int32_t frame = 0; frame < sprite->count; frame++) {
        if (sprite->originals[frame] != frame) {
            frames[frame] = frames[sprite->originals[frame]];
            continue;
        }
        const Rendering *rendering = frames[frame] = renderings[taken++];
        has[rendering->form] = true;
        build->sprites->cost = MAX(build->sprites->cost, in_cost_units(rendering->cost));
        if (rendering->edges) {
            /* Its table of masked routines is among sprite_edge_tables instead. */
            g_hash_table_add(added, g_strdup_printf("masked_%d_%s", frame, sprite->name));
            size +=
                add_drafts(build, uses->canvas, owner, rendering->edges->drafts, EDGES_HEAT, added);
        }
        size += add_drafts(build, uses->canvas, owner, rendering->drafts,
                           rendering->form == FORM_UNROLLED ? UNROLLED_HEAT : CODE_HEAT, added);
    }
    for (Form form = 0; form < FORM_AUTO; form++) {
        g_autoptr(Shared) shared = has[form] ? shared_new(sprite, form, uses) : NULL;
        size +=
            shared ? add_drafts(build, uses->canvas, owner, shared->drafts, PUT_HEAT, added) : 0;
    }
    report(build, uses, frames, size + add_frames(build, uses, edges, frames));
    return taken;
}

static void add_preshift_jobs(Build *build, const GPtrArray *renderings) {
    g_autoptr(Z80) jobs = z80_new();
    for (guint i = 0; i < renderings->len; i++)
        for (const Rendering *part = renderings->pdata[i]; part; part = part->edges)
            z80_append(jobs, part->jobs);
    if (!z80_size(jobs))
        return;
    z80(jobs, "db 0; dw b80_preshift"); /* naming it links it */
    z80_append(
        build_block(build, (BlockSpec){"b80_preshift_jobs", "pre-shifting", PLACE_MAIN, 0, 0}),
        jobs);
}

static Z80 *call_block(Build *build, const Uses *uses, const char *label) {
    return build_block(build,
                       (BlockSpec){label, "engine", canvas_place(uses->canvas), PUT_HEAT, 0});
}

/* The calls cannot be made until the forms are known. Their slow paths can, and then the routines
 * that those need are counted when the room is measured. Gives each mode's clipping routine. */
static void start_calls(Build *build, const Uses *uses, Z80 *clippers[MODE_COUNT]) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        g_autofree char *label = g_strconcat(MODE_NAMES[mode], "_clipped", NULL);
        if (uses->modes[mode])
            sprite_emit_put_clipped(uses->canvas, mode, call_block(build, uses, label));
        if (uses_mode(uses, mode)) {
            clippers[mode] = call_block(build, uses, sprite_columns_label(mode));
            sprite_emit_columns(uses->canvas, mode, clippers[mode]);
        }
    }
}

/* Each clipping routine stays one block, as a scene tells by its address whether it is slow. */
static Edges finish_clippers(Build *build, const Uses *uses, const GPtrArray *renderings,
                             Z80 *const clippers[MODE_COUNT]) {
    const Edges edges = edges_of(renderings);
    const bool pairs = renderings->len && ((const Rendering *)renderings->pdata[0])->pairs;
    const BlockSpec tables = {"sprite_edge_tables", "engine", canvas_art_place(uses->canvas),
                              FRAMES_HEAT, EDGE_TABLE_BYTES};
    if (edges.frames)
        edges_emit_tables(renderings, uses, build_block(build, tables));
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        if (clippers[mode])
            faster_clipping_emit(&edges, pairs, uses, mode, clippers[mode]);
    return edges;
}

static void finish_calls(Build *build, const Uses *uses, const GPtrArray *renderings) {
    Jumps jumps = {0};
    for (guint i = 0; i < renderings->len; i++) {
        const Form form = ((const Rendering *)renderings->pdata[i])->form;
        jumps.shifters |= form == FORM_SHIFTED;
        jumps.by_phase |= form == FORM_UNROLLED;
        jumps.by_shift |= form == FORM_PRESHIFTED || form == FORM_COMPILED;
    }
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (!uses->modes[mode])
            continue;
        sprite_emit_put(uses->canvas, mode, jumps, call_block(build, uses, sprite_put_label(mode)));
        jumps.slot++;
    }
}

/* The most that the calls, the frames and the parts that they need can still add. */
static int32_t bytes_to_come(Build *build, const Uses *uses, const GPtrArray *sprites) {
    enum { SMALL_PARTS_AND_GAPS = 128, INK_PARTS = 64, ROW_TABLE = 512 };
    const Canvas *canvas = uses->canvas;
    g_autoptr(Z80) calls = z80_new();
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        if (uses->modes[mode])
            sprite_emit_put(canvas, mode, (Jumps){true, canvas->spectrum, true, 1}, calls);
    int32_t bytes = SMALL_PARTS_AND_GAPS + z80_size(calls);
    if (z80_size(calls) && canvas->spectrum)
        bytes +=
            (build_uses(build, "canvas_rows") ? 0 : ROW_TABLE) + (canvas->has_ink ? INK_PARTS : 0);
    for (guint i = 0; i < sprites->len; i++)
        bytes += ((const Sprite *)sprites->pdata[i])->count * SPRITE_SIZE;
    return bytes;
}

/* The room that is left while the largest stretch is taken. */
static int32_t second_room(Build *build, Place place, int32_t largest) {
    Z80 *probe = build_block(build, (BlockSpec){"sprites_probe", "engine", place, 99, 0});
    z80_space(probe, largest);
    const int32_t room = build_room(build, place);
    z80_release(probe);
    return room;
}

static Room room_for_forms(Build *build, const Uses *uses, const GPtrArray *sprites) {
    const Canvas *canvas = uses->canvas;
    const Place place = canvas_art_place(canvas);
    const int32_t to_come = bytes_to_come(build, uses, sprites);
    const int32_t loaded = build_room(build, place);
    const int32_t all = canvas->preshifts_at_start ? build_room_most(build, place) : loaded;
    const int32_t second =
        canvas->target->banked && loaded > to_come ? second_room(build, place, loaded) : 0;
    return (Room){{MAX(all, loaded) - to_come, loaded - to_come},
                  second,
                  build_room(build, canvas_place(canvas)) - to_come};
}

bool sprites_generate(Build *build, G_GNUC_UNUSED GError **error) {
    const Canvas canvas = canvas_of(build);
    Uses uses = {.canvas = &canvas};
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        uses.modes[mode] = build_uses(build, sprite_put_label(mode));
    g_autoptr(GPtrArray) sprites = used_sprites(build);
    g_autofree int32_t *sizes = g_new(int32_t, sprites->len);
    for (guint i = 0; i < sprites->len; i++)
        sizes[i] = add_pixels(build, &canvas, sprites->pdata[i]);
    Z80 *clippers[MODE_COUNT] = {NULL};
    start_calls(build, &uses, clippers);
    uint64_t made = 0;
    canvas_generate(build, &canvas, &made);

    const Room room = sprites->len ? room_for_forms(build, &uses, sprites) : (Room){0};
    g_autoptr(GPtrArray) renderings = renderings_choose(sprites, &uses, room);
    const Edges edges = finish_clippers(build, &uses, renderings, clippers);
    g_autoptr(GHashTable) added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0, taken = 0; i < sprites->len; i++)
        taken += add_sprite(build, &uses, &edges,
                            (const Rendering *const *)renderings->pdata + taken, sizes[i], added);
    add_preshift_jobs(build, renderings);
    finish_calls(build, &uses, renderings);
    canvas_generate(build, &canvas, &made);
    return true;
}
