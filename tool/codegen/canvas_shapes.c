/* Lines, fills and colours. They take C's arguments, and clobber all registers but IX. */
#include "base/spectrum.h"
#include "codegen/canvas.h"

/* Changes the bits C of the byte at HL. The two bytes at the label come from canvas_pen. */
static void plot(Z80 *z, const char *label) {
    z80(z, "ld a,(hl); %s: or c; nop; ld (hl),a", label);
}

/* canvas_pen. In: A = a pen. Out: BC = its two instructions. Clobbers: F. */
void canvas_emit_pen(G_GNUC_UNUSED const Canvas *canvas, Z80 *z) {
    enum { OR_C = 0xB1, XOR_C = 0xA9 };
    z80(z, "ld bc,%d; cp 1; ret c; ld b,0; ret z; ld c,%d; ret", XOR_C << 8 | OR_C, XOR_C);
}

/* ---- Lines ----
 *
 * A line runs from its upper end. Each step moves along its major axis and takes the minor length
 * from an error; if that goes below zero, it gains the major length and the step is diagonal. The
 * other set of registers holds HL = the error, DE = the minor length and BC = the major. */

/* B = the pixels left, HL and C = the pixel's byte and bit. */
static void line_loop(const Canvas *canvas, Z80 *z, bool steep) {
    const char *name = steep ? "line_steep" : "line_flat";
    g_autofree char *pen = g_strconcat(name, "_pen", NULL);
    z80(z, "%s:", name);
    plot(z, pen);
    z80(z, "exx; sbc hl,de; jr nc,%s_straight; add hl,bc; exx", name);
    for (int32_t axis = 0; axis < 2; axis++) {
        if (axis == 1)
            z80(z, "exx; %s_straight: exx", name);
        if (steep == (axis == 0))
            z80(z, "%s_turn: rrc c; jr nc,.+3; %s_move: inc l", name, name);
        else if (canvas->spectrum)
            canvas_line_down(canvas, z);
        else
            z80(z, "add hl,de");
    }
    z80(z, "djnz %s; ret", name);
}

/* In: the ends, one in HL and DE of each set. Out: HL and DE = the upper end, BC = the steps, and
 * A' is nonzero if both ends are on the screen. The loops are set for the line's direction. */
static void line_measure(Z80 *z) {
    enum { RRC_C = 0x09, RLC_C = 0x01, INC_L = 0x2C, DEC_L = 0x2D };
    enum { INC_HL = 0x23, DEC_HL = 0x2B, INC_DE = 0x13 };
    z80(z, "1$: push de; exx; pop bc; ld a,c; sub e; ld c,a; ld a,b; sbc d; ld b,a");
    z80(z, "jp po,2$; cpl; 2$: rla; jr c,1$");
    z80(z, "push bc; push hl; call line_inside; sbc a,a; exx; ld c,a");
    z80(z, "call line_inside; sbc a,a; and c; ex af,af'");

    z80(z, "pop de; or a; sbc hl,de; ld a,h; jp po,3$; cpl; 3$: rla");
    z80(z, "ld bc,%d; ld d,%d; jr nc,4$", RRC_C << 8 | INC_L, INC_HL);
    z80(z, "xor a; sub l; ld l,a; sbc a,a; sub h; ld h,a");
    z80(z, "ld bc,%d; ld d,%d", RLC_C << 8 | DEC_L, DEC_HL);
    z80(z, "4$: ld a,b; ld (line_flat_turn+1),a; ld (line_steep_turn+1),a");
    z80(z, "ld a,c; ld (line_flat_move),a; ld (line_steep_move),a; ld a,d; ld (line_aside),a");

    z80(z, "pop de; or a; sbc hl,de; add hl,de; ld bc,line_flat; jr nc,5$");
    z80(z, "ex de,hl; ld a,%d; ld bc,line_steep", INC_DE);
    z80(z, "5$: ld (line_along),a; ld (line_loop+1),bc");
    z80(z, "ld b,h; ld c,l; srl h; rr l; push bc; exx; pop bc");
}

