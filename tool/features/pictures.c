/* [picture NAME] and b80_picture_show. */
#include "features/pictures.h"

#include "base/spectrum.h"
#include "build/view.h"
#include "fit/pack.h"
#include "fit/preview.h"

#include <glib/gstdio.h>

bool report_fitting(Build *build, const char *kind, const char *name, const Level *level,
                    GError **error) {
    g_autofree char *folder = g_build_filename(build->output_dir, "previews", NULL);
    g_autofree char *plain = g_strdup_printf("%s/%s-%s.png", folder, kind, name);
    g_autofree char *marked = g_strdup_printf("%s/%s-%s-changes.png", folder, kind, name);
    if (level->note)
        build_report(build, "%s %s: %s%s%s", kind, name, level->note, level->fitted ? "; see " : "",
                     level->fitted ? plain : "");
    if (!level->fitted) {
        /* Those of an earlier build would mislead. */
        (void)g_remove(plain);
        (void)g_remove(marked);
        return true;
    }
    bool has_colour = build->target->layout == SCREEN_SPECTRUM;
    g_mkdir_with_parents(folder, 0777);
    return preview_write(plain, level, has_colour, false, error) &&
           preview_write(marked, level, has_colour, true, error);
}

const Screen *screen_load(Build *build, const Section *section, const char *key, GError **error) {
    g_auto(Options) options = {0};
    g_autofree char *path = section_path(section, key, error);
    if (!path || !options_from_section(&options, section, error))
        return NULL;
    g_autoptr(Map) map = map_read(path, &options, error);
    Screen *screen = map ? screen_fit(map, &options, build->target, error) : NULL;
    if (!screen)
        return NULL;
    build_keep(build, screen, (GDestroyNotify)screen_free);
    bool named = g_str_equal(key, "file");
    return report_fitting(build, named ? "picture" : "game", named ? section_name(section) : key,
                          screen->level, error)
               ? screen
               : NULL;
}

static bool load(Build *build, GError **error) {
    const GPtrArray *sections = settings_sections(build->settings, "picture");
    build->pictures = build_keep(build, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < sections->len; i++) {
        const Screen *screen = screen_load(build, sections->pdata[i], "file", error);
        if (!screen)
            return false;
        g_ptr_array_add(build->pictures, screen->bytes);
        g_string_append_printf(build->header, "extern const b80_picture picture_%s;\n",
                               section_name(sections->pdata[i]));
    }
    return true;
}

static const char *name_of(Build *build, guint index) {
    return section_name(settings_sections(build->settings, "picture")->pdata[index]);
}

/* A b80_picture is the address of the packed screen, then its bank where there are banks. */
static void emit_picture(Build *build, const char *name, const GByteArray *bytes) {
    g_autofree char *label = g_strconcat("_picture_", name, NULL);
    g_autofree char *data = g_strconcat("packed", label, NULL);
    char *owner = build_keep(build, g_strconcat("picture ", name, NULL), g_free);
    if (!build_uses(build, label))
        return;
    g_autoptr(GByteArray) packed = pack(bytes->data, bytes->len);
    z80_bytes(build_block(build, (BlockSpec){.label = data, .owner = owner, .place = PLACE_BANKED}),
              packed->data, packed->len);
    Z80 *z = build_block(build, (BlockSpec){.label = label, .owner = owner, .place = PLACE_MAIN});
    z80(z, "dw %s", data);
    if (build->target->banked)
        z80(z, "db %s_bank", data);
}

static void emit_page(Z80 *z, const Target *target, const char *bank) {
    if (target->banked)
        z80(z, "ld a,%s; call b80_page", bank);
}

/* Black on black hides the bitmap until its colours, which are unpacked last. */
static void emit_black(Z80 *z, const Target *target, int32_t page) {
    int32_t attributes = target->pages[page] + SPECTRUM_BITMAP_BYTES;
    if (target->layout == SCREEN_SPECTRUM)
        z80(z, "ld hl,%d; ld de,%d; ld bc,767; ld (hl),0; ldir", attributes, attributes + 1);
}

/* The scene settles on its pages later, so the linker's b80_two_pages decides. */
static void emit_if_two_pages(Z80 *z, const Target *target, const char *otherwise) {
    z80(z, "ld a,b80_two_pages; or a; jr z,%s", otherwise);
    emit_page(z, target, "7");
}

/* In: HL = b80_picture. Clobbers AF, BC, DE, HL. */
static void emit_show(Build *build) {
    const Target *target = build->target;
    bool spectrum = target->layout == SCREEN_SPECTRUM;
    bool may_flip = build->view && target->page_count > 1;
    Z80 *z = build_block(
        build, (BlockSpec){.label = "_b80_picture_show", .owner = "engine", .place = PLACE_FIXED});
    z80(z, "ld e,(hl); inc hl; ld d,(hl); push de");
    if (target->banked)
        z80(z, "inc hl; ld a,(hl); push af");
    emit_black(z, target, 0);
    if (may_flip && spectrum) {
        emit_if_two_pages(z, target, "1$");
        emit_black(z, target, 1);
    }
    z80(z, "1$:");
    if (target->banked)
        z80(z, "pop af; call b80_page");
    z80(z, "pop hl; ld de,%d; call _b80_unpack", target->pages[0]);
    if (may_flip) {
        emit_if_two_pages(z, target, "2$");
        z80(z, "ld hl,%d; ld de,%d; ld bc,%d; ldir; 2$:", target->pages[0], target->pages[1],
            spectrum ? SPECTRUM_SCREEN_BYTES : target->width / 8 * target->height);
    }
    emit_page(z, target, "0");
    z80(z, "ret");
}

static bool generate(Build *build, G_GNUC_UNUSED GError **error) {
    for (guint i = 0; i < build->pictures->len; i++)
        emit_picture(build, name_of(build, i), build->pictures->pdata[i]);
    if (build_uses(build, "_b80_picture_show"))
        emit_show(build);
    return true;
}

static bool generate_native(Build *build, G_GNUC_UNUSED GError **error) {
    for (guint i = 0; i < build->pictures->len; i++) {
        const GByteArray *bytes = build->pictures->pdata[i];
        g_string_append_printf(build->source, "const b80_picture picture_%s = {{",
                               name_of(build, i));
        for (guint j = 0; j < bytes->len; j++)
            g_string_append_printf(build->source, j % 32 ? "%u," : "\n    %u,", bytes->data[j]);
        g_string_append(build->source, "\n}};\n");
    }
    return true;
}

static const SectionKind SECTIONS[] = {
    {"picture", true, (const char *const[]){"file", "key", "background", "colours", NULL}},
    {0},
};

const Feature PICTURES_FEATURE = {SECTIONS, load, generate, generate_native, false};
