/* Sprites that cross the window's edge. Their job's B is the lines cut off, and its C the shift
 * plus eight times the columns cut off. */
#include "codegen/scene/scene.h"
#include "codegen/sprite_layout.h"

/* What a job takes beside its routine's own cost. */
enum { CUT_TSTATES = 300, CUT_ROW_TSTATES = 80, CLIPPED_TSTATES = 210 };

static bool draws_sprites(const Scene *scene) {
    return scene->build->sprites && build_uses(scene->build, "_b80_place");
}

bool edge_can_divert(const Scene *scene) {
    return scene_has_beam(scene) && draws_sprites(scene);
}

/* Clips along one axis. In: HL = position, B = size, C = the window's size. Out: carry if nothing
 * shows; otherwise E = the first place that does, D = how many, A = how many are cut before. */
static void emit_clip(Z80 *z) {
    z80(z, "scene_clip:; xor a; inc h; jr z,1$; dec h; scf; ret nz; ld e,l; jr 2$");
    z80(z, "1$:; ld e,a; sub l; scf; ret z; ld h,a; ld a,b; sub h; ret c; scf; ret z; ld b,a");
    z80(z, "2$:; ld a,c; sub e; ret c; scf; ret z; cp b; jr c,3$; ld a,b");
    z80(z, "3$:; ld d,a; ld a,h; or a; ret");
}

/* In: HL = a frame's height. Out: A' = one of its costs, with so many T-states more; HL there. */
static void emit_cost(const Scene *scene, int32_t field, int32_t tstates) {
    z80(scene->code, "ld a,l; add a,%d; ld l,a", field - SPRITE_HEIGHT);
    if (scene_is_sorted(scene))
        z80(scene->code, "ld a,(hl); add a,%d; jr nc,.+3; sbc a,a; ex af,af'",
            units_above(with_contention(tstates)));
}

/* In: HL = a frame's height, A = the shift. Pushes the routine. Out: A' = its cost. */
static void emit_choice(const Scene *scene) {
    Z80 *z = scene->code;
    if (edge_can_divert(scene)) {
        int32_t rows = cells_touched(scene->build->sprites->height);
        z80(z, "ld c,a; scene_edge_width = .+1; ld a,0; scene_edge_shown = .+1; cp 0; jr nz,1$");
        emit_cost(scene, SPRITE_COST, CUT_TSTATES + rows * CUT_ROW_TSTATES);
        z80(z, "dec l; dec l; ld a,c");
        jobs_emit_routine(z);
        z80(z, "ld bc,scene_cut; jr 2$; 1$:");
    }
    if (scene_is_sorted(scene))
        emit_cost(scene, SPRITE_CLIPPED_COST, CLIPPED_TSTATES);
    z80(z, "ld bc,scene_clipped");
    if (edge_can_divert(scene))
        z80(z, "ld hl,b80_sprite_clipped; 2$:");
    z80(z, "push bc");
    jobs_emit_slow_test(scene);
}

/* A part of scene_prepare. In: HL = the frame's width, BC = x, DE = y. */
static void emit_edge(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_edge:; push hl; push de; ld a,c; and 7; ld (scene_edge_shift),a");
    z80(z, "add a,(hl); add a,7; rrca; rrca; rrca; and 31");
    if (edge_can_divert(scene))
        z80(z, "ld (scene_edge_width),a");
    z80_repeat(z, 3, "sra b; rr c");
    z80(z, "ld h,b; ld l,c; ld b,a; ld c,%d; call scene_clip; jp c,scene_job_hidden",
        scene->view->columns);
    z80(z, "ld (scene_edge_columns),de; add a,a; add a,a; add a,a; scene_edge_shift = .+1; or 0");
    z80(z, "ld (scene_edge_cuts),a");
    if (edge_can_divert(scene))
        z80(z, "ld a,d; ld (scene_edge_shown),a");
    z80(z, "pop de; pop hl; inc l; ld b,(hl); push hl");
    z80(z, "ex de,hl; ld c,%d; call scene_clip; jp c,scene_job_hidden", 8 * scene->view->rows);
    z80(z, "ld (scene_edge_cuts+1),a; pop hl; ld a,(scene_edge_cuts)");
    emit_choice(scene);
    z80(z, "scene_edge_cuts = .+1; ld hl,0; push hl");
    z80(z, "scene_edge_columns = .+1; ld bc,0; jp scene_job_rest");
}

static void emit_clipped(const Scene *scene) {
    Z80 *z = scene->code;
    if (!draws_sprites(scene)) {
        z80(z, "scene_clipped:; scene_clipped_line:; db 0");
        return;
    }
    z80(z, "scene_clipped:; ld ix,(scene_job_at); ld a,b; ld (b80_clip_line),a");
    if (scene_has_beam(scene))
        z80(z, "ld a,(ix+%d); scene_clipped_line = .+1; add a,0; cpl; and 7; inc a; ld b,a",
            JOB_TOP);
    z80(z, "ld a,c; rrca; rrca; rrca; and 31; ld (b80_clip_column),a; ld a,c; and 7; ld c,a");
    z80(z, "ld a,(ix+%d); ld (b80_clip_columns),a", JOB_COLUMNS);
    z80(z, "ld a,(ix+%d); ld (b80_clip_lines),a; jp b80_sprite_clipped", JOB_LINES);
}

/* A sprite that has all its columns is drawn whole, and its hook sends the rows that are outside
 * the window to the ROM. */
static void emit_cut(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_cut:; push hl; ld h,d; ld a,e; add a,%d; ld l,a; ld a,c", SPRITE_MASKED);
    jobs_emit_routine(z);
    z80(z, "ex (sp),hl; ld ix,(scene_job_at); ld iy,scene_cut_row; ld a,(ix+%d); sub b; ld b,a",
        JOB_TOP);
    z80(z, "jr nc,1$; and 0xF8; add a,a; add a,a; add a,l; ld l,a; ld h,0");
    z80(z, "1$:; ld a,b; ld (scene_cut_line),a; cpl; and 7; inc a; ld b,a; ret");

    z80(z, "scene_cut_row:; ld b,8; ld a,l; add a,32; ld l,a; scene_cut_line = .+1; ld a,0");
    z80(z, "add a,b; ld (scene_cut_line),a; ld h,0; cp %d; ret nc", 8 * scene->view->rows);
    z80(z, "add a,%d; rrca; rrca; rrca; and 0x18; or %d", 8 * scene->view->row,
        scene->target->pages[0] >> 8);
    z80(z, scene->two_pages ? "ld h,a; ld a,(scene_page); add a,h; ld h,a; ret" : "ld h,a; ret");
}

void edge_emit(const Scene *scene) {
    emit_edge(scene);
    emit_clip(scene->code);
    emit_clipped(scene);
    if (edge_can_divert(scene))
        emit_cut(scene);
}
