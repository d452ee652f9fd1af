/* A quick picture starts by drawing the map again where the last picture's sprites were. */
#include "codegen/scene/ring.h"

enum {
    STRIP_COLUMNS = 3,

    /* T-states. */
    STRIP_TSTATES = 415,
    STRIP_ROW_TSTATES = 135,
    STRIP_INK_TSTATES = 230,
    PAIR_TSTATES = 121, /* of lines */
    SLOW_PAIR_TSTATES = 150,
};

int32_t patch_tstates(const Scene *scene, bool contended) {
    if (!scene->build->sprites)
        return 0;
    if (scene->method == SCROLLER_RUNS)
        return runs_erase_tstates(scene, contended);
    if (scene->coded)
        return coded_erase_tstates(scene, contended);
    int32_t lines = scene->build->sprites->height, rows = cells_touched(lines);
    return (scene_sprite_columns(scene) + STRIP_COLUMNS - 1) / STRIP_COLUMNS *
           (STRIP_TSTATES + rows * (STRIP_ROW_TSTATES + scene->inks * STRIP_INK_TSTATES) +
            (lines + 2) / 2 * (contended ? SLOW_PAIR_TSTATES : PAIR_TSTATES));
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

/* In: B = top, A = lines, E = column, D = columns. */
static void emit_from_ring(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "srl b; adc a,1; rra; sla b; ld c,e");
    if (scene_sprite_columns(scene) <= STRIP_COLUMNS) {
        z80(z, "ld ixl,a");
        emit_strip(scene);
    } else {
        z80(z, "ld iyl,a; ld iyh,d; 4$:; ld a,iyl; ld ixl,a; ld (scene_strip_at),bc");
        emit_strip(scene);
        z80(z, "scene_strip_at = .+1; ld bc,0; inc c; inc c; inc c");
        z80(z, "ld a,iyh; sub %d; ld iyh,a; jr z,10$; jp nc,4$; 10$:", STRIP_COLUMNS);
    }
}

/* scene_erase does so for the next A of them. */
void patch_emit(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_last_visible:; db 0; scene_erase:; or a; ret z; ld (scene_erase_sp),sp; di");
    if (scene->method == SCROLLER_RUNS && !scene->smooth_x)
        z80(z, "ld iy,scene_erase_next_row");
    if (scene->head_rows)
        z80(z, "inc a; jp scene_erase_count");
    z80(z, "scene_erase_next:; ex af,af'; scene_erase_list = .+1; ld hl,0; ld sp,hl");
    z80(z, "ld de,%d; add hl,de; ld (scene_erase_list),hl; pop hl; pop bc; pop de; pop af",
        JOB_SIZE);
    if (scene->method == SCROLLER_RUNS)
        runs_emit_erase(scene);
    else if (scene->coded)
        coded_emit_erase(scene);
    else
        emit_from_ring(scene);
    z80(z, "scene_erased:; ex af,af'; scene_erase_count:; dec a; scene_erase_again = .+1");
    z80(z, "jp nz,scene_erase_next; scene_erase_sp = .+1; ld sp,0; ei; ret");
}
