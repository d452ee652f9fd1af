/* The inner loops of lines, fills and colours. runtime/core clips them, and its shapes.h has the
 * structures that HL points at. They clobber all registers but IX and IY. */
#include "base/spectrum.h"
#include "codegen/canvas.h"

/* Changes the bits C of the byte at HL. The two bytes at the label come from canvas_pen. */
static void plot(Z80 *z, const char *label) {
    z80(z, "ld a,(hl); %s: or c; nop; ld (hl),a", label);
}

/* canvas_pen. In: A = a pen. Out: DE = its two instructions. Clobbers: F. */
void canvas_emit_pen(G_GNUC_UNUSED const Canvas *canvas, Z80 *z) {
    enum { OR_C = 0xB1, XOR_C = 0xA9 };
    z80(z, "ld de,%d; cp 1; ret c; ld d,0; ret z; ld e,%d; ret", XOR_C << 8 | OR_C, XOR_C);
}

static void step_across(Z80 *z, const char *name) {
    z80(z, "%s_turn: rrc c; jr nc,.+3; %s_move: inc l", name, name);
}

/* B = pixels left, C = the bit. The other set has HL = the error, DE = minor and BC = major. */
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
            step_across(z, name);
        else if (canvas->spectrum)
            canvas_line_down(canvas, z);
        else
            z80(z, "add hl,de");
    }
    z80(z, "djnz %s; ret", name);
}

/* _b80_line_inside */
void canvas_emit_line(const Canvas *canvas, Z80 *z) {
    enum { RRC_C = 0x09, RLC_C = 0x01, INC_L = 0x2C, DEC_L = 0x2D };
    z80(z, "ld a,(hl); inc hl; call canvas_pen; ld (line_flat_pen),de; ld (line_steep_pen),de");
    z80(z, "ld de,%d; bit 0,(hl); jr z,1$; ld de,%d; 1$: inc hl", RRC_C << 8 | INC_L,
        RLC_C << 8 | DEC_L);
    z80(z, "ld a,d; ld (line_flat_turn+1),a; ld (line_steep_turn+1),a");
    z80(z, "ld a,e; ld (line_flat_move),a; ld (line_steep_move),a");
    z80(z, "ld e,(hl); inc hl; ld b,(hl); inc hl; ex de,hl");
    z80(z, "ld a,l; and 7; call canvas_left_bits; ld c,a; scf; rra; xor c; ld c,a");
    z80(z, "srl l; srl l; srl l; call canvas_address");
    canvas_on_pages(canvas, z, "line_page", 'h');

    z80(z, "line_page: ld a,(de); ld b,a; inc de; ld a,(de); push de");
    if (!canvas->spectrum)
        z80(z, "ld de,%d", canvas->columns);
    z80(z, "exx; pop hl; inc hl; ld e,(hl); inc hl; ld d,(hl); inc hl; ld c,(hl); inc hl");
    z80(z, "ld b,(hl); inc hl; or a; ld a,(hl); inc hl; ld h,(hl); ld l,a; exx; jr nz,line_steep");
    line_loop(canvas, z, false);
    line_loop(canvas, z, true);
}

/* Points fill_middle at the code for A whole bytes, in the pen C. Clobbers: AF, HL. */
static void choose_middle(Z80 *z) {
    z80(z, "ld hl,fill_last; or a; jr z,3$; ld (fill_invert+1),a; ld hl,fill_invert");
    z80(z, "add a,a; neg; dec c; jr z,2$; inc c; jr nz,3$");
    z80(z, "2$: add <fill_last; ld l,a; ld a,>fill_last; adc 0xFF; ld h,a");
    z80(z, "3$: ld (fill_middle+1),hl");
}

/* _b80_fill_inside. Each line has a first byte, whole bytes and a last byte. */
void canvas_emit_fill(const Canvas *canvas, Z80 *z) {
    z80(z, "ld a,(hl); ld c,a; call canvas_pen; ld (fill_first_pen),de; ld (fill_last_pen),de");
    z80(z, "neg; ld (fill_value+1),a");
    z80(z, "inc hl; ld b,(hl); inc hl; ld a,(hl); push af; inc hl; ld d,(hl); inc hl; ld e,(hl)");
    z80(z, "ld l,d; srl l; srl l; srl l; ld h,e; srl h; srl h; srl h");
    z80(z, "ld a,d; and 7; call canvas_left_bits; cpl; ld d,a");
    z80(z, "ld a,e; and 7; inc a; call canvas_left_bits; ld e,a");
    /* Within one column, the first byte has both edges and the last has no bits. */
    z80(z, "ld a,h; sub l; jr nz,1$; ld a,d; and e; ld d,a; ld e,0; ld a,1; 1$: dec a; push hl");
    choose_middle(z);
    z80(z, "pop hl; call canvas_address; pop bc");
    canvas_on_pages(canvas, z, "fill_page", 'h');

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

/* canvas_paint. In: HL = an attribute on the first page, B = rows, C = columns, D = the bits to
 * keep and E = the bits to set. Clobbers: AF, BC, HL. */
void canvas_emit_paint(const Canvas *canvas, Z80 *z) {
    canvas_on_pages(canvas, z, "paint_page", 'h');
    z80(z, "paint_page: push bc; push hl; ld b,c");
    z80(z, "1$: ld a,(hl); and d; or e; ld (hl),a; inc l; djnz 1$");
    z80(z, "pop hl; ld c,%d; add hl,bc; pop bc; djnz paint_page; ret", canvas->columns);
}

/* _b80_colour_inside */
void canvas_emit_colour(const Canvas *canvas, Z80 *z) {
    z80(z, "ld e,(hl); inc hl; ld d,(hl); inc hl; ld c,(hl); inc hl; ld b,(hl); inc hl");
    z80(z, "ld a,(hl); ld hl,%d; add hl,de; ld e,a; ld d,0; jp canvas_paint",
        canvas->target->pages[0] + SPECTRUM_BITMAP_BYTES);
}
