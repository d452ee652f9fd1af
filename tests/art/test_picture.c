/* [picture], b80_picture_show and the unpacker, on the machines. */
#include "base/colour.h"
#include "base/spectrum.h"
#include "fit/pack.h"
#include "fit/screen.h"
#include "support/art.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/play.h"

#include <string.h>

#define PICTURES "[picture first]\nfile = first.png\n[picture last]\nfile = last.png\n"
#define SHOW                                                                                       \
    "int main(void) { b80_picture_show(&picture_first); b80_picture_show(&picture_last); return "  \
    "0; }"

static char *picture_game(const char *name, const char *settings, const char *code) {
    char *dir = game_folder(name, settings, code);
    g_autoptr(Picture) first = art_painting(1, 300, 100);
    g_autoptr(Picture) last = art_spectrum_noise(2, 256, 192, SPECTRUM_NORMAL);
    g_free(art_save(dir, "first.png", first));
    g_free(art_save(dir, "last.png", last));
    return dir;
}

static void pictures_are_shown_on_every_target(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = picture_game("pictures", PICTURES, SHOW);
    assert_same_ending(dir, "zx48", 50);
    assert_same_ending(dir, "ti86", 50);
    assert_same_ending(dir, "zx128", 50);

    g_autoptr(Play) play = play_start(dir, "zx128", NULL);
    g_autoptr(Picture) shown = frame_picture(play_to_return(play, 50), false);
    g_autoptr(Picture) drawn = art_spectrum_noise(2, 256, 192, SPECTRUM_NORMAL);
    assert_memory_equal(shown->pixels, drawn->pixels, sizeof(Colour) * 256 * 192);
    assert_int_equal(machine_lost_interrupts(play->machine), 0);
    assert_int_equal(machine_bank_at(play->machine, 0xC000), 0);
}

static void both_pages_get_the_picture(G_GNUC_UNUSED void **state) {
    g_autofree char *dir =
        picture_game("pictures-pages", PICTURES "[view]\n[map m]\nfile = first.png\ncells = 32\n",
                     "int main(void) { b80_map_use(&map_m); b80_present(); "
                     "b80_picture_show(&picture_last); return 0; }");
    g_autoptr(Play) spectrum = play_start(dir, "zx128", NULL);
    play_to_return(spectrum, 100);
    assert_memory_equal(machine_bank(spectrum->machine, 5), machine_bank(spectrum->machine, 7),
                        SPECTRUM_SCREEN_BYTES);
    assert_int_equal(game_bytes(spectrum->game, "picture first"), 0);
    assert_int_equal(game_symbol(spectrum->game, "b80_two_pages"), 1);
    assert_same_ending(dir, "ti86", 100);
}

static void the_example_shows_its_picture(G_GNUC_UNUSED void **state) {
    g_autoptr(Play) play = play_start(SOURCE_DIR "/examples/picture", "zx48", NULL);
    play_frames(play, 10);
    g_autoptr(Picture) shown = frame_picture(machine_frame(play->machine), false);
    g_autoptr(Picture) drawn =
        picture_read(SOURCE_DIR "/examples/picture/night.png", &(Options){0}, NULL);
    assert_memory_equal(shown->pixels, drawn->pixels, sizeof(Colour) * 256 * 192);
    play_hold(play, "back");
    play_to_return(play, 5);
}

static Screen *must_fit(const char *path, const char *target) {
    g_autoptr(Map) map = art_read(path, "");
    Screen *screen = screen_fit(map, &(Options){0}, target_find(target), NULL);
    assert_non_null(screen);
    return screen;
}

static void a_scr_keeps_every_byte(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("scr"), *path = g_build_filename(dir, "title.SCR", NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    uint8_t bytes[SPECTRUM_SCREEN_BYTES];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)g_rand_int(random);
    game_file(dir, "title.SCR", bytes, sizeof bytes);
    g_autoptr(Screen) screen = must_fit(path, "zx48");
    assert_int_equal(screen->bytes->len, sizeof bytes);
    assert_memory_equal(screen->bytes->data, bytes, sizeof bytes);
    g_autoptr(Screen) small = must_fit(path, "ti86");
    assert_int_equal(small->bytes->len, 1024);
    assert_says(small->level->note, "shrunk from 256x192 to 85x64");

    game_file(dir, "title.SCR", bytes, 6900);
    g_autofree char *message = art_refusal(path, "");
    assert_says(message, "6900 bytes, and a Spectrum screen has 6912");
}

