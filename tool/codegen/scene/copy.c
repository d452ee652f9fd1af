/* Copies a ring to the screen through the stack: sixteen bytes are popped into both sets of
 * registers, and pushed. IX is the place in the ring, and IY the end of the place on the screen. */
#include "base/spectrum.h"
#include "codegen/scene/ring.h"

enum { MOST_WORDS = 8, SLOT_BYTES = 3, LCD_LOOP_TSTATES = 31 };

/* A line is copied in one or two equal chunks, which may overlap. */
typedef struct {
    int32_t count, words, second; /* `second` is the column where that chunk starts */
} Chunks;

static Chunks chunks_of(const Scene *scene) {
    int32_t columns = scene->view->columns;
    if (columns == 1 || (columns % 2 == 0 && columns <= 2 * MOST_WORDS))
        return (Chunks){1, columns / 2, 0};
    int32_t words = (columns + 3) / 4;
    return (Chunks){2, words, columns - 2 * words};
}

/* `source` and `target` are the instructions that point SP at the ring and at the screen. */
static void emit_chunk_with(const Trace *trace, const char *source, const char *target) {
    static const char *const PAIRS[MOST_WORDS] = {"af", "bc", "de", "hl", "bc", "de", "hl", "af"};
    static const char *const SWAPS[MOST_WORDS] = {[4] = "exx", [7] = "ex af,af'"};
    Z80 *z = trace->z;
    int32_t words = chunks_of(trace->scene).words;
    bool slow = trace->scene->slow_rings;
    if (words < 1) {
        trace_z80(trace, slow, "ld a,(ix+0)");
        trace_z80(trace, true, "ld (iy+0),a");
        return;
    }
    z80(z, "%s", source);
    for (int32_t i = 0; i < words; i++) {
        if (SWAPS[i])
            z80(z, "%s", SWAPS[i]);
        trace_z80(trace, slow, "pop %s", PAIRS[i]);
    }
    z80(z, "%s", target);
    for (int32_t i = words - 1; i >= 0; i--) {
        trace_z80(trace, true, "push %s", PAIRS[i]);
        if (SWAPS[i])
            z80(z, "%s", SWAPS[i]);
    }
}

static void emit_chunk(const Trace *trace) {
    emit_chunk_with(trace, "ld sp,ix", "ld sp,iy");
}

static int32_t lines_in_row(const Scene *scene) {
    return 8 + scene->colour;
}

/* The end on the screen of a chunk of a row's first line, or of its attributes. */
static int32_t chunk_end(const Scene *scene, int32_t row, int32_t chunk, bool attributes) {
    const View *view = scene->view;
    Chunks chunks = chunks_of(scene);
    int32_t start = attributes ? SPECTRUM_BITMAP_BYTES + 32 * (view->row + row)
                               : spectrum_offset(0, 8 * (view->row + row));
    return start + view->column + chunk * chunks.second + 2 * chunks.words;
}

/* From one line of the ring to the next. With a step under 8 down, a row of the screen starts part
 * of the way down a row of the ring, and scene_slips has the distances. */
static void emit_next_line(const Scene *scene, Z80 *z, int32_t line) {
    if (scene->smooth_y)
        z80(z, "ld de,(scene_slips+%d); add ix,de", 2 * line);
    else
        z80(z, "inc ixh");
}

static void emit_second_chunk(const Scene *scene, Z80 *z) {
    int32_t second = chunks_of(scene).second;
    if (scene->smooth_y)
        z80(z, "ld ix,(scene_row_start); ld de,%d; add ix,de; ld d,-7", second);
    else
        z80(z, "ld de,%d; add ix,de%s", second - 256 * (lines_in_row(scene) - 1),
            scene->colour ? "; inc d" : "");
    z80(z, "add iy,de");
}

static void emit_attributes(const Trace *trace, int32_t chunk) {
    g_autofree char *target = g_strdup_printf("scene_attributes%d = .+1; ld sp,0", chunk);
    if (!chunks_of(trace->scene).words)
        z80(trace->z, "scene_attributes0 = .+2; ld iy,0");
    emit_chunk_with(trace, "ld sp,ix", target);
}

/* Points IX at the next row of the ring. */
static void emit_ring_row(const Scene *scene, Z80 *z) {
    z80(z, "scene_ring_row_at = .+1; ld sp,0; pop ix; inc sp; ld (scene_ring_row_at),sp");
    if (scene->smooth_y) {
        /* HL = from this row of the ring to the next. */
        z80(z, "pop hl; ld e,ixl; ld d,ixh; or a; sbc hl,de; ex de,hl");
        z80(z, "ld hl,-7*256; add hl,de; scene_slip_at = .+1; ld (0),hl");
        if (scene->colour) {
            z80(z, "scene_slip_colour = .+1; ld hl,0; scene_slip_back = .+1; jr 1$");
            z80(z, "or a; sbc hl,de; 1$:; ld (scene_slips+14),hl");
        }
    }
    z80(z, "scene_copy_from = .+1; ld de,0; add ix,de");
    if (scene->smooth_y)
        z80(z, "ld (scene_row_start),ix");
}

