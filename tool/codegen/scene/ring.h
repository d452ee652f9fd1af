/* What the ring method's generators share among themselves.
 *
 *   behind.c         sprites on a screen that is being copied behind the beam
 *   coded.c          a ring that is code
 *   strip.c          what all strips have in common
 *   strip_plain.c    strips at a step of 8 across
 *   strip_shifted.c  strips at finer steps
 *   trace.c          how long the beam can hold up a piece of code */
#ifndef CODEGEN_SCENE_RING_H
#define CODEGEN_SCENE_RING_H

#include "codegen/scene/scene.h"

/* trace.c */
/* Straight code, and the times within it at which it reaches into slow memory. */
typedef struct {
    const Scene *scene;
    Z80 *z;
    GArray *accesses; /* int32_t; NULL for code that is not being timed */
} Trace;
/* For code that is only to be timed. */
Trace trace_new(const Scene *scene);
void trace_clear(Trace *trace);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trace, trace_clear)
/* As z80. If `slow`, all that the code reaches through a pair or the stack may be contended. */
void trace_z80(const Trace *trace, bool slow, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Without contention, and with the most that any Spectrum which runs the target's tape can add. */
Span trace_tstates(const Trace *trace);

/* copy.c */
/* The most that so many rows take, one after another, while the beam is in the picture. They fall
 * into step with it, so that is less than the sum of their own bounds. */
int32_t copy_rows_bound(const Scene *scene, int32_t first, int32_t count);

/* ring.c */
/* Whether the camera can leave the maps' top row. */
bool ring_turns(const Scene *scene);

/* room.c */
/* Whether the plan leaves fast memory for the game and the compiled sprites. */
bool room_is_ample(const Scene *scene);

/* store.c */
/* Whether the grid, the blocks and the quads lie in bank 0, to leave room beside large rings. */
bool store_walks_in_bank(const Scene *scene);

/* behind.c */
/* The end of scene_picture. */
void behind_emit(const Scene *scene);

/* coded.c */
bool coded_serves(const Scene *scene);
/* The bytes of its two blocks. */
int32_t coded_near_bytes(const Scene *scene);
int32_t coded_far_bytes(const Scene *scene);
/* About what scene_copy takes, from an interrupt. */
int32_t coded_copy_tstates(const Scene *scene);
/* The end of scene_select. In: HL = the ring's column, A = its top. */
void coded_emit_select(const Scene *scene);
/* Parts of a strip, which has a second segment where it passes the planes' end. scene_start_NAME
 * takes A = row, E = column, B = cells. Out: HL = the first to be drawn, B = those in its segment,
 * C = what takes H to the next plane. Clobbers: AF, DE. */
void coded_emit_start(const Scene *scene, Z80 *z, bool across);
void coded_emit_segment(const Scene *scene, Z80 *z);
/* These need A = H. `name` is the strip's name and the number of the cell in its loop. */
void coded_emit_next_plane(Z80 *z, int32_t plane, const char *name);
void coded_emit_next_cell(Z80 *z, bool across, bool later, const char *name);
/* As runs_erase_tstates and runs_emit_erase. */
int32_t coded_erase_tstates(const Scene *scene, bool contended);
void coded_emit_erase(const Scene *scene);
void coded_emit(const Scene *scene);

/* strip.c. Of a block's two quads along a strip, or a quad's two cells, the later one is to the
 * right or below. */
static inline const char *strip_name(bool across) {
    return across ? "across" : "down";
}
/* Adds a cost, so many times. */
static inline void span_add(Span *total, Span times, Span cost) {
    total->least += times.least * cost.least;
    total->most += times.most * cost.most;
}
/* How many quads or blocks, of this size, lie under so many cells of a strip. */
Span strip_groups(const Scene *scene, bool across, int32_t cells, int32_t size);
/* The bit of an address that tells the later quad from the earlier, and likewise the cell. */
int32_t strip_quad_bit(const Scene *scene, bool across);
int32_t strip_cell_bit(bool across);
/* From a cell's place in the ring to that of the one before it in the strip. */
int32_t strip_step(const Scene *scene, bool across);
/* In: A = the window's column. Out: DE = the map's column, HL = its row, for the top cell. For a
 * coded ring, A' = the window's column. */
void strip_emit_column(const Scene *scene, Z80 *z);
/* In: E = the map's column, L = its row. Out: A = what strip_emit_block needs at its label, BC =
 * the earlier cell of quad 0. */
void strip_emit_offsets(const Scene *scene, Z80 *z, bool across);
/* In: IY = an entry of the grid. Out: HL = that block's entry for the later quad. Clobbers: F, DE.
 * scene_block_NAME is the label, and scene_entry_NAME is IY's displacement. */
void strip_emit_block(const Trace *trace, const char *name);
/* In: HL = a quad's number, BC as above. Out: HL = its entry for the earlier cell. */
#define STRIP_QUAD "add hl,hl; add hl,hl; add hl,hl; add hl,bc"

/* strip_plain.c and strip_shifted.c. The times are without the routines in strip.c, except that
 * `segment` is what each of a column's segments adds to the call of scene_segment. */
Span plain_tstates(const Scene *scene, bool across, int32_t *segment);
void plain_emit(const Scene *scene);
Span shifted_tstates(const Scene *scene, bool across, bool shifted, int32_t *segment);
void shifted_emit(const Scene *scene);

#endif
