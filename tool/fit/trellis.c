#include "fit/trellis.h"

#include "fit/nibbles.h"

#include <float.h>
#include <math.h>

enum {
    STATES = TRELLIS_STATES,
    OFFSETS = TRELLIS_OFFSETS,
    SETTINGS = 1 << 4 * AY_CHANNELS, /* of all the volumes, the first channel's lowest */
    TRAINING_SAMPLES = 12000,
    TRAINING_RUN = 100,           /* samples in a row, where a long sound is trained on in part */
    LAST_ROUNDS_SAMPLES = 400000, /* in all the rounds that it then has as a whole */
    TRAINING_PATHS = 3,
    FINAL_PATHS = 8,
    BINS = 256,
};

/* The ways in which a sound is heard, and how much the error of each counts. One ignores the gaps
 * between writes, so that no table comes to rely on its glitches. */
static const struct {
    AyChip chip;
    bool gaps;
    float weight;
} EAR_KINDS[] = {
    {AY_CHIP_FUSE, true, 0.5F},
    {AY_CHIP_FUSE, false, 0.3F},
    {AY_CHIP_AYUMI, true, 0.08F},
    {AY_CHIP_YM2149, true, 0.12F},
};
enum { EARS = G_N_ELEMENTS(EAR_KINDS) };

/* A setting is heard for its own sample, and its later channels for a little of the next. */
typedef struct {
    float own, next;
} Output;

typedef struct {
    TrellisPlayer player;
    Output outputs[EARS][SETTINGS];
    const float *samples; /* those trained on, from 0 to 1 */
    int32_t count;
    float silence;             /* their mean */
    uint8_t *nibbles, *states; /* the best path through them */
} Trainer;

typedef struct {
    int32_t settings[STATES], bases[STATES], offsets[OFFSETS];
    float gains[EARS], zeros[EARS]; /* turn each ear's output into the sound's scale */
    double error;
} Model;

/* What one nibble does in one state. The error against a sample x is (x - mean)^2 + spread. */
typedef struct {
    float mean[OFFSETS], spread[OFFSETS];
} Moves;

static void measure_outputs(Trainer *trainer) {
    for (int32_t ear = 0; ear < EARS; ear++) {
        for (int32_t setting = 0; setting < SETTINGS; setting++) {
            Output *output = &trainer->outputs[ear][setting];
            for (int32_t channel = 0; channel < AY_CHANNELS; channel++) {
                const float level =
                    (float)AY_LEVELS[EAR_KINDS[ear].chip][setting >> 4 * channel & 15] / 65535.0F;
                const float late = EAR_KINDS[ear].gaps ? (float)(channel * trainer->player.gap) : 0;
                output->own += level * (1 - late);
                output->next += level * late;
            }
        }
    }
}

static float heard(const Trainer *trainer, const Model *model, int32_t ear, int32_t from,
                   int32_t to) {
    const Output *outputs = trainer->outputs[ear];
    return outputs[model->settings[from]].next + outputs[model->settings[to]].own;
}

static void list_moves(const Trainer *trainer, const Model *model, Moves moves[STATES]) {
    for (int32_t from = 0; from < STATES; from++) {
        for (int32_t nibble = 0; nibble < OFFSETS; nibble++) {
            const int32_t to = model->bases[from] + model->offsets[nibble];
            float mean = 0, square = FLT_MAX;
            if (to >= 0 && to < STATES) {
                square = 0;
                for (int32_t ear = 0; ear < EARS; ear++) {
                    const float value = model->zeros[ear] +
                                        model->gains[ear] * heard(trainer, model, ear, from, to);
                    mean += EAR_KINDS[ear].weight * value;
                    square += EAR_KINDS[ear].weight * value * value;
                }
            }
            moves[from].mean[nibble] = mean;
            moves[from].spread[nibble] = square - mean * mean;
        }
    }
}

/* ---- The search ---- */

typedef struct {
    float error;
    uint8_t state, nibble, parent; /* the parent is a path of the sample before */
} Path;

/* Keeps the best paths in order, with no two in one state. */
static void offer(Path *paths, int32_t count, Path path) {
    int32_t at = 0;
    while (at < count - 1 && paths[at].state != path.state)
        at++;
    if (paths[at].error <= path.error)
        return;
    for (; at > 0 && paths[at - 1].error > path.error; at--)
        paths[at] = paths[at - 1];
    paths[at] = path;
}

