/* Drawing from a frame's plain pixels, with no tables of shifts.
 *
 * Each byte is rotated by x & 7. Its right part then belongs to its own column of the screen, and
 * its left part, the spill, to the next. A shifter does that along each line of a whole frame, for
 * one width and shift. The clipping routine does it down each column of any part of any frame, and
 * writes the rotation into its own code.
 *
 * In both, the other set of registers counts: C the lines, and B those of the run being drawn,
 * which on the Spectrum ends with its row of cells. */
#include "codegen/sprite.h"

enum { TURN_BYTES = 4, TURN_WINDOWS = 8 };

static uint8_t spill_bits(int32_t shift) {
    return (uint8_t)(0xFF00 >> shift);
}

/* In: A = the dark or ink bits, and if masked B = the opaque ones. Draws those that are also in
 * `bits`, which may be NULL for all. */
static void emit_part(Mode mode, const char *bits, Z80 *z) {
    if (mode == MODE_MASKED)
        z80(z, "xor (hl); and b");
    if (bits)
        z80(z, "and %s", bits);
    if (mode != MODE_ALIGNED)
        z80(z, "%s (hl)", mode == MODE_OR ? "or" : "xor");
    z80(z, "ld (hl),a");
}

/* Takes a run of B lines, or what is left, from C. */
static void emit_take_run(const Canvas *canvas, Z80 *z) {
    if (canvas->spectrum)
        z80(z, "ld a,c; sub b; ld c,a; jr nc,.+6; add b; ld b,a; ld c,0");
    else
        z80(z, "ld b,c");
}

static void emit_next_run(const Canvas *canvas, const char *label, Z80 *z) {
    z80(z, "call %s; exx; ld b,8; jr %s", canvas_row_hook(canvas), label);
}

/* Moves down a line and `back` columns to the left, then takes the other set of registers. */
static void emit_next_line(const Canvas *canvas, int32_t back, Z80 *z) {
    if (!canvas->spectrum)
        z80(z, "ld bc,%d; add hl,bc", canvas->columns - back);
    else if (back > 3)
        z80(z, "ld a,l; sub %d; ld l,a", back);
    else
        z80_repeat(z, back, "dec l");
    z80(z, "%s; exx", canvas->spectrum ? "inc h" : "");
}

/* The time that a frame's runs take, apart from their lines. */
static int32_t runs_tstates(const Canvas *canvas, int32_t lines, bool most) {
    enum { EACH_RUN = 90 };
    const int32_t eighths = !canvas->spectrum ? 0 : most ? (lines + 14) / 8 * 8 : lines + 7;
    return eighths * EACH_RUN / 8 + sprite_hook_tstates(canvas, lines, most);
}

/* ---- Shifters ---- */

/* sprite_shifter_start. A shifter calls this first, or for OR and XOR a few bytes on, so the return
 * address is its loop. That starts and ends in the counting set, and then goes to
 * sprite_shifter_end. */
void sprite_emit_shifter_start(const Canvas *canvas, Z80 *z) {
    z80(z, "xor a; jr 1$; ld a,%d", canvas->planes - 1);
    z80(z, "1$: ex de,hl; set 2,l; inc l; ld c,(hl); inc l; or (hl); inc l; ld h,(hl); ld l,a");
    z80(z, "ex de,hl; push bc; exx; pop bc; pop hl; sprite_shifter_run:");
    emit_take_run(canvas, z);
    z80(z, "jp (hl); sprite_shifter_end:");
    if (canvas->spectrum) {
        z80(z, "ld a,c; or a; exx; ret z");
        emit_next_run(canvas, "sprite_shifter_run", z);
    } else {
        z80(z, "ret");
    }
}

static void emit_fetch(int32_t shift, Z80 *z) {
    z80(z, "ld a,(de); inc de");
    z80_repeat(z, MIN(shift, 8 - shift), "%s", shift <= 4 ? "rrca" : "rlca");
}

static void emit_shifter_line(const Canvas *canvas, Mode mode, int32_t width, int32_t shift,
                              Z80 *z) {
    const int32_t last = (width + shift - 1) / 8;
    g_autofree char *own = shift ? g_strdup_printf("%d", (uint8_t)~spill_bits(shift)) : NULL;
    g_autofree char *spill = g_strdup_printf("%d", spill_bits(shift));
    z80(z, "exx");
    for (int32_t column = 0; column < (width + 7) / 8; column++) {
        const bool spills = shift && column < last;
        if (mode == MODE_MASKED) {
            emit_fetch(shift, z);
            z80(z, "ld b,a");
        }
        emit_fetch(shift, z);
        if (mode != MODE_MASKED && canvas->planes == 2)
            z80(z, "inc de");
        if (spills)
            z80(z, "ld c,a");
        emit_part(mode, spills ? own : NULL, z);
        if (column < last)
            z80(z, "inc l");
        if (spills) {
            z80(z, "ld a,c");
            emit_part(mode, spill, z);
        }
    }
    emit_next_line(canvas, last, z);
}

