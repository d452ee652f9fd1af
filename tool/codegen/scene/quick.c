/* Decides whether a picture can be quick, and how it starts. If all can be done before the beam
 * arrives, the sprites need no sorting. The routines here give carry, with nothing drawn, if the
 * beam would catch up. */
#include "codegen/scene/quick.h"
#include "../../../runtime/z80/runs.h"

#include <stddef.h>

enum {
    LONGEST_LEAD = 200,
    /* A picture that is further behind than this is sorted at once. */
    UNSORTED_DEBT = 3 * UNITS_IN_ROW,
};

/* For each count of sprites, so many 256ths of a unit each. */
static void emit_multiples(const Scene *scene, const char *label, int32_t each, int32_t rounding) {
    z80(scene->code, "%s:", label);
    for (int32_t count = 0; count <= scene->view->sprites; count++)
        z80(scene->code, "db %d", MIN((count * each + rounding) / 256, UINT8_MAX));
}

/* Shares the erasing between before the interrupt and after. Out: carry if there is no lead left;
 * otherwise C = that, and B = the units that rows can use before the interrupt. Keeps HL. */
static void emit_lead(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t each = budget_erasing(scene);
    z80(z, "scene_lead:; ex de,hl; ld b,0; ld a,(scene_last_visible); ld (scene_late_erases),a");
    z80(z, "ld c,a; ld hl,scene_erasing; add hl,bc; ld a,(hl)");
    if (runs_counts_open(scene)) {
        z80(z, "cp %d; jr z,3$; scene_last_open = .+1; ld c,0", UINT8_MAX);
        z80(z, "ld hl,scene_opening; add hl,bc; sub (hl); 3$:");
    }
    if (scene->head_rows)
        z80(z, "ld (scene_all_erasing),a");
    if (scene->early) {
        z80(z, "ld c,a; ld a,(scene_lacks_bus); or a; ld a,c; jr nz,2$");
        z80(z, "ld a,%d; sub c; jr c,1$; sub %d; jr c,.+3; ld b,a", budget_gap(scene),
            EARLY_ROWS_UNITS);
        z80(z, "xor a; ld (scene_late_erases),a; jr 2$");
        z80(z, "1$:; ld hl,scene_late_erases; ld a,(hl); sub %d; ld (hl),a",
            MIN(budget_gap(scene) * 256 / MAX(each, 1), scene->view->sprites));
        z80(z, "ld c,a; ld hl,scene_erasing; add hl,bc; ld a,(hl); 2$:");
    }
    if (scene_has_extras(scene))
        z80(z, "ld c,a; scene_extra = .+1; ld a,0; or a; jr z,.+4; ld b,0; add a,c; ret c");
    z80(z, "ex de,hl; ld c,a; ld a,%d; sub c; ld c,a; ret",
        CLAMP(budget_lead(scene), 0, LONGEST_LEAD));
    emit_multiples(scene, "scene_erasing", each, 255);
    if (runs_counts_open(scene))
        emit_multiples(scene, "scene_opening", MAX(0, each - runs_open_tstates(scene)), 0);
}

static int32_t cost_stride(const Scene *scene) {
    return (int32_t)sizeof(b80_entry) * scene_band(scene);
}

/* Takes as many of the top rows as fit in A units to be drawn before the interrupt. In: HL = the
 * first one's cost. Out: HL = the next one's, DE = the distance between costs, B = the bands left.
 */
static void emit_early_rows(const Scene *scene, int32_t rows) {
    Z80 *z = scene->code;
    z80(z, "ld de,%d; ld b,%d", cost_stride(scene), rows / scene_band(scene));
    if (scene->early)
        z80(z, "or a; jr z,5$; 4$:; sub (hl); jr c,5$; add hl,de; djnz 4$; 5$:");
    z80(z, "ld a,%d; sub b", rows / scene_band(scene));
    z80_repeat(z, 3 + scene->paired, "add a,a");
    z80(z, "ld (scene_early_lines),a; ld (scene_next_cost),hl");
}

/* Out: A = what the jobs cost, unsorted. Clobbers: DE, HL. */
static void emit_jobs_cost(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld de,(scene_jobs_cost); ld a,e; ld e,d; ld d,0; ld hl,scene_overheads; add hl,de");
    z80(z, "add a,(hl); jr c,scene_quick_sorted");
}

