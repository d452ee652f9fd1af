/* Takes a sprite of the last picture away. At step 8 its cells are drawn again from their looks. At
 * finer steps, and in open sky, blanking its lines is enough. */
#include "codegen/scene/runs/runs.h"

#include <stddef.h>

enum {
    /* T-states, without contention. */
    CELLS_TSTATES = 262,
    CELLS_ROW_TSTATES = 82,
    LOOK_TSTATES = 131,
    INK_TSTATES = 14,
    INK_PAGE_TSTATES = 60,
    STRIP_TSTATES = 320,
    STRIP_ROW_TSTATES = 41,
    STRIP_INK_TSTATES = 110,
    PAIR_TSTATES = 67, /* of lines */
    PAIR_WAITS = 16,
};

static int32_t strip_columns(const Scene *scene) {
    return MIN(MIN(BLANKED_COLUMNS, scene->view->columns), MAX(scene_sprite_columns(scene), 1));
}

bool runs_counts_open(const Scene *scene) {
    return scene->method == SCROLLER_RUNS && !scene->smooth_x && !scene->changes && !scene->inks && scene->build->sprites &&
           scene_sprite_columns(scene) <= strip_columns(scene);
}

static int32_t strip_time(const Scene *scene, bool contended) {
    int32_t lines = scene->build->sprites->height, rows = cells_touched(lines);
    return STRIP_TSTATES + (rows - 1) * STRIP_ROW_TSTATES + rows * scene->inks * STRIP_INK_TSTATES +
           (lines + 2) / 2 * (PAIR_TSTATES + contended * PAIR_WAITS);
}

int32_t runs_open_tstates(const Scene *scene) {
    return MAX(strip_time(scene, false), strip_time(scene, true) * 6 / 7);
}

int32_t runs_erase_tstates(const Scene *scene, bool contended) {
    int32_t columns = scene_sprite_columns(scene);
    if (scene->smooth_x)
        return (columns + strip_columns(scene) - 1) / strip_columns(scene) *
               strip_time(scene, contended);
    int32_t plain =
        CELLS_TSTATES + scene->inks * INK_PAGE_TSTATES +
        cells_touched(scene->build->sprites->height) *
            (CELLS_ROW_TSTATES + columns * (LOOK_TSTATES + scene->inks * INK_TSTATES));
    return contended ? with_contention(plain) : plain;
}

/* In: HL = the strip's last byte. Clobbers: SP. */
static void emit_blank_line(const Scene *scene) {
    static const char *const LINES[BLANKED_COLUMNS] = {
        "ld (hl),d; nop; nop", "ld sp,hl; inc sp; push de", "ld (hl),d; ld sp,hl; push de"};
    z80(scene->code, "%s", LINES[strip_columns(scene) - 1]);
}

static void emit_blank_attributes(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld d,h; %s; ld h,a", SCREEN_ATTRIBUTE_PAGE);
    z80(z, "ld a,(_b80_runs_layout+%zu); ld d,a; ld e,a",
        offsetof(b80_runs_header, blank_attribute));
    emit_blank_line(scene);
    z80(z, "ld a,(scene_blank); ld d,a; ld e,a");
}

/* Blanks whole pairs of lines. In: B = top, A = lines, L = the strip's last byte, C = its row's
 * page. */
static void emit_strip(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_blank_strip:; ld e,b; srl e; adc a,1; rra; ld d,a; ld a,b; and 6; ld b,d");
    z80(z, "ld e,a; add a,a; add a,a; add a,e; ld d,a; srl e; ld a,e; add a,a; add a,c; ld h,a");
    z80(z, "ld a,d; add a,e; ld (scene_blank_skip),a; scene_blank = .+1; ld d,0; ld e,d");
    if (scene->inks) {
        z80(z, "ld a,h; ld ixh,a");
        emit_blank_attributes(scene);
        z80(z, "ld a,ixh; ld h,a");
    }
    z80(z, "scene_blank_skip = .+1; jr 1$; 1$:");
    for (int32_t line = 0; line < 8; line++) {
        emit_blank_line(scene);
        z80(z, line % 2 ? "inc h; dec b; jr z,3$" : "inc h");
    }
    z80(z, "ld a,l; add a,32; ld l,a; jr nc,2$; ld c,h; 2$:; ld h,c");
    if (scene->inks) {
        emit_blank_attributes(scene);
        z80(z, "ld h,c");
    }
    z80(z, "jp 1$; 3$:");
}

/* Strips lie wholly in the window, and may blank more than the sprite. */
static void emit_blanking(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t width = strip_columns(scene), last = scene->view->columns - width;
    bool wide = scene_sprite_columns(scene) > width;
    if (wide)
        z80(z, "ld (scene_blank_lines),a; ld (scene_blank_top),bc; scene_blank_more:; "
               "ld (scene_blank_columns),de");
    z80(z, "ld d,a; ld a,b; and 0xF8; or 2; ld l,a; scene_surface_rows = .+1; ld h,0");
    z80(z, "ld a,e; cp %d; jr c,1$; ld a,%d; 1$:; add a,%d; add a,(hl)", last, last, width - 1);
    z80(z, "inc l; inc l; ld c,(hl); ld l,a; ld a,d");
    emit_strip(scene);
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
    /* At the window's right edge there is no room for a strip. */
    z80(z, "ld a,c; cp %d; jr nc,1$; ld hl,scene_open_jobs; inc (hl); ld h,b; 1$:",
        scene->view->columns - strip_columns(scene) + 1);
}

/* In: DE = a job's address. Out: A = its row's page. */
static void emit_page(const Scene *scene) {
    z80(scene->code, scene->two_pages ? "ld a,(scene_page); add a,d; and 0xF8" : "ld a,d; and 0xF8");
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
            strip_columns(scene) - 1);
        emit_page(scene);
        z80(z, "ld c,a; ld a,e");
        emit_strip(scene);
        z80(z, "jr scene_erase_done");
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
