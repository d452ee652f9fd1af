#include "codegen/beeper.h"

#include "codegen/speaker.h"

#include <math.h>

enum {
    TURN_TSTATES = 45,
    FLIP_TSTATES = 77,  /* more than a turn without one */
    LOST_TSTATES = 760, /* in each tick, from the interrupt until the hook is back in its loop */
    END = 1,            /* in place of a step, all of which are even */
    /* Feedback for an 8-bit shift register: one rotates 01010101, and the other makes noise. */
    TAPS_TONE = 0x01,
    TAPS_NOISE = 0x1D,
};

/* A step is added to the phase at each turn, and the output may flip at each carry. The hook comes
 * straight back if it has not seen this tick, which may have come since its caller looked. */
static void write_idle(Z80 *z, const Speaker *speaker) {
    z80_comment(z, "Clobbers: AF, BC, DE, HL.");
    z80(z, "b80_beeper_idle:; ld a,(_b80_ticks); 1$:; cp 0; ld (1$+1),a; ret nz; ld c,a");
    z80(z, "ld a,%s; ld (5$+1),a", speaker->at_rest);
    z80(z, "b80_effect_at = .+1; ld hl,b80_no_effect; ld e,(hl); inc hl; ld d,(hl)");
    z80(z, "2$:; ld hl,0; b80_beeper_bits = .+1; ld b,0");
    z80(z, "3$:; add hl,de; jr c,6$; 4$:; ld a,(_b80_ticks); cp c; jp z,3$");
    z80(z, "ld (2$+1),hl; ld a,b; ld (b80_beeper_bits),a; ret");
    z80(z, "6$:; sla b; sbc a,a; b80_beeper_taps = .+1; and 0; xor b; ld b,a");
    z80(z, "rra; sbc a,a; and %d; 5$:; or 0; out (%d),a; jr 4$", speaker->bits, speaker->port);
}

static void write_tick(Z80 *z, const Target *target, bool music) {
    const Speaker *speaker = speaker_of(target);
    z80(z, "b80_beeper_tick:");
    if (target->ticks_per_frame > 1)
        z80(z, "ld a,(_b80_ticks); and %d; ret nz", target->ticks_per_frame - 1);
    z80(z,
        "ld hl,(b80_effect_at); bit 0,(hl); jr nz,1$; inc hl; inc hl; ld (b80_effect_at),hl; ret");
    z80(z, "1$:; xor a; ld (b80_hook_idle+1),a; %s", music ? "" : "ld (b80_hook_late+1),a");
    z80(z, "ld a,%s; out (%d),a; ret", speaker->at_rest, speaker->port);
}

void beeper_write_player(Z80 *z, const Target *target, bool music) {
    write_idle(z, speaker_of(target));
    write_tick(z, target, music);
    z80_comment(z, "In: HL = b80_effect. Clobbers: AF, DE, HL.");
    z80(z, "_b80_effect_play:; call _b80_effect_playing; ld a,(hl); jr z,2$");
    z80(z, "1$:; cp 0; ret c; 2$:; ld (1$+1),a; inc hl; ld a,(hl); ld (b80_beeper_taps),a; inc hl");
    z80(z, "ld a,0x55; ld (b80_beeper_bits),a");
    z80(z, "ld (b80_effect_at),hl");
    z80(z, music ? "ld hl,b80_ay_early; ld (b80_hook_early),hl"
                 : "ld hl,b80_beeper_tick; ld (b80_hook_late),hl");
    z80(z, "ld hl,b80_beeper_idle; ld (b80_hook_idle),hl; ret");
    z80_comment(z, "Out: A, and the zero flag if it is false. Clobbers: DE.");
    z80(z, "_b80_effect_playing:; ld de,(b80_effect_at); ld a,(de); cpl; and 1; ret");
    z80(z, "b80_no_effect:; dw %d", END);
}

void beeper_write_effect(Z80 *z, const Target *target, const Effect *effect) {
    const double awake = target->clock_hz * (1 - (double)LOST_TSTATES / target->tick_tstates);
    z80(z, "db %d,%d", effect->priority, effect->noise ? TAPS_NOISE : TAPS_TONE);
    for (int32_t frame = 0; frame < effect->count; frame++) {
        const double flips = effect_flips(effect, frame);
        const double turns = (awake - flips * FLIP_TSTATES) / TURN_TSTATES;
        z80(z, "dw %ld", 2 * lround(0x8000 * flips / turns));
    }
    z80(z, "dw %d", END);
}
