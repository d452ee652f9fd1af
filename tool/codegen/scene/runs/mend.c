/* b80_runs_mend brings the lists up to date with cells that the game has changed. A run near them
 * becomes live, and is widened as far as it has cells to draw; or if it has none, it is passed
 * over. One that has been live keeps its width and its cost, so that neither grows for ever. */
#include "codegen/scene/runs/runs.h"

#include <stddef.h>

#define CHANGE(name) offsetof(b80_change_area, name)
#define HEADER(name) offsetof(b80_runs_header, name)

/* Columns count from so far before the first that is in hand. */
enum { BIAS = 80 };
enum { STEP = offsetof(b80_run, step), LAST = offsetof(b80_run, last) };

/* In: A = a count of cells from column C on. Out: B = how many it takes to reach the last that the
 * move changes. */
static void emit_cells_to_draw(const Scene *scene, Z80 *z) {
    z80(z, "ld b,a; add a,c; ld l,a; ld h,0; add hl,hl; scene_mend_flat = .+1; ld de,0; add hl,de");
    z80(z, "3$:; dec hl; ld d,(hl); dec hl; ld e,(hl); push hl; push de");
    z80(z, "scene_mend_behind = .+1; ld de,0; add hl,de");
    if (scene->smooth_x)
        z80(z, "ld a,d; or e; jr nz,.+5; ld hl,_b80_runs_layout+%zu", HEADER(open));
    z80(z, "ld a,(hl); inc hl; ld h,(hl); ld l,a; pop de; or a; sbc hl,de");
    if (scene->animated && !scene->smooth_x)
        z80(z, "jr nz,4$; ld hl,(_b80_runs_layout+%zu); scf; sbc hl,de; sbc a,a; 4$:",
            HEADER(first_animated_record));
    z80(z, "pop hl; jr nz,5$; djnz 3$; 5$:");
}

/* The scene counts on each row's cost to stay ahead of the beam. In: C = what to add. */
static void emit_add_cost(Z80 *z) {
    z80(z, "scene_mend_entries = .+1; ld hl,0; ld de,(_b80_changed+%zu); add hl,de", CHANGE(costs));
    z80(z, "ld de,(_b80_index_groups+2); ld a,(_b80_changed+%zu); ld b,a", CHANGE(groups));
    z80(z, "7$:; ld a,(hl); add a,c; jr nc,.+3; sbc a,a; ld (hl),a; add hl,de; djnz 7$");
}

/* In: IX = the run, C = its column, B = the distance to the next. */
static void emit_run(const Scene *scene, Z80 *z) {
    const char *pieces = scene->smooth_x ? "0" : "_b80_pieces";
    z80(z, "scene_mend_run:; ld a,(_b80_changed+%zu); add a,%d; sub c; cp b; jr c,1$; ld a,b",
        CHANGE(columns), BIAS);
    z80(z, "1$:; dec a; cp (ix+%d); jr nc,2$; ld a,(ix+%d); 2$:; inc a", LAST, LAST);
    emit_cells_to_draw(scene, z);
    z80(z, "ld l,(ix+0); ld h,(ix+1); ld de,%s-1; add hl,de",
        scene->smooth_x ? "_b80_pieces" : "0");
    z80(z, "ld a,(hl); rrca; rrca; and 0x3F; ld c,a; ld a,b; or a; jr nz,6$");
    G_STATIC_ASSERT(B80_COST_SHIFT == 2);
    z80(z, "ld hl,%s+%d; or c; ret z; ld hl,%s+%d; ld (ix+%d),b; ret", pieces,
        runs_stub_offset(scene, RUN_IDLE), pieces, runs_stub_offset(scene, RUN_EMPTY), LAST);
    /* A live cell costs no more than a unit. */
    g_assert(units_above(runs_live_tstates(scene, 1) - runs_live_tstates(scene, 0)) == 1);
    z80(z, "6$:; dec a; ld b,a; sub (ix+%d); jr c,8$; ld (ix+%d),b; add a,c; ld c,a", LAST, LAST);
    z80(z, "8$:; ld a,c; or a; jr z,9$");
    emit_add_cost(z);
    z80(z, "9$:; ld hl,%s+%d; ret", pieces, runs_stub_offset(scene, RUN_LIVE));
}

