/* Sound files, register dumps and [effect] sections, good and bad. */
#include "import/recording.h"
#include "support/check.h"
#include "support/listen.h"
#include "support/paths.h"
#include "support/process.h"

#include <math.h>
#include <sndfile.h>
#include <unistd.h>
#include <zlib.h>

static char *new_path(const char *name) {
    g_autofree char *dir = scratch_dir("sound-files");
    return g_build_filename(dir, name, NULL);
}

static char *new_file(const char *name, const void *bytes, size_t size) {
    char *path = new_path(name);
    assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
    return path;
}

static void assert_refusal(GError *error, const char *path, const char *words) {
    assert_non_null(error);
    if (!strstr(error->message, path) || !strstr(error->message, words))
        FAIL_TEST("\"%s\" should name %s and say \"%s\"", error->message, path, words);
    g_error_free(error);
}

/* ---- Sound files ---- */

/* The tone is in the last channel only. */
static char *tone_file(int format, int channels, double level, int32_t frames) {
    char *path = new_path("tone.snd");
    SF_INFO info = {.samplerate = 48000, .channels = channels, .format = format};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_non_null(file);
    for (int32_t i = 0; i < frames; i++) {
        double frame[6] = {0};
        frame[channels - 1] = level * sin(2 * G_PI * 440 * i / info.samplerate);
        sf_writef_double(file, frame, 1);
    }
    sf_close(file);
    return path;
}

static const int FORMATS[] = {
    SF_FORMAT_WAV | SF_FORMAT_PCM_U8,  SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
    SF_FORMAT_WAV | SF_FORMAT_FLOAT,   SF_FORMAT_AIFF | SF_FORMAT_PCM_16,
    SF_FORMAT_AU | SF_FORMAT_ULAW,     SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
    SF_FORMAT_OGG | SF_FORMAT_VORBIS,  SF_FORMAT_W64 | SF_FORMAT_PCM_16,
    SF_FORMAT_RF64 | SF_FORMAT_PCM_16, SF_FORMAT_CAF | SF_FORMAT_PCM_16,
};

static void every_format_gives_its_tone_and_is_refused_when_cut(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        g_autofree char *path =
            tone_file(FORMATS[i], (int)(i % 3 * 2 + (i % 3 ? 0 : 1)), 0.5, 24000);
        g_autoptr(Audio) audio = audio_read(path, 8000, NULL);
        assert_non_null(audio);
        assert_int_equal(audio->count, 4000);
        assert_true(fabs(audio_pitch(audio) - 440) < 1);

        g_autofree char *bytes = NULL;
        gsize size = 0;
        assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        const gsize cuts[] = {10, size / 2, size - 100};
        for (size_t cut = 0; cut < G_N_ELEMENTS(cuts); cut++) {
            g_autofree char *name = g_strdup_printf("cut-%zu-%zu", i, cut);
            g_autofree char *cut_path = new_file(name, bytes, cuts[cut]);
            GError *error = NULL;
            if (audio_read(cut_path, 8000, &error))
                FAIL_TEST("%s was read", name);
            assert_refusal(error, cut_path, "truncated");
        }
    }
}

static void a_wav_written_to_a_pipe_is_whole(G_GNUC_UNUSED void **state) {
    g_autofree char *path = tone_file(SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1, 0.5, 4800);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    memset(bytes + 4, 0xFF, 4);
    memset(bytes + 40, 0xFF, 4);
    g_autofree char *piped = new_file("piped.wav", bytes, size);
    g_autoptr(Audio) audio = audio_read(piped, 8000, NULL);
    assert_non_null(audio);
    assert_int_equal(audio->count, 800);
}

static void assert_sound_refused(char *path, const char *words) {
    GError *error = NULL;
    assert_null(audio_read(path, 8000, &error));
    assert_refusal(error, path, words);
    g_free(path);
}

static void sounds_with_nothing_in_them_are_refused(G_GNUC_UNUSED void **state) {
    assert_sound_refused(new_file("none.wav", "", 0), "empty");
    assert_sound_refused(tone_file(FORMATS[0], 1, 0.5, 0), "empty");
    assert_sound_refused(tone_file(FORMATS[0], 2, 0, 1000), "silent");
    assert_sound_refused(tone_file(FORMATS[1], 1, 0.00002, 1000), "silent");
    assert_sound_refused(new_file("notes.wav", "Remember to record the gong", 27),
                         "not a sound file");
}

