/* Strips at a step of 8 across. One loop walks back through the map, a block at a turn, and draws
 * each cell as it finds it, by popping its bytes.
 *
 * The walk has IY in the grid, DE' in the block and BC' for the quads. The drawing has HL in the
 * ring, BC for its steps and A for the cells left; in a coded ring, A and C for its steps and B for
 * the cells left. Interrupts stay on, so SP lies in a cell only while DE holds the two bytes under
 * it. They are off for 28 T-states as it moves to the next, which is too short to miss one. */
#include "../../../runtime/z80/blocks.h"
#include "codegen/scene/ring.h"

#include <stddef.h>

enum {
    /* T-states that the branches into the loop and out of it add to its straight path, or take. */
    LEAST_BRANCHES = -60,
    MOST_BRANCHES = 120,
    DETOUR_TSTATES = 54, /* to scene_segment and back */
};

/* From the last line of one cell to the first of the next. */
static int32_t cell_step(const Scene *scene, bool across) {
    return strip_step(scene, across) -
           (7 + scene->colour) * (scene_has_beam(scene) ? 256 : ring_stride(scene));
}

static int32_t resting_bc(const Scene *scene, bool across) {
    return scene_has_beam(scene) ? cell_step(scene, across) : ring_stride(scene);
}

/* The loop's four cells are numbered from 0, and each has labels: its start, its end, and the way
 * out from there. */
enum { START = 10, END = 20, WAY_OUT = 30 };

static void emit_cell(const Trace *trace, bool across, int32_t number) {
    const Scene *scene = trace->scene;
    g_autofree char *name = g_strdup_printf("%s%d", strip_name(across), number);
    for (int32_t line = 0; line < 8 + scene->colour; line++) {
        if (line % 2 == 0)
            trace_z80(trace, true, "pop de");
        if (scene->coded && line)
            coded_emit_next_plane(trace->z, line, name);
        else if (scene->coded)
            z80(trace->z, "ld a,h");
        else if (line)
            z80(trace->z, scene_has_beam(scene) ? "inc h" : "add hl,bc");
        trace_z80(trace, scene->slow_rings || scene->coded, "ld (hl),%c", line % 2 ? 'd' : 'e');
    }
    if (scene->coded)
        coded_emit_next_cell(trace->z, across, number % 2 == 0, name);
    else if (scene_has_beam(scene))
        z80(trace->z, "add hl,bc");
    else
        z80(trace->z, "ld bc,%d; add hl,bc; ld bc,%d", cell_step(scene, across),
            resting_bc(scene, across));
    z80(trace->z, "dec %c; %s z,%d$; %d$:", scene->coded ? 'b' : 'a', scene->coded ? "jp" : "jr",
        WAY_OUT + number, END + number);
}

static void emit_earlier_quad(const Scene *scene, Z80 *z, bool across) {
    int32_t bit = strip_quad_bit(scene, across);
    z80(z, bit ? "res %d,e" : "dec e%.0d", bit);
}

/* Out: IX = the quad's earlier cell, HL = the end of its entry. */
static void emit_earlier_cell(const Trace *trace) {
    trace_z80(trace, true,
              trace->scene->wide_quads ? "ex de,hl; ld e,(hl); inc l; ld d,(hl); dec l; ex de,hl"
                                       : "ld a,(de); ld l,a; ld h,0");
    trace_z80(trace, true,
              STRIP_QUAD "; ld a,(hl); ld ixl,a; inc l; ld a,(hl); add a,>_b80_cells; ld ixh,a");
}

static void emit_quad(const Trace *trace, bool across, int32_t number) {
    Z80 *z = trace->z;
    z80(z, "%d$:", START + number);
    if (number)
        emit_earlier_quad(trace->scene, z, across);
    emit_earlier_cell(trace);
    trace_z80(trace, true, "set %d,l; ld a,(hl); add a,>_b80_cells; dec l; ld l,(hl); ld h,a",
              strip_cell_bit(across));
    z80_repeat(z, !trace->scene->coded, "ex af,af'");
    z80(z, "di; ld sp,hl; exx; ei");
    emit_cell(trace, across, number);
    z80(z, "di; ld sp,ix; ei");
    emit_cell(trace, across, number + 1);
    z80(z, "ld sp,scene_strip_perch; exx");
    z80_repeat(z, !trace->scene->coded, "ex af,af'");
}

static void emit_next_block(const Trace *trace, bool across) {
    if (across)
        z80_repeat(trace->z, 1 + trace->scene->wide_grid, "dec iy");
    else
        z80(trace->z, "scene_grid_step = .+1; ld de,0; add iy,de");
    strip_emit_block(trace, strip_name(across));
    z80(trace->z, "ex de,hl; jp %d$", START);
}

