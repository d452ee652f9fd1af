/* A quick picture is drawn on the visible screen, ahead of the beam. It starts at the interrupt; or
 * early, as soon as the beam has left the screen, with as much as is sure to be done before that.
 * If all can be done before the beam arrives, the sprites need no sorting. */
#include "../../../runtime/z80/runs.h"
#include "codegen/scene/scene.h"

#include <stddef.h>

enum {
    WAKE_TSTATES = 600,     /* from the end of an interrupt to the first drawing, and rounding */
    EARLY_ROWS_UNITS = 2,   /* to start and end them, and for rounding */
    CLEARING_UNITS = 4,     /* likewise */
    BORDER_UNIT = 256,      /* T-states, where there is no contention */
};

/* In 256ths. */
static int32_t erasing_units(const Scene *scene) {
    int32_t plain = patch_tstates(scene, false), contended = patch_tstates(scene, true);
    return MAX(plain * 256 / BORDER_UNIT, units_above(256 * contended));
}

static int32_t gap_units(const Scene *scene) {
    return pace_early_tstates(scene) / BORDER_UNIT;
}

/* From the interrupt until the beam reaches the window. */
static int32_t lead_units(const Scene *scene) {
    int32_t border = scene->target->first_pixel - scene->allowance - WAKE_TSTATES;
    return MAX(border, 0) / BORDER_UNIT +
           units_below(beam_time(scene, 0) - scene->target->first_pixel + MIN(border, 0));
}

int32_t quick_lead_tstates(const Scene *scene, bool early) {
    int32_t sprites = scene->build->sprites ? scene->view->sprites : 0;
    int32_t units = lead_units(scene) - sprites * erasing_units(scene) / 256 +
                    (early ? gap_units(scene) - EARLY_ROWS_UNITS - UNITS_IN_ROW / 2 : 0);
    return units * ROW_TSTATES / UNITS_IN_ROW;
}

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
    z80(z, "scene_lead:; ex de,hl; ld b,0; ld a,(scene_last_visible); ld (scene_late_erases),a");
    z80(z, "ld c,a; ld hl,scene_erasing; add hl,bc; ld a,(hl)");
    if (runs_counts_open(scene))
        z80(z, "cp %d; jr z,3$; scene_last_open = .+1; ld c,0; ld hl,scene_opening; add hl,bc; "
               "sub (hl); 3$:", UINT8_MAX);
    if (scene->early) {
        z80(z, "ld c,a; ld a,(scene_lacks_bus); or a; ld a,c; jr nz,2$");
        z80(z, "ld a,%d; sub c; jr c,1$; sub %d; jr c,.+3; ld b,a", gap_units(scene),
            EARLY_ROWS_UNITS);
        z80(z, "xor a; ld (scene_late_erases),a; jr 2$");
        z80(z, "1$:; ld hl,scene_late_erases; ld a,(hl); sub %d; ld (hl),a",
            MIN(gap_units(scene) * 256 / MAX(erasing_units(scene), 1), scene->view->sprites));
        z80(z, "ld c,a; ld hl,scene_erasing; add hl,bc; ld a,(hl); 2$:");
    }
    z80(z, "ex de,hl; ld c,a; ld a,%d; sub c; ld c,a; ret", CLAMP(lead_units(scene), 0, 200));
    emit_multiples(scene, "scene_erasing", erasing_units(scene), 255);
    if (runs_counts_open(scene))
        emit_multiples(scene, "scene_opening",
                       MAX(0, erasing_units(scene) - runs_open_tstates(scene)), 0);
}

/* Takes the cost of a step's clearing from the lead, and leaves no room for rows. */
static void emit_clearing_cost(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld a,(scene_clearing+1); or a; jr z,2$; push hl; ld hl,(scene_clearing)");
    z80(z, "inc hl; inc hl; ld b,%d; ld a,c; sub %d", scene->view->rows, CLEARING_UNITS);
    z80(z, "1$:; jr c,3$; sub (hl); inc hl; inc hl; inc hl; inc hl; djnz 1$");
    z80(z, "3$:; pop hl; ret c; ld c,a; 2$:");
}

/* In: HL = the top row's entry. Goes on as scene_quick_still does. */
static void emit_step(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t rows = scene->view->rows;
    z80(z, "scene_quick_step:; call scene_runs_start; call scene_lead; ret c");
    if (scene->clears)
        emit_clearing_cost(scene);
    G_STATIC_ASSERT(offsetof(b80_entry, cost) == 2);
    z80(z, "inc hl; inc hl; ld de,%zu; ld a,b; ld b,%d", sizeof(b80_entry), rows);
    if (scene->early)
        z80(z, "or a; jr z,5$; 4$:; sub (hl); jr c,5$; add hl,de; djnz 4$; 5$:");
    z80(z, "ld a,%d; sub b; add a,a; add a,a; add a,a; ld (scene_early_lines),a", rows);
    z80(z, "ld ix,scene_runs_rows; ld (scene_next_cost),hl; ld a,c; inc b; dec b; jr z,scene_quick");
    z80(z, "6$:; sub (hl); jr c,scene_quick_sorted; add hl,de; djnz 6$; jr scene_quick");
}

/* In: A = the units from the end of the rows until the beam reaches the window. Those of the last
 * jobs that are not done by then must lie low enough. */
