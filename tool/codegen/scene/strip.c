/* Draws a row or a column of the map's cells into a ring. The cells' addresses are first pushed,
 * block by block, and then drawn from the last to the first. */
#include "../../../runtime/z80/blocks.h"
#include "codegen/scene/scene.h"

#include <stddef.h>

enum {
    LEAST_SETUP = 650, /* T-states of a strip beside its loops */
    MOST_SETUP = 1100,
    SEGMENT_TSTATES = 330,
    SLOW_READ = 2, /* the mean wait for a byte of a map that lies in contended memory */
};

/* In: HL = the quad's number, BC = the first quad's first cell of this strip. */
static void emit_quad(Z80 *z, bool across) {
    static const char CELL[] = "ld e,(hl); inc l; ld a,(hl); add a,>_b80_cells; ld d,a; push de";
    z80(z, "add hl,hl; add hl,hl; add hl,hl; add hl,bc; %s", CELL);
    z80_repeat(z, across ? 1 : 3, "inc l");
    z80(z, "%s", CELL);
}

/* In: HL = an entry of the grid, DE = the distance to the next. */
static void emit_block(const Scene *scene, Z80 *z, const char *name, bool across) {
    if (scene->wide_grid)
        z80(z,
            "ld a,(hl); ex af,af'; inc hl; ld a,(hl); dec hl; add hl,de; exx; ld h,a; ex af,af'");
    else
        z80(z, "ld a,(hl); add hl,de; exx; ld h,0");
    z80(z, "ld l,a");
    z80_repeat(z, 2 + scene->wide_quads, "add hl,hl");
    z80(z, "scene_blocks_%s = .+1; ld de,_b80_blocks; add hl,de; ld e,(hl)", name);
    if (scene->wide_quads) {
        z80(z, "inc l; ld d,(hl)");
        z80_repeat(z, across ? 1 : 3, "inc l");
        z80(z, "ld a,(hl); ld ixl,a; inc l; ld a,(hl); ld ixh,a; ex de,hl");
        emit_quad(z, across);
        z80(z, "push ix; pop hl");
    } else {
        z80_repeat(z, across ? 1 : 2, "inc l");
        z80(z, "ld a,(hl); ex af,af'; ld l,e; ld h,0");
        emit_quad(z, across);
        z80(z, "ex af,af'; ld l,a; ld h,0");
    }
    emit_quad(z, across);
    z80(z, "exx");
}

/* In: HL = the map's column, DE = its row, A = how many cells. Out: they are on the stack, above up
 * to three from before them; C = that many words. */
static void emit_gather(const Scene *scene, const char *name, bool across) {
    Z80 *z = scene->code;
    char along = across ? 'l' : 'e', other = across ? 'e' : 'l';
    z80(z, "scene_gather_%s:; pop iy; ld c,a; ld a,%c; and 3; add a,c; ld c,a", name, along);
    z80(z, "ld a,%c; and 2", other);
    if (!across)
        z80(z, "rrca");
    if (scene->wide_quads)
        z80(z, "add a,a");
    z80(z, "add a,<_b80_blocks; ld (scene_blocks_%s),a; ld a,%c; and 1", name, other);
    z80_repeat(z, across ? 2 : 1, "add a,a");
    z80(z, "exx; add a,<_b80_quads; ld c,a; ld b,>_b80_quads; exx");
    z80(z, "call scene_grid_entry");
    if (across)
        z80(z, "ld de,%d", 1 + scene->wide_grid);
    else
        z80(z, "ld de,(_b80_layout+%zu)", offsetof(b80_blocks_header, stride));
    z80(z, "1$:");
    emit_block(scene, z, name, across);
    z80(z, "djnz 1$; ld a,c; neg; and 3; add a,a; ld l,a; ld h,b; add hl,sp; ld sp,hl; jp (iy)");
}

/* In: HL = column, DE = row, C = cells. Out: HL = their entry in the grid, B = C in blocks. */
static void emit_grid_entry(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_grid_entry:; ld a,c; add a,3; rrca; rrca; and 0x3F; ld b,a; push bc");
    z80(z, "srl h; rr l; %s", scene->wide_grid ? "res 0,l" : "srl h; rr l");
    z80(z, "ex de,hl; srl h; rr l; res 0,l; ld bc,_b80_grid_rows; add hl,bc");
    z80(z, "ld c,(hl); inc hl; ld b,(hl); ld hl,_b80_grid; add hl,bc; add hl,de; pop bc; ret");
}

