/* A quick picture starts by drawing the map again where the last picture's sprites were. Each such
 * patch is four bytes: where it starts and how far it goes, down and then across. */
#include "codegen/scene/scene.h"
#include "codegen/sprite_layout.h"

enum {
    MAP_PATCHES = 40, /* for cells that have changed */
    STRIP_COLUMNS = 3,
    STRIP_UNITS = 10, /* a strip from a ring costs this, and a unit and a quarter for each line */
    PATCH_TSTATES = 520,
};

static int32_t capacity(const Scene *scene) {
    bool map_changes = scene->method == SCROLLER_RUNS && (scene->changes || scene->animated);
    return scene->view->sprites + (map_changes ? MAP_PATCHES : 0);
}

static int32_t widest(const Scene *scene) {
    return scene->build->sprites ? (scene->build->sprites->width + 14) / 8 : 0;
}

int32_t patch_tstates(const Scene *scene) {
    if (!scene->build->sprites)
        return 0;
    int32_t lines = scene->build->sprites->height;
    if (scene->method == SCROLLER_RUNS)
        return PATCH_TSTATES + (lines + 14) / 8 * runs_patch_tstates(scene, widest(scene));
    return (widest(scene) + STRIP_COLUMNS - 1) / STRIP_COLUMNS * (STRIP_UNITS + lines * 5 / 4) *
           224 / UNITS_IN_LINE;
}

/* In: HL = a job's top, DE = the patch, HL' = the cost so far, D' = 0. Out: HL at the job's
 * columns, DE past the patch. */
static void emit_note_cells(Z80 *z) {
    z80(z, "ld a,(hl); inc l; ld c,a; add a,(hl); add a,7; rrca; rrca; rrca; and 31; ld b,a");
    z80(z, "ld a,c; rrca; rrca; rrca; and 31; ld (de),a; inc de; sub b; neg; ld (de),a; inc de");
    z80(z, "exx; ld b,a; exx; inc l; ldi; ld a,(hl); ld (de),a; inc de");
    z80(z, "exx; ld e,a; push hl; ld hl,scene_patch_costs-1; add hl,de; ld e,(hl); pop hl");
    z80(z, "2$:; add hl,de; djnz 2$; ld e,%d; add hl,de; exx", units_above(PATCH_TSTATES));
}

/* Likewise, in pairs of lines. */
static void emit_note_lines(const Scene *scene, Z80 *z) {
    z80(z, "ld a,(hl); and 0xFE; ld (de),a; inc de; xor (hl); inc l; add a,(hl); inc a; rra");
    z80(z, "ld (de),a; inc de; ld a,(hl); rrca; rrca; and 0x3F; add a,(hl); add a,%d", STRIP_UNITS);
    z80(z, "exx; ld e,a; exx; inc l; ldi; ld a,(hl); ld (de),a; inc de; exx; 2$:; add hl,de");
    if (widest(scene) > STRIP_COLUMNS)
        z80(z, "sub %d; jr z,3$; jr nc,2$; 3$:", STRIP_COLUMNS);
    z80(z, "exx");
}

static void emit_note(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_note_sprites:; ld hl,0; ld d,h; exx; ld de,scene_patches");
    z80(z, "ld a,(scene_visible); ld (scene_patch_count),a; or a; jr z,4$; ld ixl,a");
    z80(z, "ld hl,scene_jobs+%d; 1$:", JOB_TOP);
    if (scene->method == SCROLLER_RUNS)
        emit_note_cells(z);
    else
        emit_note_lines(scene, z);
    z80(z, "ld bc,%d; add hl,bc; dec ixl; jr nz,1$", JOB_SIZE + JOB_TOP - JOB_COLUMNS);
    z80(z, "4$:; ld (scene_patches_end),de; exx; ld (scene_patches_cost),hl; ret");
    z80(z, "scene_patches_end:; dw 0; scene_patches_cost:; dw 0");
    if (scene->method != SCROLLER_RUNS)
        return;

    z80(z, "scene_patch_costs:");
    for (int32_t columns = 1; columns <= scene->view->columns; columns++)
        z80(z, "db %d", units_above(runs_patch_tstates(scene, columns)));
    if (!scene->changes && !scene->animated)
        return;
    z80(z, "_b80_redraw_cells:; ld b,a; ld hl,scene_patch_count; ld a,(hl); cp %d",
        capacity(scene));
    z80(z, "jr c,1$; ld (scene_stale),a; ret; 1$:; inc (hl); ld hl,(scene_patches_end)");
    z80(z, "ld (hl),b; inc hl; ld (hl),1; inc hl; ld (hl),e; inc hl; ld (hl),d; inc hl");
    z80(z, "ld (scene_patches_end),hl; ld e,d; ld d,0; ld hl,scene_patch_costs-1; add hl,de");
    z80(z, "ld e,(hl); ld hl,(scene_patches_cost); add hl,de; ld e,%d; add hl,de",
        units_above(PATCH_TSTATES));
    z80(z, "ld (scene_patches_cost),hl; ret");
}