static void the_shortest_sounds_build(G_GNUC_UNUSED void **state) {
    for (int32_t frames = 2; frames < 100; frames *= 6) {
        g_autofree char *path = tone_file(FORMATS[1], 1, 0.9, frames);
        g_autofree char *settings = g_strdup_printf("[sample tick]\nfile = %s\n", path);
        g_autofree char *dir = game_folder(
            "short", settings, "int main(void) { b80_sample_play(&sample_tick); return 0; }");
        for (int32_t ay = 0; ay < 2; ay++) {
            g_autoptr(Play) play = play_start(dir, ay ? "zx128" : "zx48", NULL);
            play_to_return(play, 2);
        }
    }
}

static void the_plain_format_is_exported_and_read_back(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("sound-command"), *bytes = NULL;
    g_autoptr(Audio) ramp = audio_new(16, 8000);
    for (int32_t i = 0; i < ramp->count; i++)
        ramp->samples[i] = (float)i / 20 - 0.3F;
    clip_file(dir, "ramp.wav", ramp);
    static const char TOOL[] = BINARY_DIR "/blit80";
    g_free(process_run(dir, NULL, LIST(TOOL, "sound", "ramp.wav", "ramp.bin")));
    g_free(process_run(dir, NULL, LIST(TOOL, "sound", "ramp.bin", "back.wav")));
    g_free(process_run(dir, NULL, LIST(TOOL, "sound", "back.wav", "back.bin")));
    g_autofree char *path = g_build_filename(dir, "back.bin", NULL);
    gsize size = 0;
    assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    assert_int_equal(size, 8);
    assert_memory_equal(bytes, "\x01\x23\x45\x67\x89\xAB\xCD\xEF", size);
}

/* A 48K .sna is 27 bytes of registers, then the memory. The recording spans two banks. */
static void a_recording_is_taken_from_a_snapshot(G_GNUC_UNUSED void **state) {
    static uint8_t sna[27 + 0xC000] = {[24] = 0x80, [25] = 2};
    uint8_t *recording = sna + 27 + 0x7F00;
    g_autofree char *blank = new_file("blank.sna", sna, sizeof sna);
    GError *error = NULL;
    assert_false(recordings_export_snapshot(blank, "unused.wav", &error));
    assert_refusal(g_steal_pointer(&error), blank, "no recording");

    recording_header(0, 6000, 600, recording);
    for (int32_t i = 0; i < 600; i++)
        recording[RECORDING_HEADER_BYTES + i] = i % 6 < 3 ? 0xFF : 0;
    g_autofree char *path = new_file("voice.sna", sna, sizeof sna);
    g_autofree char *wav = g_strconcat(path, ".wav", NULL);
    assert_true(recordings_export_snapshot(path, wav, NULL));
    g_autoptr(Audio) audio = audio_read(wav, 6000, NULL);
    assert_int_equal(audio->count, 1200);
    assert_true(fabs(audio_pitch(audio) - 500) < 0.1);

    recording[4]++;
    assert_false(recordings_export(sna, sizeof sna, path, wav, &error));
    assert_refusal(error, path, "version 2");
}

/* ---- Register dumps ---- */

#define PSG "PSG\x1A\0\0\0\0\0\0\0\0\0\0\0\0"
#define BYTES(text) text, sizeof(text) - 1

static Tune *read_tune(char *path, TuneOrigin origin) {
    g_autoptr(GError) error = NULL;
    Tune *tune = tune_read(path, origin, &error);
    if (!tune)
        FAIL_TEST("%s", error->message);
    g_free(path);
    return tune;
}

static int32_t period_at(const Tune *tune, int32_t frame, int32_t reg) {
    return tune->frames[frame].regs[reg] | tune->frames[frame].regs[reg + 1] << 8;
}

