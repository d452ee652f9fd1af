/* On a screen that is being shown, the window is drawn from the top down. A sprite is due once the
 * rows under it are drawn, and no sooner than any sprite that it covers. Before anything is drawn,
 * the costs are added up to see that the beam will pass no unfinished part. */
#include "codegen/scene/scene.h"

/* scene_dues has for each job the last line of the row when it is due, and its top line.
 * scene_bands has for each row the cost of the jobs then due, and the most lines from such a job's
 * top to that last line. */
static void emit_tables(const Scene *scene) {
    int32_t dues = 2 * MAX(scene->view->sprites, 1), size = dues + 2 * scene->view->rows;
    scene_space(scene, "scene_dues", PLACE_FAST, size, 1 << g_bit_storage((gulong)size - 1));
    z80(scene->code, "scene_bands = scene_dues+%d", dues);
}

/* In: A = the job's due line, L = the top of an earlier job that is due later and starts no lower,
 * IX = the job. The job waits for that one if their columns meet. */
static void emit_straddle(Z80 *z) {
    z80(z, "5$:; ld d,a; push hl; push de; ld a,l; sub <scene_dues; ld l,a; ld h,0");
    z80(z, "add hl,hl; add hl,hl; add hl,hl; ld de,scene_jobs+%d; add hl,de; pop de",
        JOB_COLUMN - 8);
    z80(z, "ld a,(hl); sub (ix+%d); cp (ix+%d); jr c,6$", JOB_COLUMN, JOB_COLUMNS);
    z80(z, "dec a; inc l; add a,(hl)");
    z80(z, "6$:; pop hl; ld a,d; jr nc,3$; dec l; ld a,(hl); inc l; jr 3$");
}

/* Fills in the tables. In: A = the last line of the first row at which a job may be due. Out: carry
 * if the costs are too great to count. */
static void emit_sort(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_sort:; ld (scene_first_due),a; ld hl,0; ld d,h; ld e,h; add hl,sp");
    z80(z, "ld sp,scene_bands+%d", 2 * scene->view->rows);
    z80_repeat(z, scene->view->rows, "push de");
    z80(z, "ld sp,hl; ld a,(scene_visible); or a; ret z; ld (scene_sort_count),a");
    z80(z, "ld ix,scene_jobs; ld c,e; ld h,>scene_dues");
    z80(z, "1$:; ld a,(ix+%d); ld e,a; add a,(ix+%d); dec a; or 7", JOB_TOP, JOB_LINES);
    z80(z, "scene_first_due = .+1; ld b,0; cp b; jr nc,7$; ld a,b");
    z80(z, "7$:; ld l,<scene_dues; inc c; ld b,c; jr 4$");
    z80(z, "2$:; cp (hl); inc hl; jr nc,3$; cp (hl); jr nc,5$; 3$:; inc l; 4$:; djnz 2$");
    z80(z, "ld (hl),a; inc l; ld (hl),e");
    z80(z, "ld d,a; rrca; rrca; and 0x3E; add a,<scene_bands; ld l,a");
    z80(z, "ld a,(ix+%d); add a,(hl); ret c; cp 255; ccf; ret c; ld (hl),a", JOB_COST);
    z80(z, "inc l; ld a,d; sub e; cp (hl); jr c,8$; ld (hl),a");
    z80(z, "8$:; ld de,%d; add ix,de; ld a,c; scene_sort_count = .+1; cp 0; jr c,1$; ret",
        JOB_SIZE);
    emit_straddle(z);
}

/* In: A = the first row to count, HL = the units from now until the beam reaches it, HL' = that
 * row's cost, DE' = the distance to the next row's. Out: carry if the beam would catch up. */
static void emit_check(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_check:; add a,a; add a,<scene_bands; ld c,a; ld b,>scene_bands; ld d,0");
    z80(z, "1$:; exx; ld a,(hl); add hl,de; exx; ld e,a; or a; sbc hl,de; ret c");
    z80(z, "ld a,(bc); inc c; or a; jr nz,3$");
    z80(z, "2$:; inc c; ld e,%d; add hl,de; ld a,c; sub <(scene_bands+%d); jr nz,1$; ret",
        UNITS_IN_ROW, 2 * scene->view->rows);
    z80(z, "3$:; ld e,a");
    z80_repeat(z, UNITS_IN_SPRITE_COST, "sbc hl,de; ret c");
    z80(z, "ld a,(bc); sub 7; jr c,2$; ld e,a; push hl");
    z80_repeat(z, UNITS_IN_LINE, "sbc hl,de; jr c,4$");
    z80(z, "pop hl; jr 2$; 4$:; pop hl; ret");
}

/* Draws the rows and the jobs in the order of the tables. In: HL = the routine that draws the rows
 * not yet drawn, up to row A. */
static void emit_draw(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_draw_in_order:; ld (scene_rows_call),hl; push hl");
    z80(z, "ld hl,scene_bands; ld b,%d; xor a", scene->view->rows);
    z80(z, "1$:; cp (hl); jr nz,3$; 2$:; inc l; inc l; djnz 1$; ld a,%d; ret",
        scene->view->rows - 1);
    z80(z, "3$:; push hl; push bc; ld a,%d; sub b; push af; scene_rows_call = .+1; call 0",
        scene->view->rows);
    z80(z, "pop af; add a,a; add a,a; add a,a; or 7; ld hl,(scene_visible-1); ld b,h");
    z80(z, "ld hl,scene_dues; 4$:; cp (hl); jr z,6$; 5$:; inc l; inc l; djnz 4$");
    z80(z, "pop bc; pop hl; xor a; jr 2$");
    z80(z, "6$:; push hl; push bc; ld a,l; sub <scene_dues; ld l,a; ld h,0");
    z80(z, "add hl,hl; add hl,hl; add hl,hl; ld de,scene_jobs+%d; add hl,de; call scene_draw",
        JOB_TOP);
    z80(z, "pop bc; pop hl; ld a,(hl); jr 5$");
}

void order_emit(const Scene *scene) {
    emit_tables(scene);
    emit_sort(scene);
    emit_check(scene);
    emit_draw(scene);
}
