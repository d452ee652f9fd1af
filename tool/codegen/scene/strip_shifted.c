/* Strips at a step under 8 across, where each cell of a ring is made from two of the map's. The
 * addresses of these pairs are first pushed, a block at a turn, and then drawn as they are popped.
 * A column has a walk for each side of its pairs, one in each set of registers. */
#include "../../../runtime/z80/blocks.h"
#include "codegen/scene/ring.h"

#include <stddef.h>

enum { SKIPPED_COLOUR_TSTATES = 14, PAGE_TSTATES = 84, PAGE_WAITS = 18 };

static int32_t sides_of(bool across) {
    return across ? 1 : 2;
}

static const char *side_name(bool across, int32_t side) {
    return across ? "across" : side ? "right" : "left";
}

/* Out: HL = the number of the block's earlier quad. That of the later goes into the code. */
static void emit_quad_numbers(const Trace *trace, bool across, const char *name) {
    int32_t bit = strip_quad_bit(trace->scene, across);
    strip_emit_block(trace, name);
    if (trace->scene->wide_quads) {
        trace_z80(trace, true, "ld e,(hl); inc l; ld d,(hl)");
        z80(trace->z, "ld (scene_quad_%s),de; res %d,l", name, bit);
        trace_z80(trace, true, "ld a,(hl); dec l; ld l,(hl); ld h,a");
    } else {
        trace_z80(trace, true, "ld a,(hl)");
        z80(trace->z, "ld (scene_quad_%s),a", name);
        z80_repeat(trace->z, 1 << bit, "dec l");
        trace_z80(trace, true, "ld l,(hl); ld h,0");
    }
}

/* Along a row each cell is in two pairs. */
static void emit_push(Z80 *z, bool across) {
    z80(z, across ? "push de; push de" : "push de; exx");
}

static void emit_quad(const Trace *trace, bool across, bool later) {
    for (int32_t side = 0; side < sides_of(across); side++) {
        if (later)
            z80(trace->z, "scene_quad_%s = .+1; ld hl,0", side_name(across, side));
        else
            emit_quad_numbers(trace, across, side_name(across, side));
        trace_z80(trace, true,
                  STRIP_QUAD "; ld e,(hl); inc l; ld a,(hl); add a,>_b80_cells; ld d,a");
        emit_push(trace->z, across);
    }
    for (int32_t side = 0; side < sides_of(across); side++) {
        trace_z80(trace, true, "set %d,l; ld a,(hl); add a,>_b80_cells; ld d,a; dec l; ld e,(hl)",
                  strip_cell_bit(across));
        emit_push(trace->z, across);
    }
}

/* In: A = the number of the last cell wanted, counted from this block's first. */
static void emit_block(const Trace *trace, bool across) {
    z80(trace->z, "1$:; ex af,af'");
    emit_quad(trace, across, false);
    emit_quad(trace, across, true);
    if (across)
        z80_repeat(trace->z, 1 + trace->scene->wide_grid, "inc iy");
    else
        trace_z80(trace, true, "ld de,(_b80_layout+%zu); add iy,de",
                  offsetof(b80_blocks_header, stride));
    z80(trace->z, "ex af,af'; sub 4; jp nc,1$");
}

static void emit_setup(const Scene *scene, Z80 *z, bool across) {
    if (across) {
        z80(z, "ld (scene_strip_sp),sp; ld c,a; ld b,e; ld ixl,d; call scene_ring_row");
        z80(z, "ld e,b; ld b,0; ld a,ixl; add a,e; dec a; push bc; ld c,a; add hl,bc; pop bc");
        z80(z, "ld (scene_strip_end),hl; ld d,b; ld hl,(_b80_origin); add hl,de; ex de,hl");
        z80(z, "ld hl,(_b80_origin+2); add hl,bc");
    } else {
        strip_emit_column(scene, z);
        z80(z, "ld a,e; exx; inc a; ld e,a; and 3; sub 1; sbc a,a; and %d", 1 + scene->wide_grid);
        z80(z, "ld (scene_entry_right),a");
        if (scene->wide_grid)
            z80(z, "inc a; ld (scene_entry_right+3),a");
        strip_emit_offsets(scene, z, across);
        z80(z, "ld (scene_block_right),a; exx");
    }
    strip_emit_offsets(scene, z, across);
    z80(z, "ld (scene_block_%s),a", side_name(across, 0));
    if (across)
        z80(z, "ld a,e; and 3; add a,ixl");
    else
        z80(z, "ld a,l; and 3; add a,%d", ring_slots(scene) - 1);
    if (store_walks_in_bank(scene))
        z80(z, "push af; push bc; xor a; call b80_page; pop bc; pop af");
    z80(z, "call scene_grid_entry");
}

