/* [font NAME], the built-in fonts, and the routine that draws text. */
#include "codegen/font_art.h"
#include "features/canvas.h"
#include "fit/sheet.h"

#include <string.h>

enum { GLYPH_LARGEST = 64, CODES = 256 };

typedef struct {
    char *symbol; /* in C */
    char *owner;
    Font font;
} NamedFont;

static void named_font_clear(gpointer data) {
    NamedFont *named = data;
    g_free(named->symbol);
    g_free(named->owner);
    g_free(named->font.glyphs);
}

static size_t glyphs_size(const Font *font) {
    return (size_t)(font->count + 1) * font_glyph_bytes(font);
}

/* With blank glyphs. */
static Font *add_font(Build *build, const char *prefix, const char *name, Font font) {
    font.glyphs = g_malloc0(glyphs_size(&font));
    const NamedFont named = {g_strconcat(prefix, name, NULL), g_strconcat("font ", name, NULL),
                             font};
    g_array_append_val(build->fonts, named);
    return &g_array_index(build->fonts, NamedFont, build->fonts->len - 1).font;
}

static void set_ink(Font *font, int32_t code, int32_t x, int32_t y) {
    font->glyphs[(code - font->first) * font_glyph_bytes(font) + x / 8 * font->height + y] |=
        0x80 >> x % 8;
}

static void add_built_in(Build *build, const FontArt *art) {
    Font *font = add_font(build, "b80_font_", art->name,
                          (Font){art->width, art->height, FONT_ART_FIRST, FONT_ART_COUNT, NULL});
    for (int32_t code = font->first; code < font->first + font->count; code++)
        for (int32_t i = 0; i < art->width * art->height; i++)
            if (font_art_inked(art, (char)code, i % art->width, i / art->width))
                set_ink(font, code, i % art->width, i / art->width);
}

/* The ground is the commonest shade, transparent included, and the letters are the next. */
static Shade letter_shade(const Sheet *sheet) {
    int32_t counts[SHADE_DARK + 1] = {0};
    for (int32_t i = 0; i < sheet->count * sheet->width * sheet->height; i++)
        counts[sheet->shades[i]]++;
    const Shade common = counts[SHADE_LIGHT] > counts[SHADE_DARK] ? SHADE_LIGHT : SHADE_DARK;
    const Shade rare = common == SHADE_LIGHT ? SHADE_DARK : SHADE_LIGHT;
    return counts[SHADE_CLEAR] >= counts[common] || !counts[rare] ? common : rare;
}

/* The code of each frame that is used, or NULL on an error. */
static char *read_characters(const Section *section, const Sheet *sheet, GError **error) {
    const char *given = section_text(section, "characters");
    if (given && (!*given || !g_str_is_ascii(given) || strlen(given) > (size_t)sheet->count)) {
        section_error(section, "characters", error,
                      "list from 1 to %d ASCII characters, one for each frame of the sheet",
                      sheet->count);
        return NULL;
    }
    if (given)
        return g_strdup(given);
    if (sheet->count > CODES - ' ') {
        section_error(section, "file", error,
                      "the sheet has %d frames, but only %d codes follow the space; choose them "
                      "with `frames`, such as frames = 32-126",
                      sheet->count, CODES - ' ');
        return NULL;
    }
    char *characters = g_malloc0(sheet->count + 1);
    for (int32_t i = 0; i < sheet->count; i++)
        characters[i] = (char)(' ' + i);
    return characters;
}

static bool load_font(Build *build, const Section *section, GError **error) {
    g_autoptr(Sheet) sheet = sheet_load(section, error);
    if (!sheet)
        return false;
    if (sheet->count == 1 || sheet->width > GLYPH_LARGEST || sheet->height > GLYPH_LARGEST) {
        section_error(section, "size", error,
                      "the sheet is cut into %d of %dx%d; give the `size` of one character, up to "
                      "64x64",
                      sheet->count, sheet->width, sheet->height);
        return false;
    }
    g_autofree uint8_t *codes = (uint8_t *)read_characters(section, sheet, error);
    if (!codes)
        return false;
    int32_t first = CODES;
    int32_t last = 0;
    for (const uint8_t *code = codes; *code; code++) {
        first = MIN(first, *code);
        last = MAX(last, *code);
    }
    Font *font = add_font(build, "font_", section_name(section),
                          (Font){sheet->width, sheet->height, first, last - first + 1, NULL});
    const Shade ink = letter_shade(sheet);
    for (int32_t frame = 0; codes[frame]; frame++)
        for (int32_t i = 0; i < sheet->width * sheet->height; i++)
            if (sheet_at(sheet, frame, i % sheet->width, i / sheet->width) == ink)
                set_ink(font, codes[frame], i % sheet->width, i / sheet->width);
    if (sheet->note)
        build_report(build, "font %s: %s", section_name(section), sheet->note);
    g_string_append_printf(build->header, "extern const b80_font font_%s;\n",
                           section_name(section));
    return true;
}

