#include "codegen/music.h"

enum {
    STOPPED = 0xFF,    /* in place of a bank */
    EFFECT_END = 0x80, /* in place of a volume */
    STACK_BYTES = 4 * (SCORE_DEPTH + 1) + 2,
    /* What the interrupt's handler takes to call the hooks, over what it takes with none. */
    HANDLER_TSTATES = 232,
    LATE_TSTATES = 290, /* the late hook around its streams, with two changes of bank */
};

/* ---- The early hook ---- */

/* In: HL = the values, C and DE = the ports. */
static void write_registers(Z80 *z, int32_t first, int32_t count) {
    z80(z, "ld a,%d", first);
    for (int32_t i = 0; i < count; i++)
        z80(z, "%s ld b,d; out (c),a; ld b,e; outi", i ? "inc a;" : "");
}

static void write_kept(Z80 *z, int32_t first, int32_t count) {
    z80(z, "ld hl,_b80_ay_registers+%d", first);
    write_registers(z, first, count);
}

static void write_select(Z80 *z, int32_t reg) {
    z80(z, "ld a,%d; ld b,d; out (c),a; ld b,0x%X", reg, AY_DATA_PORT >> 8);
}

static void write_early_end(Z80 *z, AyUse use) {
    if (use.direct)
        z80(z, "ld a,(b80_ay_selected); ld b,d; out (c),a");
    z80(z, use.beeper ? "jp b80_beeper_tick" : "ret");
}

/* The registers that no effect touches. */
static void write_early_start(Z80 *z, AyUse use) {
    z80(z, "b80_ay_early:; ld c,0xFD; ld de,0xFFC0");
    if (use.music) {
        write_kept(z, AY_TONE, 2 * EFFECT_CHANNEL);
        write_kept(z, AY_VOLUME, EFFECT_CHANNEL);
        write_kept(z, AY_ENVELOPE, 2);
        z80(z,
            "ld hl,b80_music_shape; bit 4,(hl); jr nz,1$; inc a; ld b,d; out (c),a; ld b,e; outi");
        z80(z, "1$:");
    }
    if (use.effects)
        z80(z, "b80_effect_at = .+1; ld hl,b80_no_effect; bit 7,(hl); jp z,b80_ay_effect");
}

static void write_early_plain(Z80 *z, AyUse use) {
    write_kept(z, AY_TONE + 2 * EFFECT_CHANNEL, 4);
    write_kept(z, AY_VOLUME + EFFECT_CHANNEL, 1);
    write_early_end(z, use);
}

/* In: HL = an EffectVoice. */
static void write_early_effect(Z80 *z, AyUse use) {
    z80(z, "b80_ay_effect:");
    write_registers(z, AY_VOLUME + EFFECT_CHANNEL, 1);
    write_registers(z, AY_TONE + 2 * EFFECT_CHANNEL, 2);
    write_select(z, AY_MIXER);
    z80(z, "ld a,(_b80_ay_registers+%d); and %d; or (hl); out (c),a; inc hl", AY_MIXER,
        0xFF ^ 9 << EFFECT_CHANNEL);
    write_select(z, AY_NOISE);
    z80(z, "ld a,(hl); or a; jr nz,1$; ld a,(_b80_ay_registers+%d); 1$:; out (c),a", AY_NOISE);
    z80(z, "inc hl; ld (b80_effect_at),hl");
    write_early_end(z, use);
}

/* ---- The late hook ---- */

/* SP is the stream's own stack. On top are B, the tokens left in this call, and C, the frames left
 * to wait; then HL, the next token. Each call below is the same pair with C = 0xFF, so that popping
 * it into AF sets the carry; the bottom is a word of zeros. The costs are those in fit/score.h. */
