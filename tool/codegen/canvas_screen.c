/* Finding one's way about the screen and its pages. */
#include "base/spectrum.h"
#include "codegen/canvas.h"

void canvas_on_pages(const Canvas *canvas, Z80 *z, const char *routine, char high) {
    const Target *target = canvas->target;
    if (!canvas->two_pages) {
        z80(z, "jp %s", routine);
        return;
    }
    /* The bank comes in for both pages, as sprites may lie in it. */
    if (target->banked)
        z80(z, "push bc; ld a,%d; call b80_page; pop bc", target->second_bank);
    z80(z, "push bc; push de; push hl; call %s; pop hl; pop de; pop bc", routine);
    z80(z, "ld a,%c; add %d; ld %c,a", high, (uint8_t)((target->pages[1] - target->pages[0]) / 256),
        high);
    if (target->banked)
        z80(z, "call %s; xor a; jp b80_page", routine);
    else
        z80(z, "jp %s", routine);
}

void canvas_line_down(const Canvas *canvas, Z80 *z) {
    if (canvas->spectrum)
        z80(z, "inc h; ld a,h; and 7; call z,canvas_row_down");
    else
        z80(z, "ld a,l; add %d; ld l,a; jr nc,.+3; inc h", canvas->columns);
}

const char *canvas_row_hook(const Canvas *canvas) {
    return canvas->scene ? "canvas_jump_iy" : "canvas_next_row";
}

/* canvas_address. In: B = y, L = column. Out: HL = the byte on the first page. Clobbers: AF. */
void canvas_emit_address(const Canvas *canvas, Z80 *z) {
    const int32_t page = canvas->target->pages[0] >> 8;
    if (canvas->spectrum) {
        z80(z, "ld a,b; and 0x38; rlca; rlca; or l; ld l,a");
        z80(z, "ld a,b; rrca; rrca; rrca; and 0x18; xor b; and 0xF8; xor b; or %d", page);
    } else {
        z80(z, "ld a,b; rrca; rrca; rrca; rrca; ld h,a; and 0xF0; or l; ld l,a");
        z80(z, "ld a,h; and 0x0F; add %d", page);
    }
    z80(z, "ld h,a; ret");
}

/* canvas_rows, on the Spectrum: the low byte of each line's address; a page on, the high byte. */
void canvas_emit_rows(const Canvas *canvas, Z80 *z) {
    const int32_t height = canvas->target->height;
    uint8_t table[512] = {0};
    for (int32_t y = 0; y < height; y++) {
        const int32_t address = canvas->target->pages[0] + spectrum_offset(0, y);
        table[y] = (uint8_t)address;
        table[256 + y] = (uint8_t)(address >> 8);
    }
    z80_bytes(z, table, 256 + height);
}

/* canvas_row_down. In: HL = a row's last line, with H incremented. Out: HL = the next row's first
 * line. Clobbers: AF. */
void canvas_emit_row_down(const Canvas *canvas, Z80 *z) {
    z80(z, "ld a,l; add %d; ld l,a; ret c; ld a,h; sub 8; ld h,a; ret", canvas->columns);
}

/* canvas_next_row: the same as a sprite's hook, so it sets B to 8. */
void canvas_emit_next_row(const Canvas *canvas, Z80 *z) {
    z80(z, "ld b,8");
    canvas_emit_row_down(canvas, z);
}

/* canvas_jump_iy */
void canvas_emit_jump_iy(G_GNUC_UNUSED const Canvas *canvas, Z80 *z) {
    z80(z, "jp (iy)");
}

/* canvas_clip_axis. In: HL = a signed start, C = a length, B = the screen's length.
 * Out: carry if nothing shows; else L = the first place on the screen, E = how much was cut from
 * the start and D = how much shows. Clobbers: AF, C, H. */
void canvas_emit_clip_axis(G_GNUC_UNUSED const Canvas *canvas, Z80 *z) {
    z80(z, "ld a,h; ld e,a; or a; jr z,1$; inc a; scf; ret nz");
    z80(z, "sub l; ld e,a; ld a,l; add c; ccf; ret c; scf; ret z; ld c,a; ld l,0");
    z80(z, "1$: ld a,b; sub l; ret c; scf; ret z");
    z80(z, "cp c; jr c,2$; ld a,c; 2$: ld d,a; or a; ret");
}

/* canvas_left_bits. In: A = 0 to 8. Out: A = so many bits set, from the left. Clobbers: F. */
void canvas_emit_left_bits(G_GNUC_UNUSED const Canvas *canvas, Z80 *z) {
    z80(z, "push hl; add <canvas_left_table; ld l,a; adc >canvas_left_table; sub l; ld h,a");
    z80(z, "ld a,(hl); pop hl; ret; canvas_left_table:");
    for (int32_t bits = 0; bits <= 8; bits++)
        z80(z, "db %d", (uint8_t)(0xFF00 >> bits));
}

static void push_words(Z80 *z, int32_t value, int32_t words) {
    enum { LONGEST_RUN = 96 };
    int32_t run = LONGEST_RUN;
    while (words % run)
        run--;
    z80(z, "ld de,%d; ld b,%d", value * 0x101, words / run);
    z80_repeat(z, run, "push de");
    z80(z, "djnz .-%d", run);
}

/* _b80_clear. Clobbers: AF, BC, DE, HL. An interrupt writes DE in the two bytes under SP, so the
 * pushes stop that far short of the screen's start. */
void canvas_emit_clear(const Canvas *canvas, Z80 *z) {
    const int32_t bitmap = canvas->columns * canvas->target->height;
    const int32_t attributes = canvas->spectrum ? bitmap / 8 : 0;
    z80(z, "ld hl,%d", canvas->target->pages[0]);
    canvas_on_pages(canvas, z, "clear_page", 'h');
    z80(z, "clear_page: ld (clear_end+1),sp; ld a,h; ld bc,%d; add hl,bc; ld sp,hl",
        bitmap + attributes);
    if (attributes)
        push_words(z, ATTRIBUTE_PLAIN, attributes / 2);
    push_words(z, 0, bitmap / 2 - 1);
    z80(z, "clear_end: ld sp,0; ld h,a; ld (hl),e; inc l; ld (hl),e; ret");
}
