/* blit80 convert, from the command line. */
#include "base/colour.h"
#include "base/spectrum.h"
#include "import/png_file.h"
#include "support/art.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/process.h"

#include <string.h>
#include <zlib.h>

static char *new_folder(const char *name) {
    char *dir = scratch_dir(name);
    art_copy_files(dir);
    return dir;
}

static void must_say(const char *dir, const char *const *arguments, const char *expected) {
    g_autofree char *output = process_run(dir, NULL, arguments);
    assert_says(output, expected);
}

static void must_refuse(const char *dir, const char *const *arguments, const char *expected) {
    g_autofree char *output = NULL;
    int32_t status = process_finish(process_start(dir, NULL, arguments), &output);
    assert_says(output, expected);
    assert_int_equal(status, 1);
}

static Picture *read_in(const char *dir, const char *name) {
    g_autofree char *path = g_build_filename(dir, name, NULL);
    Picture *picture = picture_read(path, &(Options){0}, NULL);
    assert_non_null(picture);
    return picture;
}

static void the_preview_marks_only_the_cells_that_changed(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = new_folder("convert-marks");
    g_autoptr(Picture) art = art_spectrum_noise(1, 45, 21, SPECTRUM_NORMAL);
    for (uint8_t x = 0; x < 3; x++)
        *picture_at(art, 16 + x, 9) = spectrum_colour((uint8_t)(1 << x));
    g_free(art_save(dir, "my level.png", art));
    must_say(dir, LIST(BLIT80, "convert", "my level.png"),
             "1 of 18 cells changed, the first at 16,8");
    must_say(dir, LIST(BLIT80, "convert", "my level.png", "-o", "plain.png", "--no-marks"),
             "plain.png");
    g_autoptr(Picture) marked = read_in(dir, "my level-preview.png"),
                       plain = read_in(dir, "plain.png");
    for (int32_t y = 0; y < art->height; y++)
        for (int32_t x = 0; x < art->width; x++) {
            bool inside = x / 8 == 2 && y / 8 == 1, edge = x % 8 % 7 == 0 || y % 8 % 7 == 0;
            uint32_t shown = colour_rgb(*picture_at(plain, x, y));
            assert_int_equal(colour_rgb(*picture_at(marked, x, y)),
                             inside && edge ? 0xFF8000 : shown);
            assert_true(inside || shown == colour_rgb(*picture_at(art, x, y)));
        }
}

static void a_screen_survives_the_round_trip(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = new_folder("convert-screen");
    g_autoptr(Picture) art = art_spectrum_noise(2, 256, 192, SPECTRUM_NORMAL);
    g_free(art_save(dir, "title.png", art));
    must_say(dir, LIST(BLIT80, "convert", "title.png", "title.scr"), "exact");
    must_say(dir, LIST(BLIT80, "convert", "title.scr", "back.png"), "exact");
    g_autoptr(Picture) back = read_in(dir, "back.png");
    assert_memory_equal(back->pixels, art->pixels, sizeof(Colour) * 256 * 192);
}

