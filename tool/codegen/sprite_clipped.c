/* The routine that draws any part of any frame from its plain pixels, with no tables of shifts.
 *
 * It makes a pass down each column of the frame. Each byte is rotated by x & 7, after which its
 * right part belongs to one column of the screen, and its left part, the spill, to the next. The
 * routine writes the rotation and the two masks into its own code. A pass that may draw on only
 * one column shuts a gate, which is a jump over the code for the second. */
#include "codegen/sprite.h"

enum { TURN_BYTES = 4, TURN_WINDOWS = 8 };

const char *sprite_clipped_label(Mode mode) {
    const char *const labels[MODE_COUNT] = {"b80_sprite_clipped", "sprite_clipped_or",
                                            "sprite_clipped_xor", "sprite_clipped_aligned"};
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
        z80(z, "db %d", (uint8_t)(0xFF00 >> ((4 - i) & 7)));
}

/* The masked routine of the shifted form, for all eight shifts. */
void sprite_emit_whole(G_GNUC_UNUSED const Canvas *canvas, Z80 *z) {
    z80_repeat(z, 8, "dw sprite_whole");
    z80(z, "sprite_whole: push de; set 2,e; ld a,(de); add c; add 7; rrca; rrca; rrca; and 31");
    z80(z, "ld (b80_clip_columns),a; inc e; ld a,(de); ld (b80_clip_lines),a; pop de");
    z80(z, "xor a; ld (b80_clip_column),a; ld (b80_clip_line),a; jp b80_sprite_clipped");
}

static void emit_fetch(const Canvas *canvas, Mode mode, const char *name, Z80 *z) {
    if (mode == MODE_MASKED)
        z80(z, "ld a,(de); inc de; %s_mask_turn: nop; nop; nop; nop; ld b,a", name);
    z80(z, "ld a,(de); inc de");
    if (mode != MODE_MASKED && canvas->planes == 2)
        z80(z, "inc de");
    if (mode != MODE_ALIGNED)
        z80(z, "%s_turn: nop; nop; nop; nop; ld c,a", name);
}

static void emit_part(Mode mode, const char *name, const char *part, Z80 *z) {
    if (mode == MODE_MASKED)
        z80(z, "xor (hl); and b");
    if (mode != MODE_ALIGNED)
        z80(z, "%s_%s: and 0; %s (hl)", name, part, mode == MODE_OR ? "or" : "xor");
    z80(z, "ld (hl),a");
}

/* One line of a pass. The other set of registers counts: C the lines, B those of the cell. */
static void emit_line(const Canvas *canvas, Mode mode, const char *name, bool spills, Z80 *z) {
    if (canvas->spectrum)
        z80(z, "%s_next: dec b; call z,%s_cross; %s_line: exx", name, name, name);
    else
        z80(z, "%s_next: %s_line: exx", name, name);
    emit_fetch(canvas, mode, name, z);
    emit_part(mode, name, "own", z);
    if (spills) {
        z80(z, "%s_gate: inc hl; ld a,c", name);
        emit_part(mode, name, "spill", z);
        z80(z, "dec hl; %s_shut:", name);
    }
    if (canvas->spectrum)
        z80(z, "inc h");
    else
        z80(z, "ld bc,%d; add hl,bc", canvas->columns);
    z80(z, "exx; dec c; jp nz,%s_next", name);
}

/* In: HL = the screen, DE = the column's pixels, A = 0 to shut the gate. Keeps BC, DE and HL. */
static void emit_pass(const Canvas *canvas, Mode mode, const char *name, Z80 *z) {
    enum { INC_HL_LD_A_C = 0x7923, JR = 0x18 };
    z80(z, "%s_pass: push bc; push de; push hl", name);
    if (mode != MODE_ALIGNED) {
        z80(z, "ld bc,%d; or a; jr nz,1$; ld c,%d; ld b,%s_shut-%s_gate-2", INC_HL_LD_A_C, JR, name,
            name);
        z80(z, "1$: ld (%s_gate),bc", name);
    }
    z80(z, "exx; ld a,(b80_clip_lines); ld c,a");
    if (canvas->spectrum)
        z80(z, "%s_rows: ld b,0; jr %s_line", name, name);
    emit_line(canvas, mode, name, mode != MODE_ALIGNED, z);
    z80(z, "exx; pop hl; pop de; pop bc; ret");
    if (canvas->spectrum)
        z80(z, "%s_cross: exx; call %s; exx; ld b,8; ret", name, canvas_row_hook(canvas));
}