static void emit_ways_out(const Scene *scene, bool across, int32_t first) {
    Z80 *z = scene->code;
    bool has_segments = !across || scene->coded;
    for (int32_t number = first; number < first + 2; number++) {
        z80(z, "%d$:", WAY_OUT + number);
        if (has_segments)
            z80(z, "ld sp,(scene_strip_sp); call scene_segment; %s %d$", scene->coded ? "jp" : "jr",
                END + number);
    }
    if (!has_segments)
        z80(z, "jp scene_strip_done");
}

/* Out: all that the loop needs for the strip's last cell, and IXL = its column or row. */
static void emit_setup(const Trace *trace, bool across) {
    const Scene *scene = trace->scene;
    Z80 *z = trace->z;
    g_autofree char *first = g_strconcat("first_", strip_name(across), NULL);
    if (across) {
        z80(z, "ld (scene_strip_sp),sp; ld c,a; ld a,d; ex af,af'; ld a,d; add a,e; dec a; ld e,a");
        z80(z, "ld d,0; ld b,d; ld hl,(_b80_origin); add hl,de; push de; ex de,hl");
        z80(z, "ld hl,(_b80_origin+2); add hl,bc; ld ixl,e; ld a,c");
        z80(z, scene->coded ? "exx; pop de; ex af,af'; ld b,a; ex af,af'"
                            : "exx; call scene_ring_row; pop de; add hl,de");
    } else {
        strip_emit_column(scene, z);
        z80(z, "ld bc,%d; add hl,bc; ld a,l; ld ixl,a; exx", ring_slots(scene) - 1);
        trace_z80(trace, true, "ld hl,(_b80_layout+%zu)", offsetof(b80_blocks_header, stride));
        z80(z, "xor a; sub l; ld l,a; sbc a,a; sub h; ld h,a; ld (scene_grid_step),hl");
        if (scene->coded)
            z80(z, "ex af,af'; ld e,a; ld b,%d; ld a,%d", ring_slots(scene), ring_slots(scene) - 1);
        else
            z80(z, "call scene_segment; ex af,af'");
    }
    if (scene->coded)
        z80(z, "call scene_start_%s; exx", strip_name(across));
    else
        z80(z, "ld bc,%d; exx", resting_bc(scene, across));
    strip_emit_offsets(scene, z, across);
    z80(z, "ld (scene_block_%s),a; ld (scene_block_%s),a; call scene_grid_entry",
        strip_name(across), first);
    strip_emit_block(trace, first);
    z80(z, "ex de,hl; ld a,ixl");
}

/* Enters the loop at the cell in A's two low bits. */
static void emit_way_in(const Trace *trace, bool across) {
    Z80 *z = trace->z;
    z80(z, "rra; jr nc,1$; rra; jr c,%d$; jp %d$", START, START + 2);
    z80(z, "1$:; rra; push af; jr c,2$");
    emit_earlier_quad(trace->scene, z, across);
    z80(z, "2$:");
    emit_earlier_cell(trace);
    z80(z, "exx; pop af; jr c,3$; ex af,af'; jp %d$; 3$:; ex af,af'; jp %d$", END + 2, END);
}

Span plain_tstates(const Scene *scene, bool across, int32_t *segment) {
    g_auto(Trace) setup = trace_new(scene), block = trace_new(scene), quad = trace_new(scene),
                  cell = trace_new(scene);
    emit_setup(&setup, across);
    if (scene->coded)
        coded_emit_start(scene, setup.z, across);
    emit_next_block(&block, across);
    emit_earlier_quad(scene, block.z, across);
    emit_quad(&quad, across, 0);
    emit_cell(&cell, across, 0);
    int32_t cells = across ? scene->view->columns : ring_slots(scene);
    Span blocks = strip_groups(scene, across, cells, 4);
    Span quads = strip_groups(scene, across, cells, 2);
    int32_t drawing = z80_tstates(cell.z);
    Span total = {LEAST_BRANCHES - (2 * quads.least - cells) * drawing,
                  MOST_BRANCHES - (2 * quads.most - cells) * drawing};
    span_add(&total, (Span){1, 1}, trace_tstates(&setup));
    span_add(&total, (Span){blocks.least - 1, blocks.most - 1}, trace_tstates(&block));
    span_add(&total, quads, trace_tstates(&quad));
    *segment = DETOUR_TSTATES;
    return total;
}

static void emit_strip(const Scene *scene, bool across) {
    const Trace *trace = &(Trace){scene, scene->code, NULL};
    if (scene->coded)
        coded_emit_start(scene, scene->code, across);
    z80(scene->code, "scene_strip_%s:", strip_name(across));
    emit_setup(trace, across);
    emit_way_in(trace, across);
    emit_ways_out(scene, across, 0);
    emit_quad(trace, across, 0);
    emit_quad(trace, across, 2);
    emit_next_block(trace, across);
    emit_ways_out(scene, across, 2);
}

void plain_emit(const Scene *scene) {
    /* Where SP rests during the walk, with room for an interrupt's return address. */
    z80(scene->code, "dw 0; scene_strip_perch:");
    emit_strip(scene, true);
    emit_strip(scene, false);
}
