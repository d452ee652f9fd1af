/* Samples and recordings, heard at the machines' ports. */
#include "codegen/speaker.h"
#include "run/recordings.h"
#include "support/check.h"
#include "support/listen.h"
#include "support/paths.h"

#include <math.h>

static const char *const MACHINES[] = {"zx128", "zx48", "ti86"};
static const char PLAY_CLIP[] = "int main(void) { b80_sample_play(&sample_clip); return 0; }";

static char *save_clip(Audio *audio) {
    g_autofree char *dir = scratch_dir("clip");
    clip_file(dir, "clip.wav", audio);
    audio_free(audio);
    return g_build_filename(dir, "clip.wav", NULL);
}

static void assert_near(double value, double expected, double part, const char *what) {
    if (!(fabs(value / expected - 1) <= part))
        FAIL_TEST("%s: %.2f is not within %.1f%% of %.2f", what, value, 100 * part, expected);
}

static double assert_clean(const char *path, int32_t rate) {
    const SampleHeard heard = sample_measure(path, "zx128", rate, "");
    if (heard.snr[AY_CHIP_FUSE] < 17 || heard.snr[AY_CHIP_AYUMI] < 13 ||
        heard.snr[AY_CHIP_YM2149] < 13)
        FAIL_TEST("%s: %.1f, %.1f and %.1f dB", path, heard.snr[0], heard.snr[1], heard.snr[2]);
    return heard.snr[AY_CHIP_FUSE];
}

static void real_recordings_are_clean_on_every_chip(G_GNUC_UNUSED void **state) {
    double sum = 0;
    for (int32_t i = 0; i < CORPUS_CLIP_COUNT; i++) {
        g_autofree char *path = corpus_path(CORPUS_CLIPS[i]);
        if (!path)
            skip();
        sum += assert_clean(path, 8000);
    }
    assert_true(sum / CORPUS_CLIP_COUNT >= 21);
}

static void made_up_sounds_are_clean_too(G_GNUC_UNUSED void **state) {
    for (int32_t kind = 0; kind < CLIP_KINDS; kind++) {
        g_autofree char *path = save_clip(clip_new(kind, 0.5, 32000));
        assert_clean(path, 8000);
    }
}

static void a_brief_event_in_a_long_silence_is_kept(G_GNUC_UNUSED void **state) {
    Audio *audio = audio_new(30000, 8000);
    for (int32_t i = 0; i < 40; i++)
        audio->samples[20150 + i] = sinf((float)i) * (1 - (float)i / 40);
    g_autofree char *path = save_clip(audio);
    assert_clean(path, 8000);
}

static void rates_hold_on_every_machine(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    const int32_t rates[] = {4000,  8000,  11025,
                             17000, 22050, g_rand_int_range(random, 4000, 22050)};
    g_autofree char *path = save_clip(clip_new(CLIP_CHORD, 0.25, 22050));
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        for (size_t machine = 0; machine < G_N_ELEMENTS(MACHINES); machine++) {
            const SampleHeard heard = sample_measure(path, MACHINES[machine], rates[i], "");
            assert_near(heard.rate, rates[i], 0.005, MACHINES[machine]);
            assert_in_range(heard.count, rates[i] / 4, rates[i] / 4 + 16);
            assert_true(heard.unevenness <= (machine ? 8 : 3));
            assert_true(heard.snr[0] > (machine ? 14 : 20));
        }
    }
}

/* The generators abort on a pause that no instructions can make, or a routine past its slot. */
static void every_rate_has_a_player(G_GNUC_UNUSED void **state) {
    for (int32_t rate = AUDIO_RATE_LEAST; rate <= AUDIO_RATE_MOST; rate += 50) {
        for (size_t machine = 1; machine < G_N_ELEMENTS(MACHINES); machine++) {
            const Target *target = target_find(MACHINES[machine]);
            const Pulses pulses = pulses_plan(target, rate);
            g_autoptr(Z80) z = z80_new();
            pulses_write(z, target, &pulses);
            assert_near((double)pulses.samples * target->clock_hz / pulses.turn, rate, 0.005,
                        "pulses");
            assert_true(z80_size(z) < 768);
        }
    }
}

/* Four banks, two of them contended. */
static void a_long_sample_crosses_the_banks_in_time(G_GNUC_UNUSED void **state) {
    for (int32_t rate = 11025; rate <= 22050; rate += 11025) {
        g_autofree char *path = save_clip(clip_new(CLIP_CHORD, 150000.0 / rate, rate));
        const SampleHeard heard = sample_measure(path, "zx128", rate, "");
        assert_in_range(heard.count, 149998, 150002);
        assert_near(heard.rate, rate, 0.005, "the rate");
        assert_true(heard.snr[0] > 20);
        assert_in_range((int32_t)heard.unevenness, 0, rate == 11025 ? 35 : 90);
    }
}

