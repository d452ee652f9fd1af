#include "features/canvas.h"

#include "build/view.h"
#include "codegen/sprite.h"

Canvas canvas_of(Build *build) {
    const Target *target = build->target;
    const bool scene = build_uses(build, "_b80_place") || build_uses(build, "b80_sprite_clipped");
    const bool masks = scene || build_uses(build, sprite_put_label(MODE_MASKED)) ||
                       build_uses(build, sprite_put_label(MODE_ALIGNED));
    return (Canvas){.target = target,
                    .spectrum = target->layout == SCREEN_SPECTRUM,
                    .columns = target->width / 8,
                    .two_pages = build->view && build->view->two_pages && target->page_count > 1,
                    .scene = scene,
                    .has_ink = build->sprites && build->sprites->has_ink,
                    .preshifts_at_start = g_str_equal(target->family, "ti86"),
                    .planes = masks ? 2 : 1};
}

Place canvas_place(const Canvas *canvas) {
    return canvas->two_pages || canvas->scene ? PLACE_FIXED : PLACE_MAIN;
}

Place canvas_art_place(const Canvas *canvas) {
    return canvas->two_pages ? PLACE_DRAW : canvas_place(canvas);
}

/* Each part comes before those that it needs. */
static const struct {
    const char *label;
    CanvasEmitter *emit;
    int32_t align;
} PARTS[] = {
    {"_b80_clear", canvas_emit_clear, 0},
    {"_b80_pixel_set_yx", canvas_emit_pixel_set, 0},
    {"_b80_pixel_reset_yx", canvas_emit_pixel_reset, 0},
    {"_b80_pixel_xor_yx", canvas_emit_pixel_xor, 0},
    {"_b80_pixel_test_yx", canvas_emit_pixel_test, 0},
    {"_b80_pixel_address_yx", canvas_emit_pixel_address, 0},
    {"_b80_line", canvas_emit_line, 0},
    {"_b80_fill", canvas_emit_fill, 0},
    {"_b80_colour", canvas_emit_colour, 0},
    {"sprite_whole_table", sprite_emit_whole, 16},
    {"canvas_ink_cells", sprite_emit_ink_cells, 0},
    {"canvas_clip", sprite_emit_clip, 0},
    {"b80_clip_column", sprite_emit_clip_bytes, 0},
    {"sprite_shifter_start", sprite_emit_shifter_start, 0},
    {"sprite_turns", sprite_emit_turns, 0},
    {"sprite_next_third", sprite_emit_next_third, 0},
    {"canvas_paint", canvas_emit_paint, 0},
    {"canvas_pen", canvas_emit_pen, 0},
    {"canvas_left_bits", canvas_emit_left_bits, 0},
    {"canvas_clip_axis", canvas_emit_clip_axis, 0},
    {"canvas_address", canvas_emit_address, 0},
    {"canvas_columns", canvas_emit_columns, 256},
    {"canvas_rows", canvas_emit_rows, 256},
    {"canvas_next_row", canvas_emit_next_row, 0},
    {"canvas_row_down", canvas_emit_row_down, 0},
    {"canvas_jump_iy", canvas_emit_jump_iy, 0},
};

void canvas_generate(Build *build, const Canvas *canvas, uint64_t *made) {
    enum { HEAT = 75 };
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        if (*made >> i & 1 || !build_uses(build, PARTS[i].label))
            continue;
        *made |= (uint64_t)1 << i;
        PARTS[i].emit(canvas,
                      build_block(build, (BlockSpec){PARTS[i].label, "engine", canvas_place(canvas),
                                                     HEAT, PARTS[i].align}));
    }
}
