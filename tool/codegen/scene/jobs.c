/* Sprites, from b80_place to the screen. */
#include "codegen/scene/scene.h"
#include "codegen/sprite_layout.h"

enum { DRAW_TSTATES = 750, SCAN_TSTATES = 33, INK_ROW_TSTATES = 420, INK_CELL_TSTATES = 60 };

int32_t jobs_overhead(const Scene *scene) {
    int32_t tstates = DRAW_TSTATES + SCAN_TSTATES * scene->view->sprites;
    if (scene->inks) {
        const Sprites *sprites = scene->build->sprites;
        tstates += (sprites->height + 14) / 8 *
                   (INK_ROW_TSTATES + (sprites->width + 14) / 8 * INK_CELL_TSTATES);
    }
    return (units_above(tstates) + UNITS_IN_SPRITE_COST - 1) / UNITS_IN_SPRITE_COST;
}

int32_t jobs_prepare_tstates(const Scene *scene) {
    return 300 + 1300 * scene->view->sprites;
}

static void emit_place(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "_b80_place:; pop iy; ld b,h; ld c,l");
    z80(z, "scene_placed = .+1; ld a,0; cp %d; jr nc,1$; inc a; ld (scene_placed),a",
        scene->view->sprites);
    z80(z, "scene_next_job = .+1; ld hl,scene_jobs+%d", JOB_INPUT);
    z80(z, "ld (hl),e; inc l; ld (hl),d; inc l; pop de; ld (hl),e; inc l; ld (hl),d; inc l");
    z80(z, "ld (hl),c; inc l; ld (hl),b; ld de,%d; add hl,de; ld (scene_next_job),hl; jp (iy)",
        JOB_SIZE - 5);
    z80(z, "1$:; pop de; jp (iy)");
}

/* Clips along one axis. In: HL = position, B = size, C = the window's size. Out: carry if nothing
 * shows; otherwise E = the first place that does, D = how many, A = how many are cut before. */
static void emit_clip(Z80 *z) {
    z80(z, "scene_clip:; xor a; inc h; jr z,1$; dec h; scf; ret nz; ld e,l; jr 2$");
    z80(z, "1$:; ld e,a; sub l; scf; ret z; ld h,a; ld a,b; sub h; ret c; scf; ret z; ld b,a");
    z80(z, "2$:; ld a,c; sub e; ret c; scf; ret z; cp b; jr c,3$; ld a,b");
    z80(z, "3$:; ld d,a; ld a,h; or a; ret");
}

/* A sprite that is not wholly in the window. In: HL = the frame's width, BC = x, DE = y. */
static void emit_edge(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_edge_down:; dec l; ld b,0; ld d,b");
    z80(z, "scene_edge:; push hl; push de; ld a,c; and 7; ld (scene_edge_shift),a");
    z80(z, "add a,(hl); add a,7; rrca; rrca; rrca; and 31");
    z80_repeat(z, 3, "sra b; rr c");
    z80(z, "ld h,b; ld l,c; ld b,a; ld c,%d; call scene_clip; jr c,scene_job_done",
        scene->view->columns);
    z80(z, "ld (scene_edge_columns),de; ld (scene_edge_column),a");
    z80(z, "pop de; pop hl; inc l; ld b,(hl); ld a,l; add a,%d; ld l,a; ld a,(hl); ex af,af'",
        SPRITE_CLIPPED_COST - SPRITE_HEIGHT);
    z80(z, "ex de,hl; ld c,%d; call scene_clip; jr c,scene_job_done", 8 * scene->view->rows);
    z80(z, "ld h,a; scene_edge_column = .+1; ld l,0; push hl; ld hl,scene_clipped; push hl");
    z80(z, "scene_edge_shift = .+1; ld c,0; scene_edge_columns = .+1; ld hl,0; ex af,af'");
    z80(z, "jp scene_job_rest");
}

