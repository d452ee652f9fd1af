/* Clipping from a frame's plain pixels. These routines write the rotation into their own code.
 *
 * The column routine draws any part of any frame, in a pass down each column of its pixels. The
 * pair routine is for frames that have two such columns, and draws both along each line. In both, a
 * part of a byte that is cut off is left out by shutting a gate, which is a jump over its code. */
#include "codegen/sprite_shifted.h"

enum { TURN_WINDOWS = 8, JR = 0x18, JR_TSTATES = 12, EACH_RUN = 71 };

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

const char *sprite_columns_label(Mode mode) {
    const char *const labels[MODE_COUNT] = {"sprite_columns", "sprite_columns_or",
                                            "sprite_columns_xor", "sprite_columns_aligned"};
    return labels[mode];
}

void sprite_emit_clip_bytes(G_GNUC_UNUSED const Canvas *canvas, Z80 *z) {
    z80(z, "b80_clip_columns = b80_clip_column+1; b80_clip_line = b80_clip_column+2");
    z80(z, "b80_clip_lines = b80_clip_column+3");
    z80_space(z, 4);
}

/* The masked routine of the smallest form, for all eight shifts. */
void sprite_emit_whole(G_GNUC_UNUSED const Canvas *canvas, Z80 *z) {
    z80_repeat(z, 8, "dw sprite_whole");
    z80(z, "sprite_whole: set 2,e; ld a,(de); add c; add 7; rrca; rrca; rrca; and 31");
    z80(z, "ld (b80_clip_columns),a; inc e; ld a,(de); ld (b80_clip_lines),a; dec e");
    z80(z, "xor a; ld (b80_clip_column),a; ld (b80_clip_line),a; jp %s",
        sprite_plain_label(MODE_MASKED));
}

/* ---- Rotations and gates ---- */

/* At shift ^ 4 are the spill's bits, and TURN_WINDOWS further on four instructions that rotate
 * right by the shift. */
void sprite_emit_turns(G_GNUC_UNUSED const Canvas *canvas, Z80 *z) {
    for (int32_t i = 0; i < TURN_WINDOWS; i++)
        z80(z, "db %d", spill_bits(i ^ 4));
    z80(z, "rlca; rlca; rlca; rlca; nop; nop; nop; nop; rrca; rrca; rrca");
}

static void emit_turn(const char *name, int32_t number, Z80 *z) {
    z80(z, "%s_turn%d: nop; nop; nop; nop", name, number);
}

/* Fills in so many of those. In: A = the shift. Out: A' = the spill's bits. Keeps BC. */
static void emit_set_turns(const char *name, int32_t count, Z80 *z) {
    z80(z, "xor 4; ld e,a; ld d,0; ld hl,sprite_turns; add hl,de; ld a,(hl); ex af,af'");
    z80(z, "ld e,%d; add hl,de; ld e,(hl); inc hl; ld d,(hl); inc hl", TURN_WINDOWS);
    z80(z, "ld a,(hl); inc hl; ld h,(hl); ld l,a");
    for (int32_t i = 0; i < count; i++)
        z80(z, "ld (%s_turn%d+2),hl", name, i);
    z80(z, "ex de,hl");
    for (int32_t i = 0; i < count; i++)
        z80(z, "ld (%s_turn%d),hl", name, i);
}

/* Draws the spill of C on the column to the right, unless the gate NAME_gate is shut. */
static void emit_gated_spill(Mode mode, const char *name, const char *bits, Z80 *z) {
    z80(z, "%s_gate: inc hl; ld a,c", name);
    shifted_emit_part(mode, bits, z);
    z80(z, "dec hl; %s_shut:", name);
}

enum { SPILL_GATE_OPEN = 0x7923 }; /* INC HL; LD A,C */

/* Opens a gate with the instructions `open`, if the condition holds, or else shuts it. */
static void emit_set_gate(const char *name, int32_t open, const char *condition, const char *pair,
                          Z80 *z) {
    z80(z, "ld %s,%d; jr %s,.+5; ld %s,%d+256*(%s_shut-%s_gate-2); ld (%s_gate),%s", pair, open,
        condition, pair, JR, name, name, name, pair);
}

