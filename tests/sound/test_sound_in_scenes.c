/* Sound while the screen scrolls: neither may disturb the other. */
#include "support/art.h"
#include "support/check.h"
#include "support/listen.h"

enum { PICTURES = 250 };

static const char SETTINGS[] = "[view]\nwindow = 0 64 256 128\nstep = 8 8\nscroll = xy\n"
                               "[view:ti86]\nwindow = 0 0 128 64\nstep = 1 1\n"
                               "[map level]\nfile = level.png\n"
                               "[sprite block]\nfile = block.png\n"
                               "[music tune]\nfile = tune.psg\n"
                               "[effect siren]\npitch = 400>800 800>400\nms = 1000\n"
                               "[sample bell]\nfile = bell.wav\nrate = 4000\n";

/* The camera goes to and fro, and each picture runs a statement first. */
static char *scene_with(const char *start, const char *statement, int32_t pictures) {
    g_autofree char *code =
        g_strdup_printf("int main(void) {\n"
                        "    b80_map_use(&map_level); %s\n"
                        "    for (uint8_t i = 0; i < %d; i++) {\n"
                        "        const uint8_t along = i & 8 ? 8 - (i & 7) : i & 7;\n"
                        "        %s\n"
                        "        b80_camera(along * 8, along * 4); b80_place(sprite_block, 80, "
                        "40); b80_present();\n"
                        "    }\n"
                        "    b80_wait(); b80_wait(); return 0;\n"
                        "}\n",
                        start, pictures, statement);
    char *dir = game_folder("sound-scene", SETTINGS, code);
    g_autoptr(Picture) tile = art_spectrum_noise(1, 40, 40, 205);
    g_autoptr(Picture) level = picture_new(320, 160);
    for (int32_t y = 0; y < level->height; y++)
        for (int32_t x = 0; x < level->width; x++)
            *picture_at(level, x, y) = *picture_at(tile, x % 40, y % 40);
    g_free(art_save(dir, "level.png", level));
    g_autoptr(Picture) block = art_spectrum_noise(2, 8, 8, 205);
    g_free(art_save(dir, "block.png", block));
    g_autoptr(Tune) tune = tune_typical(9, 20);
    tune_file(dir, "tune.psg", tune);
    g_autoptr(Audio) bell = clip_new(CLIP_BELL, 0.1, 8000);
    clip_file(dir, "bell.wav", bell);
    return dir;
}

static void ten_seconds_of_music_keep_their_tempo(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scene_with("b80_music_play(&music_tune);",
                                      "if (i == 100) b80_effect_play(&effect_siren);", PICTURES);
    g_autoptr(Play) play = play_start(dir, "zx128", NULL);
    g_autoptr(GArray) writes = listen_to(play);
    play_to_return(play, 3 * PICTURES);
    g_autoptr(GArray) frames = frames_heard(writes, play->game->target);
    g_autoptr(Tune) tune = tune_typical(9, 20);
    int32_t borrowed = 0;
    assert_true(frames->len >= PICTURES);
    for (guint i = 1; i < frames->len; i++) {
        const FrameHeard *heard = &g_array_index(frames, FrameHeard, i);
        assert_int_equal(heard->tick, heard[-1].tick + 1);
        assert_memory_equal(heard->frame.regs, tune->frames[i - 1].regs, 4);
        borrowed += memcmp(heard->frame.regs, tune->frames[i - 1].regs, AY_REGISTERS) != 0;
    }
    assert_int_equal(borrowed, 50);
    assert_in_range(frames_jitter(frames), 0, 499);
    assert_same_pictures(dir, "zx128", 3 * PICTURES);
}

static void one_bit_effects_sound_and_tear_nothing(G_GNUC_UNUSED void **state) {
    g_autofree char *dir =
        scene_with("", "if (!b80_effect_playing()) b80_effect_play(&effect_siren);", 50);
    for (int32_t ti86 = 0; ti86 < 2; ti86++) {
        const char *target = ti86 ? "ti86" : "zx48";
        g_autoptr(Play) play = play_start(dir, target, NULL);
        g_autoptr(GArray) writes = listen_to(play);
        play_to_return(play, 200);
        assert_in_range(writes->len, 300, 5000);
        assert_same_pictures(dir, target, 200);
    }
}

/* An odd count of pictures between samples has each of the two pages shown in turn. */
static void samples_between_pictures_spoil_none(G_GNUC_UNUSED void **state) {
    static const char *const MACHINES[] = {"zx128", "zx48", "ti86"};
    g_autofree char *dir = scene_with("b80_music_play(&music_tune);",
                                      "if (i % 5 == 2) b80_sample_play(&sample_bell);", 30);
    for (size_t i = 0; i < G_N_ELEMENTS(MACHINES); i++) {
        g_autofree char *host = g_strconcat("host:", MACHINES[i], NULL);
        g_autoptr(Play) expected = play_start(dir, host, NULL),
                        actual = play_start(dir, MACHINES[i], NULL);
        play_to_return(expected, 200);
        play_to_return(actual, 200);
        /* A sample takes the interrupts on purpose, so only the pictures are compared. */
        const GPtrArray *wanted = expected->pictures, *shown = actual->pictures;
        assert_true(wanted->len >= 30 && shown->len >= 30);
        for (guint back = 1; back <= 30; back++)
            assert_frames_same(wanted->pdata[wanted->len - back], shown->pdata[shown->len - back],
                               MACHINES[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_seconds_of_music_keep_their_tempo),
        cmocka_unit_test(one_bit_effects_sound_and_tear_nothing),
        cmocka_unit_test(samples_between_pictures_spoil_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
