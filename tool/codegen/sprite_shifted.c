/* Shifters: routines that draw a whole frame from its plain pixels, line by line, for one width and
 * shift. */
#include "codegen/sprite_shifted.h"

void shifted_emit_part(Mode mode, const char *bits, Z80 *z) {
    if (mode == MODE_MASKED)
        z80(z, "xor (hl); and b");
    if (bits)
        z80(z, "and %s", bits);
    if (mode != MODE_ALIGNED)
        z80(z, "%s (hl)", mode == MODE_OR ? "or" : "xor");
    z80(z, "ld (hl),a");
}

void shifted_emit_take_run(const Canvas *canvas, Z80 *z) {
    if (canvas->spectrum)
        z80(z, "ld a,c; sub b; ld c,a; jr nc,.+6; add b; ld b,a; ld c,0");
    else
        z80(z, "ld b,c");
}

void shifted_emit_next_run(const Canvas *canvas, const char *label, Z80 *z) {
    z80(z, "call %s; exx; ld b,8; jr %s", canvas_row_hook(canvas), label);
}

void shifted_emit_end_run(const Canvas *canvas, const char *label, Z80 *z) {
    if (canvas->spectrum) {
        z80(z, "ld a,c; or a; exx; ret z");
        shifted_emit_next_run(canvas, label, z);
    } else {
        z80(z, "ret");
    }
}

void shifted_emit_next_line(const Canvas *canvas, int32_t back, Z80 *z) {
    if (!canvas->spectrum)
        z80(z, "ld bc,%d; add hl,bc", canvas->columns - back);
    else if (back > 3)
        z80(z, "ld a,l; sub %d; ld l,a", back);
    else
        z80_repeat(z, back, "dec l");
    z80(z, "%s; exx", canvas->spectrum ? "inc h" : "");
}

int32_t shifted_runs_tstates(const Canvas *canvas, int32_t lines, int32_t each_run, bool most) {
    const int32_t eighths = !canvas->spectrum ? 0 : most ? (lines + 14) / 8 * 8 : lines + 7;
    return eighths * each_run / 8 + sprite_hook_tstates(canvas, lines, most);
}

/* ---- Shifters ---- */

/* sprite_shifter_start. A shifter calls this first, or for OR and XOR a few bytes on, so the return
 * address is its loop. That starts and ends in the counting set, and then goes to
 * sprite_shifter_end. */
void sprite_emit_shifter_start(const Canvas *canvas, Z80 *z) {
    z80(z, "xor a; jr 1$; ld a,%d", canvas->planes - 1);
    z80(z, "1$: ex de,hl; set 2,l; inc l; ld c,(hl); inc l; or (hl); inc l; ld h,(hl); ld l,a");
    z80(z, "ex de,hl; push bc; exx; pop bc; pop hl; sprite_shifter_run:");
    shifted_emit_take_run(canvas, z);
    z80(z, "jp (hl); sprite_shifter_end:");
    shifted_emit_end_run(canvas, "sprite_shifter_run", z);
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
        shifted_emit_part(mode, spills ? own : NULL, z);
        if (column < last)
            z80(z, "inc l");
        if (spills) {
            z80(z, "ld a,c");
            shifted_emit_part(mode, spill, z);
        }
    }
    shifted_emit_next_line(canvas, last, z);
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
    enum { SET_UP = 160, EACH_RUN = 90 };
    return SET_UP + lines * each_line + shifted_runs_tstates(canvas, lines, EACH_RUN, most);
}
