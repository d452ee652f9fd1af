/* Sprites, from b80_place to the screen. Each that shows becomes a job. */
#include "codegen/scene/scene.h"
#include "codegen/sprite_layout.h"

enum {
    PLACED_BYTES = 6, /* x, y and the frame */

    /* T-states. */
    DRAW_TSTATES = 225,
    RUNS_CALL_TSTATES = 285,
    COPY_CALL_TSTATES = 215,
    INK_ROW_TSTATES = 400,
    INK_CELL_TSTATES = 60,
    PREPARE_TSTATES = 300,
    JOB_TSTATES = 1500, /* of one at the window's edge */
    PASSING_TSTATES = 130,
};

int32_t jobs_draw_tstates(const Scene *scene) {
    const Sprites *sprites = scene->build->sprites;
    if (!scene->inks)
        return DRAW_TSTATES;
    return DRAW_TSTATES + cells_touched(sprites->height) *
                              (INK_ROW_TSTATES + cells_touched(sprites->width) * INK_CELL_TSTATES);
}

int32_t jobs_overhead_tstates(const Scene *scene) {
    return jobs_draw_tstates(scene) + (scene->method == SCROLLER_RUNS ? RUNS_CALL_TSTATES
                                       : scene->two_pages             ? 0
                                                                      : COPY_CALL_TSTATES);
}

int32_t jobs_prepare_tstates(const Scene *scene) {
    int32_t count = scene->view->sprites;
    return PREPARE_TSTATES +
           count * (JOB_TSTATES + scene_is_sorted(scene) * PASSING_TSTATES * count / 2);
}

static int32_t batch_bytes(const Scene *scene) {
    return JOB_SIZE * scene->view->sprites;
}

/* With two bytes before them for an interrupt to spoil. */
static int32_t placed_bytes(const Scene *scene) {
    return (2 + PLACED_BYTES * scene->view->sprites + JOB_SIZE - 1) / JOB_SIZE * JOB_SIZE;
}

static void emit_place(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "_b80_place:; pop iy; ld b,h; ld c,l; scene_next_place = .+1; ld hl,scene_placed+2");
    z80(z, "ld a,l; cp <(scene_placed+%d); jr z,1$", 2 + PLACED_BYTES * scene->view->sprites);
    z80(z, "ld (hl),e; inc l; ld (hl),d; inc hl; pop de; ld (hl),e; inc l; ld (hl),d; inc hl");
    z80(z, "ld (hl),c; inc l; ld (hl),b; inc hl; ld (scene_next_place),hl; jp (iy)");
    z80(z, "1$:; pop de; jp (iy)");
}

void jobs_emit_routine(Z80 *z) {
    z80(z, "and 7; add a,a; or (hl); inc l; ld h,(hl); ld l,a");
    z80(z, "ld a,(hl); inc l; ld h,(hl); ld l,a");
}

void jobs_emit_slow_test(const Scene *scene) {
    if (scene_is_sorted(scene))
        z80(scene->code, scene->two_pages ? "ld a,h; sub 0x80; cp 0x40; call nc,scene_slow_code"
                                          : "bit 7,h; call z,scene_slow_code");
}

/* In: BC = x and DE = y in the window, HL = the frame's width. Pushes the routine and its BC. Out:
 * C = the first column and B how many, E = the top and D the lines, A' = the cost. */
static void emit_whole(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld a,b; or d; jr nz,scene_to_edge; ld a,(hl); dec a; add a,c; jr c,scene_to_edge");
    if (scene->view->columns < 32)
        z80(z, "cp %d; jr nc,scene_to_edge", 8 * scene->view->columns);
    z80(z, "ld b,a; inc l; ld a,(hl); ld d,a; add a,e; jr c,scene_to_edge_down");
    z80(z, "cp %d; jr nc,scene_to_edge_down", 8 * scene->view->rows + 1);
    G_STATIC_ASSERT(SPRITE_COST == SPRITE_MASKED + 2);
    if (scene_is_sorted(scene))
        z80(z, "ld a,l; add a,%d; ld l,a; ld a,(hl); ex af,af'; dec l; dec l",
            SPRITE_COST - SPRITE_HEIGHT);
    else
        z80(z, "ld a,l; add a,%d; ld l,a", SPRITE_MASKED - SPRITE_HEIGHT);
    z80(z, "ld a,c");
    jobs_emit_routine(z);
    z80(z, "push hl");
    jobs_emit_slow_test(scene);
    z80(z, "ld a,c; and 7; ld l,a");
    if (scene_has_beam(scene))
        z80(z, "ld a,e; cpl; and 7; inc a; ld h,a");
    z80(z, "push hl; ld a,c; rrca; rrca; rrca; and 31; ld c,a");
    z80(z, "ld a,b; rrca; rrca; rrca; and 31; sub c; inc a; ld b,a");
}

