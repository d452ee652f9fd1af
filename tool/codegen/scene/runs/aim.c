/* Follows the camera, and finds the lists that draw its move. */
#include "base/spectrum.h"
#include "codegen/scene/runs/runs.h"

#include <stddef.h>

#define FIELD(name) offsetof(b80_runs_header, name)

/* Moves a word of b80_origin to the camera's cell. Out: that in BC; and A = one more than the
 * distance, or B80_MOVES if that is over 2. */
static void emit_axis(Z80 *z, const char *axis, int32_t offset) {
    z80(z, "ld hl,(_b80_view_%s); ld a,l", axis);
    z80_repeat(z, 3, "srl h; rra");
    z80(z, "ld l,a; ld b,h; ld c,l; ld de,(_b80_origin+%d); ld (_b80_origin+%d),hl", offset,
        offset);
    z80(z, "or a; sbc hl,de; inc hl; ld a,h; or a; jr nz,.+7; ld a,l; cp 3; jr c,.+4; ld a,%d",
        B80_MOVES);
}

/* In: A = a move, BC = the camera's column. Out: carry if it has no lists; otherwise HL = the entry
 * of the window's top row. Keeps BC. */
static void emit_entries(const Scene *scene) {
    Z80 *z = scene->code;
    G_STATIC_ASSERT(B80_NO_MOVE == 1 && FIELD(moves) == 0);
    z80(z, "scene_entries:; add a,a; ld e,a; ld d,0; ld hl,_b80_runs_layout; add hl,de");
    z80(z, "ld a,(hl); ld e,a; rra; ret c; inc hl; ld d,(hl); ld h,b; ld l,c");
    if (scene->group_shift) {
        z80(z, "ld a,c; and %d; ld (scene_runs_camera),a", (1 << scene->group_shift) - 1);
        z80_repeat(z, scene->group_shift - 1, "srl h; rr l");
        z80(z, "res 0,l");
    } else {
        z80(z, "add hl,hl");
    }
    z80(z, "push de; ld de,_b80_index_groups; add hl,de; ld e,(hl); inc hl; ld d,(hl); pop hl");
    z80(z, "add hl,de; scene_top_entry = .+1; ld de,0; add hl,de; ret");
}

/* Out: A = the step within the column. */
static void emit_shift(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld a,(_b80_view_x); and 7");
    z80_repeat(z, (int32_t)g_bit_storage((gulong)scene->view->step_x) - 1, "rrca");
}

/* Out: HL = a label, plus A times DE. Keeps A and BC. */
static void emit_multiple(Z80 *z, const char *label) {
    z80(z, "ld hl,%s; push af; 8$:; dec a; jp m,9$; add hl,de; jr 8$; 9$:; pop af", label);
}

/* In: HL = its first entry. Out: carry if it costs too much to count. Keeps BC and DE. */
static void emit_clearing(const Scene *scene) {
    enum { CLEARING_UNITS = 4 }; /* to start and end it, and for rounding */
    Z80 *z = scene->code;
    z80(z, "ld (scene_clearing),hl; ld a,(scene_extra); add a,%d; push bc; ld b,%d", CLEARING_UNITS,
        scene->view->rows);
    z80(z, "4$:; jr c,5$; inc hl; inc hl; add a,(hl); inc hl; inc hl; djnz 4$");
    z80(z, "5$:; pop bc; ret c; ld (scene_extra),a");
}

/* A step onto the start of the next column is the last variant of the old one. Any other into a
 * column first clears what the neighbour's strokes have left. In: A = the move. */
static void emit_smooth_move(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ex af,af'; ld hl,0; ld (scene_clearing),hl");
    emit_shift(scene);
    z80(z, "ld hl,scene_shift; ld e,(hl); ld (hl),a; push de; ld de,%d", runs_look_bytes(scene));
    emit_multiple(z, "_b80_records");
    z80(z, "ld (scene_shift_records),hl; pop de; ld d,a; ex af,af'; cp %d; jr z,3$", MOVE_NONE);
    z80(z, "cp %d; jr z,1$; cp %d; scf; ret nz; inc e; dec e; jr z,3$; jr 2$", MOVE_NONE + 1,
        MOVE_NONE - 1);
    z80(z, "1$:; inc d; dec d; jr nz,2$; ld d,%d; dec bc; jr 3$", scene->shifts);
    z80(z, "2$:; push de; call scene_entries; pop de; ret c");
    if (scene->clears)
        emit_clearing(scene);
    z80(z, "3$:; ld a,d; ld de,(_b80_runs_layout+%zu); scene_aim_variant:", FIELD(variant_bytes));
    emit_multiple(z, "_b80_pieces");
    z80(z, "ld (scene_runs_variant),hl; ld a,%d; jr scene_entries", MOVE_NONE);
    z80(z, "scene_shift:; db 0; scene_clearing:; dw 0");
}

