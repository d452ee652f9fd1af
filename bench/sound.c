/* Samples and music, measured from the emulated machines' port writes. */
#include "codegen/ay_sample.h"
#include "support/listen.h"
#include "support/paths.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

static const char *const MACHINES[] = {"zx128", "zx48", "ti86"};

static char *made_clip(ClipKind kind, double seconds) {
    g_autofree char *dir = scratch_dir("bench-clips");
    g_autoptr(Audio) audio = clip_new(kind, seconds, 44100);
    clip_file(dir, "clip.wav", audio);
    return g_build_filename(dir, "clip.wav", NULL);
}

static double print_quality(const char *name, const char *path) {
    const SampleHeard ay = sample_measure(path, "zx128", 8000, "");
    printf("| %s | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f |\n", name, ay.snr[AY_CHIP_FUSE],
           ay.snr[AY_CHIP_AYUMI], ay.snr[AY_CHIP_YM2149],
           sample_measure(path, "zx128", 8000, "format = plain").snr[AY_CHIP_FUSE],
           sample_measure(path, "zx48", 8000, "").snr[0],
           sample_measure(path, "ti86", 8000, "").snr[0]);
    return ay.snr[AY_CHIP_FUSE];
}

static void bench_quality(void) {
    puts("## Samples: signal to noise in dB at 8,000 a second\n\n"
         "| clip | AY (Fuse) | AY (ayumi) | YM2149 | plain format | beeper | link port |\n"
         "|---|---|---|---|---|---|---|");
    double sum = 0;
    for (int32_t i = 0; i < CORPUS_CLIP_COUNT; i++) {
        g_autofree char *path = corpus_path(CORPUS_CLIPS[i]);
        sum += path ? print_quality(CORPUS_CLIPS[i], path) : 0;
    }
    if (sum > 0)
        printf("| mean of the corpus | %.1f | | | | | |\n", sum / CORPUS_CLIP_COUNT);
    for (int32_t kind = 0; kind < CLIP_KINDS; kind++) {
        g_autofree char *path = made_clip(kind, 1);
        print_quality(CLIP_NAMES[kind], path);
    }
}

static void print_timing(SampleHeard heard, int32_t rate) {
    printf(" %+.2f%%, %.0f T |", 100 * (heard.rate / rate - 1), ceil(heard.unevenness));
}

static void bench_rates(void) {
    static const int32_t RATES[] = {4000, 8000, 11025, 16000, 22050};
    puts("\n## Samples: error of the rate, and the furthest that one sample's time is from the "
         "mean\n\n"
         "| rate | zx128 | zx48 | ti86 | zx128, 64 KB across the banks |\n|---|---|---|---|---|");
    for (size_t i = 0; i < G_N_ELEMENTS(RATES); i++) {
        printf("| %d |", RATES[i]);
        g_autofree char *path = made_clip(CLIP_CHORD, 0.5);
        for (size_t machine = 0; machine < G_N_ELEMENTS(MACHINES); machine++)
            print_timing(sample_measure(path, MACHINES[machine], RATES[i], ""), RATES[i]);
        g_autofree char *longer = made_clip(CLIP_CHORD, 128000.0 / RATES[i]);
        print_timing(sample_measure(longer, "zx128", RATES[i], ""), RATES[i]);
        putchar('\n');
    }
}

static void bench_encoding(void) {
    puts("\n## Reading, resampling and encoding ten seconds\n\n| rate | seconds of CPU "
         "|\n|---|---|");
    g_autofree char *path = made_clip(CLIP_VOWELS, 10);
    for (int32_t rate = 8000; rate; rate = rate == 8000 ? 22050 : 0) {
        const clock_t start = clock();
        g_autoptr(Audio) audio = audio_read(path, rate, NULL);
        Trellis trellis;
        g_free(trellis_encode(audio, ay_sample_player(target_find("zx128"), rate), &trellis));
        printf("| %d | %.2f |\n", rate, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
}

static void bench_music(void) {
    puts("\n## Music: three minutes, with all that it adds to the interrupt\n\n"
         "| tune | PSG bytes | packed | mean T | worst T | jitter T |\n|---|---|---|---|---|---|");
    for (uint32_t seed = 11; seed <= 14; seed++) {
        const bool effects = seed == 14;
        g_autoptr(Tune) tune = tune_typical(seed, 180);
        g_autoptr(GByteArray) psg = tune_as_psg(tune);
        g_autofree char *code = g_strdup_printf(
            "int main(void) { b80_music_play(&music_tune); %s for (;;) b80_wait(); }",
            effects ? "b80_effect_play(&effect_long);" : "");
        g_autofree char *dir = game_folder(
            "bench-music",
            "[music tune]\nfile = tune.psg\n[effect long]\npitch = 200>900\nms = 10000\n", code);
        tune_file(dir, "tune.psg", tune);
        g_autoptr(Play) play = play_start(dir, "zx128", NULL);
        play_frames(play, 2);
        g_autoptr(GArray) writes = listen_to(play);
        const FrameCost cost = frames_cost(play, tune->count + 50);
        g_autoptr(GArray) frames = frames_heard(writes, play->game->target);
        printf("| %u%s | %u | %d | %d | %d | %d |\n", seed, effects ? ", with an effect" : "",
               psg->len, game_bytes(play->game, "music tune"), cost.mean, cost.worst,
               frames_jitter(frames));
    }
}

int main(void) {
    bench_quality();
    bench_rates();
    bench_encoding();
    bench_music();
    return 0;
}