static void a_sample_in_the_48ks_slow_memory_stays_even(G_GNUC_UNUSED void **state) {
    g_autofree char *path = save_clip(clip_new(CLIP_CHORD, 3.4, 22050));
    const SampleHeard heard = sample_measure(path, "zx48", 22050, "");
    assert_near(heard.rate, 22050, 0.003, "the rate");
    assert_true(heard.unevenness <= 8);
}

static void plain_bytes_go_to_one_volume_as_they_are(G_GNUC_UNUSED void **state) {
    const uint8_t bytes[] = {0x31, 0x41, 0x59, 0x26, 0x53};
    g_autofree char *dir = game_folder("plain", "[sample clip]\nfile = pi.bin\n", PLAY_CLIP);
    game_file(dir, "pi.bin", bytes, sizeof bytes);
    g_autoptr(Play) play = play_start(dir, "zx128", NULL);
    g_autoptr(GArray) writes = listen_to(play);
    play_to_return(play, 5);
    assert_int_equal(writes->len, 4 + 2 * sizeof bytes + 4);
    for (size_t i = 0; i < 2 * sizeof bytes; i++) {
        const SoundWrite write = g_array_index(writes, SoundWrite, 4 + i);
        assert_int_equal(write.output, AY_VOLUME);
        assert_int_equal(write.value, "3141592653"[i] - '0');
    }
}

static void the_host_makes_the_same_writes(G_GNUC_UNUSED void **state) {
    g_autofree char *dir =
        game_folder("sample-host", "[sample clip]\nfile = clip.wav\n", PLAY_CLIP);
    g_autoptr(Audio) clip = clip_new(CLIP_BELL, 0.2, 8000);
    clip_file(dir, "clip.wav", clip);
    for (size_t machine = 0; machine < G_N_ELEMENTS(MACHINES); machine++) {
        SampleHeard heard[2];
        for (int32_t host = 0; host < 2; host++) {
            g_autofree char *target = g_strconcat(host ? "host:" : "", MACHINES[machine], NULL);
            g_autoptr(Play) play = play_start(dir, target, NULL);
            g_autoptr(GArray) writes = listen_to(play);
            play_to_return(play, 30);
            heard[host] = sample_heard(writes, play->game->target, clip);
        }
        assert_int_equal(heard[1].count, heard[0].count);
        assert_near(heard[1].rate, 8000, 0.001, "the host's rate");
        assert_near(heard[1].snr[0], heard[0].snr[0], 0.05, "the host's noise");
    }
}

static void ticks_are_counted_and_locals_survive(G_GNUC_UNUSED void **state) {
    g_autofree char *dir =
        game_folder("sample-loop", "[sample clip]\nfile = clip.wav\n[recording tape]\nms = 100\n",
                    "uint16_t total, ticks; volatile uint8_t calls;\n"
                    "static void count(void) { calls++; }\n"
                    "int main(void) {\n"
                    "    uint16_t squares[5], start;\n"
                    "    b80_wait(); start = b80_ticks;\n"
                    "    for (uint8_t i = 0; i < 5; i++) {\n"
                    "        squares[i] = i * i; b80_sample_play(&sample_clip);\n"
                    "        b80_sample_record(&recording_tape); total += squares[i] + i;\n"
                    "    }\n"
                    "    ticks = b80_ticks - start;\n"
                    "    b80_on_tick(count); while (!calls) {} return 0;\n"
                    "}\n");
    g_autoptr(Audio) clip = clip_new(CLIP_BELL, 0.3, 8000);
    clip_file(dir, "clip.wav", clip);
    for (size_t machine = 0; machine < G_N_ELEMENTS(MACHINES); machine++) {
        g_autoptr(Play) play = play_start(dir, MACHINES[machine], NULL);
        play_to_return(play, 120);
        assert_int_equal(play_variable(play, "total", 2), 40);
        assert_near(play_variable(play, "ticks", 2), 100 * play->game->target->ticks_per_frame,
                    0.02, "ticks");
    }
}

static void registers_and_the_interrupt_state_survive(G_GNUC_UNUSED void **state) {
    g_autofree char *dir =
        game_folder("sample-state", "[sample clip]\nfile = clip.wav\n", PLAY_CLIP);
    g_autoptr(Audio) clip = clip_new(CLIP_BELL, 0.05, 8000);
    clip_file(dir, "clip.wav", clip);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(MACHINES); i++) {
        g_autoptr(Play) play = play_start(dir, MACHINES[i / 2], NULL);
        Machine *machine = play->machine;
        const int32_t bank = machine_bank_at(machine, 0xC000);
        machine_set(machine, REG_IFF, i % 2);
        machine_set(machine, REG_IX, 0x1234);
        machine_set(machine, REG_IY, 0x5678);
        machine_set(machine, REG_HL, (uint16_t)machine_symbol(machine, "_sample_clip"));
        assert_true(machine_call(machine, machine_symbol(machine, "_b80_sample_play"), 10) > 0);
        assert_int_equal(machine_get(machine, REG_IFF), i % 2);
        assert_int_equal(machine_get(machine, REG_IX), 0x1234);
        assert_int_equal(machine_get(machine, REG_IY), 0x5678);
        assert_int_equal(machine_bank_at(machine, 0xC000), bank);
    }
}