/* A quick picture needs the last jobs too, so two batches take turns. */
static void emit_batch(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t first = placed_bytes(scene) + batch_bytes(scene);
    if (!scene->quick) {
        z80(z, "ld hl,scene_placed+%d", first);
        return;
    }
    if (runs_counts_open(scene))
        z80(z, "ld hl,scene_open_jobs; ld a,(hl); ld (hl),0; ld (scene_last_open),a");
    z80(z, "ld hl,(scene_next_job); ld (scene_erase_list),hl; ld a,(scene_visible)");
    z80(z, "ld (scene_last_visible),a; scene_batch = .+1; ld hl,scene_placed+%d", first);
    z80(z, "scene_last_batch = .+1; ld de,scene_placed+%d", first + batch_bytes(scene));
    z80(z, "ld (scene_last_batch),hl; ld (scene_batch),de");
}

/* Turns the sprites placed into jobs, once a picture. SP reads the one and pushes the
 * other, so an interrupt finds only bytes under it that have been read or are yet to be written.
 * The other set has HL at the next sprite, B the count of jobs and C their cost. */
static void emit_prepare(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_prepare:; scene_prepared = .+1; ld a,0; or a; ret nz");
    z80(z, "inc a; ld (scene_prepared),a; ld (scene_jobs_sp),sp");
    if (scene->method == SCROLLER_RUNS)
        z80(z, "call scene_locate");
    emit_batch(scene);
    z80(z, "ld (scene_next_job),hl");
    z80(z, "ld bc,(_b80_view_x); xor a; ld h,a; ld l,a; sbc hl,bc; ld (scene_minus_x),hl");
    z80(z, "ld bc,(_b80_view_y); xor a; ld h,a; ld l,a; sbc hl,bc; ld (scene_minus_y),hl");
    z80(z, "ld a,(scene_next_place); ld (scene_placed_end),a; ld hl,scene_placed+2");
    z80(z, "ld (scene_next_place),hl; ld de,%d; ld bc,0; jp scene_job_test", PLACED_BYTES);
    z80(z, "scene_to_edge_down:; dec l; ld b,0; ld d,b; scene_to_edge:; jp scene_edge");

    z80(z, "scene_job:; ld sp,hl; add hl,de; exx");
    z80(z, "pop hl; scene_minus_x = .+1; ld de,0; add hl,de; ld b,h; ld c,l");
    z80(z, "pop hl; scene_minus_y = .+1; ld de,0; add hl,de; ex de,hl");
    G_STATIC_ASSERT(SPRITE_WIDTH == 1 << 2);
    z80(z, "pop hl; scene_next_job = .+1; ld sp,0; push hl; set 2,l");
    emit_whole(scene);
    z80(z, "scene_job_rest:");
    screen_emit_address(scene, 'e', 'c', "hl");
    z80(z, "push hl; ld h,d");
    if (scene_is_sorted(scene))
        z80(z, "ex af,af'; ld l,a; ex af,af'; push hl; ld a,e; add a,d; dec a; or %d",
            8 * scene_band(scene) - 1);
    else
        z80(z, "push hl; ld a,7");
    z80(z, "push bc; ld d,e; ld e,a; push de");
    if (scene->method == SCROLLER_RUNS && !scene->smooth_x)
        runs_emit_flat(scene);
    z80(z, "push hl; ld (scene_next_job),sp; exx; inc b");
    if (scene_is_sorted(scene))
        z80(z, "ex af,af'; add a,c; ld c,a; jr c,scene_dear_jobs");
    z80(z, "scene_job_test:; ld a,l; scene_placed_end = .+1; cp 0; jp nz,scene_job");
    G_STATIC_ASSERT(JOB_FLAT == -2);
    z80(z, "ld (scene_jobs_cost),bc; ld hl,(scene_next_job); inc l; inc l");
    order_emit_array(scene);
    z80(z, "scene_jobs_sp = .+1; ld sp,0; ret");
    z80(z, "scene_job_hidden:; exx; jr scene_job_test");
    z80(z, "scene_jobs_cost:; db 0; scene_visible:; db 0");
    if (!scene_is_sorted(scene))
        return;
    z80(z, "scene_dear_jobs:; ld c,%d; jr scene_job_test", UINT8_MAX);
    /* Code in contended memory takes up to half as long again. */
    z80(z, "scene_slow_code:; ex af,af'; ld h,a; srl h; adc a,h; jr nc,1$; sbc a,a");
    z80(z, "1$:; ex af,af'; ret");
}

