/* The runs method draws on the visible screen only what a step across changes. SP walks a row's
 * runs, and each run's look is code that draws one cell at C:L, its attribute at B:L, and goes on
 * at IY. At step 8, D is 0xFF for the sake of dark cells. */
#include "../../../runtime/z80/runs.h"
#include "codegen/scene/scene.h"
#include "codegen/sprite_layout.h"

enum {
    CROWDING = 2,    /* eighths of the sprites, beyond an even spread, that may be above any row */
    LEAST_FILL = 12, /* cells; a shorter run is quicker one by one */

    /* T-states, with the waits of tables in slow memory. */
    LINES_TSTATES = 112,
    ATTRIBUTE_TSTATES = 14,
    PATCH_ROW_TSTATES = 108,
    RETURN_TSTATES = 27,
    JUMP_TSTATES = 60,
    NEXT_ROW_TSTATES = 110,
    EDGE_TSTATES = 73,
    PASSED_TSTATES = 78,
    FIRST_RUN_TSTATES = 90,
    RUN_TSTATES = 120,
    REPEAT_TSTATES = 42,
    STEADY_TSTATES = 160,
    STEADY_END_TSTATES = 110,
    FILL_TSTATES = 480,
    FILL_LINE_TSTATES = 78,
    FILL_BYTE_TSTATES = 7,
};

/* With the beam's share of each write. */
static int32_t cell_tstates(const Scene *scene) {
    return with_contention(LINES_TSTATES + scene->colour * ATTRIBUTE_TSTATES) + 3;
}

static int32_t fill_tstates(const Scene *scene, int32_t cells) {
    return FILL_TSTATES + (8 + scene->colour) * (FILL_LINE_TSTATES + cells * FILL_BYTE_TSTATES);
}

/* A steady run's cell is counted apart. */
static int32_t shown_run_tstates(const Scene *scene, const Run *run, int32_t cells) {
    int32_t cell = cell_tstates(scene);
    if (run->steady)
        return STEADY_TSTATES;
    if (cells >= LEAST_FILL)
        return RUN_TSTATES + fill_tstates(scene, cells) + cells % 2 * (REPEAT_TSTATES + cell);
    return RUN_TSTATES + cell + (cells - 1) * (REPEAT_TSTATES + cell) +
           (run->length >= LEAST_FILL ? 2 * REPEAT_TSTATES : 0);
}

int32_t runs_row_tstates(const Scene *scene, const GArray *row, int32_t column) {
    int32_t end = column + scene->view->columns,
            total = NEXT_ROW_TSTATES + (scene->smooth_x ? FIRST_RUN_TSTATES : PASSED_TSTATES);
    int32_t group = column >> B80_GROUP_SHIFT << B80_GROUP_SHIFT, firsts = 0, lasts = 0;
    const Run *runs = (const Run *)row->data;
    guint low = 0;
    for (guint high = row->len - 1; low < high;) {
        guint middle = (low + high + 1) / 2;
        if (runs[middle].first <= group)
            low = middle;
        else
            high = middle - 1;
    }
    for (const Run *run = runs + low; run < runs + row->len && run->first < end; run++) {
        int32_t past = run->first + run->length, shown = MIN(past, end) - MAX(run->first, column);
        int32_t edge = EDGE_TSTATES + cell_tstates(scene), passed = PASSED_TSTATES;
        if (scene->smooth_x) {
            total += shown > 0 ? shown_run_tstates(scene, run, shown) : PASSED_TSTATES;
            edge = run->steady ? STEADY_END_TSTATES + cell_tstates(scene) : 0;
            passed = 0;
        }
        firsts += run->first >= column ? edge : passed;
        lasts += past <= column ? passed : past <= end ? edge : 0;
    }
    return total + MAX(firsts, lasts);
}

int32_t runs_split_tstates(const Scene *scene) {
    if (!scene->smooth_x)
        return EDGE_TSTATES + cell_tstates(scene);
    return RUN_TSTATES + MAX(fill_tstates(scene, 0) + 2 * (REPEAT_TSTATES + cell_tstates(scene)),
                             STEADY_TSTATES + STEADY_END_TSTATES + cell_tstates(scene));
}

int32_t runs_patch_tstates(const Scene *scene, int32_t columns, bool erasing) {
    if (erasing && looks_erase_offset(scene))
        return PATCH_ROW_TSTATES + columns * (LINES_TSTATES + RETURN_TSTATES);
    return PATCH_ROW_TSTATES +
           columns *
               (LINES_TSTATES + scene->colour * ATTRIBUTE_TSTATES +
                (scene->smooth_x || looks_erase_offset(scene) ? JUMP_TSTATES : RETURN_TSTATES));
}

