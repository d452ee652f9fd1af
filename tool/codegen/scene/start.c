/* Draws a quick picture. In: IX = the routine that draws rows. Out: no carry. */
#include "codegen/scene/quick.h"

/* The sprites in the top rows are erased before those are drawn, and the others once the beam has
 * left the screen. */
static void emit_head_start(const Scene *scene) {
    enum { JR_NC = 0x30, JR_C = 0x38 };
    Z80 *z = scene->code;
    z80(z, "scene_start_ahead:; xor a; call scene_start_with; ld c,%d", scene_period(scene));
    pace_emit_meet_beam(z, "scene_top_wait");
    z80(z, "ld hl,%d",
        (budget_head_time(scene, scene->head_rows) - LATEST_FIRST) / DELAY_TSTATES + 1);
    pace_emit_delay(z, "scene_head_wait");
    z80(z, "scene_head_start:; ld hl,scene_erase_some; ld (scene_erase_again),hl");
    z80(z, "ld hl,(scene_erase_list); push hl; ld a,%d; ld (scene_erase_test),a", JR_C);
    z80(z, "ld a,(scene_last_visible); call scene_erase");
    z80(z, "ld a,(scene_early_lines); call scene_quick_rows; call scene_border_wait");
    z80(z, "pop hl; ld (scene_erase_list),hl; ld a,%d; ld (scene_erase_test),a", JR_NC);
    z80(z, "call scene_erase_early; call scene_pass_tick");
    z80(z, "ld hl,scene_erase_next; ld (scene_erase_again),hl; ret");

    z80(z, "scene_erase_some:; ex af,af'; ld hl,(scene_erase_list); ld de,%d; add hl,de",
        JOB_TOP - JOB_FLAT);
    z80(z, "ld a,(hl); cp %d; scene_erase_test = .; jr c,1$", 8 * scene->head_rows);
    z80(z, "ld e,%d; add hl,de; ld (scene_erase_list),hl; jp scene_erased",
        JOB_SIZE - (JOB_TOP - JOB_FLAT));
    z80(z, "1$:; ex af,af'; jp scene_erase_next");
}

static void emit_early_start(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld a,(scene_lacks_bus); or a; jr nz,scene_start_at_tick; call scene_after_beam");
    z80(z, "call scene_erase_early");
    z80(z, "ld a,(scene_early_lines); or a; jr z,scene_pass_tick; call scene_quick_rows");
    /* Sprites need not wait for the interrupt to pass. */
    z80(z, "ld a,(scene_early_lines); sub %d; ld hl,scene_late_erases; or (hl)",
        8 * scene->view->rows);
    if (scene_has_extras(scene))
        z80(z, "ld hl,scene_extra; or (hl)");
    z80(z, "jr z,scene_quick_rest; scene_pass_tick:; ld a,(scene_base); ld hl,_b80_ticks");
    z80(z, "scene_early_wait:; cp (hl); jr z,scene_early_wait");
    z80(z, "scene_early_done:; jr scene_quick_rest");
    z80(z, "scene_erase_early:; ld a,(scene_last_visible); ld hl,scene_late_erases; sub (hl)");
    z80(z, "jp scene_erase");
}

void start_emit(const Scene *scene) {
    Z80 *z = scene->code;
    if (scene->head_rows)
        emit_head_start(scene);
    /* In: A = the lines to draw before any sprite. */
    z80(z, "scene_start_with:; ld (scene_first_lines),a; ld (scene_quick_rows+1),ix; ret");
    z80(z, "scene_start_sorted:; xor a; jr 1$; scene_start_unsorted = .; ld a,%d",
        8 * scene->view->rows);
    z80(z, "1$:; call scene_start_with");
    if (scene->early)
        emit_early_start(scene);
    z80(z, "scene_start_at_tick:; ld c,%d; call scene_turn", scene_period(scene) + 1);
    z80(z, "ld a,(_b80_ticks); dec a; ld (scene_base),a");
    z80(z, "scene_quick_rest:; scene_late_erases = .+1; ld a,0; call scene_erase");
    if (scene->method == SCROLLER_RUNS && scene->changes)
        z80(z, "call scene_draw_patches");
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
