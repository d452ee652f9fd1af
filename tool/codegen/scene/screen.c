/* Addresses on the screen. scene_page is the high byte of the page that is drawn on. */
#include "codegen/scene/scene.h"

void scene_space(const Scene *scene, const char *label, Place place, int32_t size, int32_t align) {
    z80_space(build_block(scene->build, (BlockSpec){label, "engine", place, 90, align}),
              MAX(size, 1));
}

static void add_constant(Z80 *z, int32_t value) {
    if (value)
        z80(z, "add a,%d", value);
}

/* In: B = line, E = column. Out: DE = its address, and on the Spectrum B = the lines left in its
 * row. Clobbers: AF. */
static void emit_address(const Scene *scene) {
    Z80 *z = scene->code;
    const View *view = scene->view;
    z80(z, "scene_address:; ld a,b");
    add_constant(z, 8 * view->row);
    if (scene_has_beam(scene))
        z80(z, "ld b,a; rlca; rlca; and 0xE0");
    else
        z80(z, "rlca; rlca; rlca; rlca; ld d,a; and 0xF0");
    z80(z, "add a,e");
    add_constant(z, view->column);
    z80(z, "ld e,a");
    if (scene_has_beam(scene))
        z80(z, "ld a,b; rrca; rrca; rrca; xor b; and 0x18; xor b; and 0x1F");
    else
        z80(z, "ld a,d; and 3");
    z80(z, "scene_page = .+1; add a,%d; ld d,a", scene->target->pages[0] >> 8);
    if (scene_has_beam(scene))
        z80(z, "ld a,b; cpl; and 7; inc a; ld b,a");
    z80(z, "ret");
}

void screen_emit(const Scene *scene) {
    Z80 *z = scene->code;
    emit_address(scene);
    if (!scene_has_beam(scene))
        return;

    /* The sprites' hook. */
    z80(z, "scene_next_row:; ld b,8; ld a,l; add a,32; ld l,a; ret c; ld a,h; sub 8; ld h,a; ret");

    /* In: B = row, E = column. Out: the cell as C = the high byte of its first line, H = that of
     * its attribute, and L = the low byte of both. Clobbers: AF, B, DE. */
    z80(z, "scene_cell_address:; ld a,b; add a,a; add a,a; add a,a; ld b,a; call scene_address");
    z80(z, "ld c,d; %s; ld h,a; ld l,e; ret", SCREEN_ATTRIBUTE_PAGE);

    if (scene->colour)
        return;
    /* Gives the window its one attribute, if it may have lost that. */
    z80(z, "scene_paint:; ld hl,scene_unpainted; ld a,(hl); or a; ret z; dec (hl); ld b,0");
    z80(z, "1$:; push bc; ld e,0; call scene_cell_address; ld a,(scene_attribute); ld (hl),a");
    if (scene->view->columns > 1)
        z80(z, "ld d,h; ld e,l; inc e; ld bc,%d; ldir", scene->view->columns - 1);
    z80(z, "pop bc; inc b; ld a,b; cp %d; jr c,1$; ret", scene->view->rows);
}
