/* Music, effects and the AY's calls, heard at the machines' ports. */
#include "support/check.h"
#include "support/listen.h"

#include <math.h>

static const char TUNE[] = "[music tune]\nfile = tune.psg\n";
static const char PLAY_TUNE[] =
    "int main(void) { b80_music_play(&music_tune); for (;;) b80_wait(); }";

static Play *start_tune(const Tune *tune, const char *keys, const char *code, const char *target) {
    g_autofree char *settings = g_strconcat(TUNE, keys, NULL);
    g_autofree char *dir = game_folder("music", settings, code);
    tune_file(dir, "tune.psg", tune);
    return play_start(dir, target, NULL);
}

static const uint8_t *regs_at(const GArray *frames, int32_t index) {
    assert_in_range(index, 0, frames->len - 1);
    return g_array_index(frames, FrameHeard, index).frame.regs;
}

/* From the second frame: the first one's writes come before anything is unpacked. */
static GArray *hear(Play *play, int32_t count) {
    g_autoptr(GArray) writes = listen_to(play);
    play_frames(play, count + 3);
    machine_on_sound(play->machine, NULL, NULL);
    GArray *frames = g_array_remove_index(frames_heard(writes, play->game->target), 0);
    assert_true(frames->len >= (guint)count);
    return g_array_set_size(frames, count);
}

static void assert_plays(const GArray *frames, const Tune *tune, int32_t loop) {
    for (int32_t i = 0, at = 0; i < (int32_t)frames->len; i++) {
        if (memcmp(regs_at(frames, i), tune->frames[at].regs, AY_REGISTERS) != 0)
            FAIL_TEST("frame %d is not the tune's frame %d", i, at);
        assert_int_equal(g_array_index(frames, FrameHeard, i).tick,
                         g_array_index(frames, FrameHeard, 0).tick + i);
        at = at + 1 < tune->count ? at + 1 : loop;
    }
    assert_true(frames_jitter(frames) < 500);
}

static void three_minutes_fit_a_bank_and_play_exactly(G_GNUC_UNUSED void **state) {
    for (uint32_t seed = 21; seed < 23; seed++) {
        g_autoptr(Tune) tune = tune_typical(seed, 180);
        g_autoptr(Play) play = start_tune(tune, "", PLAY_TUNE, "zx128");
        assert_true(game_bytes(play->game, "music tune") <= 16384);
        g_autoptr(GArray) frames = hear(play, tune->count + 100);
        assert_plays(frames, tune, 0);

        const char *stated = strstr(play->game->report, "bytes, at most ");
        assert_non_null(stated);
        const int64_t most = g_ascii_strtoll(stated + strlen("bytes, at most "), NULL, 10);
        assert_in_range(frames_cost(play, tune->count).worst, most - 120, most);
        assert_true(most <= 2500);
        assert_int_equal(machine_lost_interrupts(play->machine), 0);
    }
}

/* Noise takes several banks. Cutting it up at random makes calls of every length and depth. */
static void any_tune_loops_from_any_frame(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    static const int32_t LENGTHS[] = {1, 2, 33, 700, 2600, 2600};
    for (uint32_t i = 0; i < G_N_ELEMENTS(LENGTHS); i++) {
        g_autoptr(Tune) tune = tune_of_noise(i, LENGTHS[i]);
        for (int32_t at = 1; i % 2 && at < tune->count;) {
            const int32_t back = g_rand_int_range(random, 1, MIN(at, 200) + 1);
            const int32_t end = at + g_rand_int_range(random, 1, 90);
            for (; at < MIN(end, tune->count); at++)
                tune->frames[at] = tune->frames[at - back];
            at += g_rand_int_range(random, 0, 3);
        }
        const int32_t loop = g_rand_int_range(random, 0, tune->count);
        g_autofree char *keys = g_strdup_printf("loop_frame = %d\n", loop);
        g_autoptr(Play) play = start_tune(tune, keys, PLAY_TUNE, "zx128");
        g_autoptr(GArray) frames = hear(play, 2 * tune->count + 5);
        assert_plays(frames, tune, loop);
        assert_true(frames_cost(play, tune->count).worst <= 2500);
    }
}

static void assert_silent(const uint8_t *regs) {
    assert_int_equal(regs[AY_VOLUME] | regs[AY_VOLUME + 1] | regs[AY_VOLUME + 2], 0);
}

