/* Addresses on the screen. scene_page is what the page that is drawn on adds to the high byte of
 * the first page's. */
#include "codegen/scene/scene.h"

void scene_space(const Scene *scene, const char *label, Place place, int32_t size, int32_t align) {
    z80_space(build_block(scene->build, (BlockSpec){label, "engine", place, 90, align}),
              MAX(size, 1));
}

static void add_constant(Z80 *z, int32_t value) {
    if (value)
        z80(z, "add a,%d", value);
}

void screen_emit_address(const Scene *scene, char line, char column, const char *pair) {
    Z80 *z = scene->code;
    const View *view = scene->view;
    char high = pair[0], low = pair[1];
    z80(z, "ld a,%c", line);
    if (scene_has_beam(scene) && view->row % 8 == 0) {
        z80(z, "rlca; rlca; and 0xE0; add a,%c", column);
        add_constant(z, view->column);
        z80(z, "ld %c,a; ld a,%c; rrca; rrca; rrca; and 0x18; add a,%d; xor %c; and 0xF8; xor %c",
            low, line, (scene->target->pages[0] >> 8) + view->row, line, line);
        z80(z, "ld %c,a", high);
        return;
    }
    add_constant(z, 8 * view->row);
    if (scene_has_beam(scene))
        z80(z, "ld %c,a; rlca; rlca; and 0xE0", high);
    else
        z80(z, "rlca; rlca; rlca; rlca; ld %c,a; and 0xF0", high);
    z80(z, "add a,%c", column);
    add_constant(z, view->column);
    z80(z, "ld %c,a; ld a,%c", low, high);
    if (scene_has_beam(scene))
        z80(z, "rrca; rrca; rrca; xor %c; and 0x18; xor %c; and 0x1F", high, high);
    else
        z80(z, "and 3");
    z80(z, "or %d; ld %c,a", scene->target->pages[0] >> 8, high);
}

void screen_emit(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_page:; db 0");
    if (!scene_has_beam(scene))
        return;

    /* The sprites' hook. */
    z80(z, "scene_next_row:; ld b,8; ld a,l; add a,32; ld l,a; ret c; ld a,h; sub 8; ld h,a; ret");

    if (scene->colour && !scene->inks)
        return;
    /* In: B = line, C = column. Out: HL = the attribute there. Clobbers: AF. */
    z80(z, "scene_attribute_at:; ld a,b; add a,%d; rlca; rlca; ld h,a; and 0xE0; add a,c",
        8 * scene->view->row);
    add_constant(z, scene->view->column);
    z80(z, "ld l,a; ld a,h; and 3; or 0x58; ld h,a");
    z80(z, scene->two_pages ? "ld a,(scene_page); add a,h; ld h,a; ret" : "ret");

    if (scene->colour)
        return;
    /* Gives the window its one attribute, if it may have lost that. */
    z80(z, "scene_paint:; ld hl,scene_unpainted; ld a,(hl); or a; ret z; dec (hl); ld bc,0");
    z80(z, "1$:; push bc; call scene_attribute_at; ld a,(scene_attribute); ld (hl),a");
    if (scene->view->columns > 1)
        z80(z, "ld d,h; ld e,l; inc e; ld bc,%d; ldir", scene->view->columns - 1);
    z80(z, "pop bc; ld a,b; add a,8; ld b,a; cp %d; jr c,1$; ret", 8 * scene->view->rows);
}