static void assert_tone_returns(const char *target, int32_t rate, double hz) {
    g_autofree char *settings = g_strdup_printf("[recording tape]\nms = 400\nrate = %d\n", rate);
    g_autofree char *dir = game_folder("record", settings,
                                       "int main(void) { b80_sample_record(&recording_tape);\n"
                                       "    b80_sample_play(&recording_tape); return 0; }");
    g_autoptr(Play) play = play_start(dir, target, NULL);
    g_autoptr(Audio) tone = clip_of_tone(hz, 1, 44100);
    machine_set_ear(play->machine, tone->samples, tone->count, tone->rate);
    g_autoptr(GArray) writes = listen_to(play);
    play_to_return(play, 60);
    const int64_t start = g_array_index(writes, SoundWrite, 8).time;
    const int64_t end = g_array_index(writes, SoundWrite, writes->len - 8).time;
    g_autoptr(Audio) heard = writes_to_audio(writes, play->game->target, rate, start, end);
    assert_near(audio_pitch(heard), hz, 0.007, target);

    g_autofree char *path = g_build_filename(dir, "tape.wav", NULL);
    assert_true(recordings_save(play->machine, play->game->native, "game", path, NULL));
    g_autoptr(Audio) saved = audio_read(path, rate, NULL);
    assert_in_range(saved->count, rate * 2 / 5, rate * 2 / 5 + 16);
    assert_near(audio_pitch(saved), hz, 0.005, "the WAV");
}

static void a_recorded_tone_keeps_its_pitch(G_GNUC_UNUSED void **state) {
    static const int32_t RATES[] = {4000, 8000, 11025, 15000, 19000, 22050};
    for (size_t i = 0; i < G_N_ELEMENTS(RATES); i++) {
        assert_tone_returns("zx48", RATES[i], RATES[i] / 9.3);
        assert_tone_returns("zx128", RATES[i], RATES[i] / 11.7);
    }
    assert_tone_returns("host:zx48", 8000, 440);
    assert_tone_returns("host:zx128", 8000, 1000);
}

static void a_sample_too_long_says_what_would_fit(G_GNUC_UNUSED void **state) {
    for (size_t machine = 0; machine < G_N_ELEMENTS(MACHINES); machine++) {
        g_autofree char *dir =
            game_folder("too-long", "[sample clip]\nfile = clip.wav\nformat = plain\n", PLAY_CLIP);
        g_autoptr(Audio) clip = clip_of_tone(440, machine ? 20 : 100, 8000);
        clip_file(dir, "clip.wav", clip);
        g_autoptr(GError) error = NULL;
        assert_null(game_build(&(BuildOptions){.dir = dir, .target = MACHINES[machine]}, &error));
        const char *claim = strstr(error->message, "seconds, but ");
        assert_non_null(claim);
        assert_non_null(strstr(claim, " seconds would fit"));
        const double seconds = g_ascii_strtod(claim + strlen("seconds, but "), NULL);

        clip->count = (int32_t)(seconds * 8000);
        clip_file(dir, "clip.wav", clip);
        game_free(must_build(dir, MACHINES[machine]));
        clip->count += 2000;
        clip_file(dir, "clip.wav", clip);
        assert_null(game_build(&(BuildOptions){.dir = dir, .target = MACHINES[machine]}, NULL));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_recordings_are_clean_on_every_chip),
        cmocka_unit_test(made_up_sounds_are_clean_too),
        cmocka_unit_test(a_brief_event_in_a_long_silence_is_kept),
        cmocka_unit_test(rates_hold_on_every_machine),
        cmocka_unit_test(every_rate_has_a_player),
        cmocka_unit_test(a_long_sample_crosses_the_banks_in_time),
        cmocka_unit_test(a_sample_in_the_48ks_slow_memory_stays_even),
        cmocka_unit_test(plain_bytes_go_to_one_volume_as_they_are),
        cmocka_unit_test(the_host_makes_the_same_writes),
        cmocka_unit_test(ticks_are_counted_and_locals_survive),
        cmocka_unit_test(registers_and_the_interrupt_state_survive),
        cmocka_unit_test(a_recorded_tone_keeps_its_pitch),
        cmocka_unit_test(a_sample_too_long_says_what_would_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
