/* [sprite NAME]: its frames, its mirrored copy and its animations. */
#include "base/colour.h"
#include "base/spectrum.h"
#include "features/sprite_blocks.h"
#include "features/sprite_forms.h"

#include <string.h>

enum { MOST_FRAMES = 1024, NATIVE_ALIGN = 4096 };

static void sprite_free(gpointer data) {
    Sprite *sprite = data;
    g_free(sprite->name);
    g_free(sprite->shades);
    g_free(sprite->originals);
    g_free(sprite);
}

static void sprites_free(gpointer data) {
    g_ptr_array_unref(((Sprites *)data)->all);
    g_free(data);
}

/* A colour that is not bright leaves each cell's brightness as it is. */
static bool read_ink(const Build *build, const Section *section, Sprite *sprite, GError **error) {
    const char *text = section_text(section, "ink");
    int32_t on_light = sprite->ink == SHADE_LIGHT;
    if (!section_choice(section, "ink_on", (const char *const[]){"dark", "light", NULL}, &on_light,
                        error))
        return false;
    sprite->attribute_keep = 0xFF;
    if (!text || g_ascii_strcasecmp(text, "none") == 0)
        return true;
    Colour colour = {0};
    const bool known = colour_parse(text, &colour);
    uint8_t index = 0;
    while (index < 16 && !(known && colour_rgb(colour) == colour_rgb(spectrum_colour(index))))
        index++;
    if (index == 16) {
        section_error(
            section, "ink", error,
            "\"%s\" is not a Spectrum colour; use black, blue, red, magenta, green, cyan, "
            "yellow or white, with or without \"bright\" in front, or none",
            text);
        return false;
    }
    if (build->target->layout == SCREEN_SPECTRUM) {
        const int32_t shift = on_light ? 3 : 0;
        const int32_t bright = index & 8 ? ATTRIBUTE_BRIGHT : 0;
        sprite->attribute_keep = (uint8_t) ~(7 << shift | bright);
        sprite->attribute_set = (uint8_t)((index & 7) << shift | bright);
    }
    return true;
}

static int32_t *find_originals(const Sprite *sprite) {
    int32_t *originals = g_new(int32_t, sprite->count);
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (int32_t frame = 0; frame < sprite->count; frame++) {
        GBytes *look = g_bytes_new_static(sprite_art(sprite, frame).shades,
                                          (size_t)sprite->width * sprite->height);
        const int32_t *first = g_hash_table_lookup(seen, look);
        originals[frame] = first ? *first : frame;
        g_hash_table_insert(seen, look, &originals[frame]);
    }
    return originals;
}

static Sprite *sprite_new(const Sprite *model, const char *suffix, bool mirrored) {
    Sprite *sprite = g_memdup2(model, sizeof *model);
    const size_t lines = (size_t)model->count * model->height;
    sprite->name = g_strconcat(model->name, suffix, NULL);
    sprite->shades = g_memdup2(model->shades, lines * model->width);
    for (size_t line = 0; mirrored && line < lines; line++)
        for (int32_t x = 0; x < model->width; x++)
            sprite->shades[line * model->width + x] =
                model->shades[(line + 1) * model->width - 1 - x];
    sprite->originals = find_originals(sprite);
    return sprite;
}

/* Takes over a name for assets.h, and gives it back; or NULL if it is taken already. */
static const char *claim(GHashTable *names, const Section *section, GError **error, char *name) {
    if (g_hash_table_add(names, name))
        return name;
    section_error(section, NULL, error, "two things would be called %s; rename a sprite or a tag",
                  name);
    return NULL;
}

static void define_animation(Build *build, const char *name, const char *frames, const Sheet *sheet,
                             const SheetTag *tag) {
    g_string_append_printf(build->header, "extern const b80_animation %s;\n", name);
    g_string_append_printf(build->source, "static const b80_pose poses_of_%s[] = {\n", name);
    for (guint i = 0; i < tag->frames->len; i++) {
        const int32_t frame = g_array_index(tag->frames, int32_t, i);
        g_string_append_printf(build->source, "    {&%s[%d], %d},\n", frames, frame,
                               CLAMP(sheet->durations[frame], 1, G_MAXINT16));
    }
    g_string_append_printf(build->source, "};\nconst b80_animation %s = {poses_of_%s, %u, true};\n",
                           name, name, tag->frames->len);
}

static bool declare_frames(Build *build, const Section *section, const Sheet *sheet,
                           const char *suffix, GHashTable *names, GError **error) {
    const char *name = section_name(section);
    const char *frames = claim(names, section, error, g_strconcat("sprite_", name, suffix, NULL));
    if (!frames)
        return false;
    g_string_append_printf(build->header, "extern const b80_sprite %s[%d];\n", frames,
                           sheet->count);
    for (guint i = 0; i < sheet->tags->len; i++) {
        const SheetTag *tag = &g_array_index(sheet->tags, SheetTag, i);
        if (tag->frames->len > G_MAXUINT8) {
            section_error(section, "file", error,
                          "the tag %s has %u poses, and the limit is 255; split it", tag->name,
                          tag->frames->len);
            return false;
        }
        const char *animation = claim(
            names, section, error, g_strconcat("animation_", name, "_", tag->name, suffix, NULL));
        if (!animation)
            return false;
        define_animation(build, animation, frames, sheet, tag);
    }
    return true;
}