static void extend(const Model *model, const Moves *moves, float sample, const Path *before,
                   Path *after, int32_t width) {
    for (int32_t i = 0; i < width; i++)
        after[i] = (Path){.error = FLT_MAX / 2, .state = STATES};
    for (int32_t parent = 0; parent < width && before[parent].state < STATES; parent++) {
        const float behind = before[parent].error - before[0].error;
        if (behind >= after[width - 1].error)
            break;
        const int32_t from = before[parent].state;
        float errors[OFFSETS];
        for (int32_t nibble = 0; nibble < OFFSETS; nibble++) {
            const float miss = sample - moves[from].mean[nibble];
            errors[nibble] = behind + miss * miss + moves[from].spread[nibble];
        }
        for (int32_t nibble = 0; nibble < OFFSETS; nibble++)
            if (errors[nibble] < after[width - 1].error)
                offer(after, width,
                      (Path){errors[nibble], (uint8_t)(model->bases[from] + model->offsets[nibble]),
                             (uint8_t)nibble, (uint8_t)parent});
    }
}

/* Finds the trainer's path, and the model's error along it. */
static void search(Trainer *trainer, Model *model, int32_t width) {
    Moves moves[STATES];
    list_moves(trainer, model, moves);
    g_autofree Path *paths = g_new0(Path, (trainer->count + 1) * width);
    for (int32_t i = 0; i < width; i++)
        paths[i].state = i ? STATES : TRELLIS_FIRST_STATE;
    model->error = 0;
    for (int32_t i = 0; i < trainer->count; i++) {
        Path *after = paths + (i + 1) * width;
        extend(model, moves, trainer->samples[i], after - width, after, width);
        model->error += after->error;
    }
    for (int32_t i = trainer->count - 1, best = 0; i >= 0; i--) {
        const Path *path = &paths[(i + 1) * width + best];
        trainer->nibbles[i] = path->nibble;
        trainer->states[i] = path->state;
        best = path->parent;
    }
}

/* ---- Training: each step improves one part of the model for the last path ---- */

static int32_t state_before(const Trainer *trainer, int32_t i) {
    return i ? trainer->states[i - 1] : TRELLIS_FIRST_STATE;
}

static void fit_gains(const Trainer *trainer, Model *model) {
    for (int32_t ear = 0; ear < EARS; ear++) {
        double x = 0, y = 0, xy = 0, yy = 0;
        for (int32_t i = 0; i < trainer->count; i++) {
            const double value =
                heard(trainer, model, ear, state_before(trainer, i), trainer->states[i]);
            x += trainer->samples[i];
            y += value;
            xy += trainer->samples[i] * value;
            yy += value * value;
        }
        const double variance = yy - y * y / trainer->count;
        if (variance > 1e-6)
            model->gains[ear] = (float)((xy - x * y / trainer->count) / variance);
        model->zeros[ear] = (float)((x - model->gains[ear] * y) / trainer->count);
    }
}

/* One ear's error for a state, as a quadratic in the two parts of its output. */
typedef struct {
    float own_squared, next_squared, both, own, next;
} Quadratic;

static int32_t best_setting(const Trainer *trainer, const Quadratic errors[EARS]) {
    int32_t best = 0;
    float least = FLT_MAX;
    for (int32_t setting = 0; setting < 1 << 4 * trainer->player.channels; setting++) {
        float error = 0;
        for (int32_t ear = 0; ear < EARS; ear++) {
            const Output out = trainer->outputs[ear][setting];
            const Quadratic *q = &errors[ear];
            error += out.own * (q->own_squared * out.own + q->both * out.next + q->own) +
                     out.next * (q->next_squared * out.next + q->next);
        }
        if (error < least) {
            least = error;
            best = setting;
        }
    }
    return best;
}

/* The samples that followed one move. */
typedef struct {
    float count, sum;
} Tally;