/* Gives the job's cells its sprite's ink. scene_ink_cell finds an attribute as scene_attribute_at
 * does. */
static void emit_ink(Z80 *z) {
    z80(z, "scene_ink:; ld ix,(scene_job_at); scene_ink_frame = .+1; ld hl,0");
    z80(z, "ld a,l; add a,%d; ld l,a", SPRITE_ATTRIBUTE_KEEP);
    z80(z, "ld a,(hl); inc a; ret z; ld e,(hl); inc l; ld d,(hl); push de; pop iy");
    z80(z, "ld a,(ix+%d); and 0xF8", JOB_TOP);
    z80(z, "1$:; push af; ld b,a; ld c,(ix+%d)", JOB_COLUMN);
    z80(z, "scene_ink_cell = .+1; call scene_attribute_at; ld b,(ix+%d)", JOB_COLUMNS);
    z80(z, "2$:; ld a,(hl); and iyl; or iyh; ld (hl),a; inc hl; djnz 2$");
    z80(z, "ld a,(ix+%d); add a,(ix+%d); ld b,a", JOB_TOP, JOB_LINES);
    z80(z, "pop af; add a,8; cp b; jr c,1$; ret");
}

/* scene_draw_in_order draws each job once the rows up to its due one are drawn. In: A = the lines
 * that are; HL = the routine that draws the others, down to but not including line A. An interrupt
 * may spoil all of a job that comes after its address. */
static void emit_draw(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_draw_all:; ld a,%d; ld hl,scene_no_rows", LIST_END);
    z80(z, "scene_draw_in_order:; ld (scene_lines_drawn),a; ld (scene_rows_call),hl");
    z80(z, "ld (scene_draw_sp),sp; jr scene_next_draw");
    z80(z, "scene_draw_job:; ld (scene_job_at),hl; ld a,l; add a,%d; ld l,a", JOB_ADDRESS);
    z80(z, "di; ld sp,hl; ei; pop de; pop bc; pop ix; pop hl; scene_draw_sp = .+1; ld sp,0");
    z80(z, "ex de,hl");
    if (scene->two_pages)
        z80(z, "ld a,(scene_page); add a,h; ld h,a");
    if (scene_has_beam(scene))
        z80(z, "ld iy,scene_next_row");
    z80(z, scene->inks ? "ld (scene_ink_frame),de; call scene_jump_ix; call scene_ink"
                       : "call scene_jump_ix");
    z80(z, "scene_next_draw:; scene_order = .+1; ld sp,0; pop hl; ld (scene_order),sp");
    z80(z, "ld a,(hl); scene_lines_drawn = .+1; cp 0; jp c,scene_draw_job");
    z80(z, "ld sp,(scene_draw_sp); inc a; jr z,1$; ld (scene_lines_drawn),a");
    z80(z, "push hl; scene_rows_call = .+1; call 0; pop hl; jp scene_draw_job");
    z80(z, "1$:; ld a,%d; ld ix,(scene_rows_call)", 8 * scene->view->rows);
    z80(z, "scene_jump_ix:; jp (ix); scene_no_rows:; ret; scene_job_at:; dw 0");
}

void jobs_emit(const Scene *scene) {
    scene_space(scene, "scene_placed", PLACE_FAST,
                placed_bytes(scene) + (batch_bytes(scene) << scene->quick), JOB_SIZE);
    emit_place(scene);
    emit_prepare(scene);
    emit_draw(scene);
    order_emit(scene);
    edge_emit(scene);
    if (scene->inks)
        emit_ink(scene->code);
}