/* `costs` are the map's rows from the window's top. */
static void weigh_step(const Scene *scene, const int32_t *costs, int32_t sprites, int32_t x,
                       int32_t y, Worst *worst) {
    int32_t rows = scene->view->rows, total = 0;
    int32_t reach = sprites ? (scene->build->sprites->height + 6) / 8 : 0;
    for (int32_t row = 0; row < rows; row++) {
        total += costs[row];
        int32_t due = sprites * MIN(rows, row + CROWDING * rows / 8) / rows;
        worst->lag = MAX(worst->lag, total + due - ROW_TSTATES * MAX(0, row - reach));
    }
    if (total > worst->tstates)
        *worst = (Worst){total, x, y, worst->lag};
}

Worst runs_worst(const Scene *scene, int32_t sprites) {
    const View *view = scene->view;
    Worst worst = {0};
    for (guint i = 0; i < scene->maps->len; i++) {
        const SceneMap *map = scene_map(scene, i);
        const Level *level = map->terrain->level;
        int32_t lowest = camera_limit(level->height, view->rows, 8) / 8;
        g_autofree int32_t *costs = g_new0(int32_t, lowest + view->rows);
        for (int32_t x = 0; x <= camera_limit(level->width, view->columns, view->step_x) / 8; x++) {
            for (int32_t y = 0; view->scroll_x && y < lowest + view->rows; y++)
                costs[y] = runs_row_tstates(scene, map->runs->rows->pdata[y], x);
            for (int32_t y = 0; y <= lowest; y++)
                weigh_step(scene, costs + y, sprites, x, y, &worst);
        }
    }
    return worst;
}

static const char NEXT_THIRD[] = "inc b; ld a,c; add a,8; ld c,a";

/* At step 8 a run changes only at its first cell when the camera goes right, and at its last when
 * it goes left. */
static void emit_edges(const Scene *scene) {
    Z80 *z = scene->code;

    z80(z,
        "scene_runs_next:; pop hl; ld a,l; scene_runs_end:; sub h; scene_runs_camera = .+1; sub 0; "
        "cp %d; jr nc,1$",
        scene->view->columns);
    z80(z, "add a,e; ld l,a; ret; 1$:; pop hl; add a,a; jr c,scene_runs_next");
    z80(z, "ld a,e; add a,32; ld e,a");
}

/* Pushes the even part of a long run, line by line. */
static void emit_fill(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t most = scene->view->columns / 2;
    z80(z, "scene_fill:; cp e; jr c,1$; ld a,e; 1$:; and 0xFE; cp %d; jp c,scene_runs_draw",
        LEAST_FILL);
    z80(z, "ld (scene_fill_sp),sp; ld (scene_fill_bc),bc; exx; add ix,bc; exx");
    z80(z, "ld h,a; ld a,d; sub h; ld d,a; ld a,e; sub h; ld e,a; ld (scene_fill_de),de");
    z80(z, "ld a,h; rrca; neg; add a,%d; ld (scene_fill_skip),a", most);
    z80(z, "ld a,l; add a,h; ld l,a; ld a,c; adc a,0; ld h,a");
    if (scene->colour)
        z80(z, "sub c; add a,b; ld (scene_fill_colours),a");
    z80(z, "ld bc,3; ld a,8");
    z80(z, "scene_fill_line:; ld d,(ix+2); ld e,d; add ix,bc; ld sp,hl; inc h");
    z80(z, "scene_fill_skip = .+1; jr 1$; 1$:");
    z80_repeat(z, most, "push de");
    z80(z, "dec a; jp nz,scene_fill_line");
    if (scene->colour) {
        z80(z, "scene_fill_colours = .+1; or 0; jr z,2$; ld h,a; xor a; ld (scene_fill_colours),a");
        z80(z, "inc a; jr scene_fill_line; 2$:");
    }
    z80(z, "ld bc,%d; add ix,bc; scene_fill_bc = .+1; ld bc,0", -3 * (8 + scene->colour));
    z80(z, "scene_fill_sp = .+1; ld sp,0; scene_fill_de = .+1; ld de,0");
    z80(z, "ld a,e; or a; jp z,scene_runs_done; inc d; jp scene_runs_more");
}