/* Copies three columns from the ring, to and fro. In: B = an even line, E = column, C = pairs of
 * lines. SP walks the ring's slots. */
static void emit_strip(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_patch_strip:; ld (scene_patch_sp),sp; ld ixl,c");
    if (scene->view->columns > STRIP_COLUMNS)
        z80(z, "ld a,e; cp %d; jr c,1$; ld e,%d; 1$:", scene->view->columns - STRIP_COLUMNS,
            scene->view->columns - STRIP_COLUMNS);
    else
        z80(z, "ld e,0");
    z80(z, "ld d,0; ld hl,(scene_base_address); add hl,de; ld (scene_patch_base),hl");
    z80(z, "ld a,b; rrca; rrca; rrca; and 31; ld c,a; add a,a; add a,c; ld hl,(scene_slot)");
    z80(z, "add a,l; ld l,a; adc a,h; sub l; ld h,a; call scene_address; di; ld sp,hl");
    z80(z, "ld a,b; rrca; ld iyl,a; pop hl; ld a,8; sub b; add a,h; ld h,a");
    z80(z, "scene_patch_row:; inc sp; scene_patch_base = .+1; ld bc,0; add hl,bc");
    if (scene->inks) {
        z80(z, "ld (scene_patch_from),hl; ld (scene_patch_to),de; ld a,d; and 7; neg; add a,8");
        z80(z, "add a,h; ld h,a; %s; ld d,a; ldi; ldi; ldi", SCREEN_ATTRIBUTE_PAGE);
        z80(z, "scene_patch_from = .+1; ld hl,0; scene_patch_to = .+1; ld de,0");
    }
    z80(z, "ld b,iyl; ld c,255; ld a,ixl; sub b; jr nc,1$; ld b,ixl; xor a; 1$:; ld ixl,a; 2$:");
    z80(z, "ldi; ldi; ld a,(hl); ld (de),a; inc h; inc d; ldd; ldd; ld a,(hl); ld (de),a");
    z80(z, "inc h; inc d; djnz 2$; ld a,ixl; or a; jr z,3$; pop hl; ld iyl,4");
    z80(z, "ld a,e; add a,32; ld e,a; jr c,scene_patch_row; ld a,d; sub 8; ld d,a; jp "
           "scene_patch_row");
    z80(z, "3$:; scene_patch_sp = .+1; ld sp,0; ei; ret");
}

void patch_emit(const Scene *scene) {
    Z80 *z = scene->code;
    scene_space(scene, "scene_patches", PLACE_FAST, 4 * capacity(scene), 0);
    emit_note(scene);
    z80(z, "scene_erase:; scene_patch_count = .+1; ld a,0; or a; ret z; ld hl,scene_patches");
    z80(z,
        "1$:; push af; ld b,(hl); inc hl; ld c,(hl); inc hl; ld e,(hl); inc hl; ld d,(hl); inc hl");
    z80(z, "push hl");
    if (scene->method == SCROLLER_RUNS) {
        z80(z, "call scene_patch_cells");
    } else if (widest(scene) <= STRIP_COLUMNS) {
        z80(z, "call scene_patch_strip");
    } else {
        z80(z,
            "2$:; push bc; push de; call scene_patch_strip; pop de; pop bc; inc e; inc e; inc e");
        z80(z, "ld a,d; sub %d; ld d,a; jr z,3$; jr nc,2$; 3$:", STRIP_COLUMNS);
    }
    z80(z, "pop hl; pop af; dec a; jr nz,1$; ret");
    if (scene->method == SCROLLER_RING)
        emit_strip(scene);
}
