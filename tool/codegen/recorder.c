#include "codegen/recorder.h"

#include "codegen/speaker.h"
#include "codegen/timed.h"

enum {
    FULL = 15,
    BEAT = 8, /* reads this far apart are held up by the ULA once a line, not every time */
    READ_TSTATES = 36,
    STORE_TSTATES = 56, /* what each sample keeps for storing, and for the ULA */
};

typedef struct {
    const Speaker *speaker;
    int32_t reads, spacing;
} Recorder;

/* Adds to E. The reads weigh B or D, which is one more, so as to make 15 in all. */
static void write_reads(TimedLoop *loop, const Recorder *recorder) {
    const int32_t heavy = FULL % recorder->reads, bit = recorder->speaker->input_bit;
    for (int32_t i = 0; i < recorder->reads; i++) {
        if (i)
            timed_pause(loop, recorder->spacing - READ_TSTATES);
        timed_stall(loop, 9, 1);
        z80(loop->code, "in a,(c); %s; sbc a,a; and %s; add a,e; ld e,a",
            bit ? "rla; rla" : "rra; nop", i < heavy ? "d" : "b");
    }
}

static void write_loop(TimedLoop *loop, const int32_t pauses[2], const void *user) {
    z80(loop->code, "1$:; ld e,0");
    write_reads(loop, user);
    z80(loop->code, "add a,a; add a,a; add a,a; add a,a; ld e,a; exx; dec bc; exx");
    timed_pause(loop, pauses[0]);
    write_reads(loop, user);
    z80(loop->code, "ld (hl),a; inc hl");
    timed_pause(loop, pauses[1]);
    z80(loop->code, "exx; ld a,b; or c; exx; jp nz,1$");
}

void recorder_write(Z80 *z, const Target *target, int32_t rate, int32_t size) {
    const int32_t time = target->clock_hz / rate * 31 / 32 - STORE_TSTATES - READ_TSTATES;
    const int32_t gaps = CLAMP(time / (READ_TSTATES + 4), 1, FULL - 1);
    const Recorder recorder = {speaker_of(target), gaps + 1, time / gaps / BEAT * BEAT};
    const int32_t reading = READ_TSTATES + gaps * recorder.spacing;
    const TimedPlan plan = {write_loop, &recorder, {reading + 34, reading + 46}};
    int32_t pauses[2];
    timed_fit(target, rate, &plan, pauses);
    const int32_t weight = FULL / recorder.reads;
    z80(z, "exx; ld bc,%d; exx; ld bc,%d; ld d,%d", size, weight << 8 | recorder.speaker->port,
        weight + 1);
    timed_write(z, &plan, pauses);
}