static Quadratic state_error(const Trainer *trainer, const Model *model, Tally tallies[][STATES],
                             int32_t state, int32_t ear) {
    const float gain = model->gains[ear], zero = model->zeros[ear];
    const float weight = EAR_KINDS[ear].weight * gain * gain;
    Quadratic q = {.both = 2 * weight * tallies[state][state].count};
    for (int32_t other = 0; other < STATES; other++) {
        const Output out =
            other == state ? (Output){0} : trainer->outputs[ear][model->settings[other]];
        const Tally in = tallies[other][state], on = tallies[state][other];
        q.own_squared += weight * in.count;
        q.next_squared += weight * on.count;
        q.own -= 2 * weight * ((in.sum - in.count * zero) / gain - in.count * out.next);
        q.next -= 2 * weight * ((on.sum - on.count * zero) / gain - on.count * out.own);
    }
    return q;
}

static void fit_settings(const Trainer *trainer, Model *model) {
    Tally tallies[STATES][STATES] = {0};
    for (int32_t i = 0; i < trainer->count; i++) {
        Tally *tally = &tallies[state_before(trainer, i)][trainer->states[i]];
        tally->count++;
        tally->sum += trainer->samples[i];
    }
    for (int32_t state = 0; state < STATES; state++) {
        Quadratic errors[EARS];
        for (int32_t ear = 0; ear < EARS; ear++)
            errors[ear] = state_error(trainer, model, tallies, state, ear);
        if (errors[0].own_squared > 0)
            model->settings[state] = best_setting(trainer, errors);
    }
}

static void list_levels(const Trainer *trainer, const Model *model, float levels[STATES]) {
    for (int32_t state = 0; state < STATES; state++)
        levels[state] = model->zeros[0] + model->gains[0] * heard(trainer, model, 0, state, state);
}

/* Gives each state the base from which its following samples are best reached. */
static void fit_bases(const Trainer *trainer, Model *model) {
    g_autofree float(*misses)[STATES] = g_malloc(BINS * sizeof *misses);
    float levels[STATES];
    list_levels(trainer, model, levels);
    for (int32_t bin = 0; bin < BINS; bin++) {
        const float sample = ((float)bin + 0.5F) / BINS;
        for (int32_t base = 0; base < STATES; base++) {
            misses[bin][base] = 1;
            for (int32_t nibble = 0; nibble < OFFSETS; nibble++) {
                const int32_t to = base + model->offsets[nibble];
                if (to >= 0 && to < STATES)
                    misses[bin][base] =
                        MIN(misses[bin][base], (sample - levels[to]) * (sample - levels[to]));
            }
        }
    }
    float totals[STATES][STATES] = {0};
    for (int32_t i = 0; i < trainer->count; i++) {
        const float *row = misses[MIN((int32_t)(trainer->samples[i] * BINS), BINS - 1)];
        float *total = totals[state_before(trainer, i)];
        for (int32_t base = 0; base < STATES; base++)
            total[base] += row[base];
    }
    for (int32_t state = 0; state < STATES; state++)
        for (int32_t base = 0; base < STATES; base++)
            if (totals[state][base] < totals[state][model->bases[state]])
                model->bases[state] = base;
}

/* Makes the one change of an offset that helps most. The offset of none stays. */
static void fit_offset(const Trainer *trainer, Model *model) {
    float levels[STATES], any[2 * STATES] = {0}, without[OFFSETS][2 * STATES] = {0};
    list_levels(trainer, model, levels);
    for (int32_t i = 0; i < trainer->count; i++) {
        const int32_t base = model->bases[state_before(trainer, i)];
        float misses[STATES], first = 1, second = 1;
        for (int32_t to = 0; to < STATES; to++)
            misses[to] = (trainer->samples[i] - levels[to]) * (trainer->samples[i] - levels[to]);
        int32_t nearest = 0;
        for (int32_t nibble = 0; nibble < OFFSETS; nibble++) {
            const int32_t to = base + model->offsets[nibble];
            const float miss = to >= 0 && to < STATES ? misses[to] : 1;
            nearest = miss < first ? nibble : nearest;
            second = MIN(second, MAX(first, miss));
            first = MIN(first, miss);
        }
        /* Column 0 is no offset at all, so it holds the loss in giving this one up. */
        without[nearest][0] += second - first;
        for (int32_t to = 0; to < STATES; to++) {
            const float gain = MAX(first - misses[to], 0);
            any[STATES + to - base] += gain;
            without[nearest][STATES + to - base] += MAX(second - misses[to], 0) - gain;
        }
    }
    const Model before = *model;
    float most = 0;
    for (int32_t nibble = 0; nibble < OFFSETS; nibble++) {
        for (int32_t column = 1; before.offsets[nibble] && column < 2 * STATES; column++) {
            const float gain = any[column] + without[nibble][column] - without[nibble][0];
            if (gain > most) {
                most = gain;
                *model = before;
                model->offsets[nibble] = column - STATES;
            }
        }
    }
}

