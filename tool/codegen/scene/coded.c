/* A coded ring is code that pushes its own bytes onto the hidden screen: `ld bc,nn; push bc` for
 * each two. That takes a sixth less time than a copy, needs no care for interrupts, and takes
 * twice the memory. It serves windows as wide as the screen, at a step of 8.
 *
 * Each line of a cell has a plane, and so have the attributes. A plane is one loop through all the
 * window's cells, from the bottom right to the top left, in which the camera sets the start. A band
 * is the part of the window in one third of the screen, where each plane's bytes lie together. It
 * is drawn by a jump into the plane, which a JP (HL) in place of its last PUSH ends.
 *
 * The planes lie in two blocks: a far one that fits beside the second screen, and a near one. */
#include "base/spectrum.h"
#include "codegen/scene/ring.h"

enum {
    COLUMNS = 32,
    BAND_ROWS = 8,
    FAR_PLANES = 5,
    LEAST_ROWS = 12, /* below which the slower strips take what the copy gains */
    WORD_BYTES = 4,
    JUMP_BYTES = 3,
    NEAR_HEAT = 80, /* they gain more from fast memory than sprites do */

    OP_LD_BC = 0x01,
    OP_PUSH_BC = 0xC5,
    OP_JP = 0xC3,
    OP_JP_HL = 0xE9,

    /* T-states. */
    WORD_TSTATES = 21,
    SLOW_WORD_TSTATES = 28, /* while the beam is in the picture, over both kinds of memory */
    BAND_TSTATES = 1900,    /* to find, enter and leave it in every plane */
    ERASE_TSTATES = 440,
    ERASE_ROW_TSTATES = 145,
    ERASE_STEP_TSTATES = 285,
    ERASE_CELL_TSTATES = 128,
    ERASE_INK_TSTATES = 100,
    ERASE_WAITS = 70, /* that the beam can add to a cell */
};

static int32_t cell_count(const Scene *scene) {
    return COLUMNS * scene->view->rows;
}

static int32_t plane_count(const Scene *scene) {
    return 8 + scene->colour;
}

static int32_t loop_bytes(const Scene *scene) {
    return cell_count(scene) / 2 * WORD_BYTES;
}

/* From one plane to the next, in 256 bytes. */
static int32_t plane_pages(const Scene *scene) {
    return (loop_bytes(scene) + JUMP_BYTES + 255) / 256;
}

static int32_t block_bytes(const Scene *scene, int32_t planes) {
    return 256 * plane_pages(scene) * (planes - 1) + loop_bytes(scene) + JUMP_BYTES;
}

bool coded_serves(const Scene *scene) {
    const View *view = scene->view;
    return scene_has_beam(scene) && scene->two_pages && !scene->smooth_x && !scene->smooth_y &&
           view->columns == COLUMNS && view->rows >= LEAST_ROWS && plan_moves(scene);
}

int32_t coded_near_bytes(const Scene *scene) {
    return block_bytes(scene, plane_count(scene) - FAR_PLANES);
}

int32_t coded_far_bytes(const Scene *scene) {
    return block_bytes(scene, FAR_PLANES);
}

static void emit_plane_address(const Scene *scene, const char *pair, int32_t plane) {
    z80(scene->code, "ld %s,scene_%s_planes+%d", pair, plane < FAR_PLANES ? "far" : "near",
        256 * plane_pages(scene) * (plane < FAR_PLANES ? plane : plane - FAR_PLANES));
}

/* ---- Finding cells ---- */

void coded_emit_select(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ex de,hl; ld l,a; ld h,0");
    z80_repeat(z, 5, "add hl,hl");
    z80(z, "add hl,de; res 7,h; ld de,%d; 1$:; add hl,de; jr c,1$", -cell_count(scene));
    z80(z, "ld a,l; cpl; ld l,a; ld a,h; cpl; ld h,a; ld (scene_corner),hl; ret");
}

/* In: A = row, E = column. Out: DE = minus that cell's number in the window. */
static void emit_place(Z80 *z) {
    z80(z, "rrca; rrca; rrca; ld d,a; and 0xE0; or e; cpl; ld e,a; ld a,d; and 3; cpl; ld d,a");
    z80(z, "inc de");
}