/* Moves b80_origin to the camera, and notes the move. */
static void emit_locate(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_locate:; ld hl,(_b80_view_y); scene_last_y = .+1; ld de,0; xor a; sbc hl,de");
    z80(z, "ld a,%d; jr z,1$; ld hl,(_b80_view_y); ld (scene_last_y),hl", MOVE_NONE - 1);
    emit_axis(z, "y", 2);
    z80(z, "ld e,a; add a,a; add a,e; ld h,b; ld l,c; add hl,hl; ex de,hl");
    z80(z, "ld hl,_b80_index; add hl,de; add hl,de; ld (scene_top_entry),hl");
    z80(z, "ld hl,_b80_flat_rows; add hl,de; ld e,(hl); inc hl; ld d,(hl); ld hl,_b80_flat");
    z80(z, "add hl,de; ld (scene_flat_row),hl; 1$:; ex af,af'");
    emit_axis(z, "x", 0);
    z80(z, "scene_flat_row = .+1; ld hl,0; add hl,bc; add hl,bc; ld (scene_flat_camera),hl");
    if (!scene->smooth_x)
        z80(z, "ld (scene_flat_corner),hl");
    z80(z, "ld e,a; ex af,af'; add a,e; ld (scene_move),a; ret");
}

/* Finds the lists for that move. Out: as scene_entries; at step 8 HL = 0 if no cell has changed. */
static void emit_aim(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_aim:");
    if (scene_has_extras(scene))
        z80(z, "xor a; ld (scene_extra),a");
    if (scene->changes)
        z80(z, "call scene_find_patches");
    z80(z, "ld bc,(_b80_origin); scene_move = .+1; ld a,0");
    if (scene->smooth_x) {
        emit_smooth_move(scene);
        return;
    }
    z80(z, "cp %d; ccf; ret c", B80_MOVES);
    z80(z, "ld hl,_b80_runs_animated; ld e,(hl); ld (hl),0; cp %d; jr nz,scene_entries", MOVE_NONE);
    z80(z, "dec e; jr z,scene_entries; ld hl,0; ret");
}

/* For each row of the window: its offset in b80_flat, less twice the next word; the low byte of its
 * first cell; the high bytes of its lines and its attributes; and that offset itself. The other
 * surface is the second page, or the ring. */
static void emit_surface(const Scene *scene, const char *label, bool other) {
    const View *view = scene->view;
    Z80 *z = build_block(scene->build, (BlockSpec){label, "engine", PLACE_FAST, 90, 256});
    for (int32_t row = 0; row < view->rows; row++) {
        int32_t page = scene->target->pages[other && scene->two_pages];
        int32_t lines = page + spectrum_offset(view->column, 8 * (view->row + row));
        int32_t attributes = page + SPECTRUM_BITMAP_BYTES + 32 * (view->row + row);
        int32_t slot = ring_slot_offset(scene, row);
        if (other && !scene->two_pages)
            z80(z, "dw 0,%d; db >(scene_ring0+%d),>(scene_ring0+%d); dw 0", slot & 0xFF, slot,
                slot + 8 * 256);
        else
            z80(z, "dw 0,%d; db %d,%d; dw 0", lines & 0xFF, lines >> 8, attributes >> 8);
    }
}

void runs_emit_use(const Scene *scene, Z80 *z) {
    z80(z, "ld a,-1; ld (scene_last_y+1),a");
    z80(z, "call _b80_runs_start; ld a,(_b80_runs_layout+%zu); ld (scene_blank),a", FIELD(blank));
    if (!scene->smooth_x)
        z80(z, "ld (scene_looks_blank),a; ld (scene_erase_blank),a");
    if (runs_counts_open(scene))
        z80(z,
            "ld hl,(_b80_runs_layout+%zu); ld a,l; ld (scene_open_low),a; ld a,h; "
            "ld (scene_open_high),a",
            FIELD(open));
    z80(z, "push ix; ld ix,scene_screen_table; call 1$; ld ix,scene_other_table; call 1$; pop ix");
    z80(z, "jr 3$; 1$:; ld hl,0; ld a,%d", scene->view->rows);
    z80(z, "2$:; ld (ix+6),l; ld (ix+7),h; push hl; ld e,(ix+2); ld d,0");
    z80(z, "or a; sbc hl,de; or a; sbc hl,de; ld (ix+0),l; ld (ix+1),h");
    z80(z, "pop hl; ld de,(_b80_flat_rows+2); add hl,de");
    z80(z, "ld de,%d; add ix,de; dec a; jr nz,2$; ret; 3$:", SURFACE_ROW_BYTES);
    if (!scene->smooth_x)
        z80(z, "ld hl,(_b80_flat_rows+2); ld (scene_flat_stride),hl");
}

void runs_emit(const Scene *scene) {
    emit_surface(scene, "scene_screen_table", false);
    emit_surface(scene, "scene_other_table", true);
    z80(scene->code, "_b80_runs_animated:; db 0");
    emit_locate(scene);
    emit_aim(scene);
    emit_entries(scene);
    rows_emit(scene);
    cells_emit(scene);
    if (scene->changes) {
        patches_emit(scene);
        mend_emit(scene);
    }
    if (scene->changes || scene->animated)
        paint_emit(scene);
}
