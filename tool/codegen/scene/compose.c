/* With one screen, sprites that could not be drawn there in time are drawn in the ring before it is
 * copied. That is slower, but it is whole however many there are. */
#include "codegen/scene/scene.h"

/* The sprites' hook. */
static void emit_next_row(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t stride = ring_stride(scene), in_line = ring_slots_in_line(scene);
    int32_t last = ring_slot_offset(scene, ring_slots(scene) - 1);
    z80(z, "scene_next_ring_row:; ld b,8; ld a,h; sub b; ld h,a; push de; push hl");
    z80(z, "ld de,(scene_base_address); or a; sbc hl,de; ld a,l");
    z80(z, "ld de,%d; add hl,de; jr c,1$; ld de,%d", -last, stride);
    if (in_line < ring_slots(scene))
        z80(z, "cp %d; jr c,1$; ld de,%d", (in_line - 1) * stride,
            ring_slot_offset(scene, in_line) - (in_line - 1) * stride);
    z80(z, "1$:; pop hl; add hl,de; pop de; ret");
}

/* Points a job at the ring. In: IX = the job. Out: registers as its routine takes them, and that
 * routine in IX. */
static void emit_aim(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t stride = ring_stride(scene);
    z80(z, "ld a,(scene_clipped_line); add a,(ix+%d); ld b,a", JOB_TOP);
    z80(z, "rrca; rrca; rrca; and 31; call scene_ring_row; ld iy,scene_next_ring_row");
    z80(z, "ld a,b; and 7; ld d,a; ld e,(ix+%d); add hl,de; ld a,8; sub d; ld b,a", JOB_COLUMN);
    z80(z, "ld c,(ix+%d); ld e,(ix+%d); ld d,(ix+%d)", JOB_BC, JOB_ROUTINE, JOB_ROUTINE + 1);
    if (edge_can_divert(scene))
        z80(z, "ld a,e; cp <scene_cut; jr nz,4$; ld a,d; cp >scene_cut; jr z,5$; 4$:");
    z80(z, "ld a,e; cp <scene_clipped; jr nz,2$; ld a,d; cp >scene_clipped; jr nz,2$");
    z80(z, "5$:; ld b,(ix+%d); jr 6$; 2$:", JOB_BC + 1);
    /* A whole sprite whose columns may cross a page of the ring is drawn as a clipped one. */
    if ((stride & (stride - 1)) == 0)
        z80(z, "ld a,l; and %d; add a,(ix+%d); cp %d; jr c,3$", stride - 1, JOB_COLUMNS,
            stride + 1);
    z80(z, "ld b,0; 6$:; ld de,scene_clipped");
    z80(z, "3$:; push de; ld e,(ix+%d); ld d,(ix+%d); pop ix", JOB_FRAME, JOB_FRAME + 1);
}

static void emit_draw(const Scene *scene) {
    Z80 *z = scene->code;
    /* In: HL = in scene_order. Out: Z at the end; otherwise IX = the job, and HL = the next. */
    z80(z, "scene_take_job:; ld e,(hl); inc hl; ld d,(hl); inc hl; push de; pop ix");
    z80(z, "ld a,(de); inc a; ret");
    z80(z, "scene_draw_in_ring:; ld hl,(scene_order)");
    z80(z, "1$:; call scene_take_job; ret z; ld (scene_job_at),de; push hl");
    emit_aim(scene);
    z80(z, scene->inks ? "ld (scene_ink_frame),de; call scene_jump_ix; call scene_ink"
                       : "call scene_jump_ix");
    z80(z, "pop hl; jr 1$");
}

/* Takes the sprites out of the ring, by drawing their cells afresh. */
static void emit_take_out(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld hl,(scene_order); 1$:; call scene_take_job; ret z; push hl");
    z80(z, "ld a,(ix+%d); add a,(ix+%d); add a,%d", JOB_TOP, JOB_LINES, scene->smooth_y ? 15 : 7);
    z80(z, "rrca; rrca; rrca; and 31; ld b,a; ld a,(ix+%d); rrca; rrca; rrca; and 31", JOB_TOP);
    z80(z, "ld d,(ix+%d); ld e,(ix+%d)", JOB_COLUMNS, JOB_COLUMN);
    z80(z, "2$:; push af; push bc; push de; call scene_strip_across; pop de; pop bc; pop af");
    z80(z, "inc a; cp b; jr c,2$; pop hl; jr 1$");
}

void compose_emit(const Scene *scene) {
    Z80 *z = scene->code;
    emit_next_row(scene);
    emit_draw(scene);
    if (scene->inks) {
        /* As scene_attribute_at: the attribute in the ring that is shown there. */
        z80(z, "scene_ring_attribute:; ld a,(scene_clipped_line); add a,4; add a,b");
        z80(z, "rrca; rrca; rrca; and 31; call scene_ring_row; ld b,8; add hl,bc; ret");
    }

    /* Draws the sprites in the ring, and copies that behind the beam. */
    z80(z, "scene_compose:");
    if (scene->inks)
        z80(z, "ld hl,scene_ring_attribute; ld (scene_ink_cell),hl");
    if (scene->smooth_y)
        z80(z, "ld a,(_b80_view_y); and 7; ld (scene_clipped_line),a");
    z80(z, "call scene_draw_in_ring");
    if (scene->smooth_y)
        z80(z, "xor a; ld (scene_clipped_line),a");
    if (scene->inks)
        z80(z, "ld hl,scene_attribute_at; ld (scene_ink_cell),hl");
    z80(z, "call scene_behind_beam; ld a,%d; call scene_copy_rows", scene->view->rows);
    if (!scene->colour)
        z80(z, "ld a,(scene_unpainted); or a; call nz,scene_pass_gate");
    if (scene->method == SCROLLER_RUNS)
        z80(z, "ret");
    else
        emit_take_out(scene);
}
