/* Sprites, from b80_place to the screen. Each becomes a job in a list. */
#include "codegen/scene/scene.h"
#include "codegen/sprite_layout.h"

enum {
    DRAW_TSTATES = 220,
    RUNS_CALL_TSTATES = 260,
    COPY_CALL_TSTATES = 160,
    INK_ROW_TSTATES = 400,
    INK_CELL_TSTATES = 60,
};

int32_t jobs_overhead_tstates(const Scene *scene) {
    int32_t tstates = DRAW_TSTATES + (scene->method == SCROLLER_RUNS ? RUNS_CALL_TSTATES
                                      : scene->two_pages             ? 0
                                                                     : COPY_CALL_TSTATES);
    if (scene->inks) {
        const Sprites *sprites = scene->build->sprites;
        tstates += cells_touched(sprites->height) *
                   (INK_ROW_TSTATES + cells_touched(sprites->width) * INK_CELL_TSTATES);
    }
    return tstates;
}

int32_t jobs_prepare_tstates(const Scene *scene) {
    return 300 +
           (1300 + scene_is_sorted(scene) * 130 * scene->view->sprites) * scene->view->sprites;
}

static bool draws_sprites(const Scene *scene) {
    return scene->build->sprites && build_uses(scene->build, "_b80_place");
}