/* In: DE = that. Out: HL = the cell's number in a plane. */
static void emit_number(const Scene *scene, Z80 *z) {
    z80(z, "ld hl,(scene_corner); add hl,de; bit 7,h; jr z,1$; ld de,%d; add hl,de; 1$:",
        cell_count(scene));
}

/* Turns that into the address of its byte in the first plane. Clobbers: F, DE. */
static void emit_byte(Z80 *z) {
    z80(z, "bit 0,l; add hl,hl; ld de,scene_far_planes+2; jr z,2$; ld de,scene_far_planes-1");
    z80(z, "2$:; add hl,de");
}

void coded_emit_start(const Scene *scene, Z80 *z, bool across) {
    z80(z, "scene_start_%s:", strip_name(across));
    emit_place(z);
    emit_number(scene, z);
    /* The cells after this one before the loop's end, if they are too few. */
    z80(z, "ld a,%d; sub l; ld e,a; ld a,%d; sbc a,h", (cell_count(scene) - 1) & 0xFF,
        (cell_count(scene) - 1) >> 8);
    if (across)
        z80(z, "ld a,e; jr z,.+4; ld a,%d", COLUMNS);
    else
        z80(z, "xor e; and 0x1F; xor e; rlca; rlca; rlca");
    z80(z, "ld c,a; ld a,b; scf; sbc a,c; jr nc,3$; xor a; 3$:; ld (scene_strip_left),a");
    z80(z, "neg; add a,b; ld b,a; ld c,%d", plane_pages(scene));
    emit_byte(z);
    z80(z, "ret");
}

void coded_emit_segment(const Scene *scene, Z80 *z) {
    z80(z, "scene_segment:; scene_strip_left = .+1; ld a,0; or a; jr z,scene_strip_done");
    z80(z, "ld b,a; xor a; ld (scene_strip_left),a; ld de,%d; add hl,de; ret", -loop_bytes(scene));
}

/* ---- Going through a cell's planes ---- */

/* The distances between the blocks are not known until they are linked, so scene_lay writes them
 * into the operands with these names. */
void coded_emit_next_plane(Z80 *z, int32_t plane, const char *name) {
    if (plane == FAR_PLANES)
        z80(z, "scene_leap_%s = .+1; add a,0; ld h,a", name);
    else
        z80(z, "add a,c; ld h,a");
}

void coded_emit_next_cell(Z80 *z, bool across, bool later, const char *name) {
    if (across && later)
        z80(z, "dec l; scene_back_%s = .+1; add a,0; ld h,a", name);
    else
        z80(z, "ld a,l; add a,%d; ld l,a; ld a,h; scene_back_%s = .+1; adc a,0; ld h,a",
            across ? WORD_BYTES + 1 : COLUMNS / 2 * WORD_BYTES, name);
}

static void emit_operands(const Scene *scene, const char *kind) {
    for (int32_t cell = 0; cell < 4; cell++)
        z80(scene->code, "ld (scene_%s_across%d),a; ld (scene_%s_down%d),a", kind, cell, kind,
            cell);
}

/* Writes the planes' instructions, once. */
static void emit_lay(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t pages = plane_pages(scene);
    scene_space(scene, "scene_laid", PLACE_FAST, 1, 0);
    z80(z, "scene_lay:; ld hl,scene_laid; ld a,(hl); or a; ret nz; inc (hl)");
    z80(z, "ld a,>scene_near_planes; sub >(scene_far_planes+%d); ld (scene_leap_out),a",
        256 * pages * (FAR_PLANES - 1));
    emit_operands(scene, "leap");
    z80(z, "neg; sub %d", pages * (plane_count(scene) - 2));
    emit_operands(scene, "back");
    for (int32_t plane = 0; plane < plane_count(scene); plane++) {
        emit_plane_address(scene, "hl", plane);
        if (plane < plane_count(scene) - 1)
            z80(z, "call 1$");
    }
    z80(z, "1$:; push hl; ld (hl),%d; ld d,h; ld e,%d; ld a,%d; ld (de),a; inc e", OP_LD_BC,
        WORD_BYTES - 1, OP_PUSH_BC);
    z80(z, "ld bc,%d; ldir; ex de,hl; pop de", loop_bytes(scene) - WORD_BYTES);
    z80(z, "ld (hl),%d; inc l; ld (hl),e; inc l; ld (hl),d; ret", OP_JP);
}

