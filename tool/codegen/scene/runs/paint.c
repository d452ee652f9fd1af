/* b80_look_paint, for looks that are animated or that changed tiles make. */
#include "codegen/scene/runs/runs.h"

#include <stddef.h>

/* H and L are the attributes of the left and right cells. */
static void emit_attributes(const Scene *scene, Z80 *z) {
    for (int32_t i = 0; i < scene->shifts; i++) {
        int32_t shift = i * scene->view->step_x;
        z80(z, "ld a,%s", shift < 4 ? "h" : "l");
        if (shift)
            z80(z, "or a; jp p,%d$; ld a,%s; %d$:", 10 + i, shift < 4 ? "l" : "h", 10 + i);
        z80(z, "and 0x7F; ld (ix+%d),a", i * runs_look_bytes(scene));
    }
}

void paint_emit(const Scene *scene) {
    static const char READ[] = "ld a,(de); ld h,a; ld a,(bc); ld l,a";
    Z80 *z =
        build_block(scene->build, (BlockSpec){"_b80_look_paint", "engine", PLACE_FIXED, 60, 0});
    G_STATIC_ASSERT(offsetof(b80_look, right) == 2 && offsetof(b80_look, record) == 4);
    z80(z, "push ix; ld e,(hl); inc hl; ld a,(hl); add a,>_b80_cells; ld d,a; inc hl");
    z80(z, "ld c,(hl); inc hl; ld a,(hl); add a,>_b80_cells; ld b,a; inc hl");
    z80(z, "ld a,(hl); inc hl; ld h,(hl); ld l,a; push hl; pop ix; exx");
    z80(z, "ld de,_b80_records-%d; add ix,de; exx", scene->smooth_x ? 0 : LOOK_BYTES);
    z80(z, "ld iyl,8; 1$:; %s", READ);
    for (int32_t i = 0; i < scene->shifts; i++) {
        z80_repeat(z, i ? scene->view->step_x : 0, "add hl,hl");
        z80(z, "ld (ix+%d),h", i * runs_look_bytes(scene));
    }
    z80(z, "inc e; inc c; inc ix; dec iyl; jr nz,1$");
    if (scene->colour) {
        z80(z, "%s", READ);
        emit_attributes(scene, z);
    }
    /* IX is at the record's attribute, and its code follows. */
    for (int32_t i = 0; !scene->smooth_x && i < 8 + scene->inks; i++)
        z80(z, "ld a,(ix%+d); ld (ix+%d),a", i - LOOK_ATTRIBUTE, 3 + 3 * i);
    z80(z, "pop ix; ret");
}
