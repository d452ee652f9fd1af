/* Cells that the game has changed are drawn afresh once, between the erasing and the rows. */
#include "codegen/scene/runs/runs.h"

enum { MOST_PATCHES = 32, PATCH_BYTES = 3 };

void patches_emit(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t bare = runs_cells_tstates(scene, 0), cell = runs_cells_tstates(scene, 1) - bare;
    scene_space(scene, "scene_patches", PLACE_FIXED, PATCH_BYTES * MOST_PATCHES, 0);
    /* A picture with too many is drawn whole. */
    z80(z, "scene_find_patches:; ld hl,scene_patches; ld (scene_next_patch),hl; xor a");
    z80(z, "call _b80_redraw_changes; or a; ret nz");
    z80(z, "scene_too_many:; ld a,1; ld (scene_stale),a; ret");

    z80(z, "_b80_redraw_cells:; scene_next_patch = .+1; ld hl,0; ld b,a; ld a,l");
    z80(z, "cp <(scene_patches+%d); jr z,scene_too_many", PATCH_BYTES * MOST_PATCHES);
    z80(z, "ld (hl),e; inc hl; ld (hl),d; inc hl; ld (hl),b; inc hl; ld (scene_next_patch),hl");
    /* In sixteenths of a unit. */
    z80(z, "ld b,d; ld hl,%d; ld de,%d; 1$:; add hl,de; djnz 1$", units_above(16 * bare) + 15,
        units_above(16 * cell));
    z80_repeat(z, 4, "add hl,hl");
    z80(z, "ld a,h; ld hl,scene_extra; add a,(hl); ld (hl),a; ret nc; jr scene_too_many");

    z80(z, "scene_draw_patches:; ld hl,scene_patches");
    z80(z, "1$:; ld a,(scene_next_patch); cp l; ret z; ld e,(hl); inc hl; ld d,(hl); inc hl");
    z80(z, "ld a,(hl); inc hl; push hl; add a,a; add a,a; add a,a; call scene_part_row");
    z80(z, "pop hl; jr 1$");
}
