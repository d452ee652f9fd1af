/* PNG files, checked against an encoder written here from the format's specification. */
#include "base/colour.h"
#include "import/png_file.h"
#include "support/art.h"
#include "support/check.h"
#include "support/paths.h"

#include <string.h>
#include <zlib.h>

enum { WIDTH = 13, HEIGHT = 5, GREY = 0, PALETTE = 3 };

static void add_word(GByteArray *file, uint32_t word) {
    word = GUINT32_TO_BE(word);
    g_byte_array_append(file, (const uint8_t *)&word, 4);
}

static void add_chunk(GByteArray *file, const char *type, const void *bytes, uint32_t count) {
    add_word(file, count);
    g_byte_array_append(g_byte_array_append(file, (const uint8_t *)type, 4), bytes, count);
    add_word(file, (uint32_t)crc32(0, file->data + file->len - count - 4, count + 4));
}

static uint8_t sample_at(int32_t x, int32_t y, int32_t depth) {
    return (uint8_t)((x * 7 + y * 3) % (1 << depth));
}

/* Palette entry i is 16 i, 255 - i, i. With `transparent`, sample 1 is. */
static GByteArray *encode(uint32_t width, uint32_t height, uint8_t type, uint8_t depth,
                          bool transparent) {
    GByteArray *file =
        g_byte_array_append(g_byte_array_new(), (const uint8_t *)"\x89PNG\r\n\x1a\n", 8);
    g_autoptr(GByteArray) header = g_byte_array_new();
    add_word(header, width);
    add_word(header, height);
    g_byte_array_append(header, (const uint8_t[]){depth, type, 0, 0, 0}, 5);
    add_chunk(file, "IHDR", header->data, header->len);
    add_chunk(file, "gAMA", "\0\0\x4e\x20", 4); /* 0.2, which must change nothing */
    uint8_t palette[16][3];
    for (uint8_t i = 0; i < 16; i++)
        memcpy(palette[i], (uint8_t[]){16 * i, 255 - i, i}, 3);
    if (type == PALETTE)
        add_chunk(file, "PLTE", palette, 3U << depth);
    if (transparent)
        add_chunk(file, "tRNS", type == PALETTE ? "\xff\0" : "\0\1", 2);

    uint8_t lines[HEIGHT * (1 + WIDTH)] = {0}, packed[256];
    int32_t pitch = 1 + (WIDTH * depth + 7) / 8;
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++)
            lines[y * pitch + 1 + x * depth / 8] |=
                (uint8_t)(sample_at(x, y, depth) << (8 - depth - x * depth % 8));
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, lines, HEIGHT * pitch), Z_OK);
    add_chunk(file, "IDAT", packed, (uint32_t)size);
    add_chunk(file, "IEND", "", 0);
    return file;
}

static char *save(const uint8_t *bytes, size_t count) {
    g_autofree char *dir = scratch_dir("png");
    char *path = g_build_filename(dir, "art.png", NULL);
    assert_true(g_file_set_contents_full(path, (const char *)bytes, (gssize)count, 0, 0666, NULL));
    return path;
}

static void small_palettes_and_greys_are_read(G_GNUC_UNUSED void **state) {
    for (int32_t form = 0; form < 12; form++) {
        uint8_t type = form & 1 ? PALETTE : GREY, depth = (uint8_t)(1 << form / 4);
        bool transparent = form & 2;
        g_autoptr(GByteArray) file = encode(WIDTH, HEIGHT, type, depth, transparent);
        g_autofree char *path = save(file->data, file->len);
        g_autoptr(Picture) picture = png_file_read(path, NULL);
        assert_non_null(picture);
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            uint32_t sample = sample_at(i % WIDTH, i / WIDTH, depth);
            assert_int_equal(colour_rgb(picture->pixels[i]),
                             type == PALETTE ? sample << 20 | (255 - sample) << 8 | sample
                                             : sample * 255 / ((1 << depth) - 1) * 0x010101);
            assert_int_equal(picture->pixels[i].alpha, transparent && sample == 1 ? 0 : 255);
        }
    }
}

static void bad_files_are_refused_by_name(G_GNUC_UNUSED void **state) {
    g_autoptr(GByteArray) file = encode(WIDTH, HEIGHT, PALETTE, 4, true);
    for (guint length = 0; length < file->len - 20; length += 7) {
        g_autofree char *path = save(file->data, length);
        g_autofree char *message = art_refusal(path, "");
        assert_says(message,
                    length ? "art.png: this is not a valid PNG" : "art.png: the file is empty");
    }
    g_autoptr(GByteArray) huge = encode(60000, 60000, GREY, 1, false);
    g_autofree char *path = save(huge->data, huge->len);
    g_autofree char *message = art_refusal(path, "");
    assert_says(message, "60000x60000 pixels, and the limits are");
}

static void all_of_pngsuite_is_read(G_GNUC_UNUSED void **state) {
    g_autofree char *folder = corpus_path("pngsuite");
    if (!folder)
        skip();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    int32_t count = 0;
    for (const char *name; (name = g_dir_read_name(dir));) {
        if (!g_str_has_suffix(name, ".png"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        level_free(art_fit(path, "", count++ % 2, NULL));
        if (!g_str_has_prefix(name, "basi"))
            continue;
        /* Each interlaced file has a plain twin. */
        g_autoptr(Picture) interlaced = png_file_read(path, NULL);
        path[strlen(path) - strlen(name) + strlen("bas")] = 'n';
        g_autoptr(Picture) plain = png_file_read(path, NULL);
        assert_memory_equal(interlaced->pixels, plain->pixels, sizeof(Colour) * 32 * 32);
    }
    assert_int_equal(count, 62);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_palettes_and_greys_are_read),
        cmocka_unit_test(bad_files_are_refused_by_name),
        cmocka_unit_test(all_of_pngsuite_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