/* A chunk of 16 bytes takes just under a line of the beam, and soon falls into step with its pushes
 * in the border. So all other work is kept to the row's start, where it takes about one line more.
 * In: SP = the row's entry in the table of the screen's rows. */
static void emit_shared_row(const Trace *trace) {
    const Scene *scene = trace->scene;
    Z80 *z = trace->z;
    int32_t chunks = chunks_of(scene).count;
    z80(z, "pop iy");
    for (int32_t chunk = 0; scene->colour && chunk < chunks; chunk++)
        z80(z, "pop hl; ld (scene_attributes%d),hl", chunk);
    z80(z, "ld (scene_screen_row),sp");
    emit_ring_row(scene, z);
    for (int32_t chunk = 0; chunk < chunks; chunk++) {
        if (chunk)
            emit_second_chunk(scene, z);
        emit_chunk(trace);
        for (int32_t line = 1; line < 8; line++) {
            emit_next_line(scene, z, line - 1);
            z80(z, "inc iyh");
            emit_chunk(trace);
        }
        if (scene->colour) {
            emit_next_line(scene, z, 7);
            emit_attributes(trace, chunk);
        }
    }
}

/* A row gains most from being unrolled in the border, so those rows start about when the beam
 * leaves the screen. */
static int32_t first_unrolled(const Scene *scene) {
    const View *view = scene->view;
    int32_t lines = scene->target->height - 8 * view->row;
    int32_t chunks = chunks_of(scene).count * lines_in_row(scene);
    return MIN(lines / (chunks + 1), view->rows - scene->unrolled);
}

/* The same for one row, with both addresses in the code. That takes a tenth less time behind the
 * beam, but `setup` must first write the ring's addresses into it. */
static void emit_unrolled_row(const Trace *trace, Z80 *setup, int32_t row) {
    const Scene *scene = trace->scene;
    Z80 *z = trace->z;
    Chunks chunks = chunks_of(scene);
    z80(z, "ld (scene_screen_row),sp");
    if (row == first_unrolled(scene) + scene->unrolled - 1 && row < scene->view->rows - 1)
        z80(z, "ld hl,(scene_ring_row_at); ld de,%d; add hl,de; ld (scene_ring_row_at),hl",
            SLOT_BYTES * scene->unrolled);
    z80(setup, "ld a,%d; call scene_ring_row", row);
    for (int32_t chunk = 0; chunk < chunks.count; chunk++)
        for (int32_t line = 0; line < lines_in_row(scene); line++) {
            if (line)
                z80(setup, "inc h");
            else if (chunk)
                z80(setup, "ld de,%d; add hl,de", chunks.second - 256 * (lines_in_row(scene) - 1));
            z80(setup, "ld (scene_unrolled+%d),hl", z80_size(z) + 1);
            int32_t end = chunk_end(scene, row, chunk, line == 8) + (line < 8 ? 256 * line : 0);
            g_autofree char *target = g_strdup_printf("ld sp,%d", scene->target->pages[0] + end);
            emit_chunk_with(trace, "ld sp,0", target);
        }
    z80(z, "jp scene_copy_next");
}

static bool is_unrolled(const Scene *scene, int32_t row) {
    return row >= first_unrolled(scene) && row < first_unrolled(scene) + scene->unrolled;
}

/* Counts a row. Goes on past its own end at the gate. */
static void emit_row_test(Z80 *z) {
    z80(z, "scene_copy_next:; scene_last_row = .+1; ld a,0; inc a");
    z80(z, "scene_copy_end = .+1; cp 0; jr nc,scene_copy_done; ld (scene_last_row),a");
    z80(z, "scene_gate = .+1; cp 0; jp nz,scene_copy_row");
}

/* Where some rows are unrolled, each entry in the table starts with its routine. */
static void emit_row_start(const Scene *scene, Z80 *z) {
    z80(z, "scene_copy_row:; di; scene_screen_row = .+1; ld sp,0");
    if (scene->unrolled)
        z80(z, "ret; scene_shared_row:");
}

/* All that is run for a row. */
static void trace_row(const Trace *trace, int32_t row) {
    g_autoptr(Z80) setup = z80_new();
    emit_row_test(trace->z);
    emit_row_start(trace->scene, trace->z);
    if (is_unrolled(trace->scene, row))
        emit_unrolled_row(trace, setup, row);
    else
        emit_shared_row(trace);
}