static int32_t planes_read(Mode mode) {
    return mode == MODE_MASKED ? 2 : 1;
}

/* What the columns after the first add to a line, as each has a gate open. */
static int32_t open_gates_tstates(Mode mode, const char *bits, int32_t columns) {
    g_autoptr(Z80) z = z80_new();
    emit_gated_spill(mode, "any", bits, z);
    return mode == MODE_ALIGNED ? 0 : MAX(columns - 1, 0) * (z80_tstates(z) - JR_TSTATES);
}

/* ---- The column routine ---- */

/* One line of a pass. The counting set has HL = the pixels and DE = the step to the next line's;
 * the main one has D = the bits of the first column and E = those of the second. */
static void emit_pass_line(const Canvas *canvas, Mode mode, Z80 *z) {
    const char *name = MODE_NAMES[mode];
    z80(z, "%s_line: ld a,(hl)", name);
    if (mode == MODE_MASKED) {
        z80(z, "ex af,af'; dec hl; ld a,(hl); add hl,de; exx");
        emit_turn(name, 1, z);
        z80(z, "ld b,a; ex af,af'");
    } else {
        z80(z, "add hl,de; exx");
    }
    if (mode == MODE_ALIGNED) {
        shifted_emit_part(mode, NULL, z);
    } else {
        emit_turn(name, 0, z);
        z80(z, "ld c,a");
        shifted_emit_part(mode, "d", z);
        emit_gated_spill(mode, name, "e", z);
    }
    shifted_emit_next_line(canvas, 0, z);
    z80(z, "djnz %s_line", name);
}

/* In: HL = the screen, A = 0 to shut the gate. Keeps BC, DE and HL, and the other DE and HL. */
static void emit_pass(const Canvas *canvas, Mode mode, Z80 *z) {
    const char *name = MODE_NAMES[mode];
    g_autofree char *run = g_strconcat(name, "_run", NULL);
    z80(z, "%s_pass: push bc; push hl", name);
    if (mode != MODE_ALIGNED) {
        z80(z, "or a");
        emit_set_gate(name, SPILL_GATE_OPEN, "nz", "bc", z);
    }
    z80(z, "exx; push hl; ld a,(b80_clip_lines); ld c,a");
    if (canvas->spectrum)
        z80(z, "%s_rows: ld b,0; %s:", name, run);
    shifted_emit_take_run(canvas, z);
    emit_pass_line(canvas, mode, z);
    if (canvas->spectrum) {
        z80(z, "ld a,c; or a; jr z,1$; exx");
        shifted_emit_next_run(canvas, run, z);
    }
    z80(z, "1$: pop hl; exx; pop hl; pop bc; ret");
}

/* In: HL = the frame. Out: HL = the first line to draw, in the column before the first to draw;
 * DE = the step between lines; and A = the frame's columns after that one. */
static void emit_find_pixels(const Canvas *canvas, Mode mode, Z80 *z) {
    const bool two = canvas->planes == 2;
    z80(z, "set 2,l; ld a,(hl); add 7; rrca; rrca; %s; ld e,a; ld d,0",
        two ? "and 30" : "rrca; and 15");
    z80(z, "set 1,l; ld a,(hl); inc l; ld h,(hl); ld l,a");
    z80(z, "ld a,(b80_clip_line); or a; jr z,2$; ld b,a; 1$: add hl,de; djnz 1$");
    z80(z, "2$: ld a,e; %s; ld bc,(b80_clip_column); ld b,d; sub c", two ? "rrca" : "");
    z80_repeat(z, canvas->planes, "add hl,bc");
    if (two && (mode == MODE_OR || mode == MODE_XOR))
        z80(z, "set 0,l; dec hl");
    z80(z, "dec hl; %s", mode == MODE_MASKED ? "inc e" : "");
}