static void data_compiles_and_holds_the_art(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = new_folder("convert-data");
    must_say(dir, LIST(BLIT80, "convert", "yard.tmx", "yard.h"), "32x24 pixels");
    must_say(dir, LIST(BLIT80, "convert", "sheet.json", "hero.c", "--name", "*/ 1 héro"),
             "4 frames of 8x8");
    must_say(dir,
             LIST(BLIT80, "convert", "tiles.png", "lcd.c", "--as", "screen", "--target", "ti86"),
             "128x64");
    g_free(art_write(
        dir, "main.c",
        "#include <stdio.h>\n#include \"yard.h\"\n#include \"hero.c\"\n#include \"lcd.c\"\n"
        "int main(void) {\n"
        "    int wall = yard_map[2 * yard_columns];\n"
        "    printf(\"%d %02x %02x; \", yard_rows, yard_cells[wall * 8 + 1], "
        "yard_attributes[wall]);\n"
        "    printf(\"%02x %02x %d; \", art_1_hero_bits[8], art_1_hero_mask[8], "
        "art_1_hero_durations[3]);\n"
        "    printf(\"%d %02x\", tiles_size, tiles_screen[25 * 16 + 6]);\n"
        "}\n"));
    g_free(process_run(dir, NULL, LIST("cc", "-Wall", "-Werror", "main.c", "-o", "main")));
    g_autofree char *program = g_build_filename(dir, "main", NULL);
    must_say(dir, LIST(program), "3 7e 10; 00 c3 130; 1024 7e");

    must_say(dir, LIST(BLIT80, "convert", "tiles.png", "ship.s", "--size", "8x8", "--frames", "1"),
             "exact");
    g_free(process_run(dir, NULL, LIST("sdasz80", "-o", "ship.s")));
    must_say(dir, LIST("cat", "ship.rel"), "00 7E 42 5E 46 5E 7E 00");
    must_say(dir,
             LIST(BLIT80, "convert", "tiles.png", "ship.asm", "--size", "8x8", "--frames", "1"),
             "exact");
    must_say(dir, LIST("cat", "ship.asm"), "tiles_bits:\n\tdefb 0, 126, 66, 94, 70, 94, 126, 0\n");
}

static void a_level_too_big_for_a_game_still_has_a_preview(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = new_folder("convert-big");
    g_autoptr(Picture) art = art_spectrum_noise(3, 33000, 8, SPECTRUM_NORMAL);
    g_free(art_save(dir, "big.png", art));
    must_say(dir, LIST(BLIT80, "convert", "big.png"), "over the limit of 1024");
    g_autoptr(Picture) preview = read_in(dir, "big-preview.png");
    assert_memory_equal(preview->pixels, art->pixels, sizeof(Colour) * 33000 * 8);
}

static void mistakes_are_refused_and_lose_nothing(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = new_folder("convert-mistakes");
    g_free(art_write(dir, "broken.tmx", "<map"));
    must_refuse(dir, LIST(BLIT80, "convert", "broken.tmx", "tiles.png"), "broken.tmx:1:");
    must_refuse(dir, LIST(BLIT80, "convert", "tiles.png", "./tiles.png"), "reads this file");
    must_refuse(dir, LIST(BLIT80, "convert", "yard.tmx", "tiles.png"), "reads this file");
    must_refuse(dir, LIST(BLIT80, "convert", "sheet.json", "tiles.png"), "reads this file");
    must_refuse(dir, LIST(BLIT80, "convert", "yard.tmx", "yard.gif"), "must end with .png");
    must_refuse(dir, LIST(BLIT80, "convert", "yard.tmx", "no/yard.png"), "no such folder");
    must_refuse(dir, LIST(BLIT80, "convert", "yard.tmx", "yard.scr", "-t", "ti86"), "a Spectrum's");
    must_refuse(dir, LIST(BLIT80, "convert", "yard.tmx", "--key", "pink"), "key is \"pink\"");
    must_refuse(dir, LIST(BLIT80, "convert", "yard.tmx", "--colours", "red bright red"),
                "two different");
    must_refuse(dir, LIST(BLIT80, "convert", "lost.png"), "lost.png: No such file");
    must_refuse(dir, LIST(BLIT80, "convert", "."), "not an ordinary file");
    g_free(process_run(dir, NULL, LIST("cmp", "tiles.png", ART_FILES "/tiles.png")));
}

static char *repeat(const char *start, const char *open, const char *close, int32_t times,
                    const char *end) {
    GString *text = g_string_new(start);
    for (int32_t i = 0; i < 2 * times; i++)
        g_string_append(text, i < times ? open : close);
    return g_string_free(g_string_append(text, end), FALSE);
}

