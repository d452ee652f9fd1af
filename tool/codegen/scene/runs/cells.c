/* Draws neighbouring cells of a row from their looks. These routines take HL = the first one's
 * place in b80_flat, E = its low byte on the screen, A = how many, and the row's pages in BC. */
#include "codegen/scene/runs/runs.h"

/* The looks' own code draws their lines. It ends at IY. */
static void emit_by_code(const Scene *scene) {
    Z80 *z = scene->code;
    if (scene->colour && !scene->inks) {
        z80(z, "ld (scene_looks_again),hl; ld (scene_looks_count),a; ld sp,hl; ld l,e; ld h,b");
        z80(z, "1$:; pop ix; ld d,(ix-1); ld (hl),d; inc l; dec a; jp nz,1$");
        z80(z, "scene_looks_again = .+1; ld sp,0; scene_looks_count = .+1; ld a,0");
    } else {
        z80(z, "ld sp,hl");
    }
    z80(z, "ld l,e; scene_looks_blank = .+1; ld d,0; ret");
}

static void emit_from_bytes(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld (scene_next_look),hl; ld l,e");
    z80(z, "1$:; scene_next_look = .+1; ld sp,0; pop ix; ld (scene_next_look),sp");
    z80(z, "scene_shift_records = .+1; ld de,0; add ix,de; ld sp,ix; ld h,c");
    for (int32_t line = 0; line < 8; line += 2)
        z80(z, "%s; pop de; ld (hl),e; inc h; ld (hl),d", line ? "inc h" : "");
    if (scene->colour)
        z80(z, "pop de; ld h,b; ld (hl),e");
    z80(z, "inc l; dec a; jp nz,1$; jp (iy)");
}

/* Pushes the first one's look over them all, line by line from the last cell. */
static void emit_fill(const Scene *scene) {
    enum { INC_SP = 0x33 };
    Z80 *z = scene->code;
    int32_t most = scene->view->columns / 2;
    z80(z, "scene_fill:; ld sp,hl; pop hl; ld (scene_fill_pages),bc");
    if (scene->smooth_x)
        z80(z, "ld sp,(scene_shift_records); add hl,sp");
    else
        z80(z, "ld sp,%d; add hl,sp", -LOOK_BYTES);
    z80(z, "ld d,c; ld b,h; ld c,l; ld h,d; ld d,a; add a,e; dec a; ld l,a");
    z80(z, "srl d; ccf; sbc a,a; and %d; ld (scene_fill_parity),a", INC_SP);
    z80(z, "ld a,%d; sub d; ld (scene_fill_skip),a; ld ix,0x0108", most);
    z80(z,
        "1$:; ld a,(bc); inc bc; ld d,a; ld e,a; ld (hl),a; ld sp,hl; scene_fill_parity = .; nop");
    z80(z, "inc h; scene_fill_skip = .+1; jr 2$; 2$:");
    z80_repeat(z, most, "push de");
    z80(z, "dec ixl; jp nz,1$");
    if (scene->colour)
        z80(z, "ld a,(scene_fill_pages+1); ld h,a; inc ixl; dec ixh; jr z,1$");
    z80(z, "scene_fill_pages = .+1; ld bc,0; jp scene_live_done");
}

/* Draws the row at line A, on the surface in hand: all of it, or D cells from column E. */
static void emit_whole_row(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_whole_row:; ld de,%d", scene->view->columns << 8);
    z80(z, "scene_part_row:; ld (scene_whole_sp),sp; ld l,a; ld a,(scene_surface_rows); ld h,a");
    z80(z, "di; ld sp,hl; pop hl; pop bc; ld a,c; add a,e; ld e,a; ld a,d; ld d,b; pop bc");
    z80(z, "add hl,de; add hl,de; ld sp,(scene_flat_camera); add hl,sp");
    z80(z, "ld iy,1$; jp scene_draw_looks");
    z80(z, "1$:; scene_whole_sp = .+1; ld sp,0; ei; ret");
}

/* Draws the first of a list's two rows, and goes on to the second. */
static void emit_upper_row(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_live_cells:; ld (scene_upper_flat),hl; ld d,a; ld (scene_upper_cells),de");
    z80(z, "ld iy,1$; jp scene_draw_looks");
    z80(z, "1$:; scene_upper_flat = .+1; ld hl,0; ld de,(scene_flat_stride); add hl,de");
    z80(z, "scene_upper_cells = .+1; ld de,0; set 5,e; ld a,d");
}

void cells_emit(const Scene *scene) {
    if (scene->paired)
        emit_upper_row(scene);
    else
        z80(scene->code, "scene_live_cells:");
    z80(scene->code, "ld iy,scene_live_done; scene_draw_looks:");
    (scene->smooth_x ? emit_from_bytes : emit_by_code)(scene);
    if (scene->paired)
        z80(scene->code, "scene_fill = scene_live_cells");
    else
        emit_fill(scene);
    emit_whole_row(scene);
}