static void a_psg_has_frames_skips_and_an_end(G_GNUC_UNUSED void **state) {
    g_autoptr(Tune) tune = read_tune(
        new_file("a.psg", BYTES(PSG "\xFF\x08\xEF\x00\xFF\x01\xF1\x0D\x0A\xFE\x02\x08\x03\x20\x01"
                                    "\xFF\x0D\x0A\xFD\xFF\xFF")),
        (TuneOrigin){0});
    assert_int_equal(tune->count, 10);
    assert_int_equal(period_at(tune, 9, AY_TONE), 0x1FF);
    for (int32_t i = 0; i < tune->count; i++) {
        assert_int_equal(tune->frames[i].regs[AY_VOLUME], i < 8 ? 15 : 3);
        assert_int_equal(tune->frames[i].regs[AY_SHAPE], i % 9 ? TUNE_NO_SHAPE : 10);
    }
}

static void a_psg_takes_its_clock_and_rate_from_the_settings(G_GNUC_UNUSED void **state) {
    g_autoptr(Tune) tune =
        read_tune(new_file("cpc.psg", BYTES(PSG "\xFF\x08\x0F\x00\x8E\xFE\x06\xFF")),
                  (TuneOrigin){.clock = 1000000, .rate = 26});
    assert_int_equal(tune->count, 50);
    assert_int_equal(period_at(tune, 0, AY_TONE), 252);
}

static void put_word(GByteArray *vgm, size_t at, uint32_t value) {
    for (size_t i = 0; i < 4; i++)
        vgm->data[at + i] = (uint8_t)(value >> 8 * i);
}

/* Version 1.71, with one chip whose clock is at `clock_at`. */
static GByteArray *new_vgm(size_t clock_at, uint32_t clock, const char *commands, size_t size) {
    static const uint8_t HEADER[0x100] = {'V', 'g', 'm', ' ', [8] = 0x71, 1, [0x34] = 0xCC};
    GByteArray *vgm = g_byte_array_append(g_byte_array_new(), HEADER, sizeof HEADER);
    put_word(vgm, clock_at, clock);
    return g_byte_array_append(vgm, (const uint8_t *)commands, (guint)size);
}

static char *vgm_file(GByteArray *vgm) {
    char *path = new_file("tune.vgm", vgm->data, vgm->len);
    g_byte_array_unref(vgm);
    return path;
}

/* An Atari ST's A, an octave higher after a second of 60 Hz frames, which is where it loops. */
static void a_vgz_for_another_machine_keeps_its_pitch_and_time(G_GNUC_UNUSED void **state) {
    g_autoptr(GByteArray) vgm = new_vgm(0x74, 2000000,
                                        BYTES("\x67\x66\x00\x02\x00\x00\x00\xA0\xA0"
                                              "\xA0\x00\x1C\xA0\x01\x01\xA0\x08\x0F\xA0\x06\x1F"));
    for (int32_t i = 0; i < 60; i++)
        g_byte_array_append(vgm, (const uint8_t *)"\x62", 1);
    put_word(vgm, 0x1C, vgm->len - 0x1C);
    g_byte_array_append(vgm,
                        (const uint8_t *)BYTES("\xA0\x00\x8E\x7F\xA0\x01\x00\x61\x12\x56\x66"));
    g_autofree char *path = new_path("tune.vgz");
    gzFile file = gzopen(path, "wb");
    gzwrite(file, vgm->data, vgm->len);
    gzclose(file);

    g_autoptr(Tune) tune = read_tune(g_strdup(path), (TuneOrigin){0});
    assert_int_equal(tune->count, 75);
    assert_int_equal(tune->loop, 50);
    assert_int_equal(period_at(tune, 49, AY_TONE), 252);
    assert_int_equal(period_at(tune, 50, AY_TONE), 126);
    assert_int_equal(tune->frames[0].regs[AY_NOISE], 27);
    assert_null(tune->other_chip);

    assert_int_equal(truncate(path, 40), 0);
    GError *error = NULL;
    assert_null(tune_read(path, (TuneOrigin){0}, &error));
    assert_refusal(error, path, "truncated");
}