/* Under step 8 every run changes but the steady ones, which change only at an end, and only when
 * the camera enters another column. E counts the row's cells and D the run's; BC' is the shift. */
static void emit_sweep(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "1$:; pop de; pop ix; ld a,e; scene_runs_camera = .+1; sub 0; jp m,1$; inc a");
    z80(z, "ld e,%d; scene_runs_low = .+1; ld l,0; bit 7,d; jr z,scene_runs_have",
        scene->view->columns);
    z80(z, "res 7,d; cp d; jr z,scene_steady_run; scene_steady_cut = .+1; jp 0");
    z80(z, "scene_runs_next:; inc l; dec e; jr z,scene_runs_done");
    z80(z, "scene_runs_more:; dec d; jr z,scene_runs_pop; jp (ix)");
    z80(z, "scene_runs_pop:; pop af; pop ix");
    z80(z, "scene_runs_have:; ld d,a; cp %d; jr nc,scene_runs_long", LEAST_FILL);
    z80(z, "scene_runs_draw:; exx; add ix,bc; exx; jp (ix)");
    z80(z, "scene_runs_long:; or a; jp p,scene_fill; and 0x7F; scene_steady_run:; scene_steady = "
           ".+1; jp 0");

    z80(z, "scene_steady_first:; ld (scene_steady_length),a; ld iy,1$; jr scene_runs_draw");
    z80(z, "1$:; ld iy,scene_runs_next; scene_steady_length = .+1; ld a,0");
    z80(z, "scene_steady_none:; ld d,a; add a,l; ld l,a; ld a,e; sub d; ld e,a");
    z80(z, "jr z,scene_runs_done; jr nc,scene_runs_pop; jr scene_runs_done");
    z80(z, "scene_steady_last:; dec a; ld d,a; add a,l; ld l,a; ld a,e; sub d; ld e,a; ld d,1");
    z80(z, "jr z,scene_runs_done; jr nc,scene_runs_draw");
    z80(z, "scene_runs_done:; ld a,(scene_runs_low); add a,32; ld (scene_runs_low),a");
}

/* Draws the rows not yet drawn, up to but not including row A. HL' walks the index, and A' counts.
 */
static void emit_rows(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_runs_rows:; ld b,a; scene_runs_row = .+1; sub 0; ret z; ex af,af'");
    z80(z, "ld a,b; ld (scene_runs_row),a; ld (scene_runs_sp),sp; di; ld iy,scene_runs_next");
    z80(z, "scene_runs_pages = .+1; ld bc,0");
    if (!scene->smooth_x)
        z80(z, "scene_runs_low = .+1; ld de,0xFF00");
    z80(z, "exx; scene_runs_index = .+1; ld hl,0");
    if (scene->smooth_x)
        z80(z, "ld bc,(scene_shift_offset)");
    z80(z, "scene_runs_start_row:; ld e,(hl); inc hl; ld d,(hl); inc hl; inc hl");
    z80(z, "ex de,hl; ld sp,hl; ex de,hl; exx");
    if (scene->smooth_x)
        emit_sweep(scene);
    else
        emit_edges(scene);
    z80(z, "jr c,9$; 8$:; ex af,af'; dec a; jr z,7$; ex af,af'; exx; jp scene_runs_start_row");
    z80(z, "9$:; %s; jr 8$; 7$:; ld (scene_runs_pages),bc", NEXT_THIRD);
    if (!scene->smooth_x)
        z80(z, "ld (scene_runs_low),de");
    z80(z, "exx; ld (scene_runs_index),hl; scene_runs_sp = .+1; ld sp,0; ei; ret");
    if (scene->smooth_x)
        emit_fill(scene);
}

/* Draws cells from the map's flat table of looks, on the surface whose table of rows is at
 * scene_surface_rows. In: A = top, C = lines, E = column, D = columns. */
