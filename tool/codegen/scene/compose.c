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

/* In: HL = a job's top. */
static void emit_draw(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t stride = ring_stride(scene);
    z80(z, "scene_draw_in_ring:; ld (scene_job_at),hl; push hl; pop ix");
    if (scene->inks)
        z80(z, "ld de,scene_ink; push de");
    z80(z, scene->smooth_y ? "ld a,(_b80_view_y); and 7; add a,(hl)" : "ld a,(hl)");
    z80(z, "ld b,a; rrca; rrca; rrca; and 31; call scene_ring_row; ld iy,scene_next_ring_row");
    z80(z, "ld a,b; and 7; ld d,a; ld e,(ix+%d); add hl,de; ld a,8; sub d; ld b,a",
        JOB_COLUMN - JOB_TOP);
    /* A whole sprite whose columns may cross a page of the ring is drawn as a clipped one. */
    z80(z, "ld a,(ix+%d); cp <scene_clipped; jr nz,1$", JOB_ROUTINE - JOB_TOP);
    z80(z, "ld a,(ix+%d); cp >scene_clipped; jr z,2$; 1$:", JOB_ROUTINE + 1 - JOB_TOP);
    if ((stride & (stride - 1)) == 0)
        z80(z, "ld a,l; and %d; add a,(ix+%d); cp %d; jr c,2$", stride - 1, JOB_COLUMNS - JOB_TOP,
            stride + 1);
    z80(z, "xor a; ld (ix+%d),a; ld (ix+%d),a", JOB_CLIP_COLUMN - JOB_TOP, JOB_CLIP_LINE - JOB_TOP);
    z80(z, "ld (ix+%d),<scene_clipped; ld (ix+%d),>scene_clipped", JOB_ROUTINE - JOB_TOP,
        JOB_ROUTINE + 1 - JOB_TOP);
    z80(z, "2$:; ex de,hl; ld hl,(scene_job_at); inc l; inc l; inc l; inc l; jp scene_run_job");
}

/* Takes a sprite out of the ring, by drawing its cells afresh. In: HL = a job's top. */
static void emit_take_out(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_take_out:; ld a,(hl); inc l; ld c,a; add a,(hl); add a,%d",
        scene->smooth_y ? 15 : 7);
    z80(z, "rrca; rrca; rrca; and 31; ld b,a; ld a,c; rrca; rrca; rrca; and 31");
    z80(z, "inc l; ld e,(hl); inc l; ld d,(hl)");
    z80(z, "1$:; push af; push bc; push de; call scene_strip_across; pop de; pop bc; pop af");
    z80(z, "inc a; cp b; jr c,1$; ret");
}

void compose_emit(const Scene *scene) {
    Z80 *z = scene->code;
    emit_next_row(scene);
    emit_draw(scene);
    if (scene->inks) {
        /* In: B = row, E = column. Out: HL = the attribute in the ring that is shown there. */
        z80(z, "scene_ring_attribute:; ld c,e");
        z80(z, scene->smooth_y ? "ld a,(_b80_view_y); rrca; rrca; and 1; add a,b" : "ld a,b");
        z80(z, "call scene_ring_row; ld b,8; add hl,bc; ret");
    }

    /* Draws the sprites in the ring, and copies that behind the beam. */
    z80(z, "scene_compose:");
    if (scene->inks)
        z80(z, "ld hl,scene_ring_attribute; ld (scene_ink_cell),hl");
    z80(z, "ld de,scene_draw_in_ring; call scene_each_job");
    if (scene->inks)
        z80(z, "ld hl,scene_cell_address; ld (scene_ink_cell),hl");
    z80(z, "call scene_behind_beam; call scene_copy_start; ld a,%d; call scene_copy_rows",
        scene->view->rows - 1);
    if (!scene->colour)
        z80(z, "ld a,(scene_unpainted); or a; call nz,scene_pass_gate");
    if (scene->method == SCROLLER_RUNS) {
        z80(z, "ret");
        return;
    }
    z80(z, "ld de,scene_take_out; jp scene_each_job");
    emit_take_out(scene);
}
