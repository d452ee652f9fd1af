/* Clipping from a frame's pre-shifted copies, which need no rotating.
 *
 * The routine follows a copy's zigzag, with HL in the copy and DE on the screen. It has a line of
 * the greatest width for each direction, and enters them as far from their ends as columns show.
 * Each ends by skipping the bytes that are cut off at that turn. C counts the lines. */
#include "codegen/sprite.h"

typedef enum { RIGHTWARDS, LEFTWARDS } Way;

typedef struct {
    const Canvas *canvas;
    Mode mode;
    const char *name;
    int32_t bytes; /* of a copy, for each column */
} Clipper;

static Clipper clipper_for(const Canvas *canvas, Mode mode) {
    return (Clipper){canvas, mode, MODE_NAMES[mode], mode == MODE_MASKED ? 2 : 1};
}

/* ---- A line ---- */

/* Columns may cross a page, so the steps between them are of 16 bits. */
static void emit_columns(const Clipper *clipper, Way way, int32_t columns, Z80 *z) {
    for (int32_t column = 0; column < columns; column++) {
        if (column)
            z80(z, "inc hl; %s de", way == RIGHTWARDS ? "inc" : "dec");
        z80(z, "ld a,(de); %s (hl); ld (de),a",
            clipper->mode == MODE_MASKED ? "and (hl); inc hl; or"
            : clipper->mode == MODE_OR   ? "or"
                                         : "xor");
    }
}

/* Moves to the next line, and goes on to draw that the other way. Entered at _count, it takes one
 * from its counter and goes there. */
static void emit_turn(const Clipper *clipper, Way way, Z80 *z) {
    const char *name = clipper->name;
    z80(z, "%s_skip%d = .+2; ld a,l; add 0; ld l,a; jr c,%s_carry%d; %s_down%d:", name, way, name,
        way, name, way);
    if (clipper->canvas->spectrum)
        z80(z, "dec c; ret z; inc d");
    else
        z80(z, "ld a,e; add %d; ld e,a; jr c,%s_page%d", clipper->canvas->columns, name, way);
    z80(z, "%s_count%d: dec %c; %s_next%d: jp nz,0", name, way,
        clipper->canvas->spectrum ? 'b' : 'c', name, way);
}

static void emit_start(const Clipper *clipper, Way after, Z80 *z) {
    z80(z, "inc %c; jp %s_count%d", clipper->canvas->spectrum ? 'b' : 'c', clipper->name, after);
}

static void emit_row_end(const Clipper *clipper, Way way, Z80 *z) {
    z80(z, "ex de,hl; call %s; ex de,hl", canvas_row_hook(clipper->canvas));
    emit_start(clipper, way, z);
}

static void emit_way(const Clipper *clipper, Way way, int32_t columns, Z80 *z) {
    const char *name = clipper->name;
    emit_columns(clipper, way, columns, z);
    z80(z, "%s_end%d:", name, way);
    emit_turn(clipper, way, z);
    if (clipper->canvas->spectrum)
        emit_row_end(clipper, way, z);
    else
        z80(z, "ret; %s_page%d: inc d; jr %s_count%d", name, way, name, way);
    z80(z, "%s_carry%d: inc h; jr %s_down%d", name, way, name, way);
}

/* ---- Setting out ---- */

static void emit_pass_on_slow(const Edges *edges, Mode mode, Z80 *z) {
    G_STATIC_ASSERT(SPRITE_X_LIMIT == 0);
    if (edges->slow_others)
        z80(z, "ld a,(de); or a; jp z,%s", sprite_plain_label(mode));
}

/* Pushes HL. Out: HL = the shift's entry in the frame's table. Goes to 9$ if it has no copies. */
static void emit_find_entry(const Edges *edges, Mode mode, Z80 *z) {
    emit_pass_on_slow(edges, mode, z);
    z80(z, "push hl; ld a,e; or %d; ld l,a; ld h,d", SPRITE_MASKED);
    z80(z, "ld a,c; add a,a; or (hl); inc l; ld h,(hl); ld l,a");
    if (!edges->quick_others)
        return;
    const int32_t end = edges->frames * EDGE_TABLE_BYTES;
    z80(z, "sub <sprite_edge_tables; ld a,h; sbc a,>sprite_edge_tables; jr c,9$; ld a,l");
    z80(z, "sub <(sprite_edge_tables+%d); ld a,h; sbc a,>(sprite_edge_tables+%d); jr nc,9$", end,
        end);
}

/* Out: DE = the copy, A = the frame's width. */
static void emit_find_copy(const Edges *edges, int32_t part, Z80 *z) {
    z80(z, "set 2,e; ld a,(de)");
    if (part)
        z80(z, "ld de,%d; add hl,de", part * edges->frames * EDGE_TABLE_BYTES);
    z80(z, "ld e,(hl); inc l; ld d,(hl)");
}

/* In: as emit_find_copy leaves them. Out: HL = the first column to draw in the copy's top line,
 * E = the copy's columns, C = the lines to draw, and A = those to skip, with Z if none. */
