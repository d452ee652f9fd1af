/* Walks the lists of the window's rows, with SP. The other A is the low byte of the row's first
 * cell. */
#include "base/spectrum.h"
#include "codegen/scene/runs/runs.h"

/* Where a piece goes on. */
static const char *after_piece(const Scene *scene) {
    return scene->smooth_x ? "scene_runs_next" : "scene_runs_next_row";
}

static void emit_enter(const Scene *scene) {
    z80(scene->code, scene->smooth_x ? "exx; pop hl; add hl,de; jp (hl)" : "ret");
}

/* scene_runs_rows draws the rows not yet drawn, down to but not including line A. */
static void emit_rows(const Scene *scene) {
    Z80 *z = scene->code;
    G_STATIC_ASSERT(sizeof(b80_entry) == 8 / 2);
    z80(z, "scene_runs_rows:; rrca; scene_runs_first = .+1; add a,0; ld (scene_runs_stop),a");
    z80(z, "ld (scene_runs_sp),sp; di; ld ix,scene_runs_live; ld iy,%s", after_piece(scene));
    if (scene->smooth_x)
        z80(z, "scene_runs_variant = .+1; ld de,0; exx");
    z80(z, "scene_runs_pages = .+1; ld bc,0; scene_runs_low = .+1; ld a,0; jp scene_runs_row");
    z80(z, "scene_runs_third:; ld e,a; %s; ld a,e; jr scene_runs_row", NEXT_THIRD);
    z80(z, "scene_runs_done:; ld (scene_runs_pages),bc; ex af,af'; ld (scene_runs_low),a");
    z80(z, "scene_runs_sp = .+1; ld sp,0; ei; ret");
    if (scene->smooth_x) {
        z80(z, "scene_runs_next:; pop de; add hl,de; add a,e; jr c,scene_runs_next_row");
        emit_enter(scene);
    }

    z80(z, "scene_runs_next_row:; ex af,af'; add a,%d; jr c,scene_runs_third",
        32 * scene_band(scene));
    z80(z, "scene_runs_row:; ex af,af'; scene_runs_index = .+1; ld hl,0; ld a,l");
    z80(z, "scene_runs_stop = .+1; cp 0; jr z,scene_runs_done");
    z80(z, "ld sp,hl; pop hl; pop af; %s; ld (scene_runs_index),sp; ld sp,hl",
        scene->paired ? "pop de; pop de" : "");
    z80(z, "scene_runs_camera = .+1; sub 0; jp p,scene_runs_at");
    z80(z, "1$:; pop hl; pop de; add a,d; jr c,scene_runs_cut; add a,e; jr nc,1$");
    /* A = the next run's column. */
    z80(z, "scene_runs_at:; ld e,a; add a,%d; jr c,scene_runs_next_row",
        256 - scene->view->columns);
    z80(z, "ex af,af'; ld l,a; ex af,af'; add hl,de");
    emit_enter(scene);
}

/* A run that the window's left edge cuts. In: HL and DE as the list has them, A = its last column.
 */
static void emit_cut(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_runs_cut:; sub d; dec sp; dec sp");
    if (scene->smooth_x)
        z80(z, "ld de,(scene_runs_variant); add hl,de");
    G_STATIC_ASSERT(B80_HAS_ENTRIES == 1 << 0 && B80_IS_FILL == 1 << 1);
    z80(z, "dec hl; bit 0,(hl); jr z,1$; ex de,hl; ld l,a; ld h,-1; add hl,de; ld l,(hl); ld h,0");
    z80(z, "add hl,de; ld (2$+1),hl; ex af,af'; ld l,a; ex af,af'; ld a,%d; 2$:; jp 0",
        256 - scene->view->columns);
    z80(z, "1$:; ld iy,scene_live_cells; bit 1,(hl); jr z,3$; ld iy,scene_fill");
    z80(z, "3$:; ex af,af'; ld l,a; ex af,af'; ld h,0; jr scene_live_clip");
}

/* Finds the cells that show of a run that no piece draws, for a routine of cells.c. */
static void emit_live(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t columns = scene->view->columns;
    z80(z, "4$:; ld iy,scene_fill; jr scene_live_run");
    z80(z, "jr 4$; scene_runs_live:; ld iy,scene_live_cells");
    z80(z, "scene_live_run:; sub %d; ld h,a", 256 - columns);
    /* A = its first column, and H the first that shows. */
    z80(z, "scene_live_clip:; pop de; ld (scene_live_sp),sp; add a,d; ld d,a; add a,e");
    z80(z, "ld (scene_live_next),a; ld a,d; inc a; cp %d; jr c,1$; ld a,%d; 1$:; sub h", columns,
        columns);
    G_STATIC_ASSERT(SURFACE_ROW_BYTES == 2 * sizeof(b80_entry));
    z80(z, "ld e,l; ld d,0; ld hl,(scene_runs_index); add hl,hl; scene_runs_table = .+1; ld sp,0");
    z80(z, "add hl,sp; ld sp,hl; pop hl; add hl,de; add hl,de");
    z80(z, "scene_flat_camera = .+1; ld sp,0; add hl,sp; jp (iy)");

    z80(z, "scene_live_done:; ld ix,scene_runs_live; ld iy,%s", after_piece(scene));
    z80(z, "scene_live_sp = .+1; ld sp,0; scene_live_next = .+1; ld a,0; jp scene_runs_at");
}

/* Makes the rows ready, with HL at the top one's entry. Keeps HL. */
static void emit_start(const Scene *scene) {
    const View *view = scene->view;
    Z80 *z = scene->code;
    z80(z, "scene_runs_start:; ld (scene_runs_index),hl; ld a,l; ld (scene_runs_first),a; push hl");
    z80(z, "add hl,hl; ex de,hl; ld hl,scene_screen_table-%d",
        SURFACE_ROW_BYTES * scene_band(scene));
    if (scene->two_pages)
        z80(z, "ld a,(scene_surface_rows); dec a; ld h,a");
    int32_t corner = scene->target->pages[0] + spectrum_offset(view->column, 8 * view->row);
    int32_t colours = scene->target->pages[0] + SPECTRUM_BITMAP_BYTES + 32 * view->row;
    z80(z, "or a; sbc hl,de; ld (scene_runs_table),hl; ld a,%d; ld (scene_runs_low),a",
        corner & 0xFF);
    z80(z, "ld hl,%d", (colours & 0xFF00) | corner >> 8);
    if (scene->two_pages)
        z80(z, "ld a,(scene_page); ld d,a; ld e,a; add hl,de");
    z80(z, "ld (scene_runs_pages),hl; pop hl; ret");
}

void rows_emit(const Scene *scene) {
    emit_start(scene);
    emit_rows(scene);
    emit_cut(scene);
    emit_live(scene);
}
