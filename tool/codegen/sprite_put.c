/* b80_put and its kin. A frame that lies wholly on the screen goes straight to its own routine,
 * and any other to the clipping routine. They keep IX, and clobber all else. */
#include "base/spectrum.h"
#include "codegen/sprite.h"

const char *sprite_put_label(Mode mode) {
    const char *const labels[MODE_COUNT] = {"_b80_put", "_b80_put_or", "_b80_put_xor",
                                            "_b80_put_aligned_at"};
    return labels[mode];
}

/* The address comes in DE, as HL is needed for the jump here. */
void sprite_emit_jump(const char *routine, Z80 *z) {
    z80(z, "ex de,hl; jp %s", routine);
}

/* In: HL = a frame, DE = x, BC = y. Out: carry if it is off the screen; else the registers and
 * bytes that b80_sprite_clipped takes, but for IY. Clobbers: AF, AF'. */
void sprite_emit_clip(const Canvas *canvas, Z80 *z) {
    z80(z, "push hl; push de; set 2,l; inc l; ld a,(hl); ld h,b; ld l,c; ld c,a");
    z80(z, "ld b,%d; call canvas_clip_axis; ld (b80_clip_line),de", canvas->target->height);
    z80(z, "ld a,l; pop hl; pop de; ret c; push de; push af");
    z80(z, "ld a,l; and 7; ld b,a; ex af,af'; set 2,e; ld a,(de); add b; add 7");
    z80(z, "rrca; rrca; rrca; and 31; ld c,a");
    z80_repeat(z, 3, "sra h; rr l");
    z80(z, "ld b,%d; call canvas_clip_axis; ld (b80_clip_column),de", canvas->columns);
    z80(z, "pop bc; pop de; ret c; call canvas_address");
    if (canvas->spectrum)
        z80(z, "ld a,b; cpl; and 7; inc a; ld b,a");
    z80(z, "ex af,af'; ld c,a; or a; ret");
}

/* In: as canvas_clip. Out: carry, or the registers that canvas_paint takes. */
void sprite_emit_ink_cells(const Canvas *canvas, Z80 *z) {
    z80(z, "call canvas_clip; ret c; ld a,(b80_clip_columns); ld c,a");
    z80(z, "ld a,(b80_clip_lines); sub b; add 15; rrca; rrca; rrca; and 31; ld b,a");
    z80(z, "ld a,h; rrca; rrca; rrca; and 3; or %d; ld h,a",
        (canvas->target->pages[0] + SPECTRUM_BITMAP_BYTES) >> 8);
    z80(z, "ld a,e; or %d; ld e,a; ex de,hl; ld a,(hl); inc l; ld l,(hl); ld h,a; ex de,hl; ret",
        SPRITE_ATTRIBUTE_KEEP);
}

/* From E = a column and D = y, to DE = x and BC = y. */
static void emit_widen(Z80 *z) {
    z80(z, "ld c,d; ld b,0; ld d,b; ex de,hl; add hl,hl; add hl,hl; add hl,hl; ex de,hl");
}

/* A frame that has a colour is drawn by a call to what follows, and then coloured. */
static void emit_ink(Mode mode, Z80 *z) {
    z80(z, "push hl; ld a,l; or %d; ld l,a; ld a,(hl); pop hl; inc a; jr z,1$",
        SPRITE_ATTRIBUTE_KEEP);
    z80(z, "push bc; push de; push hl; call 1$; pop hl; pop de; pop bc");
    if (mode == MODE_ALIGNED)
        emit_widen(z);
    z80(z, "call canvas_ink_cells; ret c");
    if (mode == MODE_OR || mode == MODE_XOR) {
        /* These draw even a light sprite as set bits, so its colour moves from paper to ink. */
        z80(z, "bit 3,d; jp nz,canvas_paint; ld a,e; and 0xC0; ld d,a; xor e; rrca; rrca; rrca");
        z80(z, "or d; ld e,a; ld a,d; xor 0xF8; ld d,a");
    }
    z80(z, "jp canvas_paint; 1$:");
}

static void emit_hook(const Canvas *canvas, Z80 *z) {
    if (canvas->spectrum && canvas->scene)
        z80(z, "ld iy,canvas_next_row");
}

/* In: HL = where to go, DE = the address on the first page. */
static void emit_go(const Canvas *canvas, Z80 *z) {
    if (canvas->two_pages)
        z80(z, "jp 7$");
    else
        z80(z, "jp (hl)");
}

/* In: A = y, E = the column. Out: the address in a pair of registers. Clobbers: AF. */
static void emit_linear_address(const Canvas *canvas, char high, char low, Z80 *z) {
    g_assert(canvas->columns == 16 && canvas->target->height <= 64);
    z80(z, "add a,a; add a,a; ld %c,%d", high, canvas->target->pages[0] >> 10);
    z80_repeat(z, 2, "add a,a; rl %c", high);
    z80(z, "or e; ld %c,a", low);
}

/* In: C = y, E = x. Out: DE = the address; on the Spectrum A = D. Clobbers: F, B. */
static void emit_address(const Canvas *canvas, Z80 *z) {
    z80(z, "ld a,e; rrca; rrca; rrca; and %d; ld e,a", canvas->columns - 1);
    if (canvas->spectrum) {
        z80(z, "ld b,>canvas_rows; ld a,(bc); or e; ld e,a; inc b; ld a,(bc); ld d,a");
    } else {
        z80(z, "ld a,c");
        emit_linear_address(canvas, 'd', 'e', z);
    }
}