/* A layer of tile 1, packed a thousand to one. */
static char *packed_layer(const char *start, int32_t side, int32_t count) {
    g_autofree uint32_t *gids = g_new(uint32_t, count);
    for (int32_t i = 0; i < count; i++)
        gids[i] = GUINT32_TO_LE(1);
    uLongf size = (uLongf)count / 8;
    g_autofree uint8_t *packed = g_malloc(size);
    assert_int_equal(compress(packed, &size, (const uint8_t *)gids, (uLong)count * 4), Z_OK);
    g_autofree char *text = g_base64_encode(packed, size);
    return g_strdup_printf("%s<layer width='%d' height='%d'><data encoding='base64' "
                           "compression='zlib'>%s</data></layer></map>",
                           start, side, side, text);
}

static void
files_past_the_limits_are_refused_in_little_memory_and_time(G_GNUC_UNUSED void **state) {
#define MAP "<map width='2' height='2' tilewidth='1' tileheight='1'>"
#define JSON "{\"width\":2,\"height\":2,\"tilewidth\":8,\"tileheight\":8,\"layers\":["
    struct {
        char *text;
        const char *message;
    } cases[] = {
        {g_strdup("<map width='60000' height='60000' tilewidth='8' tileheight='8'/>"),
         "480000x480000 pixels"},
        {g_strdup(MAP "<layer width='900000' height='900000'><data/></layer></map>"),
         "past the limit of 33554432"},
        {g_strdup(MAP "<layer><data><chunk x='-500000' y='0' width='1' height='1'/>"
                      "<chunk x='500000' y='500000' width='1' height='1'/></data></layer></map>"),
         "past the limit"},
        {g_strdup(MAP "<tileset firstgid='1' tilewidth='1' tileheight='1'><image "
                      "source='large.png'/></tileset></map>"),
         "more than 1048576 tiles"},
        {packed_layer(MAP, 2, 1 << 22), "too many tiles"},
        {packed_layer(MAP "<tileset firstgid='1' tilewidth='1100' tileheight='1000'><image "
                          "source='large.png'/></tileset>",
                      500, 250000),
         "its layers paint"},
        {repeat(MAP, "<group>", "</group>", 65, "</map>"), "nest more than 64 deep"},
        {repeat(MAP, "<group>", "</group>", 200000, "</map>"), "nest more than 64 deep"},
        {repeat(MAP, "<group/>", "", 1025, "</map>"), "more than 1024 layers"},
        {repeat(MAP, "<a/>", "", 3000000, "</map>"), "the limits are"},
        {repeat(MAP "<objectgroup>", "<object/>", "", 65536, "</objectgroup></map>"),
         "more than 65535 objects"},
        {repeat(JSON, "{\"type\":\"group\",\"layers\":[", "]}", 65, "]}"),
         "nest more than 64 deep"},
        {repeat(JSON, "[", "]", 200000, "]}"), "maximum parsing depth"},
        {repeat(JSON, "0,", "", 9000000, "0]}"), "the limits are"},
    };
    g_autofree char *dir = new_folder("convert-limits");
    g_autoptr(Picture) large = picture_new(1100, 1000);
    g_free(art_save(dir, "large.png", large));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_free(art_write(dir, "map.tmx", cases[i].text));
        g_free(cases[i].text);
        must_refuse(dir, LIST("prlimit", "--as=500000000", "--cpu=5", BLIT80, "convert", "map.tmx"),
                    cases[i].message);
    }
    g_autofree char *deepest = repeat(MAP, "<group>", "</group>", 64, "</map>");
    g_free(art_write(dir, "map.tmx", deepest));
    must_say(dir, LIST(BLIT80, "convert", "map.tmx"), "2x2 pixels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_preview_marks_only_the_cells_that_changed),
        cmocka_unit_test(a_screen_survives_the_round_trip),
        cmocka_unit_test(data_compiles_and_holds_the_art),
        cmocka_unit_test(a_level_too_big_for_a_game_still_has_a_preview),
        cmocka_unit_test(mistakes_are_refused_and_lose_nothing),
        cmocka_unit_test(files_past_the_limits_are_refused_in_little_memory_and_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
