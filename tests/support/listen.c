#include "support/listen.h"

#include "codegen/speaker.h"
#include "support/check.h"

#include <math.h>

static void note_write(void *user, int64_t time, uint16_t output, uint8_t value) {
    const SoundWrite write = {time, output, value};
    g_array_append_val(user, write);
}

GArray *listen_to(Play *play) {
    GArray *writes = g_array_new(FALSE, FALSE, sizeof(SoundWrite));
    machine_on_sound(play->machine, note_write, writes);
    return writes;
}

static SoundWrite write_at(const GArray *writes, guint index) {
    return g_array_index(writes, SoundWrite, index);
}

/* The mean of the volumes and the speaker between each time and the next. */
static Audio *average(const GArray *writes, AyChip chip, const GArray *times) {
    Audio *audio = audio_new((int32_t)times->len - 1, 0);
    double levels[SOUND_SPEAKER + 1] = {0}, sum = 0;
    guint next = 0;
    for (int32_t i = 0; i < audio->count; i++) {
        const int64_t start = g_array_index(times, int64_t, i),
                      end = g_array_index(times, int64_t, i + 1);
        double area = sum * (double)(end - start);
        for (; next < writes->len && write_at(writes, next).time < end; next++) {
            const SoundWrite write = write_at(writes, next);
            const bool volume = write.output >= AY_VOLUME && write.output < AY_ENVELOPE;
            const double level = volume ? AY_LEVELS[chip][write.value & 15] / 65535.0
                                        : (write.output == SOUND_SPEAKER) * write.value / 2.0;
            area += (level - levels[write.output]) * (double)(end - MAX(write.time, start));
            sum += level - levels[write.output];
            levels[write.output] = level;
        }
        audio->samples[i] = (float)(area / (double)(end - start));
    }
    return audio;
}

Audio *writes_to_audio(const GArray *writes, const Target *target, int32_t rate, int64_t from,
                       int64_t to) {
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (int64_t time = from; time <= to;
         time = from + (int64_t)times->len * target->clock_hz / rate)
        g_array_append_val(times, time);
    Audio *audio = average(writes, AY_CHIP_FUSE, times);
    audio->rate = rate;
    return audio;
}

static double snr(const Audio *source, const Audio *heard) {
    const int32_t count = MIN(source->count, heard->count);
    double x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (int32_t i = 0; i < count; i++) {
        const double a = source->samples[i], b = heard->samples[i];
        x += a, y += b, xx += a * a, yy += b * b, xy += a * b;
    }
    const double likeness =
        (xy - x * y / count) / sqrt((xx - x * x / count) * (yy - y * y / count));
    return likeness > 0 ? -10 * log10(1 - likeness * likeness) : 0;
}

/* On the AY, the player also writes the first volume once before the sample and once after. */
static GArray *sample_starts(const GArray *writes, const Target *target, int32_t rate) {
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(int64_t));
    const int32_t pulses = pulses_plan(target, rate).pulses;
    for (guint i = 0, seen = 0; i < writes->len; i++) {
        const SoundWrite write = write_at(writes, i);
        if (target->has_ay ? write.output == AY_VOLUME && seen++ > 0
                           : write.output == SOUND_SPEAKER && write.value && seen++ % pulses == 0)
            g_array_append_val(starts, write.time);
    }
    if (starts->len < 3)
        FAIL_TEST("no sample was played");
    g_array_set_size(starts, starts->len - target->has_ay);
    return starts;
}

SampleHeard sample_heard(const GArray *writes, const Target *target, const Audio *source) {
    g_autoptr(GArray) starts = sample_starts(writes, target, source->rate);
    const int64_t *times = (const int64_t *)starts->data;
    SampleHeard heard = {.count = (int32_t)starts->len};
    const double period = (double)(times[heard.count - 1] - times[0]) / (heard.count - 1);
    heard.rate = target->clock_hz / period;
    for (int32_t i = 1; i < heard.count; i++)
        heard.unevenness = MAX(heard.unevenness, fabs((double)(times[i] - times[i - 1]) - period));
    for (int32_t chip = 0; chip < AY_CHIPS; chip++) {
        g_autoptr(Audio) audio = average(writes, chip, starts);
        heard.snr[chip] = snr(source, audio);
    }
    return heard;
}