static void a_tune_ends_and_can_be_stopped_and_restarted(G_GNUC_UNUSED void **state) {
    static const char CODE[] = "uint8_t waits;\n"
                               "static void wait(uint8_t n) { while (n--) b80_wait(); }\n"
                               "int main(void) {\n"
                               "    b80_music_play(&music_tune);\n"
                               "    for (; b80_music_playing(); waits++) b80_wait();\n"
                               "    wait(10); b80_music_play(&music_tune); wait(30);\n"
                               "    b80_music_play(&music_tune); wait(20); b80_music_stop();\n"
                               "    for (;;) b80_wait();\n"
                               "}\n";
    g_autoptr(Tune) tune = tune_typical(3, 2);
    for (int32_t host = 0; host < 2; host++) {
        g_autoptr(Play) play = start_tune(tune, "loop = no\n", CODE, host ? "host:zx128" : "zx128");
        g_autoptr(GArray) frames = hear(play, 170);
        assert_int_equal(play_variable(play, "waits", 1), 100);
        assert_memory_equal(regs_at(frames, 99), &tune->frames[99], AY_REGISTERS);
        assert_silent(regs_at(frames, 100));
        assert_memory_equal(regs_at(frames, 138), &tune->frames[28], AY_REGISTERS);
        assert_memory_equal(regs_at(frames, 158), &tune->frames[18], AY_REGISTERS);
        assert_silent(regs_at(frames, 159));
        assert_silent(regs_at(frames, 169));
    }
}

static void an_effect_borrows_a_channel_and_gives_it_back(G_GNUC_UNUSED void **state) {
    static const char KEYS[] = "[effect ping]\npitch = A4 rest 880\nms = 120\nvolume = 15>10\n"
                               "priority = 1\n[effect hiss]\npitch = 1000\nwave = noise\nms = 40\n";
    static const char CODE[] = "int main(void) {\n"
                               "    b80_music_play(&music_tune);\n"
                               "    for (uint8_t i = 0;; i++) {\n"
                               "        b80_wait();\n"
                               "        if (i == 20) b80_effect_play(&effect_ping);\n"
                               "        if (i == 22 || i == 40) b80_effect_play(&effect_hiss);\n"
                               "    }\n"
                               "}\n";
    static const uint8_t VOLUMES[] = {15, 14, 0, 0, 11, 10}, PERIODS[] = {252, 252, 0, 0, 126, 126};
    for (int32_t host = 0; host < 2; host++) {
        g_autoptr(Tune) tune = tune_typical(4, 3);
        g_autoptr(Play) play = start_tune(tune, KEYS, CODE, host ? "host:zx128" : "zx128");
        g_autoptr(GArray) frames = hear(play, 100);
        for (int32_t i = 0; i < 8; i++) {
            uint8_t *regs = tune->frames[i < 6 ? 20 + i : 34 + i].regs;
            regs[AY_TONE + 4] = i < 6 ? PERIODS[i] : 0;
            regs[AY_TONE + 5] = 0;
            regs[AY_VOLUME + 2] = i < 6 ? VOLUMES[i] : 15;
            regs[AY_MIXER] = (regs[AY_MIXER] & 0x1B) | (i >= 6 ? 0x04 : VOLUMES[i] ? 0x20 : 0x24);
            regs[AY_NOISE] = i < 6 ? regs[AY_NOISE] : 14;
        }
        assert_plays(frames, tune, 0);
    }
}

static void music_pauses_for_a_sample_or_a_recording(G_GNUC_UNUSED void **state) {
    g_autoptr(Tune) tune = tune_typical(5, 2);
    for (int32_t record = 0; record < 2; record++) {
        g_autofree char *code =
            g_strdup_printf("int main(void) { b80_music_play(&music_tune);\n"
                            "    for (uint8_t i = 0; i < 11; i++) b80_wait();\n"
                            "    b80_sample_%s(&recording_tape); for (;;) b80_wait(); }",
                            record ? "record" : "play");
        g_autoptr(Play) play = start_tune(tune, "[recording tape]\nms = 200\n", code, "zx128");
        g_autoptr(GArray) writes = listen_to(play);
        play_frames(play, 62);
        g_autoptr(GArray) frames = frames_heard(writes, play->game->target);
        assert_memory_equal(regs_at(frames, 9), &tune->frames[8], AY_REGISTERS);
        assert_silent(regs_at(frames, 10));
        assert_memory_equal(regs_at(frames, (int32_t)frames->len - 1), &tune->frames[49],
                            AY_REGISTERS);
    }
}