/* In: A = the address's high byte. Readies B and IY for a routine that counts lines. */
static void emit_rows(const Canvas *canvas, Z80 *z) {
    if (canvas->spectrum)
        z80(z, "cpl; and 7; inc a; ld b,a");
    emit_hook(canvas, z);
}

static void emit_quick(const Canvas *canvas, Jumps jumps, Z80 *z) {
    z80(z, "ld a,d; or b; jr nz,9$; ld a,e; cp (hl); jr nc,9$");
    z80(z, "inc l; ld a,c; cp (hl); jr nc,8$; inc l");
    if (jumps.by_phase) {
        if (jumps.by_shift)
            z80(z, "bit 0,(hl); jr z,2$");
        z80(z, "add a,a; add a,a; add a,a; xor e; and 0xF8; xor e; add a,a; add a,a");
        z80(z, "inc l; ld h,(hl); ld l,a");
        z80_repeat(z, jumps.slot, "inc h");
        emit_address(canvas, z);
        emit_go(canvas, z);
    }
    if (jumps.by_shift) {
        z80(z, "2$: ld a,e; and 7; add a,a; add a,a; or (hl)");
        if (jumps.slot)
            z80(z, "or %d", jumps.slot * 8 * JUMP_BYTES);
        z80(z, "inc l; ld h,(hl); ld l,a");
        emit_address(canvas, z);
        emit_rows(canvas, z);
        emit_go(canvas, z);
    }
    z80(z, "8$: dec l; 9$:");
}

/* Only frames whose limits are 0 can have shifters, and those that do have a table. */
static void emit_to_shifter(const Canvas *canvas, int32_t slot, Z80 *z) {
    z80(z, "ld a,d; or b; or (hl); jr nz,14$; push hl; set 2,l");
    z80(z, "ld a,%d; sub (hl); cp e; jr c,13$; inc l", canvas->target->width % 256);
    z80(z, "ld a,%d; sub (hl); cp c; jr c,13$", canvas->target->height);
    z80(z, "dec l; dec l; ld b,(hl); dec l; inc b; djnz 11$; jr 13$; 12$: jp 0");
    z80(z, "11$: ld a,e; and 7; add a,a; or (hl); or %d; ld l,a; ld h,b", slot * 16);
    z80(z, "ld a,(hl); inc l; ld h,(hl); ld l,a; ld (12$+1),hl");
    emit_address(canvas, z);
    emit_rows(canvas, z);
    z80(z, "ex de,hl; pop de");
    canvas_on_pages(canvas, z, "12$", 'h');
    z80(z, "13$: pop hl; 14$:");
}

void sprite_emit_aligned_slow(const char *frame, Z80 *z) {
    z80(z, "ld hl,%s; jp put_aligned_clipped", frame);
}

void sprite_emit_aligned(const Canvas *canvas, const Art *art, const char *slow, Z80 *z) {
    z80(z, "ld a,e; cp %d; jr nc,%s", canvas->columns - art_columns(art, 0) + 1, slow);
    z80(z, "ld a,d; cp %d; jr nc,%s", canvas->target->height - art->height + 1, slow);
    if (canvas->spectrum)
        z80(z, "ld l,a; ld h,>canvas_rows; ld a,(hl); or e; inc h; ld h,(hl); ld l,a; ld a,h");
    else
        emit_linear_address(canvas, 'h', 'l', z);
    emit_rows(canvas, z);
    if (canvas->two_pages)
        canvas_on_pages(canvas, z, "1$", 'h');
    z80(z, "1$:");
    sprite_emit_compiled(canvas, art, MODE_ALIGNED, 0, ANY_PHASE, z);
}

/* In: as canvas_clip, or as b80_put_aligned. */
void sprite_emit_put_clipped(const Canvas *canvas, Mode mode, Z80 *z) {
    if (mode == MODE_ALIGNED)
        emit_widen(z);
    z80(z, "call canvas_clip; ret c");
    emit_hook(canvas, z);
    canvas_on_pages(canvas, z, sprite_clipped_label(mode), 'h');
}

/* In: HL = a frame; and DE = x with y on the stack, or if aligned E = a column and D = y. */
void sprite_emit_put(const Canvas *canvas, Mode mode, Jumps jumps, Z80 *z) {
    const bool quick = jumps.by_shift || jumps.by_phase;
    if (mode != MODE_ALIGNED)
        z80(z, "pop af; pop bc; push af");
    if (canvas->has_ink)
        emit_ink(mode, z);
    if (mode == MODE_ALIGNED) {
        z80(z, "set 3,l; ld a,(hl); inc l; ld h,(hl); ld l,a; jp (hl)");
        return;
    }
    if (quick)
        emit_quick(canvas, jumps, z);
    if (jumps.shifters)
        emit_to_shifter(canvas, jumps.slot, z);
    z80(z, "jp %s_clipped", MODE_NAMES[mode]);
    if (quick && canvas->two_pages) {
        z80(z, "7$:");
        canvas_on_pages(canvas, z, "6$", 'd');
        z80(z, "6$: jp (hl)");
    }
}
