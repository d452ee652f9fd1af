/* A quick picture starts by drawing the map again where the last picture's sprites were. The runs
 * method draws the cells that the game has changed in the same way, from a list of its own. */
#include "codegen/scene/scene.h"
#include "codegen/sprite_layout.h"

enum {
    MAP_PATCHES = 40,
    PATCH_SIZE = 8, /* the first half of a job */
    STRIP_COLUMNS = 3,

    /* T-states. */
    CELLS_TSTATES = 385,
    STRIP_TSTATES = 440,
    STRIP_ROW_TSTATES = 135,
    STRIP_INK_TSTATES = 230,
    PAIR_TSTATES = 121, /* of lines */
    SLOW_PAIR_TSTATES = 150,
};

static int32_t widest(const Scene *scene) {
    return scene->build->sprites ? cells_touched(scene->build->sprites->width) : 0;
}

int32_t patch_tstates(const Scene *scene, bool contended) {
    if (!scene->build->sprites)
        return 0;
    int32_t lines = scene->build->sprites->height, rows = cells_touched(lines);
    if (scene->method == SCROLLER_RUNS) {
        int32_t plain = CELLS_TSTATES + rows * runs_patch_tstates(scene, widest(scene), true);
        return contended ? with_contention(plain) : plain;
    }
    return (widest(scene) + STRIP_COLUMNS - 1) / STRIP_COLUMNS *
           (STRIP_TSTATES + rows * (STRIP_ROW_TSTATES + scene->inks * STRIP_INK_TSTATES) +
            (lines + 2) / 2 * (contended ? SLOW_PAIR_TSTATES : PAIR_TSTATES));
}

/* Adds a patch, and its cost. In: A = row, E = column, D = columns. */
static void emit_map_patches(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t row = runs_patch_tstates(scene, 0, false),
            cell = with_contention(runs_patch_tstates(scene, 1, false) - row);
    scene_space(scene, "scene_patches", PLACE_FAST, PATCH_SIZE * MAP_PATCHES, PATCH_SIZE);
    z80(z, "scene_no_patches:; ld hl,scene_end; ld (scene_patch_head),hl; ld hl,scene_patches");
    z80(z, "ld (scene_next_patch),hl; ld hl,0; ld (scene_patches_cost),hl; ret");
    z80(z, "_b80_redraw_cells:; add a,a; add a,a; add a,a; scene_next_patch = .+1; ld hl,0");
    z80(z, "ld bc,scene_patches+%d; sbc hl,bc; add hl,bc; jr nc,2$", PATCH_SIZE * MAP_PATCHES);
    z80(z, "scene_patch_head = .+1; ld bc,0; ld (hl),c; inc l; ld (hl),b; inc l");
    z80(z, "ld (hl),e; inc l; ld (hl),d; inc l; ld (hl),a; inc l; ld (hl),8; inc l; ld (hl),0");
    z80(z, "ld (scene_patch_head),hl; inc l; inc hl; ld (scene_next_patch),hl");
    /* The cost is in sixteenths of a unit. */
    z80(z, "ld b,d; scene_patches_cost = .+1; ld hl,0; ld de,%d; add hl,de; ld e,%d",
        units_above(16 * (CELLS_TSTATES + row)), units_above(16 * cell));
    z80(z, "1$:; add hl,de; djnz 1$; ld (scene_patches_cost),hl; ret");
    z80(z, "2$:; ld a,1; ld (scene_stale),a; ret");
}

/* Copies three columns from the ring, to and fro. In: B = an even line, C = column, IXL = pairs of
 * lines. SP walks the ring's slots. */