int32_t sprite_emit_shifter(const Canvas *canvas, Mode mode, int32_t width, int32_t shift, Z80 *z) {
    enum { FURTHEST_JUMP = 126, INK_ENTRY = 3 };
    g_autoptr(Z80) line = z80_new();
    emit_shifter_line(canvas, mode, width, shift, line);
    z80(line, "%s", z80_size(line) <= FURTHEST_JUMP ? "djnz 1$" : "dec b; jp nz,1$");
    z80(z, "call sprite_shifter_start+%d; 1$:", mode == MODE_MASKED ? 0 : INK_ENTRY);
    z80_append(z, line);
    z80(z, "jp sprite_shifter_end");
    return z80_tstates(line);
}

int32_t sprite_shifter_tstates(const Canvas *canvas, int32_t each_line, int32_t lines, bool most) {
    enum { SET_UP = 160 };
    return SET_UP + lines * each_line + runs_tstates(canvas, lines, most);
}

/* ---- The clipping routine ---- */

const char *sprite_clipped_label(Mode mode) {
    const char *const labels[MODE_COUNT] = {"b80_sprite_clipped", "sprite_clipped_or",
                                            "sprite_clipped_xor", "sprite_clipped_aligned"};
    return labels[mode];
}

const char *sprite_plain_label(Mode mode) {
    const char *const labels[MODE_COUNT] = {"sprite_plain", "sprite_plain_or", "sprite_plain_xor",
                                            "sprite_plain_aligned"};
    return labels[mode];
}

void sprite_emit_clip_bytes(G_GNUC_UNUSED const Canvas *canvas, Z80 *z) {
    z80(z, "b80_clip_columns = b80_clip_column+1; b80_clip_line = b80_clip_column+2");
    z80(z, "b80_clip_lines = b80_clip_column+3");
    z80_space(z, 4);
}

/* The four instructions at (4 - shift) & 7 rotate right by the shift. Then come the spill's bits,
 * in the same order. */
void sprite_emit_turns(G_GNUC_UNUSED const Canvas *canvas, Z80 *z) {
    z80(z, "rrca; rrca; rrca; rrca; nop; nop; nop; nop; rlca; rlca; rlca");
    for (int32_t i = 0; i < TURN_WINDOWS; i++)
        z80(z, "db %d", spill_bits((4 - i) & 7));
}

/* The masked routine of the smallest form, for all eight shifts. */
void sprite_emit_whole(G_GNUC_UNUSED const Canvas *canvas, Z80 *z) {
    z80_repeat(z, 8, "dw sprite_whole");
    z80(z, "sprite_whole: push de; set 2,e; ld a,(de); add c; add 7; rrca; rrca; rrca; and 31");
    z80(z, "ld (b80_clip_columns),a; inc e; ld a,(de); ld (b80_clip_lines),a; pop de");
    z80(z, "xor a; ld (b80_clip_column),a; ld (b80_clip_line),a; jp %s",
        sprite_plain_label(MODE_MASKED));
}

/* One line of a pass. The counting set has HL = the pixels and DE = the step to the next line's;
 * the main one has D = the bits of the first column and E = those of the second. A pass that may
 * draw on only one shuts a gate, which is a jump over the code for the second. */
static void emit_pass_line(const Canvas *canvas, Mode mode, const char *name, bool spills, Z80 *z) {
    z80(z, "%s_line: ld a,(hl)", name);
    if (mode == MODE_MASKED) {
        z80(z, "ex af,af'; dec hl; ld a,(hl); add hl,de; exx");
        z80(z, "%s_mask_turn: nop; nop; nop; nop; ld b,a; ex af,af'", name);
    } else {
        z80(z, "add hl,de; exx");
    }
    if (mode != MODE_ALIGNED)
        z80(z, "%s_turn: nop; nop; nop; nop; ld c,a", name);
    emit_part(mode, mode == MODE_ALIGNED ? NULL : "d", z);
    if (spills && mode != MODE_ALIGNED) {
        z80(z, "%s_gate: inc hl; ld a,c", name);
        emit_part(mode, "e", z);
        z80(z, "dec hl; %s_shut:", name);
    }
    emit_next_line(canvas, 0, z);
    z80(z, "djnz %s_line", name);
}