static void emit_lcd_line(const Scene *scene, Z80 *z) {
    Chunks chunks = chunks_of(scene);
    int32_t screen = scene->target->width / 8;
    emit_chunk(&(Trace){scene, z, NULL});
    if (chunks.count == 2) {
        z80(z, "ld de,%d; add ix,de; add iy,de", chunks.second);
        emit_chunk(&(Trace){scene, z, NULL});
    }
    z80(z, "ld de,%d; add ix,de", ring_stride(scene) - chunks.second);
    if (ring_stride(scene) != screen)
        z80(z, "ld e,%d", screen - chunks.second);
    z80(z, "add iy,de");
}

int32_t copy_row_tstates(const Scene *scene, int32_t row) {
    if (!scene_has_beam(scene)) {
        g_autoptr(Z80) line = z80_new();
        emit_lcd_line(scene, line);
        return 8 * z80_tstates(line) + LCD_LOOP_TSTATES;
    }
    g_autoptr(Z80) z = z80_new();
    trace_row(&(Trace){scene, z, NULL}, row);
    return z80_tstates(z);
}

int32_t copy_rows_bound(const Scene *scene, int32_t first, int32_t count) {
    if (!scene_has_beam(scene))
        return count * copy_row_tstates(scene, first);
    g_auto(Trace) trace = trace_new(scene);
    for (int32_t row = first; row < first + count; row++)
        trace_row(&trace, row);
    return trace_tstates(&trace).most;
}

int32_t copy_row_bound(const Scene *scene, int32_t row) {
    return copy_rows_bound(scene, row, 1);
}

int32_t copy_attribute_delay(const Scene *scene) {
    g_autoptr(Z80) z = z80_new();
    emit_chunk(&(Trace){scene, z, NULL});
    return 7 * (z80_tstates(z) + 8);
}

int32_t copy_unrolled_bytes(const Scene *scene) {
    if (!scene->unrolled)
        return 0;
    g_autoptr(Z80) z = z80_new(), setup = z80_new();
    emit_unrolled_row(&(Trace){scene, z, NULL}, setup, 0);
    return scene->unrolled * (z80_size(z) + z80_size(setup));
}

int32_t copy_setup_tstates(const Scene *scene) {
    g_autoptr(Z80) z = z80_new(), setup = z80_new();
    emit_unrolled_row(&(Trace){scene, z, NULL}, setup, 0);
    return z80_tstates(setup) + RING_ROW_TSTATES;
}

bool copy_can_unroll(const Scene *scene) {
    return !scene->smooth_y && !scene->two_pages && scene->view->columns > 1;
}

/* Adds their entries to the table, too. */
static void emit_unrolled(const Scene *scene) {
    int32_t first = first_unrolled(scene), end = first + scene->unrolled;
    Z80 *z = build_block(scene->build, (BlockSpec){"scene_unrolled", "engine", PLACE_FAST, 90, 0});
    Z80 *setup =
        build_block(scene->build, (BlockSpec){"scene_unrolled_setup", "engine", PLACE_FAST, 60, 0});
    for (int32_t row = first; row < end; row++) {
        if (row == end - pace_late_setups(scene))
            z80(setup, "ret; scene_late_setup:");
        z80(scene->code, "dw scene_unrolled+%d", z80_size(z));
        emit_unrolled_row(&(Trace){scene, z, NULL}, setup, row);
    }
    z80(setup, "ret");
}

static void emit_screen_rows(const Scene *scene, int32_t page) {
    Z80 *z = scene->code;
    int32_t base = scene->target->pages[page];
    z80(z, "scene_screen_rows%d:", page);
    for (int32_t row = 0; row < scene->view->rows; row++) {
        if (scene->unrolled && row == first_unrolled(scene))
            emit_unrolled(scene);
        if (is_unrolled(scene, row))
            continue;
        if (scene->unrolled)
            z80(z, "dw scene_shared_row");
        z80(z, "dw %d", base + chunk_end(scene, row, 0, false));
        for (int32_t chunk = 0; scene->colour && chunk < chunks_of(scene).count; chunk++)
            z80(z, "dw %d", base + chunk_end(scene, row, chunk, true));
    }
}