static int32_t batch_bytes(const Scene *scene) {
    return JOB_SIZE * scene->view->sprites;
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

/* Code in contended memory takes up to half as long again. In: HL = a job's code, A' = its cost.
 * Clobbers: AF, H. */
static void emit_slow_test(const Scene *scene) {
    if (!scene_is_sorted(scene))
        return;
    z80(scene->code, "ld a,h; %s; jr c,9$", scene->two_pages ? "sub 0x80; cp 0x40" : "rla");
    z80(scene->code, "ex af,af'; ld h,a; srl h; adc a,h; jr nc,8$; sbc a,a; 8$:; ex af,af'; 9$:");
}

/* A sprite that is not wholly in the window. In: HL = the frame's width, BC = x, DE = y. */
static void emit_edge(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_edge_down:; dec l; ld b,0; ld d,b");
    z80(z, "scene_edge:; push hl; push de; ld a,c; and 7; ld (scene_edge_shift),a");
    z80(z, "add a,(hl); add a,7; rrca; rrca; rrca; and 31");
    z80_repeat(z, 3, "sra b; rr c");
    z80(z, "ld h,b; ld l,c; ld b,a; ld c,%d; call scene_clip; jp c,scene_job_done",
        scene->view->columns);
    z80(z, "ld (scene_edge_columns),de; add a,a; add a,a; add a,a; scene_edge_shift = .+1; or 0");
    z80(z, "ld (scene_edge_shift),a; pop de; pop hl; inc l; ld b,(hl); ld a,l; add a,%d; ld l,a",
        SPRITE_CLIPPED_COST - SPRITE_HEIGHT);
    z80(z, "ld a,(hl); ex af,af'; ex de,hl; ld c,%d; call scene_clip; jp c,scene_job_done",
        8 * scene->view->rows);
    z80(z, "ld hl,scene_clipped; push hl; ld hl,(scene_edge_shift); ld h,a; push hl");
    if (draws_sprites(scene)) {
        z80(z, "ld hl,b80_sprite_clipped");
        emit_slow_test(scene);
    }
    z80(z, "scene_edge_columns = .+1; ld bc,0; jp scene_job_rest");
}

/* In: BC = x and DE = y in the window, HL = the frame's width. Pushes the routine and its BC. Out:
 * BC = columns, DE = lines, A' = cost. */
static void emit_whole(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld a,b; or d; jp nz,scene_edge; ld a,(hl); dec a; add a,c; jp c,scene_edge");
    if (scene->view->columns < 32)
        z80(z, "cp %d; jp nc,scene_edge", 8 * scene->view->columns);
    z80(z, "ld b,a; inc l; ld a,(hl); ld d,a; add a,e; jp c,scene_edge_down");
    z80(z, "cp %d; jp nc,scene_edge_down", 8 * scene->view->rows + 1);
    G_STATIC_ASSERT(SPRITE_COST == SPRITE_MASKED + 2);
    z80(z, "ld a,l; add a,%d; ld l,a", SPRITE_COST - SPRITE_HEIGHT);
    if (scene_has_beam(scene))
        z80(z, "ld a,(hl); ex af,af'");
    z80(z, "dec l; ld a,c; and 7; add a,a; dec l; or (hl); inc l; ld h,(hl); ld l,a");
    z80(z, "ld a,(hl); inc l; ld h,(hl); ld l,a; push hl");
    emit_slow_test(scene);
    z80(z, "ld a,c; and 7; ld l,a");
    if (scene_has_beam(scene))
        z80(z, "ld a,e; cpl; and 7; inc a; ld h,a");
    z80(z, "push hl; ld a,c; rrca; rrca; rrca; and 31; ld c,a");
    z80(z, "ld a,b; rrca; rrca; rrca; and 31; sub c; inc a; ld b,a");
}

/* Turns the sprites placed into a list of jobs, once a picture. Those outside the window are left
 * out. SP runs through each job, but an interrupt finds only bytes under it that have been read or
 * are yet to be written. A quick picture needs the last list too, so two batches take turns. */
static void emit_prepare(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_prepare:; scene_prepared = .+1; ld a,0; or a; ret nz");
    z80(z, "ld c,a; inc a; ld (scene_prepared),a");
    if (scene->quick)
        z80(z, "ld hl,(scene_head); ld (scene_last_head),hl; ld a,(scene_visible); "
               "ld (scene_last_visible),a");
    z80(z, "ld hl,scene_end; ld (scene_head),hl");
    order_emit_start(scene);
    z80(z, "ld a,(scene_placed); or a; jp z,scene_jobs_done; ld b,a; ld de,%d; exx", JOB_SIZE);
    z80(z, "ld bc,(_b80_view_x); ld hl,0; sbc hl,bc; ld (scene_minus_x),hl; or a");
    z80(z, "ld bc,(_b80_view_y); ld hl,0; sbc hl,bc; ld (scene_minus_y),hl");
    z80(z, "ld (scene_jobs_sp),sp; scene_batch = .+2; ld ix,scene_jobs+%d", JOB_INPUT);

    z80(z, "scene_job:; ld sp,ix; pop hl; scene_minus_x = .+1; ld de,0; add hl,de; ld b,h; ld c,l");
    z80(z, "pop hl; scene_minus_y = .+1; ld de,0; add hl,de; ex de,hl");
    G_STATIC_ASSERT(SPRITE_WIDTH == 1 << 2);
    z80(z, "pop hl; push hl; set 2,l");
    emit_whole(scene);
    z80(z, "scene_job_rest:");
    screen_emit_address(scene, 'e', 'c', "hl");
    z80(z, "push hl");
    if (scene_has_beam(scene))
        z80(z, "ex af,af'; ld h,a; ld a,e; add a,d; dec a; rrca; rrca; rrca; and 31; ld l,a");
    else
        z80(z, "ld l,0");
    z80(z, "push hl; push de; push bc; scene_jobs_sp = .+1; ld sp,0");
    order_emit_insert(scene);
    z80(z, "exx; inc c; exx");
    z80(z, "scene_job_done:; exx; add ix,de; dec b; exx; jp nz,scene_job");
    z80(z, "ld sp,(scene_jobs_sp); exx; xor a; ld (scene_placed),a");
    if (scene->quick)
        z80(z,
            "ld hl,scene_jobs+%d; ld de,(scene_batch); sbc hl,de; ld de,scene_jobs+%d; add hl,de; "
            "ld (scene_batch),hl",
            JOB_INPUT + batch_bytes(scene), JOB_INPUT);
    else
        z80(z, "ld hl,scene_jobs+%d", JOB_INPUT);
    z80(z, "ld (scene_next_job),hl; scene_jobs_done:; ld a,c; ld (scene_visible),a; ret");
}

/* Gives the job's cells its sprite's ink. scene_ink_cell finds an attribute as scene_cell_address
 * does. */
static void emit_ink(Z80 *z) {
    z80(z, "scene_ink:; ld ix,(scene_job_at); scene_ink_frame = .+1; ld hl,0");
    z80(z, "ld a,l; add a,%d; ld l,a", SPRITE_ATTRIBUTE_KEEP);
    z80(z, "ld a,(hl); inc a; ret z; ld e,(hl); inc l; ld d,(hl); push de; pop iy");
    z80(z, "ld a,(ix%+d); and 0xF8", JOB_TOP - JOB_DUE);
    z80(z, "1$:; push af; ld b,a; ld c,(ix%+d)", JOB_COLUMN - JOB_DUE);
    z80(z, "scene_ink_cell = .+1; call scene_attribute_at; ld b,(ix%+d)", JOB_COLUMNS - JOB_DUE);
    z80(z, "2$:; ld a,(hl); and iyl; or iyh; ld (hl),a; inc hl; djnz 2$");
    z80(z, "ld a,(ix%+d); add a,(ix%+d); ld b,a", JOB_TOP - JOB_DUE, JOB_LINES - JOB_DUE);
    z80(z, "pop af; add a,8; cp b; jr c,1$; ret");
}

/* A job's routine, for a sprite at the window's edge. In: B = the lines cut off, C = the shift plus
 * eight times the columns cut off. */
static void emit_clipped(const Scene *scene) {
    Z80 *z = scene->code;
    if (!draws_sprites(scene)) {
        z80(z, "scene_clipped:; scene_clipped_line:; db 0");
        return;
    }
    z80(z, "scene_clipped:; ld ix,(scene_job_at); ld a,b; ld (b80_clip_line),a");
    if (scene_has_beam(scene))
        z80(z, "ld a,(ix%+d); scene_clipped_line = .+1; add a,0; cpl; and 7; inc a; ld b,a",
            JOB_TOP - JOB_DUE);
    z80(z, "ld a,c; rrca; rrca; rrca; and 31; ld (b80_clip_column),a; ld a,c; and 7; ld c,a");
    z80(z, "ld a,(ix%+d); ld (b80_clip_columns),a", JOB_COLUMNS - JOB_DUE);
    z80(z, "ld a,(ix%+d); ld (b80_clip_lines),a; jp b80_sprite_clipped", JOB_LINES - JOB_DUE);
}

/* scene_draw_in_order draws each job once the rows up to its due one are drawn. In: HL = the
 * routine that draws the rows not yet drawn, up to but not including row A. Drawing a job spoils
 * all of it but its link and its rectangle. */
static void emit_draw(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_draw_all:; ld a,%d; ld hl,scene_no_rows", LIST_END);
    z80(z, "scene_draw_in_order:; ld (scene_rows_drawn),a; ld (scene_rows_call),hl");
    z80(z, "ld (scene_draw_sp),sp; ld hl,(scene_head)");
    z80(z, "1$:; ld a,(hl); scene_rows_drawn = .+1; cp 0; jr nc,3$");
    z80(z, "2$:; ld (scene_job_at),hl; inc l; inc l; ld sp,hl; pop hl; pop bc; pop ix; pop de");
    z80(z, "scene_draw_sp = .+1; ld sp,0");
    if (scene->two_pages)
        z80(z, "ld a,(scene_page); add a,h; ld h,a");
    if (scene_has_beam(scene))
        z80(z, "ld iy,scene_next_row");
    z80(z, scene->inks ? "ld (scene_ink_frame),de; call scene_jump_ix; call scene_ink"
                       : "call scene_jump_ix");
    z80(z, "scene_job_at = .+1; ld hl,0; %s; jp 1$", NEXT_JOB);
    z80(z, "3$:; inc a; jr z,4$; ld (scene_rows_drawn),a; push hl; call 5$; pop hl; jp 2$");
    z80(z, "4$:; ld a,%d; 5$:; scene_rows_call = .+1; jp 0", scene->view->rows);
    z80(z, "scene_jump_ix:; jp (ix); scene_no_rows:; ret");
}

void jobs_emit(const Scene *scene) {
    Z80 *z = scene->code;
    scene_space(scene, "scene_jobs", PLACE_FAST, batch_bytes(scene) << scene->quick, JOB_SIZE);
    z80(build_block(scene->build, (BlockSpec){"scene_head", "engine", PLACE_FAST, 90, 2}),
        "dw scene_end; scene_end:; db %d; scene_visible:; db 0", LIST_END);
    emit_place(scene);
    emit_prepare(scene);
    emit_edge(scene);
    emit_clip(z);
    emit_draw(scene);
    emit_clipped(scene);
    if (scene->inks)
        emit_ink(z);
}
