/* The same tapes in Fuse and in our Spectrums. */
#include "machine/mixer.h"
#include "support/check.h"
#include "support/fuse.h"

#include <math.h>

/* It repaints the screen against the beam, so most frames are torn. The 128K also shows its second
 * screen for a part of each frame. */
static const char RACE[] = //
    "#include <string.h>\n"
    "__sfr __banked __at(0x7FFD) paging;\n"
    "int main(void) {\n"
    "    uint8_t *screen = (uint8_t *)0x4000;\n"
    "#ifdef B80_ZX128\n"
    /* This fills bank 7's screen, from memory that stays mapped. */
    "    static const uint8_t FILL[] = {0x01, 0xFD, 0x7F, 0xC5, 0x3E, 0x17, 0xED, 0x79, 0x21, 0x00,"
    "        0xC0, 0x11, 0x01, 0xC0, 0x01, 0xFF, 0x1A, 0x36, 0x2A, 0xED, 0xB0, 0xC1, 0x3E, 0x10,"
    "        0xED, 0x79, 0xC9};\n"
    "    b80_wait();\n"
    "    memcpy(screen, FILL, sizeof FILL);\n"
    "    ((void (*)(void))0x4000)();\n"
    "#endif\n"
    "    b80_wait();\n"
    "    b80_wait();\n"
    "    for (uint8_t i = 1; i < 12; i++) {\n"
    "        paging = 0x18;\n"
    "        memset(screen + 6144, i * 23 & 0x7F, 768);\n"
    "        paging = 0x10;\n"
    "        for (uint16_t at = i; at < 6144; at += 7)\n"
    "            screen[at] += (uint8_t)at + i;\n"
    "        memset(screen + 6144, i * 41 & 0x7F, 768);\n"
    "    }\n"
    "    b80_wait();\n"
    "    b80_wait();\n"
    "}\n";

static void torn_frames_agree(void **state) {
    g_autofree char *dir = game_folder("fuse-race", "", RACE);
    assert_true(assert_fuse_agrees(dir, *state, 200) > 20);
}

/* On the 48K the scroller finds the beam through the floating bus. */
static void a_scrolling_scene_agrees(void **state) {
    g_autofree char *dir =
        game_folder("fuse-scene",
                    "[view]\nwindow = 0 64 256 128\n"
                    "[map level]\nfile = " SOURCE_DIR "/examples/starter/level.tmx\n",
                    "int main(void) {\n"
                    "    b80_map_use(&map_level);\n"
                    "    for (uint8_t i = 0; i < 21; i++) {\n"
                    "        b80_camera(i * 8, 64);\n"
                    "        b80_present();\n"
                    "    }\n"
                    "    b80_wait();\n"
                    "    b80_wait();\n"
                    "}\n");
    assert_int_equal(assert_fuse_agrees(dir, *state, 200), 21);
}

enum { PART_FRAMES = 12, PART_COUNT = 7, WINDOW = 6144 };

/* Two tones, a chord, an envelope as a wave, a slow envelope, noise, and the beeper. */
static const char SOUNDS[] = //
    "__sfr __banked __at(0xFFFD) ay_select;\n"
    "__sfr __banked __at(0xBFFD) ay_data;\n"
    "__sfr __at(0xFE) ula;\n"
    "static const uint8_t PARTS[][14] = {\n"
    "    {252, 0, 0, 0, 0, 0, 0, 0x3E, 15, 0, 0, 0, 0, 0},\n"
    "    {0, 0, 40, 0, 0, 0, 0, 0x3D, 0, 11, 0, 0, 0, 0},\n"
    "    {0, 2, 200, 0, 133, 0, 0, 0x38, 14, 13, 9, 0, 0, 0},\n"
    "    {0, 0, 0, 0, 0, 0, 0, 0x3F, 16, 0, 0, 20, 0, 14},\n"
    "    {100, 0, 0, 0, 0, 0, 0, 0x3E, 16, 0, 0, 0, 8, 13},\n"
    "    {0, 0, 0, 0, 0, 0, 20, 0x1F, 0, 0, 15, 0, 0, 0},\n"
    "    {0, 0, 0, 0, 0, 0, 0, 0x3F, 0, 0, 0, 0, 0, 0},\n"
    "};\n"
    "int main(void) {\n"
    "    b80_wait();\n"
    "    for (uint8_t part = 0; part < 7; part++) {\n"
    "        for (uint8_t reg = 0; reg < 14; reg++) {\n"
    "            ay_select = reg;\n"
    "            ay_data = PARTS[part][reg];\n"
    "        }\n"
    "        for (uint16_t end = b80_ticks + 12, i = 0; b80_ticks != end; i++)\n"
    "            ula = part == 6 ? i & 16 : 0;\n"
    "    }\n"
    "}\n";

