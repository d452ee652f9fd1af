#include "codegen/ay_sample.h"

#include "codegen/timed.h"

enum {
    STATE_BYTES = 4,
    WRITE_TSTATES = 40,         /* from one channel to the next */
    THREE_CHANNELS_LEAST = 208, /* T-states a sample, in a slow bank */
    CROSSING_TSTATES = 66,
};

typedef struct {
    int32_t channels;
    bool slow; /* an odd bank slows both its own bytes and the port that selects a register */
    const char *label;
} Loop;

TrellisPlayer ay_sample_player(const Target *target, int32_t rate) {
    const double period = (double)target->clock_hz / rate;
    return (TrellisPlayer){period >= THREE_CHANNELS_LEAST ? 3 : 2, WRITE_TSTATES / period};
}

static int32_t state_place(int32_t state) {
    return TRELLIS_OFFSETS + STATE_BYTES * state;
}

void ay_sample_table(const Trellis *trellis, int32_t channels, uint8_t table[AY_TABLE_BYTES]) {
    for (int32_t i = 0; i < TRELLIS_OFFSETS; i++)
        table[i] = (uint8_t)(STATE_BYTES * trellis->offsets[i]);
    for (int32_t state = 0; state < TRELLIS_STATES; state++) {
        uint8_t *entry = table + state_place(state);
        memcpy(entry, trellis->volumes[state], AY_CHANNELS);
        entry[channels] = entry[AY_CHANNELS] = (uint8_t)state_place(trellis->bases[state]);
    }
}

static void write_register(Z80 *z, int32_t reg, const char *value) {
    z80(z, "ld a,%d; ld b,d; out (c),a; ld a,%s; ld b,0x%X; out (c),a", reg, value,
        AY_DATA_PORT >> 8);
}

/* Maps the next piece and enters its loop, with HL = its bytes and BC = how many.
 * In: E = the paging port's other bits. */
static void write_crossing(Z80 *z) {
    z80(z, "pop af; or e; ld bc,0x7FFD; out (c),a; pop hl; pop bc; ret");
}

void ay_sample_write_core(Z80 *z, bool tables) {
    z80_comment(z, "In: HL = list of pieces, DE = table or 0. Ends at b80_sample_done.");
    z80(z, "ld a,(b80_page_shown); rlca; rlca; rlca; or 0x10; exx; ld e,a; exx");
    if (tables)
        z80(z,
            "ld a,d; or e; jr z,1$; inc hl; ld a,(hl); dec hl; push hl; call b80_page_in_tick;"
            "ex de,hl; ld de,b80_ay_table; ld bc,%d; ldir; pop hl; 1$:",
            AY_TABLE_BYTES);
    z80(z, "ld sp,hl; ld c,0xFD; ld de,0xFFC0");
    write_register(z, AY_MIXER, "0x3F");
    for (int32_t channel = AY_CHANNELS - 1; channel >= 0; channel--)
        write_register(z, AY_VOLUME + channel, "0");
    if (tables)
        z80(z, "ld hl,b80_ay_table+%d", state_place(TRELLIS_FIRST_STATE) + AY_CHANNELS);
    z80(z, "exx");
    write_crossing(z);

    z80(z, "b80_ay_sample_end:; exx");
    for (int32_t reg = AY_VOLUME + AY_CHANNELS - 1; reg >= AY_MIXER; reg--) {
        g_autofree char *kept = g_strdup_printf("(_b80_ay_registers+%d)", reg);
        write_register(z, reg, kept);
    }
    z80(z, "jp b80_sample_done");
}

static void write_fetch(TimedLoop *timed, const Loop *loop, bool high) {
    if (loop->slow)
        timed_stall(timed, 4, 1);
    z80(timed->code, "ld a,(hl)");
    z80_repeat(timed->code, high ? 4 : 0, "rrca");
}

/* In: A = the nibble; in the other registers, HL = the last state's base, C and DE = ports. */
static void write_sample(TimedLoop *timed, const Loop *loop) {
    Z80 *z = timed->code;
    z80(z, "exx; and 15");
    if (loop->channels == 1) {
        z80(z, "out (c),a; exx");
        return;
    }
    z80(z, "ld b,(hl); ld l,a; ld a,(hl); add a,b; ld l,a; ld a,%d", AY_VOLUME);
    for (int32_t channel = 0; channel < loop->channels; channel++) {
        z80(z, "%s ld b,d", channel ? "inc a;" : "");
        if (loop->slow)
            timed_stall(timed, 8, 4);
        z80(z, "out (c),a; ld b,e; outi");
    }
    z80(z, "exx");
}

/* The second sample's pause comes first, and a new piece enters it as far on as the crossing took.
 */
static void write_loop(TimedLoop *timed, const int32_t pauses[2], const void *user) {
    const Loop *loop = user;
    const bool high_first = loop->channels == 1;
    z80(timed->code, "1$:");
    int32_t rest = MAX(pauses[1] - CROSSING_TSTATES, 0);
    while (!timed_can_wait(rest))
        rest--;
    timed_pause(timed, pauses[1] - rest);
    z80(timed->code, "%s_%s = .", loop->label, loop->slow ? "slow" : "fast");
    timed_pause(timed, rest);
    z80(timed->code, "dec bc");
    write_fetch(timed, loop, high_first);
    write_sample(timed, loop);
    timed_pause(timed, pauses[0]);
    write_fetch(timed, loop, !high_first);
    z80(timed->code, "inc hl");
    write_sample(timed, loop);
    z80(timed->code, "ld a,b; or c; jp nz,1$");
}

static void write_variant(Z80 *z, const Target *target, int32_t rate, const Loop *loop) {
    const int32_t shift = 16, plain = loop->channels == 1;
    const int32_t sample = plain ? 27 : 44 + WRITE_TSTATES * loop->channels;
    const TimedPlan plan = {
        write_loop, loop, {sample + 13 + (plain ? 0 : shift), sample + 31 + (plain ? shift : 0)}};
    int32_t pauses[2];
    timed_fit(target, rate, &plan, pauses);

    z80(z, "%s_loop_%d:", loop->label, loop->slow);
    timed_write(z, &plan, pauses);
    write_crossing(z);
}

void ay_sample_write_loops(Z80 *z, const Target *target, int32_t rate, int32_t channels) {
    g_autofree char *label = g_strdup_printf("b80_ay_%d_%d", channels, rate);
    write_variant(z, target, rate, &(Loop){channels, false, label});
    write_variant(z, target, rate, &(Loop){channels, true, label});
    z80(z, "%s_step = %s_slow-%s_fast", label, label, label);
}

void ay_sample_write_piece(Z80 *z, int32_t rate, int32_t channels, const char *piece, int32_t skip,
                           int32_t size) {
    z80(z, "db 0,%s_bank; dw %s+%d,%d", piece, piece, skip, size);
    z80(z, "dw b80_ay_%d_%d_fast+((%s_bank&1)*b80_ay_%d_%d_step)", channels, rate, piece, channels,
        rate);
}

void ay_sample_write_end(Z80 *z) {
    z80(z, "dw 0,0,0,b80_ay_sample_end");
}