static void write_stream(Z80 *z, Z80 *aside, int32_t stream) {
    const StreamRegisters regs = SCORE_REGISTERS[stream];
    const bool last = stream == SCORE_STREAMS - 1;
    g_autofree char *level =
        last ? g_strdup("b80_music_shape") : g_strdup_printf("_b80_ay_registers+%d", regs.level);
    g_autofree char *low = g_strdup_printf("_b80_ay_registers+%d", regs.low);
    g_autofree char *s = g_strdup_printf("b80_stream_%d", stream);

    z80(z, "%s:; ld sp,0; pop bc; dec c; jp p,%s_rest; pop hl", s, s);
    z80(z, "%s_token:; ld a,(hl); inc hl; srl a; jp c,%s_call; rra; jp c,%s_short", s, s, s);
    z80(z, "rra; ld (%s),a; jp c,%s_step; ld e,(hl); inc hl; ld d,(hl); inc hl", level, s);
    if (regs.high < 0)
        z80(z, "ld a,e; ld (%s),a", low);
    else
        z80(z, "ld (%s),de", low);
    z80(z, "%s_played:; inc c; %s_count:; dec b; jp z,%s_return", s, s, s);
    z80(z, "%s_keep:; push hl; push bc; ld (%s+1),sp; %s_done:", s, s, s);

    z80(aside, "%s_rest:; push bc; jp %s_done", s, s);
    z80(aside, "%s_step:; ld a,(%s); add a,(hl); inc hl; ld (%s),a; jp %s_played", s, low, low, s);
    z80(aside, "%s_short:; srl a; jp c,1$; ld (%s),a; jp %s_played; 1$:", s, level, s);
    if (last)
        z80(aside, "cp %d; jp z,b80_music_link", SCORE_END);
    z80(aside, "ld c,a; jp %s_count", s);
    z80(aside, "%s_call:; ld e,(hl); inc hl; ld d,(hl); inc hl; push hl; push bc", s);
    z80(aside, "ld b,a; ex de,hl; jp %s_token", s);
    z80(aside, "%s_return:; pop af; jp nc,1$; ld b,a; pop hl; jp %s_count", s, s);
    z80(aside, "1$:; push af; jp %s_keep", s);
}

/* Every stream has come back from its calls, so its top is at the bottom of its stack. */
static void write_link(Z80 *z) {
    z80(z, "b80_music_link:; ld sp,hl; pop hl; ld (_b80_ay_registers+%d),hl", AY_ENVELOPE);
    z80(z, "pop hl; ld (b80_music_shape),hl; xor a");
    for (int32_t stream = 0; stream < SCORE_STREAMS; stream++)
        z80(z, "pop hl; ld (b80_stream_%d_top+2),hl; ld (b80_stream_%d_top+1),a", stream, stream);
    z80(z, "jp b80_stream_%d_done", SCORE_STREAMS - 1);
}

static void write_late(Z80 *z) {
    g_autoptr(Z80) aside = z80_new();
    z80(z, "b80_music_late:; ld a,(b80_music_bank); or a; jp m,b80_music_hush");
    z80(z, "call b80_page_in_tick; ld (b80_music_sp+1),sp");
    for (int32_t stream = 0; stream < SCORE_STREAMS; stream++)
        write_stream(z, aside, stream);
    z80(z, "b80_music_sp:; ld sp,0; ld a,(b80_bank); jp b80_page_in_tick");
    z80_append(z, aside);
    write_link(z);

    z80_comment(z, "A tune has ended or been stopped: silences it, once.");
    z80(z, "b80_music_hush:; xor a; ld (b80_hook_late+1),a");
    for (int32_t channel = 0; channel < AY_CHANNELS; channel++)
        z80(z, "ld (_b80_ay_registers+%d),a", AY_VOLUME + channel);
    z80(z, "ld a,%d; ld (b80_music_shape),a; ret", TUNE_NO_SHAPE);

    z80(z, "b80_music_shape:; db %d; b80_music_bank:; db %d", TUNE_NO_SHAPE, STOPPED);
    for (int32_t stream = 0; stream < SCORE_STREAMS; stream++) {
        z80_repeat(z, (STACK_BYTES - 6) / 2, "dw 0");
        z80(z, "b80_stream_%d_top:; dw 0,0,0", stream);
    }
}

/* ---- The calls from C. The interrupt may come anywhere in them. ---- */

static void write_music_calls(Z80 *z) {
    z80_comment(z, "In: HL = b80_music. Clobbers: AF, BC, DE, HL.");
    z80(z, "_b80_music_play:; call _b80_music_stop; ld a,(hl); inc hl; ld bc,%d",
        2 * SCORE_STREAMS);
    for (int32_t stream = 0; stream < SCORE_STREAMS; stream++) {
        z80(z, "ld de,0; ld (b80_stream_%d_top),de; ld de,b80_stream_%d_top", stream, stream);
        z80(z, "ld (b80_stream_%d+1),de; inc de; inc de; ldi; ldi", stream);
    }
    z80(z, "ld (b80_music_bank),a; ld hl,b80_music_late; ld (b80_hook_late),hl");
    z80(z, "ld hl,b80_ay_early; ld (b80_hook_early),hl; ret");
    z80_comment(z, "Clobbers: AF.");
    z80(z, "_b80_music_stop:; ld a,%d; ld (b80_music_bank),a; jp b80_music_hush", STOPPED);
    z80(z, "_b80_music_playing:; ld a,(b80_music_bank); cpl; rlca; and 1; ret");
}

