/* Single pixels. Each routine takes A = y and L = x, and clobbers AF, DE and HL. */
#include "codegen/canvas.h"

static int32_t first_page(const Canvas *canvas) {
    return canvas->target->pages[0] >> 8;
}

/* canvas_columns: for each x its column; a page on, its bit, or none beyond the screen. */
void canvas_emit_columns(const Canvas *canvas, Z80 *z) {
    uint8_t table[512];
    for (int32_t x = 0; x < 256; x++) {
        table[x] = (uint8_t)(x / 8 % canvas->columns ^ (canvas->spectrum ? 0 : first_page(canvas)));
        table[256 + x] = x < canvas->target->width ? 0x80 >> x % 8 : 0;
    }
    z80_bytes(z, table, sizeof table);
}

/* Leaves DE at the pixel's byte and HL at its bit. Below the screen it returns, or else goes on
 * at 9$. */
static void find(const Canvas *canvas, Z80 *z, bool returns) {
    if (canvas->spectrum) {
        z80(z, "cp %d; %s", canvas->target->height, returns ? "ret nc" : "jr nc,9$");
        z80(z, "ld e,a; ld d,>canvas_rows; ld h,>canvas_columns; ld a,(de); or (hl); inc d");
        z80(z, "ex de,hl; ld h,(hl); ld l,a; ex de,hl; inc h");
        return;
    }
    /* With its nibbles swapped, y holds the top of the low byte and the bottom of the high one.
     * The table of columns cancels the bits that the page's address leaves in A. */
    g_assert(canvas->target->height == 64 && first_page(canvas) == 0xFC);
    z80_repeat(z, 2, "add a,a; %s", returns ? "ret c" : "jr c,9$");
    z80(z, "rlca; rlca; ld e,a; or %d; ld d,a; xor e", first_page(canvas));
    z80(z, "ld h,>canvas_columns; xor (hl); ld e,a; inc h");
}

static void change(const Canvas *canvas, Z80 *z, const char *name, const char *operation) {
    find(canvas, z, true);
    if (canvas->two_pages) {
        z80(z, "push bc; call 1$; pop bc; ret; 1$:");
        canvas_on_pages(canvas, z, name, 'd');
        z80(z, "%s:", name);
    }
    z80(z, "ld a,(de); %s; ld (de),a; ret", operation);
}

void canvas_emit_pixel_set(const Canvas *canvas, Z80 *z) {
    change(canvas, z, "pixel_set_page", "or (hl)");
}

void canvas_emit_pixel_reset(const Canvas *canvas, Z80 *z) {
    change(canvas, z, "pixel_reset_page", "or (hl); xor (hl)");
}

void canvas_emit_pixel_xor(const Canvas *canvas, Z80 *z) {
    change(canvas, z, "pixel_xor_page", "xor (hl)");
}

/* Out: A = 0 or 1. */
void canvas_emit_pixel_test(const Canvas *canvas, Z80 *z) {
    find(canvas, z, false);
    z80(z, "ld a,(de); and (hl); ret z; ld a,1; ret; 9$: xor a; ret");
}

/* Out: DE = the address, or 0. */
void canvas_emit_pixel_address(const Canvas *canvas, Z80 *z) {
    find(canvas, z, false);
    z80(z, "ld a,(hl); or a; ret nz; 9$: ld de,0; ret");
}
