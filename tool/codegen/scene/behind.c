/* With one screen, a ring is copied behind the beam, and each sprite is drawn on the screen as soon
 * as its rows are there. If the beam would catch them, they are composed in the ring instead. */
#include "codegen/scene/ring.h"

/* Out: carry if the beam would catch up. The gate's wait counts as a cost, less that of the jobs
 * that are drawn during it. */
static void emit_test(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_reckon:");
    z80(z, "ld a,(scene_gate_row); ld b,a; ld a,(scene_gate_units); ld c,a; ld hl,(scene_order)");
    z80(z, "1$:; call scene_take_job; rrca; rrca; rrca; dec a; cp b; jr nc,2$; ld a,c");
    z80(z, "sub (ix+%d); ld c,0; jr c,2$; ld c,a; jr 1$", JOB_COST);
    z80(z, "2$:; ld d,0; ld e,b; ld hl,scene_row_costs; add hl,de; dec b; ld e,1");
    z80(z, "ld a,(scene_gate_slack); sub c; ret c; jp scene_check");
    z80(z, "scene_row_costs:");
    for (int32_t row = 0, sum = 0; row < scene->view->rows; row++) {
        int32_t before = units_above(sum);
        sum += copy_row_bound(scene, row);
        z80(z, "db %d", units_above(sum) - before);
    }
}

void behind_emit(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "call scene_prepare");
    if (!scene->colour)
        z80(z, "ld a,(scene_unpainted); or a; jr nz,7$");
    z80(z, "call scene_sort; call scene_reckon; jr c,7$");
    z80(z, "call scene_behind_beam; ld a,(scene_gate_row); push af; call scene_copy_rows; pop af");
    z80(z, "add a,a; add a,a; add a,a; ld hl,6$; jp scene_draw_in_order");
    z80(z, "6$:; rrca; rrca; rrca; jp scene_copy_rows");
    z80(z, "7$:; call scene_draw_rows; call scene_draw_columns; jp scene_compose");
    emit_test(scene);
}