/* Leaves the best model met. */
static void train(Trainer *trainer, Model *model, int32_t rounds) {
    Model next = *model;
    search(trainer, &next, TRAINING_PATHS);
    *model = next;
    for (int32_t round = 0; round < rounds; round++) {
        fit_gains(trainer, &next);
        fit_settings(trainer, &next);
        if (round % 4 == 1)
            fit_bases(trainer, &next);
        else if (round > 1)
            fit_offset(trainer, &next);
        search(trainer, &next, TRAINING_PATHS);
        if (next.error < model->error)
            *model = next;
    }
}

/* ---- Where training starts ---- */

/* States in rising order, each as near as it can be to its level. Silence is at one setting, the
 * anchor, and is exact there on every chip; so the quiet levels stay close to the anchor. */
static void start_settings(const Trainer *trainer, const float levels[STATES], int32_t anchor,
                           Model *model) {
    /* The sound spans about one channel's range: above that, levels are fewer and chips differ
     * more. */
    enum { WIDE = 0x8AB };
    for (int32_t ear = 0; ear < EARS; ear++) {
        const Output out = trainer->outputs[ear][anchor], wide = trainer->outputs[ear][WIDE];
        model->gains[ear] = 1 / (wide.own + wide.next);
        model->zeros[ear] = trainer->silence - model->gains[ear] * (out.own + out.next);
    }
    for (int32_t state = 0; state < STATES; state++) {
        Quadratic errors[EARS];
        for (int32_t ear = 0; ear < EARS; ear++) {
            const Output out = trainer->outputs[ear][anchor];
            const float gain = model->gains[ear], weight = EAR_KINDS[ear].weight * gain * gain;
            const float own = out.own + (levels[state] - trainer->silence) / gain;
            errors[ear] = (Quadratic){weight, weight, 0, -2 * weight * own, -2 * weight * out.next};
        }
        model->settings[state] = best_setting(trainer, errors);
    }
}

/* A base keeps some of its state's distance from the middle, and the offsets cover what is left.
 * Offsets spaced apart let neighbouring states reach different ones, which suits noise. */
typedef struct {
    float keep;
    int32_t spacing;
} Way;

static void start_moves(const Trainer *trainer, const float levels[STATES], Way way, Model *model) {
    float middle = 0;
    g_autofree float *steps = g_new(float, trainer->count);
    for (int32_t i = 0; i < trainer->count; i++) {
        steps[i] = (float)levels_nearest(levels, STATES, trainer->samples[i]);
        middle += steps[i] / (float)trainer->count;
    }
    for (int32_t state = 0; state < STATES; state++)
        model->bases[state] = (int32_t)fminf(
            fmaxf(roundf(middle + way.keep * ((float)state - middle)), 0), STATES - 1);
    for (int32_t i = trainer->count - 1; i >= 0; i--)
        steps[i] -= (float)model->bases[i ? (int32_t)steps[i - 1] : TRELLIS_FIRST_STATE];

    float offsets[OFFSETS];
    levels_train(steps, trainer->count, offsets, OFFSETS);
    /* From the offset nearest to none, which becomes none so that every state has a move. */
    const int32_t none = levels_nearest(offsets, OFFSETS, 0);
    int32_t *whole = model->offsets;
    whole[none] = 0;
    for (int32_t i = none + 1; i < OFFSETS; i++)
        whole[i] = MAX((int32_t)lroundf(offsets[i]), whole[i - 1] + way.spacing);
    for (int32_t i = none - 1; i >= 0; i--)
        whole[i] = MIN((int32_t)lroundf(offsets[i]), whole[i + 1] - way.spacing);
}

