/* The output is averaged exactly over each of the AY's steps, resampled by libsamplerate, and freed
 * of its steady part as a coupling capacitor would. */
#include "machine/mixer.h"

#include "machine/ay_chip.h"

#include <samplerate.h>

/* Levels are on the AY's scale. The loudest sum of all is 1. */
enum { SPEAKER_STEP = AY_FULL_LEVEL * 3 / 4, LOUDEST = 3 * AY_FULL_LEVEL + 2 * SPEAKER_STEP };
static const float CAPACITOR_LEAK = 2 * (float)G_PI * 8 / MIXER_RATE; /* a corner at 8 Hz */

struct Mixer {
    Machine *machine;
    Ay ay;
    int32_t speaker;
    int32_t step_tstates;
    int64_t time, step_end;
    int32_t area; /* of the output, so far in this step */
    bool odd;
    float partial, *steps;
    size_t count, room;
    SRC_STATE *resampler;
    float charge;
};

/* Keeps one value for two steps, weighted 1 2 1, which halves the resampler's work. */
static void keep_step(Mixer *mixer, float level) {
    mixer->odd = !mixer->odd;
    if (mixer->odd) {
        mixer->partial += level / 2;
        return;
    }
    if (mixer->count == mixer->room) {
        mixer->room = 2 * mixer->room + 4096;
        mixer->steps = g_renew(float, mixer->steps, mixer->room);
    }
    mixer->steps[mixer->count++] = mixer->partial + level / 4;
    mixer->partial = level / 4;
}

static void advance(Mixer *mixer, int64_t time) {
    const float scale = 1.0F / (float)(mixer->step_tstates * LOUDEST);
    bool has_ay = machine_target(mixer->machine)->has_ay;
    while (mixer->time < time) {
        int64_t until = MIN(time, mixer->step_end);
        int32_t level = mixer->speaker + (has_ay ? ay_output(&mixer->ay) : 0);
        mixer->area += level * (int32_t)(until - mixer->time);
        mixer->time = until;
        if (until < mixer->step_end)
            return;
        keep_step(mixer, (float)mixer->area * scale);
        mixer->area = 0;
        mixer->step_end += mixer->step_tstates;
        if (has_ay)
            ay_step(&mixer->ay);
    }
}

static void hear(void *user, int64_t time, uint16_t output, uint8_t value) {
    Mixer *mixer = user;
    advance(mixer, time);
    if (output == SOUND_SPEAKER)
        mixer->speaker = MIN(value, 2) * SPEAKER_STEP;
    else if (output < SOUND_SPEAKER)
        ay_write(&mixer->ay, output, value);
}

Mixer *mixer_new(Machine *machine) {
    Mixer *mixer = g_new0(Mixer, 1);
    mixer->machine = machine;
    mixer->step_tstates = AY_STEP_TSTATES * (machine_target(machine)->clock_hz > 4000000 ? 2 : 1);
    mixer->time = machine_time(machine);
    mixer->step_end = mixer->time + mixer->step_tstates;
    int error;
    mixer->resampler = src_new(SRC_SINC_FASTEST, 1, &error);
    machine_on_sound(machine, hear, mixer);
    return mixer;
}

void mixer_free(Mixer *mixer) {
    if (!mixer)
        return;
    machine_on_sound(mixer->machine, NULL, NULL);
    src_delete(mixer->resampler);
    g_free(mixer->steps);
    g_free(mixer);
}

void mixer_take(Mixer *mixer, GArray *samples, bool last) {
    advance(mixer, machine_time(mixer->machine));
    float block[2048];
    SRC_DATA data = {
        .data_in = mixer->steps,
        .input_frames = (long)mixer->count,
        .data_out = block,
        .output_frames = G_N_ELEMENTS(block),
        .end_of_input = last,
        .src_ratio =
            2.0 * MIXER_RATE * mixer->step_tstates / machine_target(mixer->machine)->clock_hz,
    };
    while (src_process(mixer->resampler, &data) == 0 &&
           data.input_frames_used + data.output_frames_gen > 0) {
        for (long i = 0; i < data.output_frames_gen; i++) {
            block[i] -= mixer->charge;
            mixer->charge += block[i] * CAPACITOR_LEAK + 1e-20F; /* keeps off slow denormals */
        }
        g_array_append_vals(samples, block, (guint)data.output_frames_gen);
        data.data_in += data.input_frames_used;
        data.input_frames -= data.input_frames_used;
    }
    mixer->count = 0;
}