SampleHeard sample_measure(const char *path, const char *target, int32_t rate, const char *keys) {
    g_autofree char *settings =
        g_strdup_printf("[sample clip]\nfile = %s\nrate = %d\n%s\n", path, rate, keys);
    g_autofree char *dir = game_folder(
        "listen", settings, "int main(void) { b80_sample_play(&sample_clip); return 0; }");
    g_autoptr(Play) play = play_start(dir, target, NULL);
    g_autoptr(GArray) writes = listen_to(play);
    g_autoptr(Audio) source = audio_read(path, rate, NULL);
    play_to_return(play, 50 * source->count / rate + 20);
    return sample_heard(writes, play->game->target, source);
}

GArray *frames_heard(const GArray *writes, const Target *target) {
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(FrameHeard));
    FrameHeard now = {.tick = -1};
    for (guint i = 0; i < writes->len; i++) {
        const SoundWrite write = write_at(writes, i);
        if (write.output >= AY_REGISTERS)
            continue;
        now.last = (int32_t)(write.time % target->tick_tstates);
        if (write.time / target->tick_tstates != now.tick) {
            now.tick = write.time / target->tick_tstates;
            now.first = now.last;
            now.frame.regs[AY_SHAPE] = TUNE_NO_SHAPE;
            g_array_set_size(frames, frames->len + 1);
        }
        now.frame.regs[write.output] = write.value;
        g_array_index(frames, FrameHeard, frames->len - 1) = now;
    }
    return frames;
}

int32_t frames_jitter(const GArray *frames) {
    int32_t least[2] = {INT32_MAX, INT32_MAX}, most[2] = {0};
    for (guint i = 0; i < 2 * frames->len; i++) {
        const FrameHeard *frame = &g_array_index(frames, FrameHeard, i / 2);
        const int32_t time = i % 2 ? frame->last : frame->first;
        least[i % 2] = MIN(least[i % 2], time);
        most[i % 2] = MAX(most[i % 2], time);
    }
    return MAX(most[0] - least[0], most[1] - least[1]);
}

static void count_busy(void *user, StepKind kind, G_GNUC_UNUSED uint16_t pc,
                       G_GNUC_UNUSED int64_t start, int32_t tstates) {
    *(int32_t *)user += kind == STEP_HALTED ? 0 : tstates;
}

static FrameCost busy_time(Play *play, int32_t frames) {
    int32_t busy = 0, worst = 0;
    int64_t total = 0;
    machine_on_step(play->machine, count_busy, &busy);
    for (int32_t i = 0; i < frames; i++) {
        busy = 0;
        machine_run_frames(play->machine, 1);
        worst = MAX(worst, busy);
        total += busy;
    }
    machine_on_step(play->machine, NULL, NULL);
    return (FrameCost){(int32_t)(total / frames), worst};
}

FrameCost frames_cost(Play *play, int32_t frames) {
    g_autofree char *dir =
        game_folder("listen-idle", "", "int main(void) { for (;;) b80_wait(); }");
    g_autoptr(Play) idle = play_start(dir, play->game->target->name, NULL);
    play_frames(idle, 2);
    const int32_t base = busy_time(idle, 10).mean;
    const FrameCost cost = busy_time(play, frames);
    return (FrameCost){cost.mean - base, cost.worst - base};
}

double audio_pitch(const Audio *audio) {
    float least, most;
    audio_range(audio, &least, &most);
    int32_t first = 0, last = 0, rises = 0;
    bool low = false;
    for (int32_t i = 0; i < audio->count; i++) {
        const float height = (audio->samples[i] - least) / (most - least);
        if (low && height > 0.6F) {
            first = rises++ ? first : i;
            last = i;
        }
        low = height < 0.3F || (low && height <= 0.6F);
    }
    return rises > 1 ? (double)(rises - 1) * audio->rate / (last - first) : 0;
}