/* Sets the distances between lines for the camera's line within its row. */
static void emit_slips(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld hl,scene_slips; ld b,8; 1$:; ld (hl),0; inc hl; ld (hl),1; inc hl; djnz 1$");
    z80(z, "ld a,(_b80_view_y); and 7; ld c,a; jr z,2$; dec hl; dec hl; sbc hl,bc; sbc hl,bc");
    z80(z, "2$:; ld (scene_slip_at),hl");
    z80(z, "ld hl,(scene_base_address); add a,h; ld h,a; ld (scene_copy_from),hl");
    if (!scene->colour)
        return;
    /* The attributes are those of the ring's row that fills most of the screen's. */
    z80(z, "ld a,c; dec a; ld h,1; jp m,3$; cpl; add a,9; ld h,a");
    z80(z, "3$:; ld l,b; ld (scene_slip_colour),hl");
    z80(z, "ld a,c; dec a; cp 3; sbc a,a; cpl; and 3; ld (scene_slip_back),a");
}

static void emit_spectrum(const Scene *scene) {
    Z80 *z = scene->code;
    for (int32_t page = 0; page <= scene->two_pages; page++)
        emit_screen_rows(scene, page);
    if (scene->smooth_y)
        z80(z, "scene_row_start:; dw 0; scene_slips:; dw 0,0,0,0,0,0,0,0,0");

    /* Starts a copy to the page at scene_page. */
    z80(z, "scene_copy_start:; ld a,-1; ld (scene_last_row),a; ld hl,(scene_slot)");
    z80(z, "ld (scene_ring_row_at),hl; ld hl,scene_screen_rows0");
    if (scene->two_pages)
        z80(z, "ld a,(scene_page); rla; jr nc,9$; ld hl,scene_screen_rows1; 9$:");
    z80(z, "ld (scene_screen_row),hl");
    if (scene->smooth_y)
        emit_slips(scene);
    else
        z80(z, "ld hl,(scene_base_address); ld (scene_copy_from),hl");
    z80(z, scene->unrolled ? "jp scene_unrolled_setup" : "ret");

    /* Copies the rows not yet copied, up to but not including row A. */
    z80(z, "scene_copy_rows:; ld (scene_copy_end),a; ld (scene_copy_sp),sp; jp scene_copy_next");
    emit_row_start(scene, z);
    emit_shared_row(&(Trace){scene, z, NULL});
    emit_row_test(z);
    z80(z, "ld sp,(scene_copy_sp); ei; call scene_pass_gate; jp scene_copy_row");
    z80(z, "scene_copy_done:; scene_copy_sp = .+1; ld sp,0; ei; ret");
    /* For the tests, which hold the rows to their times. */
    for (int32_t row = 0; row < scene->view->rows; row++)
        z80(z, "scene_row_most%d = %d", row, copy_row_bound(scene, row));
}

/* The whole window, just after an interrupt. The ring is one stretch of lines that wraps. */
static void emit_lcd(const Scene *scene) {
    Z80 *z = scene->code;
    g_autoptr(Z80) line = z80_new();
    emit_lcd_line(scene, line);
    const View *view = scene->view;
    int32_t corner = scene->target->pages[0] + view->row * scene->target->width + view->column;
    z80(z, "scene_copy:; ld iy,%d; ld a,(scene_page); add a,iyh; ld iyh,a",
        corner + 2 * chunks_of(scene).words);
    z80(z, "xor a; call scene_ring_row; ld c,a; ld a,(_b80_view_y); and 7; ld b,a; jr z,2$");
    z80(z, "ld de,%d; 1$:; add hl,de; djnz 1$; 2$:; ld b,a", ring_stride(scene));
    z80(z, "ld a,%d; sub c; add a,a; add a,a; add a,a; sub b", ring_slots(scene) + 1);
    z80(z, "ld b,%d; cp b; jr nc,3$; push af; push bc; call scene_copy_lines; pop bc; pop af",
        8 * scene->view->rows);
    z80(z, "sub b; neg; ld b,a; ld hl,(scene_base_address); 3$:; ld a,b");

    /* In: HL = in the ring, A = lines. */
    z80(z, "scene_copy_lines:; push hl; pop ix; ld b,a; add a,7; rrca; rrca; rrca; and 31");
    z80(z, "ld (scene_copy_rounds),a; ld hl,scene_copy_round; ld a,b; neg; and 7; jr z,2$");
    z80(z, "ld b,a; ld de,%d; 1$:; add hl,de; djnz 1$", z80_size(line));
    z80(z, "2$:; ld (scene_copy_sp),sp; di; jp (hl); scene_copy_round:");
    for (int32_t i = 0; i < 8; i++)
        z80_append(z, line);
    z80(z, "ld hl,scene_copy_rounds; dec (hl); jp nz,scene_copy_round");
    z80(z, "scene_copy_sp = .+1; ld sp,0; ei; ret; scene_copy_rounds:; db 0");
}

void copy_emit(const Scene *scene) {
    if (scene_has_beam(scene))
        emit_spectrum(scene);
    else
        emit_lcd(scene);
}
