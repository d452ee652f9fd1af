/* On a screen that is being shown, the window is drawn from the top down. A sprite is due once the
 * rows under it are drawn, and no sooner than any sprite that it covers. Before anything is drawn,
 * the costs are added up to see that the beam will pass no unfinished part.
 *
 * scene_order points at an array of the jobs, in the order that they are to be drawn. */
#include "codegen/scene/scene.h"

/* With a job at either end, and room for an interrupt under them. */
static int32_t array_bytes(const Scene *scene) {
    return 2 * (scene->view->sprites + 3);
}

void order_emit_array(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_array_end = scene_array+%d", array_bytes(scene) - 2);
    z80(z, "ld sp,scene_array_end+2; ld de,scene_end; push de; ld de,%d; inc b; jr 2$", JOB_SIZE);
    z80(z, "1$:; push hl; add hl,de; 2$:; djnz 1$; ld (scene_order),sp");
    if (scene_is_sorted(scene))
        z80(z, "ld hl,scene_floor; push hl");
}

/* The most lines from a job's top to its due one, if it is not put off. */
static int32_t least_lateness(const Scene *scene) {
    return (scene->build->sprites ? scene->build->sprites->height : 1) + 8 * scene_band(scene) - 2;
}

/* An insertion sort, which moves jobs up by pushing them. What lies under SP is always dead, or in
 * DE. IX is the job in hand, and C the line after its due one. */
static void emit_sort(const Scene *scene) {
    Z80 *z = scene->code;
    G_STATIC_ASSERT(JOB_DUE == 0 && JOB_TOP == 1 && JOB_COLUMN == 2 && JOB_COLUMNS == 3);
    z80(z, "scene_sort:; ld a,%d; ld (scene_lateness),a", least_lateness(scene));
    z80(z, "ld a,(scene_visible); sub 2; ret c; inc a; ld b,a; ld (scene_sort_sp),sp");
    z80(z, "ld hl,(scene_order); inc l; inc l");
    z80(z, "1$:; ld e,(hl); inc l; ld d,(hl); inc hl; ld (scene_sorted_to),hl; ld sp,hl; dec hl");
    z80(z, "dec l; ld ixl,e; ld ixh,d; ld a,(de); ld c,a; inc c; jp 3$");
    z80(z, "2$:; push de; 3$:; dec l; ld d,(hl); dec l; ld e,(hl); ld a,(de); cp c; jr c,5$");
    z80(z, "inc e; ld a,(de); dec e; cp c; jp nc,2$");
    /* That one starts no lower than this one ends, so the columns decide. */
    z80(z, "inc e; inc e; ld a,(de); sub (ix+%d); cp (ix+%d); jr c,4$", JOB_COLUMN, JOB_COLUMNS);
    z80(z, "ld iyl,a; inc e; ld a,(de); dec e; dec a; add a,iyl; dec de; dec de; jr nc,2$");
    z80(z, "inc e; inc e; 4$:; dec e; dec e; ld a,(de); ld (ix+%d),a; sub (ix+%d)", JOB_DUE,
        JOB_TOP);
    z80(z, "ld hl,scene_lateness; cp (hl); jr c,5$; ld (hl),a");
    z80(z, "5$:; push ix; ld sp,(scene_sort_sp); scene_sorted_to = .+1; ld hl,0; djnz 1$; ret");
    z80(z, "scene_sort_sp:; dw 0; scene_lateness:; db 0");
}

/* Turns the lines in A into units. A line of the beam is three quarters of one. */
static void emit_units(Z80 *z, char spare) {
    z80(z, "ld %c,a; rrca; rrca; or 0xC0; cpl; sub 0x3F; add a,%c", spare, spare);
}

/* Turns the lines in A into bands. */
static void emit_bands(const Scene *scene) {
    z80_repeat(scene->code, 3 + scene->paired, "rrca");
}

/* Counts B bands, with the slack in A. */
static void emit_rows(const Scene *scene, int32_t label, const char *failure) {
    z80(scene->code, "%d$:; add a,%d; sub (hl); %s; add hl,de; djnz %d$", label,
        UNITS_IN_ROW * scene_band(scene), failure, label);
}