/* In: HL = a cell's byte in the first plane, DE = its place on the screen. scene_lines_out leaves
 * its attribute alone. Clobbers: AF, BC, D, H. */
static void emit_cell_out(const Scene *scene) {
    Z80 *z = scene->code;
    if (scene->colour)
        z80(z, "scene_cell_out:; call scene_lines_out; add hl,bc; %s; ld d,a; %s",
            SCREEN_ATTRIBUTE_PAGE, "ld a,(hl); ld (de),a; ret");
    else
        z80(z, "scene_cell_out:");
    z80(z, "scene_lines_out:; ld bc,%d", 256 * plane_pages(scene));
    for (int32_t line = 0; line < 8; line++) {
        if (line == FAR_PLANES) {
            z80(z, "inc d; ld a,h");
            coded_emit_next_plane(z, line, "out");
        } else if (line) {
            z80(z, "inc d; add hl,bc");
        }
        z80(z, "ld a,(hl); ld (de),a");
    }
    z80(z, "ret");
}

/* ---- The whole window ---- */

typedef struct {
    int32_t first, end; /* rows */
} Band;

static int32_t band_count(const Scene *scene) {
    const View *view = scene->view;
    return (view->row + view->rows - 1) / BAND_ROWS - view->row / BAND_ROWS + 1;
}

static Band band_of(const Scene *scene, int32_t index) {
    int32_t first = index * BAND_ROWS - scene->view->row % BAND_ROWS;
    return (Band){MAX(first, 0), MIN(first + BAND_ROWS, scene->view->rows)};
}

/* On the first page, for the cell with this number in the window. */
static int32_t screen_address(const Scene *scene, int32_t cell) {
    return scene->target->pages[0] + cell % COLUMNS +
           spectrum_offset(0, 8 * (scene->view->row + cell / COLUMNS));
}

/* In: DE = the plane, BC = what to add to `end`. The last PUSH is made with
 * interrupts off for 29 T-states, which is too short to miss one, and until then an interrupt finds
 * only bytes under SP that are yet to be written. */
static void emit_run(const Scene *scene, int32_t number, int32_t end) {
    Z80 *z = scene->code;
    z80(z, "ld hl,%d; add hl,bc; ld sp,hl; scene_way_in%d = .+2; ld ix,0; add ix,de", end, number);
    z80(z, "scene_way_out%d = .+1; ld hl,0; add hl,de; ld (hl),%d", number, OP_JP_HL);
    z80(z, "exx; ld hl,%d$; jp (ix); dw 0", 10 + number);
    z80(z, "%d$:; di; push bc; ld sp,hl; ei; exx; ld (hl),%d", 10 + number, OP_PUSH_BC);
}

/* The attributes are one run, numbered after the bands. */
static void emit_ways(const Scene *scene, int32_t index) {
    Z80 *z = scene->code;
    Band band = band_of(scene, index);
    int32_t bands = band_count(scene);
    z80(z, "ld hl,%d; add hl,bc; call scene_way_in; ld (scene_way_in%d),hl", 1 - COLUMNS * band.end,
        index);
    if (scene->colour && index == bands - 1)
        z80(z, "ld (scene_way_in%d),hl", bands);
    z80(z, "ld hl,%d; sbc hl,bc; call scene_way_in; set 0,l; set 1,l; ld (scene_way_out%d),hl",
        -COLUMNS * band.first - 1, index);
    if (scene->colour && index == 0)
        z80(z, "ld (scene_way_out%d),hl", bands);
}