/* From the last line that is stepped to in one cell, to the first of the next. */
static int32_t cell_step(const Scene *scene, bool across) {
    return strip_step(scene, across) - scene_has_beam(scene) * 256 * (7 + scene->colour);
}

/* Ends the walk, and drops what was pushed from past the strip's end. */
static void emit_drop(const Scene *scene, Z80 *z, bool across) {
    z80(z, "cpl; add a,a; %sadd a,a; ld l,a; ld h,0; add hl,sp; ld sp,hl", across ? "inc a; " : "");
    if (store_walks_in_bank(scene))
        z80(z, "ld a,%d; call b80_page", scene->target->second_bank);
}

static void emit_draw(const Scene *scene, Z80 *z, bool across) {
    if (across)
        z80(z, "ld iy,scene_strip_done; scene_strip_end = .+1; ld hl,0; ld a,ixl");
    else
        z80(z, "ld iy,2$; 2$:; call scene_segment");
    z80(z, "ld bc,%d", cell_step(scene, across));
    z80(z,
        across ? "scene_draw_cells:; scene_cells = .+1; jp scene_cells0" : "jp scene_draw_cells");
}

/* The pairs that point at the left cell, the right one and the ring. */
typedef struct {
    const char *left, *right, *ring;
} Pointers;

static Pointers pointers_of(const Scene *scene, int32_t shift) {
    if (!scene_has_beam(scene))
        return (Pointers){"hl", "de", "ix"};
    return shift % 4 ? (Pointers){"hl", "bc", "de"} : (Pointers){"de", "bc", "hl"};
}

static void emit_store(const Trace *trace, Pointers at, int32_t line) {
    const Scene *scene = trace->scene;
    if (scene_has_beam(scene))
        trace_z80(trace, scene->slow_rings, "ld (%s),a", at.ring);
    else
        z80(trace->z, "ld (ix+%d),a", line * ring_stride(scene));
}

/* The bits wanted from each cell are merged, and then turned. RRD does both for half a cell. */
static void emit_line(const Trace *trace, Pointers at, int32_t shift, int32_t line) {
    const Scene *scene = trace->scene;
    bool halves = shift == 4 && scene_has_beam(scene);
    trace_z80(trace, true, "ld a,(%s)", shift ? at.right : at.left);
    if (shift && !halves) {
        g_autofree char *mask = g_strdup_printf("%d", 0xFF00 >> shift & 0xFF);
        trace_z80(trace, true, "xor (hl); and %s; xor (hl)", scene_has_beam(scene) ? mask : "c");
        z80_repeat(trace->z, MIN(shift, 8 - shift), shift <= 4 ? "rlca" : "rrca");
    }
    emit_store(trace, at, line);
    if (halves) {
        trace_z80(trace, true, "ld a,(%s)", at.left);
        trace_z80(trace, scene->slow_rings, "rrd");
    }
}

/* That of the cell which fills most, unless its top bit says that it is of one colour. */
static void emit_attribute(const Trace *trace, Pointers at, int32_t shift) {
    trace_z80(trace, true, "ld a,(%s)", shift < 4 ? at.left : at.right);
    if (shift)
        trace_z80(trace, true, "or a; jp p,2$; ld a,(%s)", shift < 4 ? at.right : at.left);
    z80(trace->z, "and 0x7F; 2$:");
    emit_store(trace, at, 8);
}