static void emit_unsorted_test(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t overhead = units_above(256 * with_contention(jobs_draw_tstates(scene)));
    z80(z, "scene_quick:; ld de,(scene_jobs_cost); ld b,a; ld a,e; inc e; jr z,scene_quick_sorted");
    z80(z, "ld e,d; ld d,0; ld hl,scene_overheads; add hl,de; add a,(hl); jr c,scene_quick_sorted");
    z80(z, "sub b; jr c,scene_quick_start; ld hl,scene_array_end");
    z80(z, "1$:; jr z,scene_quick_start; ld b,a; dec hl; ld d,(hl); dec hl; ld e,(hl); ex de,hl");
    /* A line of the beam is three quarters of a unit. */
    z80(z, "inc l; ld a,(hl); rrca; rrca; or 0xC0; cpl; sub 0x40; add a,(hl)");
    z80(z, "jr nc,scene_quick_sorted; cp b; jr c,scene_quick_sorted; ld a,b");
    z80_repeat(z, JOB_COST - JOB_TOP, "inc l");
    z80(z, "sub (hl); ex de,hl; jr c,scene_quick_start; sub %d; jr nc,1$; jr scene_quick_start",
        MIN(overhead / 256, UINT8_MAX));
    emit_multiples(scene, "scene_overheads", overhead, 255);
}

/* In: C = the lead. */
static void emit_sorted_test(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_quick_sorted:; push ix; push bc; call scene_sort; pop bc");
    z80(z, "scene_next_cost = .+1; ld hl,0; ld de,%zu; ld b,-1; ld a,c; sub %d; jr c,2$",
        sizeof(b80_entry), UNITS_IN_ROW);
    z80(z, "ld c,a; ld a,h; or a; ld a,c; jr nz,3$; ld hl,scene_no_cost; ld e,d; jr 1$");
    /* Each row that is drawn early gives the rest its time. */
    z80(z, "3$:; ld a,(scene_early_lines); rrca; rrca; ld b,a; add a,a; add a,b; add a,c; srl b; dec b");
    G_STATIC_ASSERT(UNITS_IN_ROW == 6);
    z80(z, "1$:; call scene_check; 2$:; pop ix; ret c; xor a; jr scene_quick_draw");
}

static void emit_early_start(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld a,(scene_lacks_bus); or a; jr nz,scene_quick_turn; call scene_after_beam");
    z80(z, "ld a,(scene_last_visible); ld hl,scene_late_erases; sub (hl); call scene_erase");
    z80(z, "ld a,(scene_early_lines); or a; jr z,2$; call scene_quick_rows");
    /* Sprites need not wait for the interrupt to pass. */
    z80(z, "ld a,(scene_early_lines); sub %d; ld hl,scene_late_erases; or (hl)",
        8 * scene->view->rows);
    z80(z, "jr z,scene_quick_rest; 2$:; ld a,(scene_base); ld hl,_b80_ticks");
    z80(z, "scene_early_wait:; cp (hl); jr z,scene_early_wait");
    z80(z, "scene_early_done:; jr scene_quick_rest");
}

/* In: A = the lines to draw before any sprite, IX = the routine that draws rows. */
static void emit_drawing(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_quick_start:; ld a,%d", 8 * scene->view->rows);
    z80(z, "scene_quick_draw:; ld (scene_first_lines),a; ld (scene_quick_rows+1),ix");
    if (scene->early)
        emit_early_start(scene);
    z80(z, "scene_quick_turn:; ld c,%d; call scene_turn", scene_period(scene) + 1);
    z80(z, "ld a,(_b80_ticks); dec a; ld (scene_base),a");
    z80(z, "scene_quick_rest:; scene_late_erases = .+1; ld a,0; call scene_erase");
    if (scene->clears) {
        z80(z, "ld hl,(scene_clearing); inc h; dec h; jr z,1$; ld de,(scene_runs_index); push de");
        z80(z, "call scene_runs_start; ld a,%d; call scene_runs_rows", 8 * scene->view->rows);
        z80(z, "pop hl; call scene_runs_start; 1$:");
    }
    z80(z, "scene_first_lines = .+1; ld a,0; or a; jr z,2$; call scene_quick_rows");
    z80(z, "call scene_draw_all; or a; ret");
    z80(z, "2$:; scene_early_lines = .+1; ld a,0; ld hl,(scene_quick_rows+1)");
    z80(z, "call scene_draw_in_order; or a; ret; scene_quick_rows:; jp 0");
}

void quick_emit(const Scene *scene) {
    Z80 *z = scene->code;
    bool runs = scene->method == SCROLLER_RUNS;
    emit_lead(scene);
    z80(z, "scene_no_cost:; db 0");
    if (runs)
        emit_step(scene);
    /* Out: carry, with nothing drawn, if the beam would catch up. */
    if (!runs || !scene->smooth_x) {
        z80(z, "scene_quick_still:; ld hl,0; ld (scene_next_cost),hl; call scene_lead; ret c");
        z80(z, "ld a,%d; ld (scene_early_lines),a; ld a,c; ld ix,scene_no_rows",
            8 * scene->view->rows);
    }
    emit_unsorted_test(scene);
    emit_sorted_test(scene);
    emit_drawing(scene);
}