/* How far a loop's pointer moves down a cell. */
static int32_t cell_advance(const Scene *scene) {
    return scene_has_beam(scene) ? 256 * (7 + scene->colour) : 0;
}

static void emit_plain_cell(const Scene *scene, Z80 *z) {
    if (!scene_has_beam(scene)) {
        z80(z, "pop hl");
        for (int32_t line = 0; line < 8; line++)
            z80(z, "%sld a,(hl); ld (ix+%d),a", line ? "inc l; " : "", line * ring_stride(scene));
        return;
    }
    z80(z, "pop de");
    for (int32_t line = 0; line < 8 + scene->colour; line++)
        z80(z, "%sld a,(de); %sld (hl),a", line ? "inc e; inc h; " : "",
            line == 8 && scene->smooth_x ? "and 0x7F; " : "");
    z80(z, "add hl,bc");
}

/* DE's cell is to the right of HL's. The bits wanted from each are merged, and then turned. */
static void emit_shifted_cell(const Scene *scene, Z80 *z, int32_t shift) {
    bool beam = scene_has_beam(scene);
    z80(z, "pop de; ld hl,(scene_neighbour); add hl,sp; ld a,(hl); inc hl; ld h,(hl); ld l,a");
    for (int32_t line = 0; line < 8 + scene->colour; line++) {
        if (line)
            z80(z, beam ? "inc e; inc l; inc b" : "inc e; inc l");
        if (line == 8) {
            z80(z, "ld a,(%s); or a; jp p,2$; ld a,(%s); and 0x7F; 2$:; ld (bc),a",
                shift < 4 ? "hl" : "de", shift < 4 ? "de" : "hl");
            break;
        }
        z80(z, "ld a,(de); xor (hl)");
        z80(z, beam ? "and %d" : "and c%.0d", beam ? 0xFF00 >> shift & 0xFF : 0);
        z80(z, "xor (hl)");
        z80_repeat(z, MIN(shift, 8 - shift), shift <= 4 ? "rlca" : "rrca");
        if (beam)
            z80(z, "ld (bc),a");
        else
            z80(z, "ld (ix+%d),a", line * ring_stride(scene));
    }
    if (beam)
        z80(z, "ld hl,(scene_cell_step); add hl,bc; ld b,h; ld c,l");
}

static void emit_cell(const Scene *scene, Z80 *z, int32_t shift) {
    if (shift)
        emit_shifted_cell(scene, z, shift);
    else
        emit_plain_cell(scene, z);
    if (scene_has_beam(scene))
        z80(z, "dec ixl; jp nz,1$");
    else
        z80(z, "ld de,(scene_cell_step); add ix,de; dec b; jp nz,1$");
}

/* Draws cells from the stack. In: HL = the first one's place, BC = from the end of one to the next,
 * A = how many, IY = where to go on. */
static void emit_cells(const Scene *scene, int32_t shift) {
    Z80 *z = scene->code;
    z80(z, "scene_cells%d:", shift);
    if (shift || !scene_has_beam(scene))
        z80(z, "ld (scene_cell_step),bc");
    if (scene_has_beam(scene))
        z80(z, shift ? "ld ixl,a; ld b,h; ld c,l" : "ld ixl,a");
    else
        z80(z, "ld b,a; push hl; pop ix; ld c,%d", 0xFF00 >> shift & 0xFF);
    z80(z, "1$:");
    emit_cell(scene, z, shift);
    z80(z, "jp (iy)");
}