/* The two bytes of a period are written either side of a frame's edge. */
static void one_update_stays_in_one_frame(G_GNUC_UNUSED void **state) {
    g_autoptr(Tune) tune = read_tune(
        vgm_file(new_vgm(0x74, AY_CLOCK,
                         BYTES("\xA0\x08\x0F\xA0\x00\xFF\x61\xDF\x01\xA0\x00\x00\x7F\xA0\x01\x01"
                               "\xA0\x88\x0F\x63\x63\x66"))),
        (TuneOrigin){0});
    assert_int_equal(period_at(tune, 0, AY_TONE), 0x100);
    assert_string_equal(tune->other_chip, "second AY");
}

static void assert_tune_refused(char *path, const char *words) {
    GError *error = NULL;
    assert_null(tune_read(path, (TuneOrigin){0}, &error));
    assert_refusal(error, path, words);
    g_free(path);
}

static void bad_dumps_are_refused_with_the_reason(G_GNUC_UNUSED void **state) {
    assert_tune_refused(new_file("t.psg", BYTES("")), "empty");
    assert_tune_refused(new_file("t.psg", BYTES(PSG)), "empty");
    assert_tune_refused(new_file("t.psg", BYTES("PSG\x1A\0")), "truncated");
    assert_tune_refused(new_file("t.psg", BYTES(PSG "\xFF\x08\x0F\xFF\x08")), "truncated");
    assert_tune_refused(new_file("t.psg", BYTES(PSG "\xFF\x00\x40\xFF")), "silent");
    assert_tune_refused(new_file("t.pt3", BYTES("ProTracker 3.5")), "export one from the tracker");
    assert_tune_refused(vgm_file(new_vgm(0x0C, 3579545, BYTES("\x50\x90\x62\x66"))),
                        "another chip (SN76489)");
    assert_tune_refused(vgm_file(new_vgm(0x74, AY_CLOCK, BYTES("\x66"))), "empty");
    assert_tune_refused(vgm_file(new_vgm(0x74, AY_CLOCK, BYTES("\x20\x66"))), "byte 256");
    static const char WHOLE[] = "\xA0\x08\x0F\x67\x66\x00\x01\x00\x00\x00\x55\x61\x00\x10\x66";
    for (guint size = 4; size < 0x100 + sizeof WHOLE - 1; size++) {
        GByteArray *vgm = new_vgm(0x74, AY_CLOCK, BYTES(WHOLE));
        assert_tune_refused(vgm_file(g_byte_array_set_size(vgm, size)), "truncated");
    }
}

/* ---- Settings ---- */

static void bad_settings_name_their_line(G_GNUC_UNUSED void **state) {
    static const char *const CASES[][2] = {
        {"[effect a]\nms = 100\n", "has no pitch"},
        {"[effect a]\npitch = C5 H5\n", "\"H5\" is not a pitch"},
        {"[effect a]\npitch = 300>rest\n", "\"300>rest\" is not a pitch"},
        {"[effect a]\npitch = 9000\n", "28 to 8000 Hz"},
        {"[effect a]\npitch = 440\nvolume = 16\n", "\"16\" is not a volume"},
        {"[effect a]\npitch = C4 D4 E4\nms = 40\n", "set ms = 60"},
        {"[recording a]\nrate = 44100\n", "22050"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *dir =
            game_folder("bad-sound", CASES[i][0], "int main(void) { return 0; }");
        GError *error = NULL;
        assert_null(game_build(&(BuildOptions){.dir = dir, .target = "zx48"}, &error));
        assert_refusal(error, "blit80.ini:", CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_its_tone_and_is_refused_when_cut),
        cmocka_unit_test(a_wav_written_to_a_pipe_is_whole),
        cmocka_unit_test(sounds_with_nothing_in_them_are_refused),
        cmocka_unit_test(the_shortest_sounds_build),
        cmocka_unit_test(the_plain_format_is_exported_and_read_back),
        cmocka_unit_test(a_recording_is_taken_from_a_snapshot),
        cmocka_unit_test(a_psg_has_frames_skips_and_an_end),
        cmocka_unit_test(a_psg_takes_its_clock_and_rate_from_the_settings),
        cmocka_unit_test(a_vgz_for_another_machine_keeps_its_pitch_and_time),
        cmocka_unit_test(one_update_stays_in_one_frame),
        cmocka_unit_test(bad_dumps_are_refused_with_the_reason),
        cmocka_unit_test(bad_settings_name_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
