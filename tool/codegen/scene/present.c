/* b80_present. A picture reaches the screen in one of these ways:
 *
 *   quick    drawn on the visible screen, ahead of the beam
 *   flipped  drawn whole on the hidden page
 *   behind   copied from the ring behind the beam, with the sprites drawn on the screen as it goes
 *   composed the same, with the sprites drawn in the ring first */
#include "codegen/scene/ring.h"

enum { SECOND_SCREEN_BANK = 7, LCD_SETTLE_TICKS = 2, CHUNK_MARGIN = 2000, CLIPPING_SLOWS = 4 };

/* Draws on the page that is shown, or else on the other or in the ring. */
static void emit_page(const Scene *scene, bool hidden) {
    Z80 *z = scene->code;
    const uint16_t *pages = scene->target->pages;
    if (scene->two_pages)
        z80(z, "ld a,(b80_page_wanted); %s; and %d; ld (scene_page),a", hidden ? "dec a" : "neg",
            (pages[1] - pages[0]) >> 8 & 0xFF);
    if (scene->method != SCROLLER_RUNS)
        return;
    if (scene->two_pages)
        z80(z, "ld a,>scene_screen_table; jr z,.+4; ld a,>scene_other_table");
    else
        z80(z, "ld a,>scene_%s_table", hidden ? "other" : "screen");
    z80(z, "ld (scene_surface_rows),a");
}

/* Out: Z if the camera is where the last picture had it. */
static void emit_camera_test(Z80 *z) {
    z80(z, "scene_camera_moved:; ld hl,(_b80_view_x); scene_shown_x = .+1; ld de,0");
    z80(z, "ld (scene_shown_x),hl; or a; sbc hl,de; ld a,h; or l; ld hl,(_b80_view_y)");
    z80(z, "scene_shown_y = .+1; ld de,0; ld (scene_shown_y),hl; sbc hl,de; or h; or l; ret");
}

/* Ends a flipped picture on the 128K. */
static void emit_flip(const Scene *scene) {
    Z80 *z = scene->code;
    if (!scene->colour)
        z80(z, "call scene_paint");
    z80(z, "call scene_prepare; call scene_draw_all");
    z80(z, "ld c,%d; scene_flip_wait:; call scene_elapsed; jr c,scene_flip_wait",
        scene_period(scene));
    /* No interrupt may come between asking for the page and noting the tick. */
    z80(z, "scene_flip:; ld hl,b80_page_wanted; ld a,1; xor (hl); ld de,_b80_ticks");
    z80(z, "di; ld (hl),a; ld a,(de); ei; nop; ld (scene_base),a; ret");
}

/* The drawing starts as late as it safely can, so that the game has the time before it. */
static void emit_ring_flipped(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t frame = scene->target->tick_tstates - scene->allowance;
    /* After a late start the game has used the tick that an early one needs, so a late start must
     * do for the slowest sprites too, which are clipped ones. */
    int32_t drawing = scene->view->sprites * plan_sprite_tstates(scene) * CLIPPING_SLOWS;
    for (int32_t row = 0; row < scene->view->rows; row++)
        drawing += copy_row_bound(scene, row);
    z80(z, "call scene_draw_rows; call scene_draw_columns");
    emit_page(scene, true);
    z80(z, "call scene_copy_start; ld a,scene_first_gate; ld (scene_gate),a");
    z80(z, "ld c,%d; call scene_turn", MAX(1, scene_period(scene) - drawing / frame));
    z80(z, "ld a,(_b80_ticks); ld (scene_copy_tick),a; ld a,%d; call scene_copy_rows",
        scene->view->rows);
    emit_flip(scene);
}

/* A coded ring needs only that the last picture is being shown. */
static void emit_coded_flipped(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "call scene_draw_rows; call scene_draw_columns");
    emit_page(scene, true);
    z80(z, "ld c,1; call scene_elapsed; call c,scene_turn; call scene_copy");
    emit_flip(scene);
}

/* The LCD has no beam to race. Pictures are timed from one's start to the next, but a page stays in
 * use for a while after the flip. */
static void emit_ring_lcd(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "call scene_draw_rows; call scene_draw_columns; call scene_prepare");
    emit_page(scene, true);
    z80(z, "ld c,%d; call scene_turn; ld a,(_b80_ticks); ld (scene_base),a", scene_period(scene));
    z80(z, "call scene_copy; call scene_draw_all");
    z80(z, "ld hl,b80_page_wanted; ld a,1; xor (hl); ld (hl),a");
    int32_t spare = scene_period(scene) - 1 - LCD_SETTLE_TICKS;
    z80(z, "ld c,%d; call scene_elapsed; ret c; ld a,(_b80_ticks); sub c; ld (scene_base),a; ret",
        spare);
}