static void music_costs_nothing_without_an_ay(G_GNUC_UNUSED void **state) {
    g_autoptr(Tune) tune = tune_typical(6, 20);
    for (int32_t ti86 = 0; ti86 < 2; ti86++) {
        g_autoptr(Play) play =
            start_tune(tune, "",
                       "int main(void) { b80_music_play(&music_tune);\n"
                       "    while (!b80_music_playing()) b80_wait(); return 0; }",
                       ti86 ? "ti86" : "zx48");
        g_autoptr(GArray) writes = listen_to(play);
        play_frames(play, 2);
        assert_true(frames_cost(play, 10).worst < 60);
        assert_false(machine_returned(play->machine));
        assert_int_equal(writes->len, 0);
        assert_int_equal(game_bytes(play->game, "music tune"), 1);
    }
}

/* Our 48K has no add-on, so its tape is loaded on the 128K. */
static void a_48k_game_can_have_music_with_beeper_effects(G_GNUC_UNUSED void **state) {
    g_autoptr(Tune) tune = tune_typical(7, 10);
    g_autofree char *dir = game_folder(
        "music-48k", "[music tune]\nfile = tune.psg\non_48k = yes\n[effect beep]\npitch = 500\n",
        "int main(void) { b80_music_play(&music_tune); b80_effect_play(&effect_beep);\n"
        "    for (;;) b80_wait(); }");
    tune_file(dir, "tune.psg", tune);
    Game *game = must_build(dir, "zx48");
    game->target = target_find("zx128");
    g_autoptr(Play) play = play_game(game, NULL);
    g_autoptr(GArray) writes = listen_to(play);
    play_frames(play, 600);
    g_autoptr(GArray) frames = g_array_remove_index(frames_heard(writes, game->target), 0);
    assert_true(frames->len > 590);
    assert_plays(frames, tune, 0);
    int32_t flips = 0;
    for (guint i = 0; i < writes->len; i++)
        flips += g_array_index(writes, SoundWrite, i).output == SOUND_SPEAKER;
    assert_in_range(flips, 170, 200);
}

static void assert_effect_pitch(const char *target, int32_t hz) {
    g_autofree char *settings = g_strdup_printf("[effect beep]\npitch = %d\nms = 400\n", hz);
    g_autofree char *dir = game_folder("effect", settings,
                                       "uint8_t total, waits;\n"
                                       "int main(void) {\n"
                                       "    uint8_t parts[2] = {3, 7};\n"
                                       "    b80_wait(); b80_effect_play(&effect_beep);\n"
                                       "    for (; b80_effect_playing(); waits++) {\n"
                                       "        b80_wait(); total += parts[waits & 1];\n"
                                       "    }\n"
                                       "    b80_wait(); b80_wait(); return 0;\n"
                                       "}\n");
    g_autoptr(Play) play = play_start(dir, target, NULL);
    g_autoptr(GArray) writes = listen_to(play);
    play_to_return(play, 30);
    const uint32_t waits = play_variable(play, "waits", 1);
    assert_in_range(waits, 20, 21);
    assert_int_equal(play_variable(play, "total", 1), waits == 20 ? 100 : 103);
    assert_int_equal(machine_lost_interrupts(play->machine), 0);

    const SoundWrite *first = (const SoundWrite *)writes->data, *last = first + writes->len - 1;
    assert_int_equal(last->value, 0);
    const double seconds = (double)(last[-1].time - first->time) / play->game->target->clock_hz;
    const double heard = (writes->len - 2) / seconds / 2;
    if (fabs(heard / hz - 1) > 0.02 || fabs(seconds - 0.4) > 0.02)
        FAIL_TEST("%s: %.1f Hz for %.3f seconds, not %d", target, heard, seconds, hz);
}

static void one_bit_effects_have_their_pitch_and_length(G_GNUC_UNUSED void **state) {
    for (int32_t hz = 220; hz < 4000; hz *= 4) {
        assert_effect_pitch("zx48", hz);
        assert_effect_pitch("ti86", hz);
    }
    assert_effect_pitch("host:zx48", 440);
    assert_effect_pitch("host:ti86", 440);
}

static void effects_keep_registers_and_the_interrupt_state(G_GNUC_UNUSED void **state) {
    static const char *const MACHINES[] = {"zx128", "zx48", "ti86"};
    g_autofree char *dir =
        game_folder("effect-state", "[effect bang]\npitch = 2000>100\nwave = noise\n",
                    "int main(void) { b80_effect_play(&effect_bang); for (;;) b80_wait(); }");
    for (size_t i = 0; i < G_N_ELEMENTS(MACHINES); i++) {
        g_autoptr(Play) play = play_start(dir, MACHINES[i], NULL);
        Machine *machine = play->machine;
        g_autoptr(GArray) writes = listen_to(play);
        for (Register reg = REG_AF_ALT; reg <= REG_IY; reg++)
            machine_set(machine, reg, (uint16_t)(0x1111 * reg));
        for (uint16_t enabled = 0; enabled < 2; enabled++) {
            machine_set(machine, REG_IFF, enabled);
            machine_set(machine, REG_HL, (uint16_t)machine_symbol(machine, "_effect_bang"));
            machine_call(machine, machine_symbol(machine, "_b80_effect_play"), 1);
            assert_int_equal(machine_get(machine, REG_IFF), enabled);
        }
        for (int32_t frame = 0; frame < 12; frame++)
            machine_call(machine, machine_symbol(machine, "_b80_wait"), 2);
        assert_true(writes->len > 40);
        for (Register reg = REG_AF_ALT; reg <= REG_IY; reg++)
            assert_int_equal(machine_get(machine, reg), 0x1111 * reg);
    }
}