static void emit_aim(const Clipper *clipper, Z80 *z) {
    const char *name = clipper->name;
    const char *in_bytes = clipper->bytes == 2 ? "add a,a" : "";
    z80(z, "add c; add 7; rrca; rrca; rrca; and 31; ld c,a; ld hl,(b80_clip_column)");
    z80(z, "sub l; sub h; %s; add a,a; inc a; ld (%s_skip%d),a", in_bytes, name, RIGHTWARDS);
    z80(z, "ld a,l; %s; ld l,a; add a,a; inc a; ld (%s_skip%d),a", in_bytes, name, LEFTWARDS);
    /* The code for a column takes 7 bytes, or 5 with no mask; the last has two fewer. */
    z80(z, "ld a,h; add a,a; add a,a; %s", clipper->bytes == 2 ? "add a,a; sub h" : "add h");
    z80(z, "ld h,0; add hl,de; push hl; cpl; ld e,a; ld d,0xFF");
    for (Way way = RIGHTWARDS; way <= LEFTWARDS; way++)
        z80(z, "ld hl,%s_end%d+3; add hl,de; ld (%s_next%d+1),hl", name, way, name, !way);
    z80(z, "ld e,c; ld hl,(b80_clip_line); ld c,h; ld a,l; pop hl; or a");
}

/* Skips A lines, two at a time. If one is left, drawing starts from the right, as if after it. */
static void emit_skip_lines(const Clipper *clipper, Z80 *z) {
    z80(z, "ld d,0; %s; sla e; 3$: sub 2; jr c,4$; add hl,de; jr 3$",
        clipper->bytes == 2 ? "sla e" : "");
    z80(z, "4$: rra; jr nc,1$; ld a,(%s_skip%d); ld e,a; add hl,de", clipper->name, RIGHTWARDS);
    z80(z, "ld a,(b80_clip_columns); dec a; ld e,a; add hl,de; %s",
        clipper->bytes == 2 ? "add hl,de; inc hl" : "");
    z80(z, "ex (sp),hl; add hl,de; ex de,hl; pop hl");
    emit_start(clipper, RIGHTWARDS, z);
}

static void emit_set_out(const Clipper *clipper, const Edges *edges, int32_t part, Z80 *z) {
    emit_find_entry(edges, clipper->mode, z);
    emit_find_copy(edges, part, z);
    emit_aim(clipper, z);
    z80(z, "jr nz,2$; 1$: pop de");
    emit_start(clipper, LEFTWARDS, z);
}

void sprite_emit_edge_clipper(const Canvas *canvas, Mode mode, const Edges *edges, int32_t part,
                              Z80 *z) {
    const Clipper clipper = clipper_for(canvas, mode);
    emit_set_out(&clipper, edges, part, z);
    if (edges->quick_others)
        z80(z, "9$: pop hl; jp %s", sprite_plain_label(mode));
    z80(z, "2$:");
    emit_skip_lines(&clipper, z);
    for (Way way = RIGHTWARDS; way <= LEFTWARDS; way++)
        emit_way(&clipper, way, edges->columns, z);
}

/* ---- Times ---- */

int32_t sprite_edge_detour_tstates(const Edges *edges, bool quick) {
    enum { JUMP_TAKEN = 5, POP_AND_JUMP = 20 };
    if (!edges->frames)
        return 0;
    g_autoptr(Z80) z = z80_new();
    (quick ? emit_find_entry : emit_pass_on_slow)(edges, MODE_MASKED, z);
    return z80_tstates(z) + (quick ? JUMP_TAKEN + POP_AND_JUMP : 0);
}

int32_t sprite_edge_tstates(const Canvas *canvas, const Edges *edges, const Art *art,
                            int32_t columns) {
    enum { CARRY = 21, COUNT = 14, CALL_TAKEN = 7, RETURN = 10 };
    const Clipper clipper = clipper_for(canvas, MODE_MASKED);
    g_autoptr(Z80) start = z80_new();
    emit_set_out(&clipper, edges, 1, start);
    g_autoptr(Z80) line = z80_new();
    emit_columns(&clipper, RIGHTWARDS, columns, line);
    emit_turn(&clipper, RIGHTWARDS, line);
    g_autoptr(Z80) row_end = z80_new();
    emit_row_end(&clipper, RIGHTWARDS, row_end);
    g_autoptr(Z80) skip = z80_new();
    emit_skip_lines(&clipper, skip);
    const int32_t copy_bytes = clipper.bytes * art_columns(art, 7) * art->height;
    /* The zigzag can cross each page's end on a linear screen twice. */
    const int32_t page_ends =
        (copy_bytes + 255) / 256 +
        (canvas->spectrum ? 0 : (art->height * canvas->columns + 255) / 256 * 2);
    const int32_t rows = canvas->spectrum ? (art->height + 6) / 8 : 0;
    /* Cutting off the top line may cost more than drawing it. */
    return z80_tstates(start) + COUNT + (art->height - 1) * z80_tstates(line) +
           MAX(z80_tstates(line), z80_tstates(skip)) + page_ends * CARRY +
           rows * (z80_tstates(row_end) + COUNT - CALL_TAKEN) +
           sprite_hook_tstates(canvas, art->height, true) + RETURN;
}