static bool declare_sizes(Build *build, const Section *section, const Sheet *sheet,
                          GHashTable *names, GError **error) {
    const char *const suffixes[] = {"_count", "_width", "_height"};
    const int32_t values[] = {sheet->count, sheet->width, sheet->height};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        const char *name = claim(names, section, error,
                                 g_strconcat("sprite_", section_name(section), suffixes[i], NULL));
        if (!name)
            return false;
        g_string_append_printf(build->header, "enum { %s = %d };\n", name, values[i]);
    }
    return true;
}

static bool load_sprite(Build *build, const Section *section, GHashTable *names, GError **error) {
    g_autoptr(Sheet) sheet = sheet_load(section, error);
    if (!sheet)
        return false;
    if (sheet->width > SPRITE_LARGEST || sheet->height > SPRITE_LARGEST) {
        section_error(section, "size", error,
                      "a frame of %dx%d is over the limit of 64x64; give `size` to cut the sheet "
                      "into frames",
                      sheet->width, sheet->height);
        return false;
    }
    if (sheet->count > MOST_FRAMES) {
        section_error(
            section, "size", error,
            "the sheet has %d frames, and the limit is %d; correct `size`, or choose some "
            "with `frames`",
            sheet->count, MOST_FRAMES);
        return false;
    }
    const size_t pixels = (size_t)sheet->count * sheet->width * sheet->height;
    Sprite model = {.name = (char *)section_name(section),
                    .width = sheet->width,
                    .height = sheet->height,
                    .count = sheet->count,
                    .shades = sheet->shades,
                    .ink = memchr(sheet->shades, SHADE_DARK, pixels) ? SHADE_DARK : SHADE_LIGHT};
    int32_t form = FORM_AUTO;
    bool mirror = false;
    if (!section_choice(section, "form", FORM_NAMES, &form, error) ||
        !section_flag(section, "mirror", &mirror, error) ||
        !read_ink(build, section, &model, error) ||
        !declare_sizes(build, section, sheet, names, error))
        return false;
    model.form = form;
    if (sheet->note)
        build_report(build, "sprite %s: %s", model.name, sheet->note);

    Sprites *sprites = build->sprites;
    sprites->width = MAX(sprites->width, model.width);
    sprites->height = MAX(sprites->height, model.height);
    sprites->has_ink |= model.attribute_keep != 0xFF;
    for (int32_t copy = 0; copy <= mirror; copy++) {
        const char *suffix = copy ? "_mirrored" : "";
        g_ptr_array_add(sprites->all, sprite_new(&model, suffix, copy));
        if (!declare_frames(build, section, sheet, suffix, names, error))
            return false;
    }
    return true;
}

static bool load(Build *build, GError **error) {
    const GPtrArray *sections = settings_sections(build->settings, "sprite");
    if (!sections->len)
        return true;
    build->sprites = build_keep(build, g_new0(Sprites, 1), sprites_free);
    build->sprites->all = g_ptr_array_new_with_free_func(sprite_free);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < sections->len; i++)
        if (!load_sprite(build, sections->pdata[i], names, error))
            return false;
    return true;
}

static void define_native(GString *source, const Sprite *sprite) {
    const int32_t pixels = sprite->width * sprite->height;
    g_string_append_printf(source, "static const uint8_t shades_of_%s[] = {", sprite->name);
    for (int32_t i = 0; i < sprite->count * pixels; i++)
        g_string_append_printf(source, i % sprite->width ? "%d," : "\n    %d,", sprite->shades[i]);
    /* The alignment leaves a gap, so that a frame past the end is not taken for another sprite's.
     */
    g_string_append_printf(source, "\n};\n_Alignas(%d) const b80_sprite sprite_%s[] = {\n",
                           NATIVE_ALIGN, sprite->name);
    for (int32_t frame = 0; frame < sprite->count; frame++)
        g_string_append_printf(source, "    {%d, %d, shades_of_%s + %d, %d, %d, %d},\n",
                               sprite->width, sprite->height, sprite->name, frame * pixels,
                               sprite->ink, sprite->attribute_keep, sprite->attribute_set);
    g_string_append(source, "};\n");
}

static bool generate_native(Build *build, G_GNUC_UNUSED GError **error) {
    g_autoptr(GString) ranges = g_string_new(NULL);
    for (guint i = 0; build->sprites && i < build->sprites->all->len; i++) {
        const Sprite *sprite = build->sprites->all->pdata[i];
        define_native(build->source, sprite);
        g_string_append_printf(ranges, "sprite_%s, sprite_%s + %d, ", sprite->name, sprite->name,
                               sprite->count);
    }
    g_string_append_printf(
        build->source, "const b80_sprite *const b80_host_sprite_ranges[] = {%s0};\n", ranges->str);
    return true;
}

static const SectionKind SECTIONS[] = {
    {"sprite", true, (const char *const[]){SHEET_KEYS, "mirror", "ink", "ink_on", "form", NULL}},
    {0},
};

const Feature SPRITES_FEATURE = {SECTIONS, load, sprites_generate, generate_native, true};