/* In: HL = the row, DE = the move's entries. */
static void emit_row(Z80 *z) {
    z80(z, "scene_mend_row:; ld bc,(_b80_runs_layout+%zu); or a; sbc hl,bc; ret nc; add hl,bc",
        HEADER(rows));
    z80(z, "add hl,hl; ld b,h; ld c,l; add hl,hl; add hl,de; ld (scene_mend_entries),hl; push hl");
    z80(z, "ld hl,_b80_flat_rows; add hl,bc; ld e,(hl); inc hl; ld d,(hl)");
    z80(z, "ld hl,(_b80_changed+%zu); add hl,hl; add hl,de; ld de,_b80_flat-%d; add hl,de",
        CHANGE(first), 2 * BIAS);
    z80(z, "ld (scene_mend_flat),hl; pop hl; ld de,(_b80_changed+%zu); add hl,de", CHANGE(entry));
    z80(z, "ld e,(hl); inc hl; ld d,(hl); push de; pop ix; inc hl; inc hl");
    z80(z, "ld a,(_b80_changed+%zu); add a,(hl); add a,%d; ld c,a", CHANGE(group_start), BIAS);

    z80(z, "1$:; ld a,(ix+%d); add a,(ix+%d); ld b,a; add a,c; jr c,2$; cp %d; jr c,3$", STEP, LAST,
        BIAS + 1);
    z80(z, "2$:; push bc; call scene_mend_run; pop bc; ld (ix+0),l; ld (ix+1),h");
    z80(z, "ld a,b; sub (ix+%d); ld (ix+%d),a; ld a,b; add a,c; ret c", LAST, STEP);
    z80(z, "3$:; ld c,a; ld de,%zu; add ix,de; ld a,(_b80_changed+%zu); add a,%d; cp c",
        sizeof(b80_run), CHANGE(columns), BIAS - 1);
    z80(z, "jr nc,1$; ret");
}

/* A move down or up also changes what replaces those cells, in the row below or above. */
static void emit_move(Z80 *z, int32_t move) {
    int32_t across = move % 3 - 1, down = move / 3 - 1;
    z80(z, "ld hl,%d; ld de,(_b80_flat_rows+2)", -2 * across);
    z80(z, down < 0 ? "add hl,de" : down ? "or a; sbc hl,de" : "");
    z80(z, "ld de,(_b80_runs_layout+%d); ld bc,%d; call scene_mend_move", 2 * move,
        (down != 0) << 8 | (down < 0));
}

void mend_emit(const Scene *scene) {
    Z80 *z = build_block(scene->build, (BlockSpec){"_b80_runs_mend", "engine", PLACE_FIXED, 60, 0});
    z80(z, "push ix");
    for (int32_t move = 0; move < B80_MOVES; move++)
        if (scene_map(scene, 0)->runs->rows[move])
            emit_move(z, move);
    z80(z, "pop ix; ret");

    /* In: HL = from a cell in b80_flat to the one whose place it takes, DE = the move's entries, B
     * = the rows to add and C those of them above. */
    z80(z, "scene_mend_move:; ld (scene_mend_behind),hl; ld hl,_b80_index; add hl,de; ex de,hl");
    z80(z, "ld a,(_b80_changed+%zu); add a,b; ld b,0; ld hl,(_b80_changed+%zu); sbc hl,bc; ld b,a",
        CHANGE(rows), CHANGE(top));
    z80(z, "1$:; push bc; push de; push hl; call scene_mend_row; pop hl; pop de; pop bc; inc hl");
    z80(z, "djnz 1$; ret");
    emit_row(z);
    emit_run(scene, z);
}
