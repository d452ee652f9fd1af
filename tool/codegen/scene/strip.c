/* A strip is a row or a column of the map's cells, drawn into a ring from its last cell to its
 * first. strip_plain.c or strip_shifted.c makes these routines from the parts here:
 *
 *   scene_strip_across  In: A = row, E = the first column, D = how many.
 *   scene_strip_down    In: A = column. */
#include "codegen/scene/ring.h"

enum {
    CALL_TSTATES = 90, /* in scene_draw_rows or scene_draw_columns, at the least */
    CALL_DOUBT = 75,
    DONE_TSTATES = 20,
    SHORTCUT_TSTATES = 3,
    NO_SEGMENT_TSTATES = 26, /* for scene_segment to find that none is left */
};

Span strip_groups(const Scene *scene, bool across, int32_t cells, int32_t size) {
    int32_t before = across || ring_turns(scene) ? size - 1 : 0;
    return (Span){(cells + size - 1) / size, (before + cells + size - 1) / size};
}

int32_t strip_quad_bit(const Scene *scene, bool across) {
    return !across + scene->wide_quads;
}

int32_t strip_cell_bit(bool across) {
    return across ? 1 : 2;
}

int32_t strip_step(const Scene *scene, bool across) {
    return across ? -1 : -ring_stride(scene) * (scene_has_beam(scene) ? 1 : 8);
}

void strip_emit_column(const Scene *scene, Z80 *z) {
    z80(z, "ld (scene_strip_sp),sp; ld e,a; ld d,0");
    if (scene->coded)
        z80(z, "ex af,af'");
    else
        z80(z, "ld (scene_strip_column),a; ld a,%d; ld (scene_strip_left),a", ring_slots(scene));
    z80(z, "ld hl,(_b80_origin); add hl,de; ex de,hl; ld hl,(_b80_origin+2)");
}

void strip_emit_offsets(const Scene *scene, Z80 *z, bool across) {
    char other = across ? 'l' : 'e';
    z80(z, "ld a,%c; and 1", other);
    z80_repeat(z, strip_cell_bit(!across), "add a,a");
    z80(z, "add a,<_b80_quads; ld c,a; ld b,>_b80_quads; ld a,%c; and 2", other);
    int32_t bit = strip_quad_bit(scene, !across);
    z80_repeat(z, bit != 1, bit ? "add a,a" : "rrca");
    z80(z, "add a,<(_b80_blocks+%d)", 1 << strip_quad_bit(scene, across));
}

void strip_emit_block(const Trace *trace, const char *name) {
    const Scene *scene = trace->scene;
    trace_z80(trace, true, "scene_entry_%s = .+2; ld l,(iy+0); ld h,%s", name,
              scene->wide_grid ? "(iy+1)" : "0");
    z80_repeat(trace->z, 2 + scene->wide_quads, "add hl,hl");
    z80(trace->z, "scene_block_%s = .+1; ld de,_b80_blocks; add hl,de", name);
}

/* In: DE = the map's column, HL = its row. Out: IY = their entry in the grid. Clobbers: F, DE, HL.
 */
static void emit_grid_entry(const Trace *trace) {
    Z80 *z = trace->z;
    z80(z, "scene_grid_entry:; srl d; rr e; %s",
        trace->scene->wide_grid ? "res 0,e" : "srl d; rr e");
    z80(z, "ld iy,_b80_grid; add iy,de; srl h; rr l; res 0,l; ld de,_b80_grid_rows; add hl,de");
    trace_z80(trace, true, "ld e,(hl); inc hl; ld d,(hl); add iy,de; ret");
}

/* A column is drawn in segments of evenly spaced slots. Out: HL = the place of the next one's last
 * cell, A = its length; or it ends the strip. Clobbers: F, DE. */
static void emit_segment(const Scene *scene, Z80 *z) {
    if (scene->coded) {
        coded_emit_segment(scene, z);
        return;
    }
    z80(z, "scene_segment:; scene_strip_left = .+1; ld a,0; sub 1; jr c,scene_strip_done");
    z80(z, "call scene_ring_row; scene_strip_column = .+1; ld de,0; add hl,de");
    z80(z, "ld e,a; ld a,(scene_strip_left); ld d,a; sub e; jr nc,1$; ld e,d; xor a");
    z80(z, "1$:; ld (scene_strip_left),a; ld a,e; ret");
}

Span strip_tstates(const Scene *scene, bool across, bool shifted) {
    int32_t segment = 0;
    Span total = scene->smooth_x ? shifted_tstates(scene, across, shifted, &segment)
                                 : plain_tstates(scene, across, &segment);
    g_auto(Trace) entry = trace_new(scene);
    emit_grid_entry(&entry);
    bool has_segments = !across || scene->coded;
    int32_t fixed =
        CALL_TSTATES + DONE_TSTATES + (has_segments ? NO_SEGMENT_TSTATES : RING_ROW_TSTATES);
    span_add(&total, (Span){1, 1}, trace_tstates(&entry));
    span_add(&total, (Span){1, 1}, (Span){fixed, fixed + CALL_DOUBT});
    if (!has_segments)
        return total;
    g_autoptr(Z80) z = z80_new();
    emit_segment(scene, z);
    segment += z80_tstates(z);
    if (scene->coded) {
        span_add(&total, (Span){0, 1}, (Span){segment, segment});
        return total;
    }
    segment += RING_ROW_TSTATES;
    int32_t least = (ring_slots(scene) - 1) / ring_slots_in_line(scene) + 1;
    span_add(&total, (Span){least, least + ring_turns(scene)},
             (Span){segment - SHORTCUT_TSTATES, segment});
    return total;
}

/* For the tests, which hold the strips to their times. */
static void emit_times(const Scene *scene, bool across, bool shifted) {
    Span span = strip_tstates(scene, across, shifted);
    const char *name = strip_name(across);
    z80(scene->code, "scene_%s_least%d = %d; scene_%s_most%d = %d", name, shifted, span.least, name,
        shifted, span.most);
}

void strip_emit(const Scene *scene) {
    emit_grid_entry(&(Trace){scene, scene->code, NULL});
    emit_segment(scene, scene->code);
    z80(scene->code, "scene_strip_done:; scene_strip_sp = .+1; ld sp,0; ret");
    (scene->smooth_x ? shifted_emit : plain_emit)(scene);
    for (int32_t shifted = 0; shifted <= scene->smooth_x; shifted++) {
        emit_times(scene, true, shifted);
        emit_times(scene, false, shifted);
    }
}