/* In: HL = the screen, A = 0 to shut the gate. Keeps BC, DE and HL, and the other DE and HL. */
static void emit_pass(const Canvas *canvas, Mode mode, const char *name, Z80 *z) {
    enum { INC_HL_LD_A_C = 0x7923, JR = 0x18 };
    g_autofree char *run = g_strconcat(name, "_run", NULL);
    z80(z, "%s_pass: push bc; push hl", name);
    if (mode != MODE_ALIGNED) {
        z80(z, "ld bc,%d; or a; jr nz,1$; ld c,%d; ld b,%s_shut-%s_gate-2", INC_HL_LD_A_C, JR, name,
            name);
        z80(z, "1$: ld (%s_gate),bc", name);
    }
    z80(z, "exx; push hl; ld a,(b80_clip_lines); ld c,a");
    if (canvas->spectrum)
        z80(z, "%s_rows: ld b,0; %s:", name, run);
    emit_take_run(canvas, z);
    emit_pass_line(canvas, mode, name, true, z);
    if (canvas->spectrum) {
        z80(z, "ld a,c; or a; jr z,1$; exx");
        emit_next_run(canvas, run, z);
    }
    z80(z, "1$: pop hl; exx; pop hl; pop bc; ret");
}

/* In: C = the shift. Out: A = the spill's bits. Keeps DE. */
static void emit_set_shift(Mode mode, const char *name, Z80 *z) {
    z80(z, "ld a,4; sub c; and 7; ld c,a; ld b,0; ld hl,sprite_turns; add hl,bc; push de");
    if (mode == MODE_MASKED)
        z80(z, "push hl; ld de,%s_mask_turn; ld c,%d; ldir; pop hl", name, TURN_BYTES);
    z80(z, "ld de,%s_turn; ld c,%d; ldir; pop de", name, TURN_BYTES);
    z80(z, "ld c,%d; add hl,bc; ld a,(hl)", TURN_WINDOWS - 1);
}

/* In: DE = the frame. Out: HL = the first line to draw, in the column before the first to draw;
 * DE = the step between lines; and A = the frame's columns after that one. */
static void emit_find_pixels(const Canvas *canvas, Mode mode, Z80 *z) {
    z80(z, "ex de,hl; set 2,l; ld a,(hl); add 7; rrca; rrca; rrca; and 31; ld c,a");
    z80(z, "%s; ld e,a; ld d,0", canvas->planes == 2 ? "add a,a" : "");
    z80(z, "set 1,l; ld a,(hl); inc l; ld h,(hl); ld l,a");
    z80(z, "ld a,(b80_clip_line); or a; jr z,2$; ld b,a; 1$: add hl,de; djnz 1$");
    z80(z, "2$: ld a,(b80_clip_column); ld b,d; push bc; ld c,a");
    z80_repeat(z, canvas->planes, "add hl,bc");
    if (canvas->planes == 2 && (mode == MODE_OR || mode == MODE_XOR))
        z80(z, "set 0,l; dec hl");
    z80(z, "dec hl; %s; pop bc; neg; add c", mode == MODE_MASKED ? "inc e" : "");
}

void sprite_emit_clipped(const Canvas *canvas, Mode mode, Z80 *z) {
    const char *name = MODE_NAMES[mode];
    const bool shifts = mode != MODE_ALIGNED;
    z80(z, "push hl");
    if (canvas->spectrum)
        z80(z, "ld a,b; ld (%s_rows+1),a", name);
    if (shifts) {
        emit_set_shift(mode, name, z);
        z80(z, "push af");
    }
    emit_find_pixels(canvas, mode, z);
    z80(z, "exx; ld c,a; ld a,(b80_clip_columns); ld b,a; %s; pop hl", shifts ? "pop de" : "");
    if (shifts) {
        /* A column that is cut off may still spill into the first that shows. */
        z80(z, "ld e,d; ld a,(b80_clip_column); or a; jr z,3$");
        z80(z, "xor a; cp d; call nz,%s_pass; 3$: ld a,e; cpl; ld d,a", name);
    }
    z80(z, "%s_column: dec c; ret m; exx", name);
    z80_repeat(z, canvas->planes, "inc hl");
    z80(z, "exx; dec b; ld a,b; jr z,%s_pass", name);
    z80(z, "ld a,e; call %s_pass; inc hl; jr %s_column", name, name);
    emit_pass(canvas, mode, name, z);
}

int32_t sprite_clipped_tstates(const Canvas *canvas, const Art *art, Mode mode, bool most) {
    enum { SET_UP = 860, EACH_PASS = 260, SHUT_GATE = 12 };
    int32_t passes[2];
    for (int32_t spills = 0; spills < 2; spills++) {
        g_autoptr(Z80) line = z80_new();
        emit_pass_line(canvas, mode, "pass", spills, line);
        passes[spills] = EACH_PASS + runs_tstates(canvas, art->height, most) +
                         art->height * (z80_tstates(line) + (spills ? 0 : SHUT_GATE));
    }
    const int32_t pass = most ? passes[1] : (passes[0] + 7 * passes[1]) / 8;
    return SET_UP + art_columns(art, 0) * pass;
}