void runs_emit_patch(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld b,a; and 0xF8; ld l,a; xor b; add a,c; add a,7; rrca; rrca; rrca; and 31; ld b,a");
    z80(z, "scene_surface_rows = .+1; ld h,>scene_screen_table; ld sp,hl");
    z80(z,
        "ld a,d; inc a; ld (scene_patch_columns),a; ld a,e; ld d,0; pop hl; add hl,de; add hl,de");
    z80(z, "scene_flat_camera = .+1; ld de,0; add hl,de; pop de; add a,e; ld c,a");
    z80(z, "exx; pop bc; ld l,a");
    bool adds = scene->smooth_x || looks_erase_offset(scene);
    if (adds)
        z80(z, "scene_shift_offset = .+1; ld de,%d", -looks_erase_offset(scene));
    else
        z80(z, "ld d,0xFF");
    z80(z, "exx; pop de; ld sp,hl; exx");
    z80(z, "scene_patch_row:; dec l; scene_patch_columns = .+1; ld a,0; jp (iy)");
    /* IY is one of these. */
    z80(z, "scene_patch_cell:");
    if (adds)
        z80(z, "inc l; dec a; jr z,scene_patch_row_done; pop ix; add ix,de; jp (ix)");
    if (adds && !looks_erase_offset(scene))
        z80(z, "scene_erase_cell = scene_patch_cell");
    else
        z80(z, "scene_erase_cell:; inc l; dec a; ret nz");
    z80(z, "scene_patch_row_done:");
    z80(z, "exx; add hl,de; ld sp,hl; ld a,c; add a,32; ld c,a; dec b; exx; jr z,2$; ld l,a");
    z80(z, "jp nc,scene_patch_row; %s; jr scene_patch_row; 2$:", NEXT_THIRD);
}

/* Moves b80_origin to the camera, and sets all that depends on it. Out: A = how far it has moved
 * across, or 2 if that is not -1, 0 or 1, or if it has moved down. */
static void emit_aim(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_aim:; ld hl,(_b80_view_x); ld a,l");
    if (scene->smooth_x) {
        z80(z, "ld de,0; and 7; jr z,2$; ld e,%d; ld b,a; ld hl,0; 1$:; add hl,de",
            looks_shift_bytes(scene));
        z80_repeat(z, scene->view->step_x - 1, "dec b");
        z80(z, "djnz 1$; ex de,hl; 2$:; ld (scene_shift_offset),de; ld hl,(_b80_view_x); ld a,l");
    }
    z80_repeat(z, 3, "srl h; rra");
    z80(z, "ld l,a; ld (scene_runs_camera),a; ld de,(_b80_origin); ld (_b80_origin),hl");
    z80(z, "ld b,h; ld c,l; or a; sbc hl,de; push hl");
    /* HL = twice the camera's row, which is what the tables need. */
    z80(z, "ld hl,(_b80_view_y); srl h; rr l; srl h; rr l; push hl");
    z80(z, "ld de,_b80_flat_rows; add hl,de; ld e,(hl); inc hl; ld d,(hl); ld hl,_b80_flat");
    z80(z, "add hl,de; add hl,bc; add hl,bc; ld (scene_flat_camera),hl");
    z80_repeat(z, B80_GROUP_SHIFT - 1, "srl b; rr c");
    z80(z, "res 0,c; ld hl,_b80_index_groups; add hl,bc; ld c,(hl); inc hl; ld b,(hl)");
    z80(z, "pop de; ld hl,_b80_index; add hl,bc; add hl,de; srl d; rr e; add hl,de");
    G_STATIC_ASSERT(B80_INDEX_ENTRY == 3);
    z80(z, "ld (scene_runs_index),hl; ld hl,(_b80_origin+2); ld (_b80_origin+2),de");
    z80(z, "sbc hl,de; pop hl; ld a,2; ret nz; inc hl; inc h; dec h; ret nz");
    z80(z, "cp l; ret c; ld a,l; dec a; ret");
}

/* Makes the rows ready for a move of A columns. */
static void emit_start(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_runs_start:; or a");
    if (scene->smooth_x) {
        z80(z, "ld hl,scene_steady_none; jp p,1$; ld hl,scene_steady_last; 1$:; ld "
               "(scene_steady_cut),hl");
        z80(z, "dec a; jr nz,2$; ld hl,scene_steady_first; 2$:; ld (scene_steady),hl");
    } else {
        /* A run's first cell is its last, less its length, plus one: 0x94 is SUB H. */
        z80(z, "ld a,0; jp m,1$; ld hl,scene_runs_camera; dec (hl); ld a,0x94");
        z80(z, "1$:; ld (scene_runs_end),a");
    }
    z80(z, "xor a; ld (scene_runs_row),a; ld a,(scene_surface_rows); ld h,a; ld l,2; ld a,(hl)");
    z80(z, "ld (scene_runs_low),a; ld l,4; ld c,(hl); inc l; ld b,(hl); ld (scene_runs_pages),bc; "
           "ret");
}

void runs_emit(const Scene *scene) {
    emit_aim(scene);
    emit_start(scene);
    emit_rows(scene);
}