static void emit_ring_picture(const Scene *scene) {
    Z80 *z = scene->code;
    if (scene->smooth_x) {
        /* A new map fills every ring at once, so that its first steps keep the pace. */
        z80(z, "1$:; scene_unfilled = .+1; ld a,0; or a; jr z,2$; dec a; ld (scene_unfilled),a");
        z80(z, "call scene_aim; call scene_draw_rows; jr 1$");
        z80(z, "2$:; ld a,(_b80_view_x); and 7");
        z80_repeat(z, (int32_t)g_bit_storage((gulong)scene->view->step_x) - 1, "rrca");
    }
    z80(z, scene->coded ? "call scene_lay; call scene_aim" : "call scene_aim");
    if (scene->early || !scene->two_pages)
        z80(z, "call scene_find_bus");
    if (scene->quick) {
        z80(z, "call scene_camera_moved; ld hl,scene_stale; or (hl); ld (hl),0");
        z80(z, "ld hl,scene_new_rows; or (hl); jr nz,3$");
        z80(z, "call scene_prepare; call scene_quick_still; ret nc; 3$:");
    }
    if (!scene_has_beam(scene))
        emit_ring_lcd(scene);
    else if (scene->coded)
        emit_coded_flipped(scene);
    else if (scene->two_pages)
        emit_ring_flipped(scene);
    else
        behind_emit(scene);
}

/* Draws every cell on the hidden page or in the ring, some rows between each two interrupts. */
static void emit_runs_whole(const Scene *scene) {
    Z80 *z = scene->code;
    const View *view = scene->view;
    int32_t rows =
        (scene->target->tick_tstates - scene->allowance - scene->overrun - CHUNK_MARGIN) /
        runs_cells_tstates(scene, view->columns);
    emit_page(scene, true);
    if (scene->early || !scene->two_pages)
        z80(z, "call scene_find_bus");
    z80(z, "ld bc,1; 4$:; dec c; jr nz,5$; push bc; call scene_next_tick; pop bc; ld c,%d", rows);
    z80(z, "5$:; push bc; ld a,b; call scene_whole_row");
    z80(z, "pop bc; ld a,b; add a,8; ld b,a; cp %d; jr c,4$", 8 * view->rows);
    if (scene->two_pages)
        emit_flip(scene);
    else
        z80(z, "jp scene_compose");
}

static void emit_runs_picture(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "call scene_prepare; call scene_aim; sbc a,a; ex de,hl; ld hl,scene_stale; or (hl)");
    z80(z, "ld (hl),0; jr nz,2$; ex de,hl");
    if (!scene->smooth_x)
        z80(z, "or h; jr nz,1$; call scene_quick_still; ret nc; jr 2$; 1$:");
    z80(z, "call scene_quick_step; ret nc; 2$:");
    emit_runs_whole(scene);
}

void present_emit(const Scene *scene) {
    Z80 *z = scene->code;
    bool pages_banks = scene->target->banked && (scene->two_pages || scene->banked_rings);
    z80(z, "_b80_present:; ld a,(_b80_map_in_use+1); or a");
    if (scene->build->levels)
        z80(z, "jp z,_b80_wait");
    else
        z80(z, "ld hl,_map_%s; call z,_b80_map_use", scene_map(scene, 0)->terrain->level->name);
    z80(z, "push ix; xor a; ld (scene_prepared),a");
    if (scene->animated)
        z80(z, scene->method == SCROLLER_RUNS
                   ? "call _b80_clocks_run; or a; call nz,_b80_runs_animate"
                   : "call _b80_clocks_run; ld hl,_b80_animation_count; add a,(hl); ld (hl),a");
    if (pages_banks && scene->two_pages)
        z80(z, "ld a,%d; call b80_page", SECOND_SCREEN_BANK);
    if (scene->quick)
        emit_page(scene, false);
    z80(z, "call scene_picture; pop ix");
    z80(z, pages_banks ? "xor a; jp b80_page" : "ret");
    z80(z, "scene_stale:; db 0; scene_unpainted:; db 0");
    if (scene->view->period)
        z80(z, "b80_picture_frames = %d", scene->view->period);

    z80(z, "scene_picture:");
    if (scene->method == SCROLLER_RUNS)
        emit_runs_picture(scene);
    else
        emit_ring_picture(scene);
    if (scene->quick && scene->method == SCROLLER_RING)
        emit_camera_test(z);
    if (scene->quick)
        quick_emit(scene);
}