static void a_small_picture_is_centred_and_stays_exact(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("centred");
    g_autoptr(Picture) drawn = art_spectrum_noise(4, 120, 40, SPECTRUM_NORMAL);
    g_autofree char *path = art_save(dir, "logo.png", drawn);
    g_autoptr(Screen) screen = must_fit(path, "zx48");
    assert_null(screen->level->note);
    for (int32_t y = 0; y < 40; y++)
        for (int32_t x = 0; x < 120; x++)
            assert_int_equal(colour_rgb(cell_colour(cell_at(screen->level, 64 + x, 72 + y), x, y)),
                             colour_rgb(*picture_at(drawn, x, y)));
}

/* Runs of noise, of one byte and of earlier data, at lengths round the format's thresholds. */
static GByteArray *packable(GRand *random, guint count) {
    static const guint LENGTHS[] = {1,  3,   4,   14,  15,  16,  18,  19,
                                    20, 256, 269, 270, 271, 274, 525, 1000};
    GByteArray *data = g_byte_array_sized_new(count + 1000);
    while (data->len < count) {
        guint length = LENGTHS[g_rand_int(random) % G_N_ELEMENTS(LENGTHS)];
        guint back = data->len && g_rand_boolean(random) ? 1 + g_rand_int(random) % data->len : 0;
        back = back > 256 && g_rand_boolean(random) ? back & ~255U : back;
        for (; length > 0; length--) {
            uint8_t byte = back ? data->data[data->len - back] : (uint8_t)g_rand_int(random);
            g_byte_array_append(data, &byte, 1);
        }
    }
    return g_byte_array_set_size(data, count);
}

static void the_unpacker_undoes_the_packer(G_GNUC_UNUSED void **state) {
    enum { TO = 0x4000, FROM = 0xD000 };
    static const Register KEPT[] = {REG_IX, REG_IY, REG_AF_ALT, REG_BC_ALT, REG_DE_ALT, REG_HL_ALT};
    g_autofree char *dir =
        game_folder("unpack", "", "int main(void) { b80_unpack(0, 0); return 0; }");
    g_autoptr(Play) play = play_start(dir, "zx48", NULL);
    Machine *machine = play->machine;
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (guint round = 0; round < 120; round++) {
        g_autoptr(GByteArray) data =
            packable(random, round < 20 ? round : g_rand_int(random) % 6000);
        g_autoptr(GByteArray) packed = pack(data->data, data->len);
        machine_poke_bytes(machine, FROM, packed->data, packed->len);
        machine_poke(machine, TO + (int32_t)data->len, 0x5A);
        machine_set(machine, REG_HL, FROM);
        machine_set(machine, REG_DE, TO);
        for (size_t i = 0; i < G_N_ELEMENTS(KEPT); i++)
            machine_set(machine, KEPT[i], (uint16_t)(round + i));
        assert_true(machine_call(machine, machine_symbol(machine, "_b80_unpack"), 20) > 0);
        assert_memory_equal(machine_bank(machine, 5), data->data, data->len);
        assert_int_equal(machine_peek(machine, TO + (int32_t)data->len), 0x5A);
        assert_int_equal(machine_get(machine, REG_HL), FROM + packed->len);
        assert_int_equal(machine_get(machine, REG_DE), TO + data->len);
        for (size_t i = 0; i < G_N_ELEMENTS(KEPT); i++)
            assert_int_equal(machine_get(machine, KEPT[i]), round + i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_are_shown_on_every_target),
        cmocka_unit_test(both_pages_get_the_picture),
        cmocka_unit_test(the_example_shows_its_picture),
        cmocka_unit_test(a_scr_keeps_every_byte),
        cmocka_unit_test(a_small_picture_is_centred_and_stays_exact),
        cmocka_unit_test(the_unpacker_undoes_the_packer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
