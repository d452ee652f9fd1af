#include "codegen/timed.h"

#include "machine/machine.h"

#include <math.h>

enum { TURN = 16, LOOP_SETUP = 2, SHORT_MOST = 22, SIMULATED_FRAMES = 16 };

bool timed_can_wait(int32_t tstates) {
    return tstates == 0 || tstates == 4 || tstates >= 7;
}

void timed_wait(Z80 *z, int32_t tstates) {
    static const struct {
        int32_t tstates;
        const char *code;
    } STEPS[] = {{12, "jr .+2"}, {9, "ld a,i"}, {10, "jp .+3"}, {7, "cp 0"}, {4, "nop"}};
    g_assert(timed_can_wait(tstates));
    if (tstates > SHORT_MOST + LOOP_SETUP) {
        int32_t turns = (tstates - LOOP_SETUP) / TURN;
        turns -= !timed_can_wait((tstates - LOOP_SETUP) % TURN);
        z80(z, "ld a,%d; dec a; jr nz,.-1", turns);
        tstates -= LOOP_SETUP + TURN * turns;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++)
        for (; timed_can_wait(tstates - STEPS[i].tstates); tstates -= STEPS[i].tstates)
            z80(z, "%s", STEPS[i].code);
}

int32_t timed_now(const TimedLoop *loop) {
    return z80_tstates(loop->code) + loop->waited;
}

void timed_pause(TimedLoop *loop, int32_t tstates) {
    const int32_t start = timed_now(loop);
    timed_wait(loop->code, tstates);
    loop->waited += start + tstates - timed_now(loop);
}

void timed_stall(TimedLoop *loop, int32_t offset, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const int32_t time = timed_now(loop) + offset + i;
        g_array_append_val(loop->stalls, time);
    }
}

/* A loop can fall into step with the ULA, so no average delay will do. */
static double mean_turn(const Target *target, const TimedPlan *plan, const int32_t pauses[2]) {
    g_autoptr(Z80) code = z80_new();
    g_autoptr(GArray) stalls = g_array_new(FALSE, FALSE, sizeof(int32_t));
    TimedLoop loop = {.code = code, .stalls = stalls};
    plan->write(&loop, pauses, plan->user);
    if (!target->first_pixel)
        return timed_now(&loop);
    int32_t time = 0, turns = 0;
    for (; time < SIMULATED_FRAMES * target->tick_tstates; turns++) {
        for (guint i = 0; i < stalls->len; i++)
            time += spectrum_delay(target, time + g_array_index(stalls, int32_t, i));
        time += timed_now(&loop);
    }
    return (double)time / turns;
}

/* Shares out a turn's T-states as evenly as pauses allow. */
static bool share(const TimedPlan *plan, int32_t turn, int32_t pauses[2]) {
    for (int32_t i = 0; i < 8; i++) {
        const int32_t first = turn / 2 + (i % 2 ? (i + 1) / 2 : -i / 2);
        pauses[0] = first - plan->busy[0];
        pauses[1] = turn - first - plan->busy[1];
        if (timed_can_wait(pauses[0]) && timed_can_wait(pauses[1]))
            return true;
    }
    return false;
}

void timed_fit(const Target *target, int32_t rate, const TimedPlan *plan, int32_t pauses[2]) {
    const double wanted = 2.0 * target->clock_hz / rate;
    pauses[0] = pauses[1] = 0;
    double least = INFINITY;
    for (int32_t turn = (int32_t)wanted + 4; turn >= plan->busy[0] + plan->busy[1]; turn--) {
        int32_t tried[2];
        if (!share(plan, turn, tried))
            continue;
        const double miss = mean_turn(target, plan, tried) - wanted;
        if (fabs(miss) < least) {
            least = fabs(miss);
            memcpy(pauses, tried, sizeof tried);
        }
        if (miss < -4)
            break;
    }
}

void timed_write(Z80 *z, const TimedPlan *plan, const int32_t pauses[2]) {
    g_autoptr(GArray) stalls = g_array_new(FALSE, FALSE, sizeof(int32_t));
    plan->write(&(TimedLoop){.code = z, .stalls = stalls}, pauses, plan->user);
}