static void the_ay_is_set_from_c(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder(
        "ay", "",
        "static const uint16_t TIMES[] = {1, 10, 144, 1000, 9460, 60000};\n"
        "int main(void) {\n"
        "    b80_wait(); b80_ay_tone(1, B80_AY_HZ(220)); b80_ay_noise(17);\n"
        "    b80_ay_mix(0, B80_AY_TONE | B80_AY_NOISE); b80_ay_mix(0, B80_AY_NOISE);\n"
        "    b80_ay_mix(1, B80_AY_TONE); b80_ay_volume(0, 9); b80_ay_volume(1, B80_AY_ENVELOPE);\n"
        "    b80_ay_envelope(B80_AY_SAW_UP, 0x1234);\n"
        "    for (uint8_t i = 0; i < 6; i++) { b80_wait(); b80_ay_envelope_ms(B80_AY_FALL, "
        "TIMES[i]); }\n"
        "    b80_wait(); return 0;\n"
        "}\n");
    static const uint8_t FIRST[] = {0, 0, 0xF8, 1, 0, 0, 17, 0x35, 9, 16, 0, 0x34, 0x12, 12};
    static const int32_t TIMES[] = {1, 10, 144, 1000, 9460, 9460};
    for (int32_t host = 0; host < 2; host++) {
        g_autoptr(Play) play = play_start(dir, host ? "host:zx128" : "zx128", NULL);
        g_autoptr(GArray) writes = listen_to(play);
        play_to_return(play, 12);
        g_autoptr(GArray) frames = frames_heard(writes, play->game->target);
        assert_memory_equal(regs_at(frames, 0), FIRST, sizeof FIRST);
        for (int32_t i = 0; i < 6; i++) {
            const uint8_t *regs = regs_at(frames, i + 1);
            const double ms =
                (regs[AY_ENVELOPE] | regs[AY_ENVELOPE + 1] << 8) * 256000.0 / AY_CLOCK;
            assert_true(fabs(ms - TIMES[i]) < 0.1 + TIMES[i] * 1e-4);
            assert_int_equal(regs[AY_SHAPE], 9);
        }
    }
}

/* The loop's length makes the interrupt land on each of its instructions in turn. */
static void an_interrupt_never_misdirects_a_write(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder(
        "ay-race", "[effect hum]\npitch = 100\nms = 10000\nvolume = 3\n",
        "static void tick(void) { b80_ay_write(2, 2); }\n"
        "int main(void) { b80_effect_play(&effect_hum);\n"
        "    for (;;) { if (b80_ticks == 128) b80_on_tick(tick); b80_ay_write(0, 0xAB); } }");
    g_autoptr(Play) play = play_start(dir, "zx128", NULL);
    g_autoptr(GArray) writes = listen_to(play);
    play_frames(play, 256);
    assert_true(writes->len > 10000);
    for (guint i = 0; i < writes->len; i++) {
        const SoundWrite write = g_array_index(writes, SoundWrite, i);
        assert_int_equal(write.value == 0xAB, write.output == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_minutes_fit_a_bank_and_play_exactly),
        cmocka_unit_test(any_tune_loops_from_any_frame),
        cmocka_unit_test(a_tune_ends_and_can_be_stopped_and_restarted),
        cmocka_unit_test(an_effect_borrows_a_channel_and_gives_it_back),
        cmocka_unit_test(music_pauses_for_a_sample_or_a_recording),
        cmocka_unit_test(music_costs_nothing_without_an_ay),
        cmocka_unit_test(a_48k_game_can_have_music_with_beeper_effects),
        cmocka_unit_test(one_bit_effects_have_their_pitch_and_length),
        cmocka_unit_test(effects_keep_registers_and_the_interrupt_state),
        cmocka_unit_test(the_ay_is_set_from_c),
        cmocka_unit_test(an_interrupt_never_misdirects_a_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