static void try_start(Trainer *trainer, Model model, Model *best) {
    train(trainer, &model, 2);
    if (model.error < best->error)
        *best = model;
}

/* The best way to move is found first, and then the best anchor for it. */
static Model best_model(Trainer *trainer, const float levels[STATES]) {
    static const Way WAYS[] = {{-0.7F, 2}, {-0.3F, 2}, {0.2F, 2},  {0.6F, 2}, {-0.6F, 1},
                               {0.1F, 1},  {0.6F, 1},  {0.85F, 1}, {1, 1}};
    /* The first channel holds the wave up, and the others make fine steps where volumes are close.
     */
    static const int32_t ANCHORS[] = {0x44B, 0x55A, 0x44C, 0x679, 0x45B, 0x359};
    const int32_t channels = (1 << 4 * trainer->player.channels) - 1;
    Model start = {0}, best = {.error = DBL_MAX};
    start_settings(trainer, levels, ANCHORS[0] & channels, &start);
    for (size_t i = 0; i < G_N_ELEMENTS(WAYS); i++) {
        start_moves(trainer, levels, WAYS[i], &start);
        try_start(trainer, start, &best);
    }
    start = best;
    for (size_t i = 1; i < G_N_ELEMENTS(ANCHORS); i++) {
        start_settings(trainer, levels, ANCHORS[i] & channels, &start);
        try_start(trainer, start, &best);
    }
    train(trainer, &best, 16);
    return best;
}

/* A run from each stretch of a long sound, round its peak, so that no brief event is missed. */
static void take_runs(const float *samples, int32_t count, float silence, float *runs) {
    enum { RUNS = TRAINING_SAMPLES / TRAINING_RUN };
    for (int64_t run = 0; run < RUNS; run++) {
        const int64_t first = run * count / RUNS, end = (run + 1) * count / RUNS;
        int64_t peak = first;
        for (int64_t i = first; i < end; i++)
            if (fabsf(samples[i] - silence) > fabsf(samples[peak] - silence))
                peak = i;
        const int64_t start = CLAMP(peak - TRAINING_RUN / 2, first, end - TRAINING_RUN);
        memcpy(runs + run * TRAINING_RUN, samples + start, TRAINING_RUN * sizeof *runs);
    }
}

uint8_t *trellis_encode(const Audio *audio, TrellisPlayer player, Trellis *trellis) {
    g_autofree uint8_t *states = g_malloc(audio->count);
    g_autofree float *scaled = g_new(float, audio->count), *runs = g_new(float, TRAINING_SAMPLES);
    g_autofree Trainer *trainer = g_new0(Trainer, 1);
    trainer->player = player;
    trainer->nibbles = g_malloc(audio->count);
    trainer->states = states;
    measure_outputs(trainer);

    float least, most, levels[STATES];
    audio_range(audio, &least, &most);
    double sum = 0;
    for (int32_t i = 0; i < audio->count; i++)
        sum += scaled[i] = (audio->samples[i] - least) / MAX(most - least, 1e-9F);
    trainer->silence = (float)(sum / audio->count);
    levels_train(scaled, audio->count, levels, STATES);

    const bool long_sound = audio->count > TRAINING_SAMPLES;
    if (long_sound)
        take_runs(scaled, audio->count, trainer->silence, runs);
    trainer->samples = long_sound ? runs : scaled;
    trainer->count = MIN(audio->count, TRAINING_SAMPLES);
    Model model = best_model(trainer, levels);

    trainer->samples = scaled;
    trainer->count = audio->count;
    if (long_sound)
        train(trainer, &model, CLAMP(LAST_ROUNDS_SAMPLES / audio->count, 2, 8));
    search(trainer, &model, FINAL_PATHS);
    fit_settings(trainer, &model);

    for (int32_t state = 0; state < STATES; state++)
        for (int32_t channel = 0; channel < AY_CHANNELS; channel++)
            trellis->volumes[state][channel] = model.settings[state] >> 4 * channel & 15;
    memcpy(trellis->bases, model.bases, sizeof model.bases);
    memcpy(trellis->offsets, model.offsets, sizeof model.offsets);
    return trainer->nibbles;
}
