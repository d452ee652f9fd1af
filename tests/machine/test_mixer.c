/* The AY's envelopes, and the purity of what the mixer makes. */
#include "machine/ay_chip.h"
#include "machine/mixer.h"
#include "support/check.h"

#include <math.h>

static void envelopes_have_their_shapes(G_GNUC_UNUSED void **state) {
    static const char *const SHAPES[16] = {"\\___", "\\___", "\\___",    "\\___", "/___",   "/___",
                                           "/___",  "/___",  "\\\\\\\\", "\\___", "\\/\\/", "\\^^^",
                                           "////",  "/^^^",  "/\\/\\",   "/___"};
    const int32_t period = 3;
    for (uint8_t shape = 0; shape < 16; shape++) {
        Ay ay = {.registers = {[AY_MIXER] = AY_ALL_OFF, [AY_VOLUME] = 16, [AY_ENVELOPE] = period}};
        ay_write(&ay, AY_SHAPE, shape);
        for (int32_t i = 0; i < 4 * 16 * 2 * period; i++, ay_step(&ay)) {
            int32_t step = i / (2 * period) % 16;
            char ramp = SHAPES[shape][i / (2 * period) / 16];
            int32_t volume = ramp == '/' ? step : ramp == '\\' ? 15 - step : ramp == '^' ? 15 : 0;
            assert_int_equal(ay_output(&ay), AY_LEVELS[AY_CHIP_FUSE][volume]);
        }
    }
}

static void noise_repeats_after_131071_shifts(G_GNUC_UNUSED void **state) {
    Ay ay = {0};
    int32_t shifts = 0;
    do {
        ay_step(&ay);
        ay_step(&ay);
    } while (++shifts < 200000 && ay.noise != 0);
    assert_int_equal(shifts, 131071);
}

/* The share of a second's power, in decibels, that is not at an odd harmonic of the pitch. */
static double impurity(const char *name, const uint8_t *code, size_t size, int32_t period) {
    const Target *target = target_find(name);
    g_autoptr(Machine) machine = machine_new(target, &(MachineOptions){.no_contention = true});
    machine_poke_bytes(machine, 0xE000, code, size);
    machine_set(machine, REG_PC, 0xE000);
    g_autoptr(Mixer) mixer = mixer_new(machine);
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(float));
    for (int32_t frame = 0; frame < 76; frame++) {
        machine_run_frames(machine, 1);
        mixer_take(mixer, all, false);
    }
    float *samples = &g_array_index(all, float, all->len - MIXER_RATE);
    double hz = (double)target->clock_hz / period, total = 0, left = 0;
    for (int32_t i = 0; i < MIXER_RATE; i++)
        total += samples[i] * samples[i];
    for (int32_t harmonic = 1; harmonic * hz < MIXER_RATE / 2.0; harmonic += 2) {
        double turn = 2 * G_PI * harmonic * hz / MIXER_RATE, sine = 0, cosine = 0;
        for (int32_t i = 0; i < MIXER_RATE; i++) {
            sine += samples[i] * sin(turn * i) * 2 / MIXER_RATE;
            cosine += samples[i] * cos(turn * i) * 2 / MIXER_RATE;
        }
        for (int32_t i = 0; i < MIXER_RATE; i++)
            samples[i] -= (float)(sine * sin(turn * i) + cosine * cos(turn * i));
    }
    for (int32_t i = 0; i < MIXER_RATE; i++)
        left += samples[i] * samples[i];
    assert_true(total > 100);
    return 10 * log10(left / total);
}

#define AY(reg, value) 0x01, 0xFD, 0xFF, 0x3E, reg, 0xED, 0x79, 0x06, 0xBF, 0x3E, value, 0xED, 0x79
/* ld b,50; djnz $; xor mask; out (port),a; jr back: 682 T a half wave */
#define TOGGLE(port, mask) 0x06, 50, 0x10, 0xFE, 0xEE, mask, 0xD3, port, 0x18, 0xF6

static void high_tones_have_no_aliases(G_GNUC_UNUSED void **state) {
    const uint8_t ay[] = {AY(0, 37), AY(7, 0x3E), AY(8, 15), 0x76};
    const uint8_t beeper[] = {0xAF, TOGGLE(0xFE, 0x10)};
    const uint8_t link[] = {0x3E, 0xC0, TOGGLE(7, 0x0C)};
    double found[] = {impurity("zx128", ay, sizeof ay, 37 * 32),
                      impurity("zx48", beeper, sizeof beeper, 2 * 682),
                      impurity("ti86", link, sizeof link, 2 * 682)};
    for (size_t i = 0; i < G_N_ELEMENTS(found); i++) {
        print_message("%.1f dB\n", found[i]);
        assert_true(found[i] < -45);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(envelopes_have_their_shapes),
        cmocka_unit_test(noise_repeats_after_131071_shifts),
        cmocka_unit_test(high_tones_have_no_aliases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
