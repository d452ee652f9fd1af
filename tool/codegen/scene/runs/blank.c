/* Blanks a strip of up to three columns under a sprite, by pushes. It may blank more than the
 * sprite's own lines, but only within the window. */
#include "codegen/scene/runs/runs.h"

#include <stddef.h>

enum {
    TALLEST_UNROLLED = 16,

    /* T-states, with the erasing's own work and without contention. */
    LOOPED_TSTATES = 320,
    UNROLLED_TSTATES = 285,
    CLAMP_TSTATES = 45,
    ROW_STEP_TSTATES = 41,
    INK_TSTATES = 135,
    LINE_TSTATES = 28,
    PAIR_TSTATES = 67,
    LINE_WAITS = 8,
};

int32_t blank_columns(const Scene *scene) {
    return MIN(MIN(BLANKED_COLUMNS, scene->view->columns), MAX(scene_sprite_columns(scene), 1));
}

int32_t blank_fixed_lines(const Scene *scene) {
    const Sprites *sprites = scene->build->sprites;
    bool low = sprites && sprites->height <= MIN(TALLEST_UNROLLED, 8 * scene->view->rows);
    return low && !scene->inks ? sprites->height : 0;
}

int32_t blank_tstates(const Scene *scene, bool contended) {
    int32_t lines = scene->build->sprites->height, rows = cells_touched(lines);
    int32_t total = contended * (lines + 2) * LINE_WAITS;
    if (blank_fixed_lines(scene))
        return total + UNROLLED_TSTATES + scene->smooth_x * CLAMP_TSTATES + lines * LINE_TSTATES;
    return total + LOOPED_TSTATES + (rows - 1) * ROW_STEP_TSTATES +
           rows * scene->inks * INK_TSTATES + (lines + 2) / 2 * PAIR_TSTATES;
}

/* In: HL = the strip's last byte. Clobbers: SP. */
static void emit_line(const Scene *scene, Z80 *z) {
    static const char *const LINES[BLANKED_COLUMNS] = {
        "ld (hl),d; nop; nop", "ld sp,hl; inc sp; push de", "ld (hl),d; ld sp,hl; push de"};
    z80(z, "%s", LINES[blank_columns(scene) - 1]);
}

static const char NEXT_ROW[] = "ld a,l; add a,32; ld l,a; jr nc,.+3; ld c,h; ld h,c";

static void emit_attributes(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld d,h; %s; ld h,a", SCREEN_ATTRIBUTE_PAGE);
    z80(z, "ld a,(_b80_runs_layout+%zu); ld d,a; ld e,a",
        offsetof(b80_runs_header, blank_attribute));
    emit_line(scene, z);
    z80(z, "ld a,(scene_blank); ld d,a; ld e,a");
}

/* Whole pairs of lines. */
static void emit_looped(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld e,b; srl e; adc a,1; rra; ld d,a; ld a,b; and 6; ld b,d");
    z80(z, "ld e,a; add a,a; add a,a; add a,e; ld d,a; ld a,e; add a,c; ld h,a; ld a,e; rrca");
    z80(z, "add a,d; ld (scene_blank_skip),a; scene_blank = .+1; ld d,0; ld e,d");
    if (scene->inks) {
        z80(z, "ld a,h; ld ixh,a");
        emit_attributes(scene);
        z80(z, "ld a,ixh; ld h,a");
    }
    z80(z, "scene_blank_skip = .+1; jr 1$; 1$:");
    for (int32_t line = 0; line < 8; line++) {
        emit_line(scene, z);
        z80(z, line % 2 ? "inc h; dec b; jr z,scene_blanked" : "inc h");
    }
    z80(z, "%s", NEXT_ROW);
    if (scene->inks) {
        emit_attributes(scene);
        z80(z, "ld h,c");
    }
    z80(z, "jp 1$");
}

/* There is code for each line of a row that the strip may start on. */
static void emit_unrolled(const Scene *scene) {
    Z80 *z = scene->code;
    Z80 *lines =
        build_block(scene->build, (BlockSpec){"scene_blanks", "engine", PLACE_FAST, 90, 0});
    z80(z, "ld a,b; and 7; ld e,a; add a,c; ld h,a; ld a,e; add a,a; add a,e");
    z80(z, "ld (scene_blank_skip),a; scene_blank = .+1; ld d,0; ld e,d");
    z80(z, "scene_blank_skip = .+1; jr 1$; 1$:");
    for (int32_t first = 0, count = blank_fixed_lines(scene); first < 8; first++) {
        z80(z, "jp scene_blanks+%d", z80_size(lines));
        for (int32_t line = first; line < first + count; line++) {
            if (line > first)
                z80(lines, "inc h; %s", line % 8 ? "" : NEXT_ROW);
            emit_line(scene, lines);
        }
        z80(lines, "jp scene_blanked");
    }
}

void blank_emit(const Scene *scene) {
    z80(scene->code, "scene_blank_strip:");
    (blank_fixed_lines(scene) ? emit_unrolled : emit_looped)(scene);
}
