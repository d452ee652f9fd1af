/* Takes a sprite of the last picture away. At step 8 its cells are drawn again from their looks. At
 * finer steps, and in open sky, blanking its lines is enough. */
#include "codegen/scene/runs/runs.h"

enum {
    /* T-states, without contention. */
    CELLS_TSTATES = 262,
    CELLS_ROW_TSTATES = 82,
    LOOK_TSTATES = 131,
    INK_TSTATES = 14,
    INK_PAGE_TSTATES = 60,
    WIDE_TSTATES = 40, /* for each strip of a sprite that has several */
};

bool runs_counts_open(const Scene *scene) {
    return scene->method == SCROLLER_RUNS && !scene->smooth_x && !scene->changes && !scene->inks &&
           scene->build->sprites && scene_sprite_columns(scene) <= blank_columns(scene);
}

int32_t runs_open_tstates(const Scene *scene) {
    return MAX(blank_tstates(scene, false), blank_tstates(scene, true) * 6 / 7);
}

int32_t runs_erase_tstates(const Scene *scene, bool contended) {
    int32_t columns = scene_sprite_columns(scene);
    if (scene->smooth_x)
        return (columns + blank_columns(scene) - 1) / blank_columns(scene) *
               (blank_tstates(scene, contended) + (columns > blank_columns(scene)) * WIDE_TSTATES);
    int32_t plain = CELLS_TSTATES + scene->inks * INK_PAGE_TSTATES +
                    cells_touched(scene->build->sprites->height) *
                        (CELLS_ROW_TSTATES + columns * (LOOK_TSTATES + scene->inks * INK_TSTATES));
    return contended ? with_contention(plain) : plain;
}

static int32_t lowest_top(const Scene *scene) {
    return 8 * scene->view->rows - blank_fixed_lines(scene);
}

static void emit_blanking(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t width = blank_columns(scene), last = scene->view->columns - width;
    bool wide = scene_sprite_columns(scene) > width;
    if (wide)
        z80(z, "ld (scene_blank_lines),a; ld (scene_blank_top),bc; scene_blank_more:; "
               "ld (scene_blank_columns),de");
    if (blank_fixed_lines(scene))
        z80(z, "ld a,b; cp %d; jr c,5$; ld a,%d; ld b,a; 5$:", lowest_top(scene),
            lowest_top(scene));
    else
        z80(z, "ld d,a; ld a,b");
    z80(z, "and 0xF8; or 2; ld l,a; scene_surface_rows = .+1; ld h,0");
    z80(z, "ld a,e; cp %d; jr c,1$; ld a,%d; 1$:; add a,%d; add a,(hl)", last, last, width - 1);
    z80(z, "inc l; inc l; ld c,(hl); ld l,a; ld a,d");
    blank_emit(scene);
    z80(z, "scene_blanked:");
    if (!wide)
        return;
    z80(z, "scene_blank_columns = .+1; ld de,0; ld a,e; add a,%d; ld e,a; ld a,d; sub %d; ld d,a",
        width, width);
    z80(z, "scene_blank_top = .+1; ld bc,0; scene_blank_lines = .+1; ld a,0");
    z80(z, "jr z,4$; jp nc,scene_blank_more; 4$:");
}

void runs_emit_flat(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld a,d; or 7; ld l,a; ld h,>scene_screen_table; ld d,(hl); dec l; ld e,(hl); ld b,0");
    z80(z, "scene_flat_corner = .+1; ld hl,0; add hl,de; add hl,bc; add hl,bc");
    if (!runs_counts_open(scene))
        return;
    z80(z, "ld a,(hl); scene_open_low = .+1; cp 0; jr nz,1$");
    z80(z, "inc hl; ld a,(hl); dec hl; scene_open_high = .+1; cp 0; jr nz,1$");
    /* At the window's right edge and its bottom there may be no room for a strip. */
    if (blank_fixed_lines(scene))
        z80(z, "pop af; push af; cp %d; jr nc,1$", lowest_top(scene) + 1);
    z80(z, "ld a,c; cp %d; jr nc,1$; ld hl,scene_open_jobs; inc (hl); ld h,b; 1$:",
        scene->view->columns - blank_columns(scene) + 1);
}

/* In: DE = a job's address. Out: A = its row's page. */
static void emit_page(const Scene *scene) {
    z80(scene->code,
        scene->two_pages ? "ld a,(scene_page); add a,d; and 0xF8" : "ld a,d; and 0xF8");
}

/* The cells are those of the last picture. One set of registers has HL at the row in b80_flat, DE
 * its stride, B the rows and C the low byte; the other draws. IXL is the columns. */
static void emit_cells(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld c,a");
    if (runs_counts_open(scene))
        z80(z, "inc h; dec h; jr z,scene_open");
    z80(z, "ld ixl,d; ld a,b; and 7; add a,c; add a,7; rrca; rrca; rrca; and 31; ld b,a");
    z80(z, "pop de; ld sp,hl; ld c,e");
    emit_page(scene);
    z80(z, "scene_flat_stride = .+1; ld de,0; exx; ld c,a");
    if (scene->inks)
        z80(z, "ld d,a; %s; ld b,a", SCREEN_ATTRIBUTE_PAGE);
    z80(z, "scene_erase_blank = .+1; ld d,0; exx; ld a,c; exx; ld l,a; ld a,ixl; ret");
    z80(z, "scene_surface_rows:; db 0");
    if (runs_counts_open(scene)) {
        z80(z, "scene_open_jobs:; db 0; scene_open:; pop de; ld a,e; add a,%d; ld l,a; ld e,c",
            blank_columns(scene) - 1);
        emit_page(scene);
        z80(z, "ld c,a; ld a,e");
        blank_emit(scene);
        z80(z, "scene_blanked = scene_erase_done");
    } else {
        z80(z, "scene_blank:; db 0");
    }
    z80(z, "scene_erase_third:; %s; ld a,ixl; ret", NEXT_THIRD);
    z80(z, "scene_erase_next_row:; exx; dec b; jr z,scene_erase_done");
    z80(z, "add hl,de; ld sp,hl; ld a,c; add a,32; ld c,a; exx; ld l,a");
    z80(z, "jr c,scene_erase_third; ld a,ixl; ret; scene_erase_done:");
}

void runs_emit_erase(const Scene *scene) {
    (scene->smooth_x ? emit_blanking : emit_cells)(scene);
}
