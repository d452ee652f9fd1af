/* Text. A letter is drawn in strips up to 8 pixels wide, each on one column of bytes or two. */
#include "codegen/canvas.h"

/* The width, the height and a routine. In: A = a character. Out: HL = its glyph.
 * Clobbers: AF, DE. */
void canvas_emit_font(const Font *font, const char *glyphs, Z80 *z) {
    const int32_t size = font_glyph_bytes(font);
    z80(z, "db %d,%d", font->width, font->height);
    z80(z, "sub %d; cp %d; jr c,1$; ld a,%d; 1$: ld l,a; ld h,0", font->first, font->count,
        font->count);
    if (size & (size - 1))
        z80(z, "ld d,h; ld e,l");
    for (int32_t bit = (int32_t)g_bit_storage(size) - 2; bit >= 0; bit--)
        z80(z, "add hl,hl%s", size >> bit & 1 ? "; add hl,de" : "");
    z80(z, "ld de,%s; add hl,de; ret", glyphs);
}

/* In: HL = the screen, DE = the strip, B = lines, C = the bits to change. Clobbers: all those. */
static void emit_page(const Canvas *canvas, Z80 *z) {
    z80(z, "text_page:");
    if (canvas->spectrum) {
        z80(z, "ld a,h; and 7; jr nz,text_part; ld a,b; cp 8; jr nz,text_part");
        z80(z, "ld a,c; inc a; jr nz,text_part; ld a,(text_pen+1); ld c,a");
        z80_repeat(z, 7, "ld a,(de); xor c; ld (hl),a; inc de; inc h");
        z80(z, "ld a,(de); xor c; ld (hl),a; ret");
    }
    z80(z, "text_part: ld a,(de); inc de; text_pen: xor 0; text_turn: jr .+2");
    z80_repeat(z, 7, "rrca");
    z80(z, "xor (hl); and c; xor (hl); ld (hl),a");
    canvas_line_down(canvas, z);
    z80(z, "djnz text_part; ret");
}

/* In: HL = x, DE = the strip, C = its bits. Clobbers: AF, BC, DE, HL. */
static void emit_strip(const Canvas *canvas, Z80 *z) {
    z80(z, "text_strip: ld a,l; cpl; and 7; ld (text_turn+1),a; xor 7; jr z,text_column");
    z80(z, "ld b,0; 1$: srl c; rr b; dec a; jr nz,1$; or b; jr z,text_column");
    z80(z, "push bc; push de; push hl; call text_column");
    z80(z, "pop hl; ld de,8; add hl,de; pop de; pop bc; ld c,b");

    z80(z, "text_column: ld a,h; or a; ret nz; text_lines: or 0; ret z; ld b,a; ld a,l");
    if (canvas->target->width < 256)
        z80(z, "cp %d; ret nc", canvas->target->width);
    z80(z, "rrca; rrca; rrca; and 31; text_row: ld hl,0; or l; ld l,a");
    canvas_on_pages(canvas, z, "text_page", 'h');
}

/* In: HL = x, DE = the glyph. Keeps HL. */
static void emit_letter(Z80 *z, bool wide) {
    if (!wide) {
        z80(z, "push hl; text_bits: ld c,0; call text_strip; pop hl");
        return;
    }
    z80(z, "push hl; ld a,(text_width+1)");
    z80(z, "text_strips: sub 9; jr c,text_bits; inc a; push af; push de; push hl");
    z80(z, "ld c,0xFF; call text_strip; pop hl; ld bc,8; add hl,bc; ex (sp),hl");
    z80(z, "ld c,(iy-1); add hl,bc; ex de,hl; pop hl; pop af; jr text_strips");
    z80(z, "text_bits: ld c,0; call text_strip; pop hl");
}

/* In: HL = x, DE = y, and the text on the stack. Out: DE = the x after it. Keeps IX alone. */
void canvas_emit_text(const Canvas *canvas, const char *first_font, bool wide, Z80 *z) {
    z80(z, "push hl; text_font: ld iy,%s+2", first_font);
    z80(z, "ld a,(iy-2); ld (text_width+1),a; dec a; and 7; inc a; call canvas_left_bits");
    z80(z, "ld (text_bits+1),a");
    z80(z, "ex de,hl; ld c,(iy-1); ld b,%d; call canvas_clip_axis", canvas->target->height);
    z80(z, "ccf; sbc a,a; and d; ld (text_lines+1),a; ld a,e; ld (text_cut+1),a");
    z80(z, "ld b,l; ld l,0; call canvas_address; ld (text_row+1),hl");
    z80(z, "pop de; pop hl; ex (sp),hl");

    z80(z, "text_next: ld a,(hl); or a; ret z; inc hl; push hl; push de; call canvas_jump_iy");
    z80(z, "text_cut: ld de,0; add hl,de; ex de,hl; pop hl");
    emit_letter(z, wide);
    z80(z, "text_width: ld de,0; add hl,de; ex de,hl; pop hl; jr text_next");
    emit_strip(canvas, z);
    emit_page(canvas, z);

    z80(z, "_b80_font_use: inc hl; inc hl; ld (text_font+2),hl; ret");
    z80(z, "_b80_text_pen: cp 1; sbc a,a; ld (text_pen+1),a; ret");
}