/* In: HL = the top row's entry. */
static void emit_step(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_quick_step:; call scene_runs_start; call scene_lead; ret c");
    G_STATIC_ASSERT(offsetof(b80_entry, cost) == 2);
    z80(z, "inc hl; inc hl; ld a,b; ld ix,scene_runs_rows");
    if (scene->head_rows)
        z80(z, "ld (scene_first_cost),hl");
    emit_early_rows(scene, scene->view->rows);
    z80(z, "exx");
    emit_jobs_cost(scene);
    z80(z, "exx; sub c; jr c,6$; cp %d; jr nc,scene_quick_sorted", UNSORTED_DEBT);
    z80(z, "6$:; add a,%d; inc b; jr 8$", 256 - UNSORTED_DEBT);
    z80(z,
        "7$:; add a,(hl); jr c,scene_quick_sorted; add hl,de; 8$:; djnz 7$; jr scene_quick_debt");
}

static void emit_still(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_quick_still:; ld hl,0; ld (scene_next_cost),hl; call scene_lead; ret c");
    z80(z, "ld a,%d; ld (scene_early_lines),a; ld ix,scene_no_rows", 8 * scene->view->rows);
    emit_jobs_cost(scene);
    z80(z, "sub c; jr c,6$; cp %d; jr nc,scene_quick_sorted; 6$:; add a,%d", UNSORTED_DEBT,
        256 - UNSORTED_DEBT);
}

/* In: A = 256 - UNSORTED_DEBT, plus the units by which the picture ends after the beam has reached
 * the window. Those of the last jobs that are not done by then must lie low enough. */
static void emit_unsorted_test(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t overhead = units_above(256 * with_contention(jobs_draw_tstates(scene)));
    z80(z, "scene_quick_debt:; sub %d; jp c,scene_start_unsorted", 256 - UNSORTED_DEBT);
    z80(z, "ld hl,scene_array_end; 1$:; jp z,scene_start_unsorted");
    z80(z, "ld b,a; dec hl; ld d,(hl); dec hl; ld e,(hl); ex de,hl; ld a,(hl); or a");
    /* A line of the beam is three quarters of a unit. */
    z80(z, "jr z,scene_quick_sorted; inc l; ld a,(hl)");
    if (scene->inks)
        z80(z, "and 0xF8");
    z80(z, "ld iyl,a; rrca; rrca; or 0xC0; cpl; sub 0x40");
    z80(z, "add a,iyl; jr nc,scene_quick_sorted; cp b; jr c,scene_quick_sorted; ld a,b");
    z80_repeat(z, JOB_COST - JOB_TOP, "inc l");
    z80(z, "sub (hl); ex de,hl; jr c,2$; sub %d; jr nc,1$; 2$:; jp scene_start_unsorted",
        MIN(overhead / 256, UINT8_MAX));
}

/* In: C = the lead. */
static void emit_sorted_test(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_quick_sorted:; ld a,c; sub %d; ret c; ld (scene_row_lead),a",
        UNITS_IN_ROW * scene_band(scene));
    z80(z, "push ix; call scene_sort; pop ix; call scene_check_rows; jp nc,scene_start_sorted");
    if (scene->head_rows) {
        z80(z, "ld a,(scene_next_cost+1); sub 1; ret c; ld a,(scene_lacks_bus); or a");
        z80(z, scene_has_extras(scene) ? "ld hl,scene_extra; or (hl); scf; ret nz" : "scf; ret nz");
        z80(z, "ld a,%d; scene_all_erasing = .+1; sub 0; ret c; scene_first_cost = .+1; ld hl,0",
            MIN(budget_head_gap(scene, scene->head_rows) - EARLY_ROWS_UNITS, UINT8_MAX));
        emit_early_rows(scene, scene->head_rows);
        z80(z, "call scene_check_rows; jp nc,scene_start_ahead");
    }
    z80(z, "ret");

    z80(z, "scene_check_rows:; scene_row_lead = .+1; ld c,0; scene_next_cost = .+1; ld hl,0");
    z80(z, "xor a; ld d,a; cp h; jr nz,1$; ld hl,scene_no_cost; ld e,d; jr 2$");
    /* Each row that is drawn early gives the rest its time. */
    G_STATIC_ASSERT(UNITS_IN_ROW == 6);
    z80(z, "1$:; ld e,%d; ld a,(scene_early_lines); rrca; rrca", cost_stride(scene));
    z80(z, "2$:; ld b,a; add a,a; add a,b; add a,c");
    z80_repeat(z, scene_band(scene), "srl b");
    z80(z, "dec b; jp scene_check; scene_no_cost:; db 0");
}

void quick_emit(const Scene *scene) {
    bool runs = scene->method == SCROLLER_RUNS;
    emit_lead(scene);
    emit_multiples(scene, "scene_overheads",
                   units_above(256 * with_contention(jobs_draw_tstates(scene))), 255);
    if (runs)
        emit_step(scene);
    if (!runs || !scene->smooth_x)
        emit_still(scene);
    emit_unsorted_test(scene);
    emit_sorted_test(scene);
    start_emit(scene);
}