/* Out: B = the screen's columns to draw, and C = the frame's that are left. */
static void emit_columns_start(const Canvas *canvas, Mode mode, Z80 *z) {
    const char *name = MODE_NAMES[mode];
    if (canvas->spectrum)
        z80(z, "ld a,b; ld (%s_rows+1),a", name);
    z80(z, "push de; %s; exx", mode == MODE_ALIGNED ? "" : "ld a,c");
    if (mode != MODE_ALIGNED)
        emit_set_turns(name, planes_read(mode), z);
    z80(z, "pop hl");
    emit_find_pixels(canvas, mode, z);
    z80(z, "exx; ld c,a; ld de,(b80_clip_column); ld b,d");
    if (mode == MODE_ALIGNED)
        return;
    /* A column that is cut off may still spill into the first that shows. */
    z80(z, "ex af,af'; ld d,a; ld a,e; ld e,d; or a; jr z,3$");
    z80(z, "xor a; cp d; call nz,%s_pass; 3$: ld a,e; cpl; ld d,a", name);
}

void sprite_emit_columns(const Canvas *canvas, Mode mode, Z80 *z) {
    const char *name = MODE_NAMES[mode];
    emit_columns_start(canvas, mode, z);
    z80(z, "%s_column: dec c; ret m; exx", name);
    z80_repeat(z, canvas->planes, "inc hl");
    z80(z, "exx; dec b; ld a,b; jr z,%s_pass", name);
    z80(z, "ld a,e; call %s_pass; inc hl; jr %s_column", name, name);
    emit_pass(canvas, mode, z);
}

/* The time for so many passes that draw on so many columns. */
static int32_t passes_tstates(const Canvas *canvas, Mode mode, int32_t lines, int32_t passes,
                              int32_t columns, bool most) {
    enum { EACH_PASS = 225 };
    g_autoptr(Z80) start = z80_new();
    emit_columns_start(canvas, mode, start);
    g_autoptr(Z80) line = z80_new();
    emit_pass_line(canvas, mode, line);
    const int32_t shut = z80_tstates(line) - open_gates_tstates(mode, "e", 2);
    return z80_tstates(start) + lines * open_gates_tstates(mode, "e", columns) +
           passes *
               (EACH_PASS + lines * shut + shifted_runs_tstates(canvas, lines, EACH_RUN, most));
}

/* ---- The pair routine ---- */

/* An operand that is filled in with the bits of a column's own part or of its spill. */
static void emit_pair_part(Mode mode, const char *name, const char *part, Z80 *z) {
    shifted_emit_part(mode, "0", z);
    z80(z, "%s_%s = .-3", name, part);
}

static void emit_pair_fetch(const Canvas *canvas, Mode mode, const char *name, int32_t column,
                            Z80 *z) {
    for (int32_t plane = 0; plane < planes_read(mode); plane++) {
        z80(z, "ld a,(de); inc de");
        emit_turn(name, column * planes_read(mode) + plane, z);
        z80(z, "ld %c,a", plane + 1 < planes_read(mode) ? 'b' : 'c');
    }
    if (canvas->planes > planes_read(mode))
        z80(z, "inc de");
}

/* DE is at the pixels, and HL at the second of the screen's three columns, which always shows. */
static void emit_pair_line(const Canvas *canvas, Mode mode, const char *name, Z80 *z) {
    z80(z, "%s_line: exx", name);
    emit_pair_fetch(canvas, mode, name, 0, z);
    z80(z, "%s_left_gate: dec hl", name);
    emit_pair_part(mode, name, "own0", z);
    z80(z, "inc hl; ld a,c; %s_left_shut:", name);
    emit_pair_part(mode, name, "spill0", z);
    emit_pair_fetch(canvas, mode, name, 1, z);
    emit_pair_part(mode, name, "own1", z);
    emit_gated_spill(mode, name, "0", z);
    z80(z, "%s_spill1 = .-4", name);
    shifted_emit_next_line(canvas, 0, z);
    z80(z, "djnz %s_line", name);
}

/* Passes on what needs only one column of pixels, or is of another width. Out: the other set of
 * registers, with A = the shift, C = b80_clip_column and B = b80_clip_columns. */
static void emit_pair_test(Mode mode, Z80 *z) {
    z80(z, "set 2,e; ld a,(de); sub 9; cp 8; jp nc,%s", sprite_columns_label(mode));
    z80(z, "ld a,c; exx; ld bc,(b80_clip_column); ld e,a; or a; jr z,1$; ld a,c; and 1");
    z80(z, "1$: add b; dec a; ld a,e; jr nz,2$; exx; jp %s; 2$:", sprite_columns_label(mode));
}

