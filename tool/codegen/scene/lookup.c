/* What kind of tile is where. These keep IX, as C expects. */
#include "../../../runtime/z80/blocks.h"
#include "codegen/scene/scene.h"

#include <stddef.h>

/* The largest map's width or height in blocks. */
static int32_t most_blocks(const Scene *scene, bool across) {
    int32_t most = 0;
    for (guint i = 0; i < scene->maps->len; i++) {
        const Blocks *blocks = scene_map(scene, i)->blocks;
        most = MAX(most, across ? blocks->columns : blocks->rows);
    }
    return most;
}

/* In: BC = x, DE = y. Out: HL = the kind there, among its block's sixteen; they are zeros outside
 * the map. Clobbers: AF, BC, DE, IY. */
static void emit_find(const Scene *scene, Z80 *z) {
    z80(z, "scene_kind:; ld a,e; rrca; and 0x0C; ld l,a; ld a,c; rrca; rrca; rrca; and 3; or l; ld "
           "iyl,a");
    z80(z, "ld hl,(_b80_layout+%zu); add hl,bc; jr c,1$", offsetof(b80_blocks_header, minus_width));
    z80(z, "ld hl,(_b80_layout+%zu); add hl,de; jr c,1$",
        offsetof(b80_blocks_header, minus_height));
    if (most_blocks(scene, false) <= 128) {
        z80(z, "ld a,e; and 0xE0; or d; rrca; rrca; rrca; rrca; ld e,a; ld d,0");
    } else {
        z80_repeat(z, 4, "srl d; rr e");
        z80(z, "res 0,e");
    }
    if (most_blocks(scene, true) <= 256)
        z80(z, "ld a,c; and 0xE0; or b; rlca; rlca; rlca; ld c,a; ld b,0");
    else
        z80_repeat(z, 5, "srl b; rr c");
    z80(z, "ld hl,_b80_grid_rows; add hl,de; ld e,(hl); inc hl; ld d,(hl)");
    z80(z, "ld hl,_b80_grid; add hl,de; add hl,bc");
    if (scene->wide_grid) {
        z80(z, "add hl,bc; ld a,(hl); inc hl; ld h,(hl); ld l,a");
        z80_repeat(z, 4, "add hl,hl");
        z80(z, "ld a,l; or iyl; ld l,a");
    } else {
        z80(z, "ld a,(hl); rlca; rlca; rlca; rlca; ld h,a; and 0xF0; or iyl; ld l,a");
        z80(z, "ld a,h; and 15; ld h,a");
    }
    z80(z, "ld de,_b80_kinds+16; add hl,de; ret");
    z80(z, "1$:; ld hl,_b80_kinds; add a,l; ld l,a; ret");
}

/* B' counts the cells, and C' gathers their flags. */
static void emit_flags(Z80 *z, bool across) {
    z80(z, "_b80_flags_%s:; pop bc; dec sp; pop af; push bc; or a; ret z",
        across ? "across" : "down");
    z80(z, "ld b,h; ld c,l; exx; ld b,a; ld c,0; exx");
    z80(z, "1$:; push bc; push de; call scene_kind; pop de; pop bc");
    z80(z, "2$:; ld a,(hl); exx; or a; jr z,3$; ld l,a; ld h,0; ld de,_b80_tile_flags; add hl,de");
    z80(z, "ld a,(hl); or c; ld c,a; 3$:; ld a,c; dec b; ret z; exx");
    if (across)
        z80(z, "inc l; ld a,l; and 3; jr nz,2$; ld a,c; or 31; ld c,a; inc bc; jr 1$");
    else
        z80(z, "ld a,l; add a,4; ld l,a; and 12; jr nz,2$; ld a,e; or 31; ld e,a; inc de; jr 1$");
}

void lookup_emit(const Scene *scene) {
    Build *build = scene->build;
    bool at = build_uses(build, "_b80_tile_at"), across = build_uses(build, "_b80_flags_across");
    bool down = build_uses(build, "_b80_flags_down");
    if (!at && !across && !down)
        return;
    Z80 *z = build_block(build, (BlockSpec){"scene_lookup", "engine", PLACE_FIXED, 70, 0});
    if (!scene->kinds) {
        z80(z, "_b80_flags_across:; _b80_flags_down:; pop hl; inc sp; push hl");
        z80(z, "_b80_tile_at:; xor a; ret");
        return;
    }
    emit_find(scene, z);
    if (at)
        z80(z, "_b80_tile_at:; ld b,h; ld c,l; call scene_kind; ld a,(hl); ret");
    if (across)
        emit_flags(z, true);
    if (down)
        emit_flags(z, false);
}
