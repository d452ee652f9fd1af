#include "codegen/speaker.h"

#include "codegen/timed.h"

#include <math.h>

enum {
    BEAT = 8,
    CARRIER_LEAST = 14000, /* pulses a second */
    SLOT_BYTES = 16,
    OUT_TSTATES = 12,
    JUMP_TSTATES = 10,
    BETWEEN_TSTATES = 58, /* the loop's work from one pulse's routine to the next */
    NARROWEST = 16,
    TURN_PULSES_LEAST = 4, /* among which the loop can share its work */
    SHORTEST_GAP = OUT_TSTATES + JUMP_TSTATES + BETWEEN_TSTATES,
};

const Speaker *speaker_of(const Target *target) {
    static const Speaker BEEPER = {0xFE, "(b80_border_colour)", 0x10, 6};
    static const Speaker LINK = {7, "0xC0", 0x3C, 0};
    return target->layout == SCREEN_SPECTRUM ? &BEEPER : &LINK;
}

/* The T-states of the shortest pulse and its gap. Some take one beat more. */
static int32_t pulse_period(const Pulses *pulses) {
    return pulses->turn / BEAT / (pulses->samples * pulses->pulses) * BEAT;
}

Pulses pulses_plan(const Target *target, int32_t rate) {
    Pulses pulses = {.rate = rate};
    pulses.pulses = MIN((CARRIER_LEAST + rate - 1) / rate, AUDIO_RATE_MOST / rate);
    double wanted;
    do {
        pulses.samples += 2;
        wanted = (double)pulses.samples * target->clock_hz / rate;
        pulses.turn = BEAT * (int32_t)lround(wanted / BEAT);
    } while (fabs(pulses.turn / wanted - 1) > 0.0025 ||
             pulses.samples * pulses.pulses < TURN_PULSES_LEAST);

    const int32_t beats = (pulse_period(&pulses) - SHORTEST_GAP - NARROWEST) / BEAT;
    for (int32_t i = 0; i < NIBBLE_LEVELS; i++)
        pulses.widths[i] = NARROWEST + BEAT * (int32_t)lround(beats * i / (NIBBLE_LEVELS - 1.0));
    return pulses;
}

uint8_t *pulses_encode(const Pulses *pulses, const Audio *audio) {
    enum { TRIES = 12, MIDDLE = NIBBLE_LEVELS / 2 };
    float least, most, levels[NIBBLE_LEVELS], best[NIBBLE_LEVELS];
    audio_range(audio, &least, &most);
    double mean = 0, least_error = INFINITY;
    for (int32_t i = 0; i < audio->count; i++)
        mean += (double)audio->samples[i] / audio->count;

    /* Silence falls on a level, or it would flicker between two. */
    const int32_t *widths = pulses->widths;
    double scale = MAX(most - mean, mean - least) / (widths[NIBBLE_LEVELS - 1] - widths[MIDDLE]);
    for (int32_t attempt = 0; attempt < TRIES; attempt++) {
        for (int32_t i = 0; i < NIBBLE_LEVELS; i++)
            levels[i] = (float)(mean + scale * (widths[i] - widths[MIDDLE]));
        double error = 0;
        for (int32_t i = 0; i < audio->count; i++) {
            const float sample = audio->samples[i];
            const double miss = sample - levels[levels_nearest(levels, NIBBLE_LEVELS, sample)];
            error += miss * miss;
        }
        if (error < least_error) {
            least_error = error;
            memcpy(best, levels, sizeof levels);
        }
        scale *= 0.9;
    }
    return nibbles_nearest(audio, best);
}

/* One pulse. With `rest`, it jumps there as part of the longer of its two waits. */
static void write_pulse(Z80 *z, Z80 *rest, const Pulses *pulses, int32_t nibble) {
    const int32_t width = pulses->widths[nibble];
    const int32_t waits[] = {width - OUT_TSTATES, pulse_period(pulses) - width - SHORTEST_GAP};
    for (int32_t edge = 0; edge < 2; edge++) {
        const bool jumps = rest && edge == (waits[1] > waits[0]);
        z80(z, "out (c),%c", edge ? 'e' : 'd');
        if (jumps) {
            z80(z, "jp %d$", nibble + 1);
            z = rest;
            z80(z, "%d$:", nibble + 1);
        }
        timed_wait(z, waits[edge] - (jumps ? JUMP_TSTATES : 0));
    }
    z80(z, "ret");
}

/* One routine for each nibble, 16 bytes apart.
 * In: C = the port, D and E = its values, SP = a list of the places to go on from. */
static void write_slots(Z80 *z, const Pulses *pulses) {
    g_autoptr(Z80) rest = z80_new();
    for (int32_t nibble = 0; nibble < NIBBLE_LEVELS; nibble++) {
        g_autoptr(Z80) whole = z80_new();
        write_pulse(whole, NULL, pulses, nibble);
        write_pulse(z, z80_size(whole) > SLOT_BYTES ? rest : NULL, pulses, nibble);
        g_assert(z80_size(z) <= SLOT_BYTES * (nibble + 1));
        z80_repeat(z, SLOT_BYTES * (nibble + 1) - z80_size(z), "nop");
    }
    z80_append(z, rest);
}

/* What comes before one pulse of the turn. Each read of the sample is 0 or 1 T-state off the beat,
 * when the ULA lets it through. */
static const char *pulse_work(const Pulses *pulses, int32_t pulse) {
    const int32_t sample = pulse / pulses->pulses;
    if (pulse % pulses->pulses)
        return "";
    if (sample == 0)
        return "exx; ld a,b; or c; jp z,2$; inc hl; ld a,(hl); exx; and 0xF0; ld l,a";
    if (sample % 2 == 0)
        return "exx; inc hl; ld a,(hl); exx; and 0xF0; ld l,a";
    return sample == 1 ? "exx; dec bc; ld a,(hl); exx; add a,a; add a,a; add a,a; add a,a; ld l,a"
                       : "exx; ld a,(hl); exx; add a,a; add a,a; add a,a; add a,a; ld l,a";
}

void pulses_write(Z80 *z, const Target *target, const Pulses *pulses) {
    const Speaker *speaker = speaker_of(target);
    const int32_t count = pulses->samples * pulses->pulses, beats = pulses->turn / BEAT;
    write_slots(z, pulses);

    z80_comment(z, "In: HL = packed samples, BC = turns of the loop. Ends at b80_sample_done.");
    z80(z, "b80_pulses_%d:; dec hl; exx; ld a,%s; ld e,a; or %d; ld d,a; ld bc,%d", pulses->rate,
        speaker->at_rest, speaker->bits, speaker->port);
    z80(z, "ld h,>b80_pulse_slots_%d; ld sp,1$; ret; 2$:; jp b80_sample_done; 1$:", pulses->rate);
    for (int32_t pulse = 0; pulse < count; pulse++)
        z80(z, "dw %d$", 10 + pulse);
    for (int32_t pulse = 0; pulse < count; pulse++) {
        g_autoptr(Z80) work = z80_new();
        z80(work, "%s %s; jp (hl)", pulse == count - 1 ? "ld sp,1$;" : "",
            pulse_work(pulses, pulse));
        const int32_t period = BEAT * (beats * (pulse + 1) / count - beats * pulse / count);
        z80(z, "%d$:", 10 + pulse);
        timed_wait(z, BETWEEN_TSTATES + period - pulse_period(pulses) - z80_tstates(work));
        z80_append(z, work);
    }
}