static void emit_strip(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t last = scene->view->columns - STRIP_COLUMNS;
    z80(z, "ld a,c; cp %d; jr c,5$; ld c,%d; 5$:", last, last);
    screen_emit_address(scene, 'b', 'c', "de");
    if (scene->two_pages)
        z80(z, "ld a,(scene_page); add a,d; ld d,a");
    z80(z, "ld a,b; ld b,0; ld hl,(scene_base_address); add hl,bc; ld (scene_patch_base),hl");
    z80(z, "rrca; rrca; rrca; and 31; ld c,a; add a,a; add a,c; ld c,a; ld hl,(scene_slot)");
    z80(z, "add hl,bc; ld sp,hl; pop hl; ld a,d; and 7; ld b,a; add a,h; ld h,a");
    z80(z, "ld a,8; sub b; rrca");
    z80(z, "6$:; inc sp; scene_patch_base = .+1; ld bc,0; add hl,bc; ld b,a");
    if (scene->inks) {
        z80(z, "ld (scene_patch_from),hl; ld (scene_patch_to),de; add a,a; add a,h; ld h,a");
        z80(z, "%s; ld d,a; ld c,3; ldi; ldi; ldi", SCREEN_ATTRIBUTE_PAGE);
        z80(z, "scene_patch_from = .+1; ld hl,0; scene_patch_to = .+1; ld de,0");
    }
    z80(z, "ld c,255; ld a,ixl; sub b; jr nc,7$; ld b,ixl; xor a; 7$:; ld ixl,a; 8$:");
    z80(z, "ldi; ldi; ld a,(hl); ld (de),a; inc h; inc d; ldd; ldd; ld a,(hl); ld (de),a");
    z80(z, "inc h; inc d; djnz 8$; ld a,ixl; or a; jr z,9$; pop hl");
    z80(z, "ld a,e; add a,32; ld e,a; ld a,4; jr c,6$; ld a,d; sub 8; ld d,a; ld a,4; jp 6$; 9$:");
}

/* In: A = top, C = lines, E = column, D = columns. */
static void emit_from_ring(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld b,a; and 1; add a,c; inc a; rra; res 0,b; ld c,e");
    if (widest(scene) <= STRIP_COLUMNS) {
        z80(z, "ld ixl,a");
        emit_strip(scene);
    } else {
        z80(z, "ld iyl,a; ld iyh,d; 4$:; ld a,iyl; ld ixl,a; ld (scene_strip_at),bc");
        emit_strip(scene);
        z80(z, "scene_strip_at = .+1; ld bc,0; inc c; inc c; inc c");
        z80(z, "ld a,iyh; sub %d; ld iyh,a; jr z,10$; jp nc,4$; 10$:", STRIP_COLUMNS);
    }
}

void patch_emit(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_last_head:; dw scene_end; scene_last_visible:; db 0");
    /* In: HL = a list, A = the most of it to draw, or 0 for all. Out: HL = the rest. The first
     * entry is for cells whose colours may be wrong too. */
    if (scene->method == SCROLLER_RUNS)
        z80(z, "scene_patch:; ld iy,scene_patch_cell; jr scene_patch_list");
    z80(z,
        scene->method == SCROLLER_RUNS ? "scene_erase:; ld iy,scene_erase_cell" : "scene_erase:");
    z80(z, "scene_patch_list:; inc a; ld (scene_erase_left),a; dec a; jr nz,1$; ld "
           "(scene_erase_left),a");
    z80(z, "1$:; ld (scene_erase_sp),sp; di");
    z80(z, "scene_erase_next:; ld a,(hl); inc a; jp z,scene_erased");
    z80(z, "scene_erase_left = .+1; ld a,0; dec a; jp z,scene_erased; ld (scene_erase_left),a");
    z80(z, "dec l; ld c,(hl); dec l; ld a,(hl); dec l; ld d,(hl); dec l; ld e,(hl)");
    z80(z, "dec l; ld b,(hl); dec l; ld l,(hl); ld h,b; ld (scene_erase_rest),hl");
    if (scene->method == SCROLLER_RUNS)
        runs_emit_patch(scene);
    else
        emit_from_ring(scene);
    z80(z, "scene_erase_rest = .+1; ld hl,0; jp scene_erase_next");
    z80(z, "scene_erased:; scene_erase_sp = .+1; ld sp,0; ei; ret");
    if (scene_has_map_patches(scene))
        emit_map_patches(scene);
}