static int32_t job_overhead(const Scene *scene) {
    return MIN(units_above(with_contention(jobs_overhead_tstates(scene))), UINT8_MAX);
}

/* Most pictures would be in time even if every job came before any row, so that is tried first. It
 * returns if so. In: C = the slack, B = the lines that are drawn. Keeps BC, DE and HL. */
static void emit_rough_check(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t band = 8 * scene_band(scene);
    z80(z, "push bc; push hl; push de; ld de,(scene_jobs_cost); ld a,c; sub e; jr c,8$");
    for (int32_t i = 0; i < MIN(job_overhead(scene), 4); i++)
        z80(z, "sub d; jr c,8$");
    if (job_overhead(scene) > 4)
        z80(z, "ld e,%d; 7$:; sub d; jr c,8$; dec e; jr nz,7$", job_overhead(scene) - 4);
    z80(z, "ld c,a; ld a,b; sub %d; jr c,9$", band);
    emit_units(z, 'e');
    z80(z, "scf; sbc a,c; jr nc,8$; 9$:; ld a,(scene_lateness); sub %d",
        band - 1 - scene_ink_lines(scene));
    emit_units(z, 'e');
    z80(z, "ld e,a; ld a,c; sub e; jr c,8$; ld c,a; ld a,%d; sub b", 8 * scene->view->rows);
    emit_bands(scene);
    z80(z, "ld b,a; or a; ld a,c; pop de; push de; jr z,11$");
    emit_rows(scene, 10, "jr c,8$");
    z80(z, "11$:; pop de; pop hl; pop bc; or a; ret; 8$:; pop de; pop hl; pop bc");
}

/* In: A = the units from now until the beam reaches band B, which is drawn; HL = the next one's
 * cost, DE = the distance to the one after. Out: carry if the beam would catch up. */
static void emit_check(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t most = UINT8_MAX - UNITS_IN_ROW * scene_band(scene);
    /* A step's rows cannot gain more than this, and a copy's rows gain nothing. */
    z80(z, "scene_check:; cp %d; jr c,1$; ld a,%d; 1$:; ld c,a; ld a,b; inc a", most, most);
    z80_repeat(z, 3 + scene->paired, "add a,a");
    z80(z, "ld b,a");
    emit_rough_check(scene);
    z80(z, "ld a,c; ex af,af'; ld a,b; exx; ld b,a; ld hl,(scene_order)");
    z80(z, "2$:; ld e,(hl); inc l; ld d,(hl); inc hl; ld a,(de); sub b; jr c,5$");
    z80(z, "ld c,b; add a,b; inc a; ld b,a; jr nz,3$; ld a,%d; cp c; ret z; 3$:; sub c",
        8 * scene->view->rows);
    emit_bands(scene);
    z80(z, "exx; ld b,a; ex af,af'");
    emit_rows(scene, 4, "ret c");
    z80(z, "ex af,af'; exx; ld a,b; or a; ret z");
    /* The job must be done by its top line. */
    z80(z, "5$:; ex de,hl; inc l; ld a,b; sub %d; sub (hl); jr nc,6$; xor a; 6$:",
        8 * scene_band(scene) - scene_ink_lines(scene));
    emit_units(z, 'c');
    z80(z, "ld c,a");
    z80_repeat(z, JOB_COST - JOB_TOP, "inc l");
    z80(z, "ex af,af'; sub (hl); ret c; sub %d; ret c; cp c; ret c; ex af,af'; ex de,hl; jp 2$",
        job_overhead(scene));
}

void order_emit(const Scene *scene) {
    int32_t size = array_bytes(scene);
    scene_space(scene, "scene_array", PLACE_FAST, size,
                scene_is_sorted(scene) ? 1 << g_bit_storage((gulong)size - 1) : 0);
    /* These jobs are due before any other, and never. */
    z80(scene->code, "scene_floor:; db 0; scene_end:; db %d", LIST_END);
    if (!scene_is_sorted(scene))
        return;
    emit_sort(scene);
    emit_check(scene);
}