/* Text starts in the first font of the list. */
static bool load(Build *build, GError **error) {
    build->fonts = build_keep(build, g_array_new(FALSE, FALSE, sizeof(NamedFont)),
                              (GDestroyNotify)g_array_unref);
    g_array_set_clear_func(build->fonts, named_font_clear);
    const GPtrArray *sections = settings_sections(build->settings, "font");
    for (guint i = 0; i < sections->len; i++)
        if (!load_font(build, sections->pdata[i], error))
            return false;
    const bool narrow = build->target->width < 32 * FONT_8X8.width;
    add_built_in(build, narrow ? &FONT_4X6 : &FONT_8X8);
    add_built_in(build, narrow ? &FONT_8X8 : &FONT_4X6);
    return true;
}

static void add_blocks(Build *build, const Canvas *canvas, const char *label,
                       const NamedFont *named) {
    enum { GLYPHS_HEAT = 20, FONT_HEAT = 40 };
    g_autofree char *glyphs = g_strconcat("glyphs", label, NULL);
    z80_bytes(build_block(build, (BlockSpec){glyphs, named->owner, canvas_art_place(canvas),
                                             GLYPHS_HEAT, 0}),
              named->font.glyphs, glyphs_size(&named->font));
    canvas_emit_font(
        &named->font, glyphs,
        build_block(build, (BlockSpec){label, named->owner, canvas_place(canvas), FONT_HEAT, 0}));
}

static bool generate(Build *build, G_GNUC_UNUSED GError **error) {
    enum { TEXT_HEAT = 60 };
    const Canvas canvas = canvas_of(build);
    const bool draws = build_uses(build, "_b80_text") || build_uses(build, "_b80_font_use") ||
                       build_uses(build, "_b80_text_pen");
    bool wide = false;
    for (guint i = 0; i < build->fonts->len; i++) {
        const NamedFont *named = &g_array_index(build->fonts, NamedFont, i);
        g_autofree char *label = g_strconcat("_", named->symbol, NULL);
        if ((i == 0 && draws) || build_uses(build, label)) {
            add_blocks(build, &canvas, label, named);
            wide |= named->font.width > 8;
        }
    }
    g_autofree char *first =
        g_strconcat("_", g_array_index(build->fonts, NamedFont, 0).symbol, NULL);
    if (draws)
        canvas_emit_text(&canvas, first, wide,
                         build_block(build, (BlockSpec){"_b80_text", "engine",
                                                        canvas_place(&canvas), TEXT_HEAT, 0}));
    return true;
}

static bool generate_native(Build *build, G_GNUC_UNUSED GError **error) {
    GString *source = build->source;
    for (guint i = 0; i < build->fonts->len; i++) {
        const NamedFont *named = &g_array_index(build->fonts, NamedFont, i);
        const Font *font = &named->font;
        g_string_append_printf(source, "const b80_font %s = {%d, %d, %d, %d, (const uint8_t[]){",
                               named->symbol, font->width, font->height, font->first, font->count);
        for (size_t at = 0; at < glyphs_size(font); at++)
            g_string_append_printf(source, at % 24 ? "%d," : "\n    %d,", font->glyphs[at]);
        g_string_append(source, "\n}};\n");
    }
    g_string_append_printf(source, "const b80_font *const b80_host_first_font = &%s;\n",
                           g_array_index(build->fonts, NamedFont, 0).symbol);
    return true;
}

static const SectionKind SECTIONS[] = {
    {"font", true, (const char *const[]){SHEET_KEYS, "characters", NULL}},
    {0},
};

/* It waits for the scene to settle on its pages, but comes before the sprites. */
const Feature FONTS_FEATURE = {SECTIONS, load, generate, generate_native, true};
