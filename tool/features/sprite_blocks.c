#include "features/sprite_blocks.h"

#include "features/canvas.h"
#include "features/sprite_forms.h"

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
        if (sprite_original(sprite, frame) == frame) {
            z80(z, "pixels_%d_%s:", frame, sprite->name);
            sprite_emit_pixels(canvas, &art, z);
        }
    }
    return z80_size(z);
}

/* Gives their size. Sprites of one size share the routines that `added` has. */
static int32_t add_drafts(Build *build, const Canvas *canvas, const Sprite *sprite,
                          const Rendering *rendering, GHashTable *added) {
    const char *owner = owner_of(build, sprite);
    const int32_t heat = rendering->form == FORM_UNROLLED ? UNROLLED_HEAT : CODE_HEAT;
    int32_t size = 0;
    for (guint i = 0; i < rendering->drafts->len; i++) {
        const Draft *draft = &g_array_index(rendering->drafts, Draft, i);
        if (!g_hash_table_add(added, draft->label))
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

/* The b80_sprite of one frame. */
static void emit_frame(const Uses *uses, const Sprite *sprite, const Rendering *rendering,
                       int32_t frame, Z80 *z) {
    const Canvas *canvas = uses->canvas;
    const char *name = sprite->name;
    const Art art = sprite_art(sprite, frame);
    const bool quick = rendering->form != FORM_SHIFTED;
    if (quick && (uses->modes[MODE_MASKED] || uses->modes[MODE_OR] || uses->modes[MODE_XOR]))
        z80(z, "db %d,%d; dw jumps_%d_%s+%d", MIN(canvas->target->width - art.width + 1, 255),
            canvas->target->height - art.height + 1, frame, name,
            rendering->form == FORM_UNROLLED ? JUMPS_BY_PHASE : 0);
    else
        z80(z, "dw 0,0");
    z80(z, "db %d,%d", art.width, art.height);
    z80(z, "dw pixels_%d_%s", frame, name);
    if (quick && uses->modes[MODE_ALIGNED])
        z80(z, "dw aligned_%d_%s", frame, name);
    else
        z80(z, "dw .-%d", SPRITE_ALIGNED); /* a limit of 0 */
    if (quick && canvas->scene)
        z80(z, "dw masked_%d_%s", frame, name);
    else
        z80(z, "dw %s", canvas->scene ? "sprite_whole_table" : "0");
    z80(z, "db %d,%d,%d,%d", in_cost_units(rendering->costs[frame]),
        in_cost_units(sprite_clipped_tstates(canvas, &art, MODE_MASKED, true)),
        sprite->attribute_keep, sprite->attribute_set);
}

static int32_t add_frames(Build *build, const Uses *uses, const Sprite *sprite,
                          const Rendering *rendering) {
    g_autofree char *label = g_strconcat("_sprite_", sprite->name, NULL);
    Z80 *z = build_block(
        build, (BlockSpec){label, owner_of(build, sprite), PLACE_FIXED, FRAMES_HEAT, SPRITE_SIZE});
    for (int32_t frame = 0; frame < sprite->count; frame++)
        emit_frame(uses, sprite, rendering, sprite_original(sprite, frame), z);
    g_assert(z80_size(z) == sprite->count * SPRITE_SIZE);
    return z80_size(z);
}

static void report(Build *build, const Uses *uses, const Sprite *sprite, const Rendering *rendering,
                   int32_t size) {
    g_autoptr(GString) times = g_string_new(NULL);
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        if (rendering->tstates[mode])
            g_string_append_printf(times, ", %s %d T",
                                   uses->modes[mode] ? MODE_NAMES[mode] : "place",
                                   rendering->tstates[mode]);
    build_report(build, "sprite %s: %d frame%s of %dx%d, %s, %d bytes%s", sprite->name,
                 sprite->count, sprite->count == 1 ? "" : "s", sprite->width, sprite->height,
                 FORM_NAMES[rendering->form], size, times->str);
    if (sprite->form != FORM_AUTO && sprite->form != FORM_SHIFTED)
        build_advise(build, "Sprite %s would take %d bytes less without `form = %s`.", sprite->name,
                     rendering->size, FORM_NAMES[sprite->form]);
}

/* The calls cannot be made until the forms are known. Their slow paths can, and then the routines
 * that those need are counted when the room is measured. */
static void start_calls(Build *build, const Uses *uses) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        g_autofree char *label = g_strconcat(MODE_NAMES[mode], "_clipped", NULL);
        if (uses->modes[mode])
            sprite_emit_put_clipped(
                uses->canvas, mode,
                build_block(build,
                            (BlockSpec){label, "engine", canvas_place(uses->canvas), PUT_HEAT, 0}));
    }
}

static void finish_calls(Build *build, const Uses *uses, const GPtrArray *renderings) {
    Jumps jumps = {0};
    for (guint i = 0; i < renderings->len; i++) {
        const Form form = ((const Rendering *)renderings->pdata[i])->form;
        jumps.by_phase |= form == FORM_UNROLLED;
        jumps.by_shift |= form == FORM_PRESHIFTED || form == FORM_COMPILED;
    }
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (!uses->modes[mode])
            continue;
        const BlockSpec spec = {sprite_put_label(mode), "engine", canvas_place(uses->canvas),
                                PUT_HEAT, 0};
        sprite_emit_put(uses->canvas, mode, jumps, build_block(build, spec));
        jumps.slot++;
    }
}

/* What is still to come, apart from the forms themselves. */
static int32_t bytes_to_come(const Uses *uses, const GPtrArray *sprites) {
    enum { SMALL_PARTS = 160, INK_PARTS = 80, ROW_TABLE = 512 };
    int32_t bytes = SMALL_PARTS + (uses->canvas->has_ink ? INK_PARTS : 0);
    int32_t calls = 0;
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        calls += uses->modes[mode];
    for (guint i = 0; i < sprites->len; i++)
        bytes += (((const Sprite *)sprites->pdata[i])->count + 1) * SPRITE_SIZE;
    return bytes + calls * PUT_MOST_BYTES + (calls && uses->canvas->spectrum ? ROW_TABLE : 0);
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
    start_calls(build, &uses);
    uint64_t made = 0;
    canvas_generate(build, &canvas, &made);

    const int32_t room = sprites->len ? build_room(build, canvas_art_place(&canvas)) : 0;
    g_autoptr(GPtrArray) renderings =
        renderings_choose(sprites, &uses, room - bytes_to_come(&uses, sprites));
    g_autoptr(GHashTable) added = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < sprites->len; i++) {
        sizes[i] += add_drafts(build, &canvas, sprites->pdata[i], renderings->pdata[i], added) +
                    add_frames(build, &uses, sprites->pdata[i], renderings->pdata[i]);
        report(build, &uses, sprites->pdata[i], renderings->pdata[i], sizes[i]);
    }
    finish_calls(build, &uses, renderings);
    canvas_generate(build, &canvas, &made);
    return true;
}