/* In: A = row, E = the first column, D = how many. */
static void emit_across(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_strip_across:; ld (scene_strip_sp),sp; ld b,a; push de; call scene_ring_row");
    z80(z, "pop de; ld a,d; ld (scene_strip_count),a; ld c,e; add a,e; ld e,a; ld a,d; ld d,0");
    z80(z, "add hl,de; dec hl; ld (scene_strip_end),hl");
    z80(z, "ld e,b; ld b,d; ld hl,(_b80_origin+2); add hl,de; ex de,hl; ld hl,(_b80_origin); add "
           "hl,bc");
    if (scene->smooth_x)
        z80(z, "ld c,a; xor a; ld (scene_neighbour),a; scene_shifted = .+1; cp 0; adc a,c");
    z80(z, "call scene_gather_across");
    z80(z, "scene_strip_end = .+1; ld hl,0; ld bc,%d; scene_strip_count = .+1; ld a,0",
        -1 - cell_advance(scene));
    z80(z, "ld iy,scene_strip_done; scene_draw_cells:; scene_cells = .+1; jp scene_cells0");
    z80(z, "scene_strip_done:; scene_strip_sp = .+1; ld sp,0; ret");
}

/* In: A = column. It is drawn upwards, in segments of evenly spaced slots. */
static void emit_down(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t slots = ring_slots(scene);
    int32_t step = scene_has_beam(scene) ? ring_stride(scene) : 8 * ring_stride(scene);
    z80(z, "scene_strip_down:; ld (scene_strip_sp),sp; ld (scene_strip_column),a");
    z80(z, "ld e,a; ld d,0; ld hl,(_b80_origin); add hl,de");
    if (scene->smooth_x)
        z80(z, "ld (scene_strip_end),hl");
    z80(z, "ld de,(_b80_origin+2); ld a,%d; call scene_gather_down", slots);
    if (scene->smooth_x) {
        z80(z, "ld a,(scene_shifted); or a; jr z,1$; ld hl,(scene_strip_end); inc hl");
        z80(z, "ld de,(_b80_origin+2); ld a,%d; call scene_gather_down", slots);
        z80(z, "ld a,c; dec a; add a,a; ld (scene_neighbour),a; 1$:");
    }
    z80(z, "ld iy,3$; ld a,%d; 2$:; ld b,a; dec a; call scene_ring_row", slots);
    z80(z, "scene_strip_column = .+1; ld de,0; add hl,de; cp b; jr c,4$; ld a,b");
    z80(z, "4$:; ld c,a; ld a,b; sub c; ld (scene_strip_left),a; ld a,c");
    z80(z, "ld bc,%d; jr scene_draw_cells", -step - cell_advance(scene));
    z80(z, "3$:; scene_strip_left = .+1; ld a,0; or a; jr nz,2$; jr scene_strip_done");
}

Span strip_tstates(const Scene *scene, bool across, bool shifted) {
    g_autoptr(Z80) block = z80_new(), quickest = z80_new(), slowest = z80_new();
    emit_block(scene, block, "", across);
    emit_cell(scene, quickest, shifted ? scene->view->step_x : 0);
    emit_cell(scene, slowest, shifted ? 4 : 0);
    int32_t cells = across ? scene->view->columns : ring_slots(scene);
    int32_t gathers = shifted && !across ? 2 : 1;
    int32_t gathered = cells + (shifted && across);
    int32_t block_tstates = z80_tstates(block) + 13;
    int32_t reads = (shifted ? 30 : 12) + 9 * scene->slow_rings;
    int32_t segments = across ? 0 : (cells - 1) / ring_slots_in_line(scene) + 2;
    /* The attribute of a shifted cell may skip two instructions. */
    int32_t least_cell = z80_tstates(quickest) - 14 * (shifted && scene->colour);
    return (Span){gathers * (LEAST_SETUP + (gathered + 3) / 4 * block_tstates) + cells * least_cell,
                  gathers * (MOST_SETUP + (gathered + 6) / 4 * block_tstates) +
                      cells * (z80_tstates(slowest) + reads * SLOW_READ) +
                      segments * SEGMENT_TSTATES};
}

void strip_emit(const Scene *scene) {
    z80(scene->code, "scene_neighbour:; dw 0; scene_cell_step:; dw 0");
    emit_grid_entry(scene);
    emit_gather(scene, "across", true);
    emit_gather(scene, "down", false);
    emit_across(scene);
    emit_down(scene);
    for (int32_t shift = 0; shift < 8; shift += scene->view->step_x)
        emit_cells(scene, shift);
}