static double power(const float *samples, int32_t count) {
    double sum = 0, squares = 0;
    for (int32_t i = 0; i < count; i++) {
        sum += samples[i];
        squares += samples[i] * samples[i];
    }
    return squares / count - sum * sum / count / count;
}

/* The strength of one pitch, through a Hann window. */
static double strength(const float *samples, double hz) {
    double coefficient = 2 * cos(2 * G_PI * hz / MIXER_RATE), last = 0, before = 0;
    for (int32_t i = 0; i < WINDOW; i++) {
        double next = samples[i] * (1 - cos(2 * G_PI * i / WINDOW)) + coefficient * last - before;
        before = last;
        last = next;
    }
    return sqrt(last * last + before * before - coefficient * last * before);
}

/* 1 for sounds with the same spectrum, whatever their loudness and phase. */
static double likeness(const float *a, const float *b) {
    double product = 0, a_squares = 0, b_squares = 0;
    for (int32_t hz = 100; hz < 3000; hz += 7) {
        double in_a = strength(a, hz), in_b = strength(b, hz);
        product += in_a * in_b;
        a_squares += in_a * in_a;
        b_squares += in_b * in_b;
    }
    return product / sqrt(a_squares * b_squares);
}

/* The middle of a part, counted back from the end, where both recordings stop together. */
static const float *part_of(const float *end, int32_t part) {
    int32_t length = PART_FRAMES * MIXER_RATE / 50;
    return end - (PART_COUNT - part) * length + (length - WINDOW) / 2;
}

static void the_sound_agrees(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder("fuse-sound", "", SOUNDS);
    g_autoptr(Play) play = play_start(dir, "zx128", NULL);
    g_autoptr(Mixer) mixer = mixer_new(play->machine);
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(float));
    play_to_return(play, 200);
    mixer_take(mixer, samples, true);
    g_autoptr(Audio) recording = fuse_listen(play->game, 200);
    const float *our_end = &g_array_index(samples, float, samples->len);
    const float *fuse_end = recording->samples + recording->count;

    double gain = power(part_of(our_end, 0), WINDOW) / power(part_of(fuse_end, 0), WINDOW);
    for (int32_t part = 0; part < PART_COUNT; part++) {
        const float *ours = part_of(our_end, part), *fuse = part_of(fuse_end, part);
        double louder = 10 * log10(power(ours, WINDOW) / power(fuse, WINDOW) / gain);
        double alike = likeness(ours, fuse);
        print_message("part %d: %+.2f dB, likeness %.4f\n", part, louder, alike);
        bool noise = part == 5, beeper = part == 6; /* whose loudness is each emulator's choice */
        assert_true(alike > (noise ? 0.7 : 0.98));
        bool rising = part == 4; /* the two are aligned only to within half an envelope step */
        assert_true(beeper || fabs(louder) < (rising ? 1.5 : 0.5));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(torn_frames_agree, "zx48"),
        cmocka_unit_test_prestate(torn_frames_agree, "zx128"),
        cmocka_unit_test_prestate(a_scrolling_scene_agrees, "zx48"),
        cmocka_unit_test_prestate(a_scrolling_scene_agrees, "zx128"),
        cmocka_unit_test(the_sound_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