/* Walks the line to find the pixels that show, so that they are those of the whole line. Returns
 * if none does. Out: HL and DE = the first, and C = the steps to the last. */
static void line_clip(Z80 *z) {
    z80(z, "6$: call line_inside; jr c,7$; ld a,b; or c; ret z; call line_step; jr 6$");
    z80(z, "7$: push hl; push de; exx; push hl; exx; ld iyl,0");
    z80(z, "8$: ld a,b; or c; jr z,9$; call line_step; call line_inside; jr nc,9$; inc iyl; jr 8$");
    z80(z, "9$: exx; pop hl; exx; pop de; pop hl; ld c,iyl");
}

/* _b80_line */
void canvas_emit_line(const Canvas *canvas, Z80 *z) {
    z80(z, "pop iy; exx; pop hl; pop de; dec sp; pop af; push iy");
    z80(z, "call canvas_pen; ld (line_flat_pen),bc; ld (line_steep_pen),bc");
    line_measure(z);
    z80(z, "ex af,af'; jr nz,10$");
    line_clip(z);
    z80(z, "10$: exx; ld (line_error+1),hl; exx; ld d,c; ld b,e");
    z80(z, "ld a,l; and 7; call canvas_left_bits; ld c,a; scf; rra; xor c; ld c,a");
    z80(z, "srl l; srl l; srl l; call canvas_address; ld b,d; inc b");
    canvas_on_pages(canvas, z, "line_page", 'h');

    /* In: HL = x, DE = y. Out: carry if that is on the screen. Clobbers: AF. */
    z80(z, "line_inside: ld a,h; or d; ret nz; ld a,e; cp %d", canvas->target->height);
    if (canvas->target->width < 256)
        z80(z, "ret nc; ld a,l; cp %d", canvas->target->width);
    z80(z, "ret");
    z80(z, "line_step: dec bc; exx; or a; sbc hl,de; jr c,line_diagonal");
    z80(z, "exx; line_along: inc hl; ret");
    z80(z, "line_diagonal: add hl,bc; exx; inc de; line_aside: inc hl; ret");

    z80(z, "line_page: ld de,%d; exx; line_error: ld hl,0; exx; line_loop: jp 0", canvas->columns);
    line_loop(canvas, z, false);
    line_loop(canvas, z, true);
}

/* ---- Fills ---- */

/* In: HL = a start and DE = a length, both signed, and C = the screen's last place.
 * Out: carry if nothing shows; else E = the first place and A = the last. Clobbers: D, HL. */
static void fill_span(Z80 *z) {
    z80(z, "fill_span: scf; bit 7,d; ret nz; dec de; bit 7,d; ret nz; ex de,hl; add hl,de");
    z80(z, "bit 7,d; jr z,1$; ccf; ret c; ld de,0");
    z80(z, "1$: ld a,d; or a; scf; ret nz; ld a,c; cp e; ret c");
    z80(z, "inc h; dec h; ret nz; cp l; ccf; ret nc; ld a,l; or a; ret");
}

/* Points fill_middle at the code for A whole bytes, in the pen C. Clobbers: AF, C, HL. */
static void fill_choose_middle(Z80 *z) {
    z80(z, "ld hl,fill_last; or a; jr z,3$; ld (fill_invert+1),a; ld hl,fill_invert");
    z80(z, "srl c; jr nz,3$; add a,a; neg");
    z80(z, "add <fill_last; ld l,a; ld a,>fill_last; adc 0xFF; ld h,a");
    z80(z, "3$: ld (fill_middle+1),hl");
}