static void emit_pair_start(const Canvas *canvas, Mode mode, const char *name, Z80 *z) {
    enum { DEC_HL = 0x2B, XOR_HL = 0xAE, AND_BYTE = 0xE6 };
    g_autofree char *left = g_strconcat(name, "_left", NULL);
    emit_pair_test(mode, z);
    emit_set_turns(name, 2 * planes_read(mode), z);
    z80(z, "ex af,af'; ld (%s_spill0),a; ld (%s_spill1),a", name, name);
    z80(z, "cpl; ld (%s_own0),a; ld (%s_own1),a", name, name);
    z80(z, "ld a,c; add b; cp 3");
    emit_set_gate(name, SPILL_GATE_OPEN, "z", "hl", z);
    z80(z, "dec c");
    emit_set_gate(left, (mode == MODE_MASKED ? XOR_HL : AND_BYTE) << 8 | DEC_HL, "nz", "hl", z);
    z80(z, "ld hl,(b80_clip_line); ld c,h; ld a,l; exx; jr z,3$; inc hl; 3$: ex de,hl");
    z80_repeat(z, canvas->planes, "add a,a");
    z80(z, "set 1,l; add (hl); inc hl; ld h,(hl); ld l,a; jr nc,4$; inc h; 4$:");
    if (canvas->planes > planes_read(mode))
        z80(z, "set 0,l");
    z80(z, "ex de,hl; %s", canvas->spectrum ? "ld a,b; exx; ld b,a" : "exx");
}

bool sprite_is_pair(const Art *art) {
    return art_columns(art, 0) == 2;
}

void sprite_emit_pair(const Canvas *canvas, Mode mode, Z80 *z) {
    g_autofree char *name = g_strconcat(MODE_NAMES[mode], "_pair", NULL);
    g_autofree char *run = g_strconcat(name, "_run", NULL);
    emit_pair_start(canvas, mode, name, z);
    z80(z, "%s:", run);
    shifted_emit_take_run(canvas, z);
    emit_pair_line(canvas, mode, name, z);
    shifted_emit_end_run(canvas, run, z);
}

static int32_t pair_tstates(const Canvas *canvas, Mode mode, int32_t lines, int32_t columns,
                            bool most) {
    g_autoptr(Z80) start = z80_new();
    emit_pair_start(canvas, mode, "pair", start);
    g_autoptr(Z80) line = z80_new();
    emit_pair_line(canvas, mode, "pair", line);
    const int32_t each_line = z80_tstates(line) - open_gates_tstates(mode, "0", 3) +
                              open_gates_tstates(mode, "0", columns);
    return z80_tstates(start) + lines * each_line +
           shifted_runs_tstates(canvas, lines, EACH_RUN, most);
}

/* ---- Times ---- */

int32_t sprite_plain_tstates(const Canvas *canvas, const Art *art, Mode mode, bool pairs,
                             int32_t columns, bool most) {
    enum { OTHER_WIDTH = 39, ONE_COLUMN = 122 }; /* in emit_pair_test */
    if (!pairs || !sprite_is_pair(art))
        return (pairs ? OTHER_WIDTH : 0) +
               passes_tstates(canvas, mode, art->height, art_columns(art, 0), columns, most);
    return MAX(pair_tstates(canvas, mode, art->height, columns, most),
               ONE_COLUMN + passes_tstates(canvas, mode, art->height, 1, 1, most));
}

int32_t sprite_whole_tstates(const Canvas *canvas, const Art *art, Mode mode, bool pairs,
                             bool most) {
    g_autoptr(Z80) entry = z80_new();
    sprite_emit_whole(canvas, entry);
    int32_t total = 0;
    for (int32_t shift = 0; shift < 8; shift++)
        total += sprite_plain_tstates(canvas, art, mode, pairs, art_columns(art, most ? 7 : shift),
                                      most);
    return z80_tstates(entry) + total / 8;
}