static void write_effect_calls(Z80 *z) {
    z80_comment(z, "In: HL = b80_effect. Clobbers: AF, DE, HL.");
    z80(z, "_b80_effect_play:; call _b80_effect_playing; ld a,(hl); jr z,2$");
    z80(z, "1$:; cp 0; ret c; 2$:; ld (1$+1),a; inc hl; ld (b80_effect_at),hl");
    z80(z, "ld hl,b80_ay_early; ld (b80_hook_early),hl; ret");
    z80_comment(z, "Out: A, and the zero flag if it is false. Clobbers: DE.");
    z80(z, "_b80_effect_playing:; ld de,(b80_effect_at); ld a,(de); cpl; rlca; and 1; ret");
    z80(z, "b80_no_effect:; db %d", EFFECT_END);
}

void music_write_player(Z80 *z, AyUse use) {
    write_early_start(z, use);
    write_early_plain(z, use);
    if (use.effects) {
        write_early_effect(z, use);
        write_effect_calls(z);
    }
    if (use.music) {
        write_late(z);
        write_music_calls(z);
    }
}

int32_t music_player_tstates(AyUse use, int32_t score_tstates) {
    g_autoptr(Z80) z = z80_new();
    write_early_start(z, use);
    (use.effects ? write_early_effect : write_early_plain)(z, use);
    return HANDLER_TSTATES + z80_tstates(z) + (use.music ? LATE_TSTATES + score_tstates : 0);
}

void music_write_pause(Z80 *z, AyUse use) {
    if (!use.music && !use.effects)
        return;
    z80(z, "ld a,(b80_hook_early+1); or a; jr z,99$; ld c,0xFD; ld d,0xFF");
    for (int32_t channel = use.music ? 0 : EFFECT_CHANNEL; channel < AY_CHANNELS; channel++) {
        write_select(z, AY_VOLUME + channel);
        z80(z, "xor a; out (c),a");
    }
    z80(z, "99$:");
}

/* ---- Data ---- */

static void write_passage_link(Z80 *z, const Score *score, const char *parts, int32_t index) {
    const Passage *passage = &g_array_index(score->passages, Passage, MAX(index, 0));
    if (index < 0)
        z80(z, "db %d", STOPPED);
    else
        z80(z, "db %s_%d_bank", parts, passage->part);
    for (int32_t stream = 0; stream < SCORE_STREAMS; stream++)
        z80(z, "dw %s_%d+%d", parts, passage->part, passage->stream_at[stream]);
}

void music_write_tune(Z80 *z, const Score *score, const char *parts) {
    if (score)
        write_passage_link(z, score, parts, 0);
    else
        z80(z, "db %d", STOPPED);
}

void music_write_part(Z80 *z, const Score *score, const char *parts, int32_t part) {
    const ScorePart *packed = &g_array_index(score->parts, ScorePart, part);
    const uint8_t *bytes = packed->bytes->data;
    const int32_t *call = (const int32_t *)packed->calls->data,
                  passages = (int32_t)score->passages->len;
    int32_t done = 0;
    for (int32_t index = 0, calls = 0; index < passages; index++) {
        const Passage *passage = &g_array_index(score->passages, Passage, index);
        if (passage->part != part)
            continue;
        for (; calls < (int32_t)packed->calls->len && call[calls] < passage->link_at; calls++) {
            const int32_t at = call[calls];
            z80_bytes(z, bytes + done, at - done);
            z80(z, "dw %s_%d+%d", parts, part, bytes[at] | bytes[at + 1] << 8);
            done = at + 2;
        }
        z80_bytes(z, bytes + done, passage->link_at - done);
        write_passage_link(z, score, parts, index + 1 < passages ? index + 1 : score->loop);
        done = passage->link_at + SCORE_LINK_BYTES;
    }
}

void music_write_effect(Z80 *z, const Effect *effect) {
    z80(z, "db %d", effect->priority);
    for (int32_t frame = 0; frame < effect->count; frame++) {
        const EffectVoice voice = effect_voice(effect, frame);
        z80(z, "db %d,%d,%d,%d,%d", voice.volume, voice.low, voice.high, voice.mixer, voice.noise);
    }
    z80(z, "db %d", EFFECT_END);
}