/* Turns the sprites placed into jobs, once a picture. Those outside the window are dropped. Out:
 * scene_visible, and scene_costs_sum. SP runs through the jobs, but an interrupt finds only bytes
 * under it that have been read or are yet to be written. */
static void emit_prepare(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t width = 8 * scene->view->columns;
    z80(z, "scene_prepare:; scene_prepared = .+1; ld a,0; or a; ret nz");
    z80(z, "ld h,a; ld l,a; ld c,a; inc a; ld (scene_prepared),a");
    z80(z, "ld a,(scene_placed); or a; jp z,scene_jobs_done; ld b,a; ld de,%d; exx", JOB_SIZE);
    z80(z, "ld bc,(_b80_view_x); ld hl,0; sbc hl,bc; ld (scene_minus_x),hl; or a");
    z80(z, "ld bc,(_b80_view_y); ld hl,0; sbc hl,bc; ld (scene_minus_y),hl");
    z80(z, "ld (scene_jobs_sp),sp; ld ix,scene_jobs+%d; ld iy,scene_jobs+%d", JOB_INPUT, JOB_END);

    z80(z, "scene_job:; ld sp,ix; pop hl; scene_minus_x = .+1; ld de,0; add hl,de; ld b,h; ld c,l");
    z80(z, "pop hl; scene_minus_y = .+1; ld de,0; add hl,de; ex de,hl");
    z80(z, "pop hl; ld sp,iy; push hl; ld a,l; add a,%d; ld l,a", SPRITE_WIDTH);
    z80(z, "ld a,b; or d; jp nz,scene_edge; ld a,(hl); dec a; add a,c; jp c,scene_edge");
    if (width < 256)
        z80(z, "cp %d; jp nc,scene_edge", width);
    z80(z, "ld b,a; inc l; ld a,(hl); ld d,a; add a,e; jp c,scene_edge_down");
    z80(z, "cp %d; jp nc,scene_edge_down", 8 * scene->view->rows + 1);
    z80(z, "ld a,l; add a,%d; ld l,a; ld a,(hl); ex af,af'", SPRITE_COST - SPRITE_HEIGHT);
    G_STATIC_ASSERT(SPRITE_COST == SPRITE_MASKED + 2);
    z80(z, "dec l; ld a,c; and 7; add a,a; dec l; or (hl); inc l; ld h,(hl); ld l,a");
    z80(z, "ld a,(hl); inc l; ld h,(hl); ld l,a; push hl; push hl");
    if (scene->quick) {
        /* Code in contended memory takes up to half as long again. */
        z80(z, "ld a,h; %s; jr c,1$", scene->two_pages ? "sub 0x80; cp 0x40" : "rla");
        z80(z, "ex af,af'; ld h,a; srl h; adc a,h; jr nc,2$; sbc a,a; 2$:; ex af,af'; 1$:");
    }
    z80(z, "ld a,c; rrca; rrca; rrca; and 31; ld l,a; ld a,b; rrca; rrca; rrca; and 31");
    z80(z, "sub l; inc a; ld h,a; ld a,c; and 7; ld c,a; ex af,af'");

    /* In: A = cost, C = shift, HL = columns, DE = lines. */
    z80(z, "scene_job_rest:; add a,%d; jr nc,1$; sbc a,a; 1$:", jobs_overhead(scene));
    z80(z, "ld b,a; push bc; push hl; push de");
    z80(z, "exx; add a,l; ld l,a; adc a,h; sub l; ld h,a; inc c; add iy,de; exx");
    z80(z, "scene_job_done:; exx; add ix,de; dec b; exx; jp nz,scene_job");
    z80(z, "scene_jobs_sp = .+1; ld sp,0; exx; xor a; ld (scene_placed),a");
    z80(z, "ld de,scene_jobs+%d; ld (scene_next_job),de", JOB_INPUT);
    z80(z, "scene_jobs_done:; ld (scene_costs_sum),hl; ld a,c; ld (scene_visible),a; ret");
    emit_edge(scene);
    emit_clip(z);
}

