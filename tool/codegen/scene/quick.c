/* A quick picture is drawn on the visible screen, ahead of the beam. It starts at the interrupt; or
 * early, as soon as the beam has left the screen, with as much as is sure to be done before that.
 */
#include "../../../runtime/z80/runs.h"
#include "codegen/scene/scene.h"

#include <stddef.h>

enum { EARLY_ROWS_TSTATES = 600 }; /* to start and end them, and for rounding */

/* For each count of sprites to erase: the units then left from the interrupt until the beam is a
 * row above the window, plus one; and those that rows can use before the interrupt. */
static void emit_leads(const Scene *scene, const char *label, bool early) {
    int32_t before = early ? pace_early_patches(scene) : 0;
    z80(scene->code, "%s:", label);
    for (int32_t count = 0; count <= scene->view->sprites; count++) {
        int32_t lead = pace_quick_lead(scene, MAX(0, count - before));
        int32_t room = pace_early_tstates(scene) - count * patch_tstates(scene, false);
        z80(scene->code, "db %d,%d", CLAMP(units_below(lead) - UNITS_IN_ROW + 1, 0, UINT8_MAX),
            early ? units_below(MAX(0, room - EARLY_ROWS_TSTATES)) : 0);
    }
}

/* Out: carry if there is no lead; otherwise C = that, and B = the room for rows. Keeps HL. */
static void emit_lead(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_lead:; ex de,hl; ld hl,scene_leads");
    if (scene->early)
        z80(z, "ld a,(scene_lacks_bus); or a; jr nz,1$; ld hl,scene_early_leads; 1$:");
    z80(z, "ld a,(scene_last_visible); add a,a; ld c,a; ld b,0; add hl,bc; ld a,(hl); inc hl");
    z80(z, "ld b,(hl); ex de,hl; sub 1; ld c,a; ret");
    emit_leads(scene, "scene_leads", false);
    if (scene->early)
        emit_leads(scene, "scene_early_leads", true);
}

/* Takes the cost of a step's clearing from the lead, and leaves no room for rows. */
static void emit_clearing_cost(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld a,(scene_clearing+1); or a; jr z,2$; push hl; ld hl,(scene_clearing)");
    z80(z, "inc hl; inc hl; ld b,%d; ld a,c; sub 3", scene->view->rows);
    z80(z, "1$:; jr c,3$; sub (hl); inc hl; inc hl; inc hl; inc hl; djnz 1$");
    z80(z, "3$:; pop hl; ret c; ld c,a; 2$:");
}

/* In: HL = the top row's entry. Goes on as scene_quick_still does. */
static void emit_step(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_quick_step:; call scene_lead; ret c; push bc; call scene_runs_start; pop bc");
    if (scene->clears)
        emit_clearing_cost(scene);
    G_STATIC_ASSERT(offsetof(b80_entry, cost) == 2);
    z80(z, "inc hl; inc hl; ld de,%zu; ld a,b; ld b,0", sizeof(b80_entry));
    if (scene->early) {
        /* Each row that is drawn early gives the rest its time. */
        z80(z, "or a; jr z,5$");
        z80(z, "4$:; sub (hl); jr c,5$; add hl,de; ex af,af'; ld a,c; add a,%d; ld c,a; inc b",
            UNITS_IN_ROW);
        z80(z, "ld a,b; cp %d; jr z,5$; ex af,af'; jr 4$", scene->view->rows);
        z80(z, "5$:; ld a,b; add a,a; add a,a; add a,a");
    }
    z80(z, "ld (scene_early_lines),a; dec b; ld a,(_b80_runs_layout+%zu)",
        offsetof(b80_runs_header, lag));
    z80(z, "ld ix,scene_runs_rows; jr scene_quick");
}

static void emit_early_start(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld a,(scene_lacks_bus); or a; jr nz,scene_quick_turn; call scene_after_beam");
    z80(z, "ld hl,scene_last_visible; ld a,(hl); sub %d; jr nc,1$; xor a",
        pace_early_patches(scene));
    z80(z, "1$:; ld b,(hl); ld (hl),a; neg; add a,b; call scene_erase");
    z80(z, "ld a,(scene_early_lines); or a; jr z,2$; ld ix,(scene_quick_rows); call scene_jump_ix");
    /* Sprites need not wait for the interrupt to pass. */
    z80(z, "ld a,(scene_early_lines); sub %d; ld hl,scene_last_visible; or (hl)",
        8 * scene->view->rows);
    z80(z, "jr z,scene_quick_draw; 2$:; ld a,(scene_base); ld hl,_b80_ticks");
    z80(z, "scene_early_wait:; cp (hl); jr z,scene_early_wait");
    z80(z, "scene_early_done:; jr scene_quick_draw");
}

void quick_emit(const Scene *scene) {
    Z80 *z = scene->code;
    bool runs = scene->method == SCROLLER_RUNS;
    emit_lead(scene);
    if (runs)
        emit_step(scene);
    /* Out: carry, with nothing drawn, if the beam would catch up. */
    if (!runs || !scene->smooth_x) {
        z80(z, "scene_no_cost:; db 0; scene_quick_still:; ld hl,scene_no_cost; call scene_lead");
        z80(z, "ret c; ld a,%d; ld (scene_early_lines),a; xor a; ld d,a; ld e,a; ld b,-1",
            8 * scene->view->rows);
        z80(z, "ld ix,scene_no_rows");
    }
    z80(z, "scene_quick:; ld (scene_quick_rows),ix; ex af,af'; ld a,c; ex af,af'; ld c,a");
    z80(z, "ex af,af'; call scene_check; ret c");
    if (scene->early)
        emit_early_start(scene);
    z80(z, "scene_quick_turn:; ld c,%d; call scene_turn", scene_period(scene) + 1);
    z80(z, "ld a,(_b80_ticks); dec a; ld (scene_base),a");
    z80(z, "scene_quick_draw:; ld a,(scene_last_visible); call scene_erase");
    if (scene->clears) {
        z80(z, "ld hl,(scene_clearing); inc h; dec h; jr z,1$; ld de,(scene_runs_index); push de");
        z80(z, "call scene_runs_start; ld a,%d; call scene_runs_rows", 8 * scene->view->rows);
        z80(z, "pop hl; call scene_runs_start; 1$:");
    }
    z80(z, "scene_early_lines = .+1; ld a,0; scene_quick_rows = .+1; ld hl,0");
    z80(z, "call scene_draw_in_order; or a; ret");
}