/* In: C = the shift. Keeps DE. Both masks start as the spill's. */
static void emit_set_shift(Mode mode, const char *name, Z80 *z) {
    z80(z, "ld a,4; sub c; and 7; ld c,a; ld b,0; ld hl,sprite_turns; add hl,bc; push de");
    if (mode == MODE_MASKED)
        z80(z, "push hl; ld de,%s_mask_turn; ld c,%d; ldir; pop hl", name, TURN_BYTES);
    z80(z, "ld de,%s_turn; ld c,%d; ldir; pop de", name, TURN_BYTES);
    z80(z, "ld c,%d; add hl,bc; ld a,(hl); ld (%s_own+1),a; ld (%s_spill+1),a", TURN_WINDOWS - 1,
        name, name);
}

/* In: DE = the frame. Out: DE = the first line to draw, in the column before the first to draw;
 * C = the frame's columns from there on; and Z if none is cut from the left. */
static void emit_find_pixels(const Canvas *canvas, Mode mode, const char *name, Z80 *z) {
    const char *per_line = canvas->planes == 2 ? "add a,a" : "";
    z80(z, "ex de,hl; set 2,l; ld a,(hl); add 7; rrca; rrca; rrca; and 31; ld c,a");
    z80(z, "inc l; ld a,(hl); %s; ld (%s_stride+1),a; ld b,a", per_line, name);
    z80(z, "inc l; ld e,(hl); inc l; ld d,(hl)");
    if (mode == MODE_ALIGNED)
        z80(z, "inc de");
    else if (mode != MODE_MASKED && canvas->planes == 2)
        z80(z, "set 0,e");
    z80(z, "ld a,(b80_clip_line); %s; sub b; ld l,a; ld h,0xFF; add hl,de", per_line);
    z80(z, "ld e,b; ld d,0; ld a,(b80_clip_column); or a; jr z,2$; ld b,a");
    z80(z, "1$: add hl,de; dec c; djnz 1$; or a; 2$: ex de,hl");
}

void sprite_emit_clipped(const Canvas *canvas, Mode mode, Z80 *z) {
    const char *name = MODE_NAMES[mode];
    const bool shifts = mode != MODE_ALIGNED;
    z80(z, "push hl");
    if (canvas->spectrum)
        z80(z, "ld a,b; ld (%s_rows+1),a", name);
    if (shifts)
        emit_set_shift(mode, name, z);
    emit_find_pixels(canvas, mode, name, z);
    z80(z, "pop hl; ld a,(b80_clip_columns); ld b,a");
    if (shifts) {
        /* A column that is cut off may still spill into the first that shows. */
        z80(z, "jr z,3$; ld a,(%s_spill+1); or a; ld a,0; call nz,%s_pass", name, name);
        z80(z, "3$: ld a,(%s_spill+1); cpl; ld (%s_own+1),a", name, name);
    }
    z80(z, "%s_column: dec c; ret m; ld a,e; %s_stride: add 0; ld e,a; jr nc,1$; inc d", name,
        name);
    z80(z, "1$: dec b; ld a,b; jr z,%s_pass", name);
    if (shifts)
        z80(z, "ld a,(%s_spill+1)", name);
    z80(z, "call %s_pass; inc hl; jr %s_column", name, name);
    emit_pass(canvas, mode, name, z);
}

int32_t sprite_clipped_tstates(const Canvas *canvas, const Art *art, Mode mode, bool most) {
    enum { SET_UP = 800, EACH_PASS = 260, EACH_CROSSING = 42, SHUT_GATE = 12 };
    const int32_t lines = art->height;
    const int32_t crossings = !canvas->spectrum ? 0 : most ? (lines + 6) / 8 * 8 : lines - 1;
    const int32_t around =
        EACH_PASS + sprite_hook_tstates(canvas, lines, most) + crossings * EACH_CROSSING / 8;
    int32_t passes[2];
    for (int32_t spills = 0; spills < 2; spills++) {
        g_autoptr(Z80) line = z80_new();
        emit_line(canvas, mode, "line", spills && mode != MODE_ALIGNED, line);
        passes[spills] = around + lines * (z80_tstates(line) + (spills ? 0 : SHUT_GATE));
    }
    const int32_t pass = most ? passes[1] : (passes[0] + 7 * passes[1]) / 8;
    return SET_UP + art_columns(art, 0) * pass;
}