/* Gives the job's cells its sprite's ink. scene_ink_cell finds an attribute as scene_cell_address
 * does. */
static void emit_ink(Z80 *z) {
    z80(z, "scene_ink:; ld ix,(scene_job_at); ld a,(ix+%d); add a,%d; ld l,a; ld h,(ix+%d)",
        JOB_FRAME - JOB_TOP, SPRITE_ATTRIBUTE_KEEP, JOB_FRAME + 1 - JOB_TOP);
    z80(z, "ld a,(hl); inc a; ret z; ld e,(hl); inc l; ld d,(hl); push de; pop iy");
    z80(z, "ld a,(ix+0); and 0xF8");
    z80(z, "1$:; push af; rrca; rrca; rrca; ld b,a; ld e,(ix+%d)", JOB_COLUMN - JOB_TOP);
    z80(z, "scene_ink_cell = .+1; call scene_cell_address; ld b,(ix+%d)", JOB_COLUMNS - JOB_TOP);
    z80(z, "2$:; ld a,(hl); and iyl; or iyh; ld (hl),a; inc hl; djnz 2$");
    z80(z, "ld a,(ix+0); add a,(ix+%d); ld b,a", JOB_LINES - JOB_TOP);
    z80(z, "pop af; add a,8; cp b; jr c,1$; ret");
}

static void emit_draw(const Scene *scene) {
    Z80 *z = scene->code;
    /* Draws on the screen. In: HL = a job's top. */
    z80(z, "scene_draw:; ld (scene_job_at),hl");
    if (scene->inks)
        z80(z, "ld de,scene_ink; push de");
    if (scene_has_beam(scene))
        z80(z, "ld iy,scene_next_row");
    z80(z, "ld b,(hl); inc l; inc l; ld e,(hl); inc l; inc l; call scene_address");
    z80(z, "scene_run_job:");
    z80(z, "ld c,(hl); inc l; inc l; push de; ld e,(hl); inc l; ld d,(hl); inc l; inc l; inc l");
    z80(z, "ld a,(hl); inc l; ld h,(hl); ld l,a; ex de,hl; ex (sp),hl; ret");

    /* A job's routine, for a sprite at the window's edge. A game that places nothing has no sprite
     * code to link. */
    z80(z, "scene_clipped:; scene_job_at = .+2; ld ix,0");
    if (scene->build->sprites && build_uses(scene->build, "_b80_place")) {
        z80(z, "ld a,(ix+%d); ld (b80_clip_column),a; ld a,(ix+%d); ld (b80_clip_line),a",
            JOB_CLIP_COLUMN - JOB_TOP, JOB_CLIP_LINE - JOB_TOP);
        z80(z, "ld a,(ix+%d); ld (b80_clip_columns),a", JOB_COLUMNS - JOB_TOP);
        z80(z, "ld a,(ix+%d); ld (b80_clip_lines),a; jp b80_sprite_clipped", JOB_LINES - JOB_TOP);
    } else {
        z80(z, "ret");
    }

    /* Calls DE for each job in turn, with HL at its top. */
    z80(z, "scene_draw_all:; ld de,scene_draw");
    z80(z, "scene_each_job:; scene_visible = .+1; ld a,0; or a; ret z; ld b,a");
    z80(z, "ld (scene_each_call),de; ld hl,scene_jobs+%d", JOB_TOP);
    z80(z, "1$:; push bc; push hl; scene_each_call = .+1; call 0; pop hl; pop bc");
    z80(z, "ld de,%d; add hl,de; djnz 1$; ret", JOB_SIZE);
    if (scene->inks)
        emit_ink(z);
}

void jobs_emit(const Scene *scene) {
    scene_space(scene, "scene_jobs", PLACE_FAST, JOB_SIZE * scene->view->sprites, JOB_SIZE);
    z80(scene->code, "scene_costs_sum:; dw 0");
    emit_place(scene);
    emit_prepare(scene);
    emit_draw(scene);
}
