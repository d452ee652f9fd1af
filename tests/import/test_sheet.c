/* Sprite sheets. */
#include "base/colour.h"
#include "fit/sheet.h"
#include "support/art.h"
#include "support/check.h"
#include "support/paths.h"

#include <string.h>

static Sheet *must_read(const char *path, const char *settings) {
    g_auto(Options) options = art_options(settings);
    g_autoptr(GError) error = NULL;
    Sheet *sheet = sheet_read(path, &options, &error);
    if (!sheet)
        FAIL_TEST("%s", error->message);
    return sheet;
}

static void assert_refused(const char *path, const char *settings, const char *cause) {
    g_auto(Options) options = art_options(settings);
    g_autoptr(GError) error = NULL;
    assert_null(sheet_read(path, &options, &error));
    assert_says(error->message, path);
    assert_says(error->message, cause);
}

/* One line of pixels. The expected shades are ' ', 'L' and 'D'. */
static Sheet *assert_shades(const uint32_t *colours, int32_t count, const char *settings,
                            const char *expected) {
    g_autofree char *dir = scratch_dir("sheet");
    g_autoptr(Picture) picture = picture_new(count, 1);
    for (int32_t i = 0; i < count; i++) {
        picture->pixels[i] = colour_from_rgb(colours[i]);
        picture->pixels[i].alpha = (uint8_t)(255 - (colours[i] >> 24));
    }
    g_autofree char *path = art_save(dir, "sheet.png", picture);
    Sheet *sheet = must_read(path, settings);
    char found[16] = "";
    for (int32_t i = 0; i < sheet->count * sheet->width; i++)
        found[i] = " LD"[sheet->shades[i]];
    assert_string_equal(found, expected);
    return sheet;
}

#define SHADES(settings, expected, ...)                                                            \
    assert_shades((const uint32_t[]){__VA_ARGS__},                                                 \
                  sizeof(const uint32_t[]){__VA_ARGS__} / sizeof(uint32_t), settings, expected)

static void two_colours_stay_apart_and_one_keeps_its_side(G_GNUC_UNUSED void **state) {
    Sheet *exact[] = {
        SHADES("", "L ", 0xFFFFFF, 0xFFFFFFFF),
        SHADES("", "D ", 0x000000, 0xFF000000),
        SHADES("", "DL", 0xFFFF00, 0xFFFFFF),
        SHADES("", "LD", 0x0000CD, 0x000000),
        SHADES("", "LD", 0x808081, 0x808080),
        SHADES("key=#cd0000", "D L", 0x000000, 0xCD0000, 0xFFFFFF),
        SHADES("", "L ", 0x60FFFFFF, 0xA0FFFFFF),
        SHADES("threshold=250", "D", 0xF0F0F0),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(exact); i++) {
        assert_null(exact[i]->note);
        sheet_free(exact[i]);
    }
}

static void merged_shades_are_named(G_GNUC_UNUSED void **state) {
    g_autoptr(Sheet) sheet = SHADES("", "DLL", 0xC0C0C0, 0xE8E8E8, 0xF8F8F8);
    assert_says(sheet->note, "#e8e8e8 and #f8f8f8 are both light");
}

static void a_label_outside_the_frames_changes_nothing(G_GNUC_UNUSED void **state) {
    g_autoptr(Sheet) first =
        SHADES("size=2x1\nframes=1", "DL", 0xC0C0C0, 0xFFFFFF, 0x000000, 0x123456, 0x654321);
    assert_null(first->note);
    g_autoptr(Sheet) listed =
        SHADES("size=1x1\nframes=2 0-1 0", " DLD", 0, 0xFFFFFF, 0xFF000000, 0x123456);
    assert_null(listed->note);
    g_autoptr(Sheet) spare = SHADES("size=2x1", "DL", 0, 0xFFFFFF, 0x123456);
    assert_says(spare->note, "leave 1 pixels at the right");
}

static void assert_tag(const Sheet *sheet, guint index, const char *name, const char *frames) {
    const SheetTag *tag = &g_array_index(sheet->tags, SheetTag, index);
    char found[16] = "";
    for (guint i = 0; i < tag->frames->len; i++)
        found[i] = (char)('0' + g_array_index(tag->frames, int32_t, i));
    assert_string_equal(tag->name, name);
    assert_string_equal(found, frames);
}

static void aseprite_keeps_every_frame_in_order(G_GNUC_UNUSED void **state) {
    g_autoptr(Sheet) grid = must_read(ART_FILES "/tiles.png", "size=8x8\nframes=0 2 3 7");
    g_autoptr(Sheet) hash = must_read(ART_FILES "/sheet.json", "");
    assert_int_equal(hash->count, 4);
    assert_memory_equal(hash->shades, grid->shades, 4 * 64);
    assert_memory_equal(hash->durations, ((int32_t[]){100, 110, 120, 130}), 4 * sizeof(int32_t));
    assert_tag(hash, 0, "walk", "01");
    assert_tag(hash, 1, "a_l_envers", "321");
    assert_tag(hash, 2, "walk_2", "012321");

    g_autoptr(Sheet) some = must_read(ART_FILES "/sheet.json", "frames=2-3");
    assert_int_equal(some->tags->len, 2);
    assert_tag(some, 0, "a_l_envers", "10");

    g_autofree char *dir = scratch_dir("aseprite");
    art_copy_files(dir);
    g_autofree char *path = art_write(dir, "tiles.json",
                                      "\xEF\xBB\xBF{\"frames\": [\r\n"
                                      "{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 8}},\r\n"
                                      "{\"frame\": {\"x\": 16, \"y\": 0, \"w\": 8, \"h\": 8}}]}");
    g_autoptr(Sheet) array = must_read(path, "");
    g_autoptr(Sheet) two = must_read(ART_FILES "/tiles.png", "size=8x8\nframes=0 2");
    assert_int_equal(array->count, 2);
    assert_memory_equal(array->shades, two->shades, 2 * 64);
}

static void bad_sheets_are_refused(G_GNUC_UNUSED void **state) {
    assert_refused(ART_FILES "/tiles.png", "size=64x8", "32x16 pixels hold 0 frames of 64x8");
    assert_refused(ART_FILES "/tiles.png", "size=8x8\nframes=9", "frame 8, but its 8 frames");
    assert_refused(ART_FILES "/sheet.json", "size=16x16", "its frames are 8x8");
    assert_refused("hero.aseprite", "", "Export Sprite Sheet");
    g_autofree char *dir = scratch_dir("aseprite");
    art_copy_files(dir);
    g_autofree char *path =
        art_write(dir, "tiles.json",
                  "{\"frames\": [{\"frame\": {\"x\": 30, \"y\": 0, \"w\": 8, \"h\": 8}}]}");
    assert_refused(path, "", "\"w\" is 8; it must be a number from 0 to 2 (frame 0)");
    g_autofree char *other = art_write(dir, "other.json", "{\"layers\": []}");
    assert_refused(other, "", "it has 0 frames");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_colours_stay_apart_and_one_keeps_its_side),
        cmocka_unit_test(merged_shades_are_named),
        cmocka_unit_test(a_label_outside_the_frames_changes_nothing),
        cmocka_unit_test(aseprite_keeps_every_frame_in_order),
        cmocka_unit_test(bad_sheets_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