/* At an odd column a band's first and last cells share their words with cells outside it. */
static void emit_odd_cells(const Scene *scene) {
    Z80 *z = scene->code;
    for (int32_t i = 0; i < 2 * band_count(scene); i++) {
        Band band = band_of(scene, i / 2);
        int32_t cell = i % 2 ? COLUMNS * band.end - 1 : COLUMNS * band.first;
        z80(z, "ld de,%d; call scene_cell_at; ld de,%d; ld a,iyh; add a,d; ld d,a", -cell,
            screen_address(scene, cell));
        z80(z, "call scene_%s_out", cell == 0 || cell == cell_count(scene) - 1 ? "cell" : "lines");
    }
}

/* The plane that is drawn at this turn. A picture mostly starts at the interrupt, so the near ones,
 * which may be uncontended, wait until the beam has come down to the screen. */
static int32_t plane_at_turn(const Scene *scene, int32_t turn) {
    int32_t each = scene->view->rows * COLUMNS / 2 * WORD_TSTATES, before = 0;
    while (before < FAR_PLANES && (before + 1) * each <= scene->target->first_pixel)
        before++;
    int32_t near = plane_count(scene) - FAR_PLANES;
    return turn < before          ? turn
           : turn < before + near ? plane_count(scene) - 1 - (turn - before)
                                  : turn - near;
}

/* scene_copy draws the window on the page at scene_page. C is 1 at an odd column. */
static void emit_copy(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t bands = band_count(scene);
    /* In: HL = minus a cell's number in the window. Out: HL = its word's offset, no carry. */
    z80(z, "scene_way_in:; ex de,hl");
    emit_number(scene, z);
    z80(z, "res 0,l; add hl,hl; ret");

    z80(z, "scene_copy:; ld a,(scene_page); ld iyh,a; ld a,(_b80_origin); and 1");
    z80(z, "ld c,a; ld b,0; jr z,1$; push bc");
    emit_odd_cells(scene);
    z80(z, "pop bc; 1$:");
    for (int32_t i = 0; i < bands; i++)
        emit_ways(scene, i);
    z80(z, "ld (scene_copy_sp),sp; xor a; sub c; ld c,a; sbc a,a; add a,iyh");
    for (int32_t turn = 0; turn < plane_count(scene); turn++) {
        int32_t plane = plane_at_turn(scene, turn);
        emit_plane_address(scene, "de", plane);
        if (plane == 8) {
            z80(z, "ld b,a");
            emit_run(scene, bands,
                     scene->target->pages[0] + SPECTRUM_BITMAP_BYTES +
                         COLUMNS * (scene->view->row + scene->view->rows));
            continue;
        }
        z80(z, "add a,%d; ld b,a; sub %d; ld iy,.+7; jp scene_bands", plane, plane);
    }
    z80(z, "scene_copy_sp = .+1; ld sp,0; ret; scene_bands:");
    for (int32_t i = 0; i < bands; i++)
        emit_run(scene, i, screen_address(scene, COLUMNS * band_of(scene, i).end - 1) + 1);
    z80(z, "jp (iy)");
}

int32_t coded_copy_tstates(const Scene *scene) {
    const Target *target = scene->target;
    int32_t words = plane_count(scene) * cell_count(scene) / 2;
    int32_t slow = MIN(words - target->first_pixel / WORD_TSTATES,
                       target->height * target->line_tstates / SLOW_WORD_TSTATES);
    return band_count(scene) * BAND_TSTATES + words * WORD_TSTATES +
           slow * (SLOW_WORD_TSTATES - WORD_TSTATES);
}

/* ---- What lay under a sprite ---- */

/* Copies the cell at HL, and with `pair` the one on its left too, to and fro. SP = the distance to
 * the next plane. Moves E on to the left. */
static void emit_erase_cells(const Scene *scene, bool pair) {
    Z80 *z = scene->code;
    for (int32_t line = 0; line < 8 + scene->inks; line++) {
        if (line)
            z80(z, line == FAR_PLANES ? "ld a,(scene_leap_out); add a,h; ld h,a" : "add hl,sp");
        if (line)
            z80(z, line < 8 ? "inc d" : SCREEN_ATTRIBUTE_PAGE "; ld d,a");
        if (pair)
            z80(z, line % 2 ? "ldi" : "ldd");
        z80(z, "ld a,(hl); ld (de),a");
    }
    z80_repeat(z, 1 + (pair && !scene->inks), "dec e");
}