/* A line is a first byte with the bits D, whole bytes, and a last byte with the bits E. */
static void fill_page(const Canvas *canvas, Z80 *z) {
    z80(z, "fill_invert: ld c,0; 1$: ld a,(hl); cpl; ld (hl),a; inc l; dec c; jp nz,1$");
    z80(z, "jp fill_last");
    z80(z, "fill_page: push hl; ld c,d");
    plot(z, "fill_first_pen");
    z80(z, "inc l; fill_value: ld a,0; fill_middle: jp 0");
    z80_repeat(z, canvas->columns - 2, "ld (hl),a; inc l");
    z80(z, "fill_last: ld c,e");
    plot(z, "fill_last_pen");
    z80(z, "pop hl");
    canvas_line_down(canvas, z);
    z80(z, "djnz fill_page; ret");
}

/* _b80_fill */
void canvas_emit_fill(const Canvas *canvas, Z80 *z) {
    z80(z, "ld (fill_y+1),de; pop iy; pop de; ld c,%d; call fill_span; ld d,e; ld e,a",
        canvas->target->width - 1);
    z80(z, "pop hl; dec sp; pop bc; push iy; ret c; push de; ex de,hl");
    z80(z, "fill_y: ld hl,0; ld c,%d; call fill_span; ld h,e; pop de; ret c",
        canvas->target->height - 1);
    z80(z, "sub h; inc a; push af; ld a,b");
    z80(z, "call canvas_pen; ld (fill_first_pen),bc; ld (fill_last_pen),bc");
    z80(z, "ld c,a; neg; ld (fill_value+1),a; ld b,h");
    z80(z, "ld l,d; srl l; srl l; srl l; ld h,e; srl h; srl h; srl h");
    z80(z, "ld a,d; and 7; call canvas_left_bits; cpl; ld d,a");
    z80(z, "ld a,e; and 7; inc a; call canvas_left_bits; ld e,a");
    /* Within one column, the first byte has both edges and the last has no bits. */
    z80(z, "ld a,h; sub l; jr nz,1$; ld a,d; and e; ld d,a; ld e,0; ld a,1; 1$: dec a; push hl");
    fill_choose_middle(z);
    z80(z, "pop hl; call canvas_address; pop bc");
    canvas_on_pages(canvas, z, "fill_page", 'h');
    fill_span(z);
    fill_page(canvas, z);
}

/* ---- Colours ---- */

/* canvas_paint. In: HL = an attribute on the first page, B = rows, C = columns, D = the bits to
 * keep and E = the bits to set. Clobbers: AF, BC, HL. */
void canvas_emit_paint(const Canvas *canvas, Z80 *z) {
    canvas_on_pages(canvas, z, "paint_page", 'h');
    z80(z, "paint_page: push bc; push hl; ld b,c");
    z80(z, "1$: ld a,(hl); and d; or e; ld (hl),a; inc l; djnz 1$");
    z80(z, "pop hl; ld c,%d; add hl,bc; pop bc; djnz paint_page; ret", canvas->columns);
}

/* Cuts the length in one register so that, from the start in another, it stays within a limit. */
static void colour_clip(Z80 *z, char start, char length, int32_t limit) {
    z80(z, "ld a,%d; sub %c; ret c; cp %c; jr nc,.+3; ld %c,a", limit, start, length, length);
    z80(z, "inc %c; dec %c; ret z", length, length);
}

/* _b80_colour */
void canvas_emit_colour(const Canvas *canvas, Z80 *z) {
    z80(z, "pop iy; pop bc; dec sp; pop de");
    if (!canvas->spectrum) {
        z80(z, "jp (iy)");
        return;
    }
    z80(z, "push iy; ld e,a");
    colour_clip(z, 'e', 'c', canvas->columns);
    colour_clip(z, 'l', 'b', canvas->target->height / 8);
    z80(z, "ld h,0");
    z80_repeat(z, 5, "add hl,hl");
    z80(z, "ld a,d; ld d,%d; add hl,de; ld e,a; ld d,0; jp canvas_paint",
        (canvas->target->pages[0] + SPECTRUM_BITMAP_BYTES) >> 8);
}