static void emit_cell(const Trace *trace, int32_t shift) {
    const Scene *scene = trace->scene;
    Z80 *z = trace->z;
    Pointers at = pointers_of(scene, shift);
    z80(z, "1$:; pop %s; pop %s", at.right, at.left);
    for (int32_t line = 0; line < 8 + scene->colour; line++) {
        if (line)
            z80(z, "inc %c", at.left[1]);
        if (line && shift)
            z80(z, "inc %c", at.right[1]);
        if (line && scene_has_beam(scene))
            z80(z, "inc %c", at.ring[0]);
        if (line < 8)
            emit_line(trace, at, shift, line);
        else
            emit_attribute(trace, at, shift);
    }
    z80(z, "scene_cell_step%d = .+1", shift);
    if (!scene_has_beam(scene))
        z80(z, "ld de,0; add ix,de; djnz 1$");
    else
        z80(z, "%s; dec ixl; jp nz,1$",
            shift % 4 ? "ld hl,0; add hl,de; ex de,hl" : "ld de,0; add hl,de");
}

/* In: HL = the first cell's place, BC = the step to the next, A = how many, IY = where to go on. */
static void emit_cells_start(const Scene *scene, Z80 *z, int32_t shift) {
    z80(z, "scene_cells%d:; ld (scene_cell_step%d),bc", shift, shift);
    if (scene_has_beam(scene))
        z80(z, shift % 4 ? "ld ixl,a; ex de,hl" : "ld ixl,a");
    else
        z80(z, "ld b,a; push hl; pop ix; ld c,%d", 0xFF00 >> shift & 0xFF);
}

/* At whichever shift is the quickest, and the slowest. */
static Span cell_tstates(const Scene *scene, bool shifted) {
    int32_t step = scene->view->step_x;
    Span span = {INT32_MAX, 0};
    for (int32_t shift = shifted * step; shift < (shifted ? 8 : 1); shift += step) {
        g_auto(Trace) cell = trace_new(scene);
        emit_cell(&cell, shift);
        Span one = trace_tstates(&cell);
        span.least = MIN(span.least, one.least - SKIPPED_COLOUR_TSTATES * (shift && scene->colour));
        span.most = MAX(span.most, one.most);
    }
    return span;
}

Span shifted_tstates(const Scene *scene, bool across, bool shifted, int32_t *segment) {
    g_auto(Trace) setup = trace_new(scene), block = trace_new(scene);
    g_autoptr(Z80) drawing = z80_new();
    emit_setup(scene, setup.z, across);
    emit_drop(scene, setup.z, across);
    emit_block(&block, across);
    Z80 *each = across ? setup.z : drawing;
    emit_draw(scene, each, across);
    emit_cells_start(scene, each, 0);
    z80(each, "jp (iy)");
    *segment = z80_tstates(drawing);
    int32_t cells = across ? scene->view->columns : ring_slots(scene);
    Span total = trace_tstates(&setup);
    if (store_walks_in_bank(scene))
        span_add(&total, (Span){2, 2}, (Span){PAGE_TSTATES, PAGE_TSTATES + PAGE_WAITS});
    span_add(&total, strip_groups(scene, across, cells + across, 4), trace_tstates(&block));
    span_add(&total, (Span){cells, cells}, cell_tstates(scene, shifted));
    return total;
}

static void emit_strip(const Scene *scene, bool across) {
    Z80 *z = scene->code;
    z80(z, "scene_strip_%s:", strip_name(across));
    emit_setup(scene, z, across);
    emit_block(&(Trace){scene, z, NULL}, across);
    emit_drop(scene, z, across);
    emit_draw(scene, z, across);
}

void shifted_emit(const Scene *scene) {
    Z80 *z = scene->code;
    emit_strip(scene, true);
    emit_strip(scene, false);
    for (int32_t shift = 0; shift < 8; shift += scene->view->step_x) {
        emit_cells_start(scene, z, shift);
        emit_cell(&(Trace){scene, z, NULL}, shift);
        z80(z, "jp (iy)");
    }
}