int32_t coded_erase_tstates(const Scene *scene, bool contended) {
    int32_t columns = scene_sprite_columns(scene), steps = columns / 2 + 1;
    int32_t row = ERASE_ROW_TSTATES +
                  steps * (ERASE_STEP_TSTATES + scene->inks * ERASE_INK_TSTATES) +
                  columns * (ERASE_CELL_TSTATES + contended * ERASE_WAITS);
    return ERASE_TSTATES + cells_touched(scene->build->sprites->height) * row;
}

/* Takes HL and DE from the last cell of one row to that of the next. */
static void emit_erase_down(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_erase_to = .+1; ld de,0; ld a,e; add a,%d; ld e,a; jr nc,9$", COLUMNS);
    z80(z, "ld a,d; add a,8; ld d,a; 9$:; scene_erase_from = .+1; ld hl,0; ld bc,%d; add hl,bc",
        -COLUMNS / 2 * WORD_BYTES);
    z80(z, "ld a,h; cp >scene_far_planes; jp nc,3$; ld bc,%d; add hl,bc; jp 3$", loop_bytes(scene));
}

/* Goes along each row from the right, a word at a step. IXH = the row's high byte on the screen,
 * IXL the columns left in it, IYH all the columns, and IYL the rows left. */
void coded_emit_erase(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld sp,%d; add a,b; dec a; or 7; sub b; rrca; rrca; rrca; and 31; inc a; ld iyl,a",
        256 * plane_pages(scene));
    z80(z, "ld iyh,d; ld a,e; add a,d; dec a; ld c,a; ld e,a");
    z80(z, "ld a,b; and 0xF8; ld b,a; rrca; rrca; rrca");
    emit_place(z);
    emit_number(scene, z);
    emit_byte(z);
    screen_emit_address(scene, 'b', 'c', "de");
    z80(z, "ld a,(scene_page); add a,d; ld d,a");
    z80(z, "3$:; ld (scene_erase_from),hl; ld (scene_erase_to),de; ld ixh,d; ld a,iyh; ld ixl,a");
    z80(z, "4$:; ld (scene_erase_at),hl; ld d,ixh; dec ixl; jr z,5$; bit 0,l; jr nz,5$; dec ixl");
    emit_erase_cells(scene, true);
    z80(z, "jr 6$; 5$:");
    emit_erase_cells(scene, false);
    z80(z, "6$:; ld a,ixl; or a; jr z,8$; scene_erase_at = .+1; ld hl,0");
    z80(z, "ld a,l; or %d; ld l,a; inc hl; ld a,(hl); cp %d; jr nz,7$", WORD_BYTES - 1, OP_JP);
    z80(z, "ld hl,scene_far_planes; 7$:; set 1,l; jp 4$; 8$:; dec iyl; jr z,10$");
    emit_erase_down(scene);
    z80(z, "10$:");
}

void coded_emit(const Scene *scene) {
    Z80 *z = scene->code;
    z80_space(
        build_block(scene->build, (BlockSpec){"scene_far_planes", "engine", PLACE_DRAW, 0, 256}),
        coded_far_bytes(scene));
    z80_space(build_block(scene->build,
                          (BlockSpec){"scene_near_planes", "engine", PLACE_FIXED, NEAR_HEAT, 256}),
              coded_near_bytes(scene));
    /* The number in a plane of the window's top left cell. */
    z80(z, "scene_corner:; dw 0");
    /* In: DE = minus a cell's number in the window. Out: HL = its byte in the first plane. */
    z80(z, "scene_cell_at:");
    emit_number(scene, z);
    emit_byte(z);
    z80(z, "ret");
    emit_lay(scene);
    emit_cell_out(scene);
    emit_copy(scene);
}
