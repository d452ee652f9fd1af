/* b80_present. A picture reaches the screen in one of these ways:
 *
 *   quick    drawn on the visible screen, ahead of the beam
 *   flipped  drawn whole on the hidden page
 *   behind   copied from the ring behind the beam, with the sprites drawn on the screen as it goes
 *   composed the same, with the sprites drawn in the ring first */
#include "codegen/scene/scene.h"

enum { SECOND_SCREEN_BANK = 7, LCD_SETTLE_TICKS = 2, CHUNK_MARGIN = 2000 };

/* Draws on the page that is shown, or on the other. */
static void emit_page(const Scene *scene, bool hidden) {
    if (!scene->two_pages)
        return;
    const uint16_t *pages = scene->target->pages;
    z80(scene->code, "ld a,(b80_page_wanted); neg; and %d; xor %d; ld (scene_page),a",
        (pages[0] ^ pages[1]) >> 8, pages[hidden] >> 8);
}

/* In: HL = the first row's cost, DE = the distance to the next row's, BC = the routine that draws
 * the rows. Out: carry, with nothing drawn, if the beam would catch up. */
static void emit_quick(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_quick_still:; ld hl,scene_no_cost; ld de,0; ld bc,scene_no_rows");
    z80(z, "scene_quick:; ld (scene_quick_rows),bc; exx; ld a,7; call scene_sort; ret c");
    z80(z, "ld hl,%d; ld de,(scene_patches_cost); sbc hl,de; ret c",
        MAX(0, pace_quick_lead(scene)));
    z80(z, "xor a; call scene_check; ret c");
    z80(z, "ld c,%d; call scene_turn; ld a,(_b80_ticks); dec a; ld (scene_base),a",
        scene_period(scene) + 1);
    z80(z, "call scene_erase; scene_quick_rows = .+1; ld hl,0; call scene_draw_in_order; or a");
    z80(z, "scene_no_rows:; ret; scene_no_cost:; db 1");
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
    z80(z, "8$:; ld c,%d; call scene_elapsed; jr nc,9$; call b80_idle; jr 8$", scene_period(scene));
    z80(z, "9$:; ld hl,b80_page_wanted; ld a,1; xor (hl); ld (hl),a");
    z80(z, "ld a,(_b80_ticks); ld (scene_base),a; ret");
}

static int32_t copy_bound(const Scene *scene) {
    int32_t total = 0;
    for (int32_t row = 0; row < scene->view->rows; row++)
        total += copy_row_bound(scene, row);
    return total;
}

/* The drawing starts as late as it can, so that the game has the time before it. */
static void emit_ring_flipped(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t frame = scene->target->tick_tstates - scene->allowance;
    z80(z, "call scene_draw_rows; call scene_draw_columns; ld c,1");
    if (copy_bound(scene) < (scene_period(scene) - 1) * frame) {
        z80(z, "call scene_prepare; ld hl,(scene_costs_sum); add hl,hl; add hl,hl");
        G_STATIC_ASSERT(UNITS_IN_SPRITE_COST == 4);
        z80(z, "ld de,%d; add hl,de; ld de,%d; ld c,%d", units_above(copy_bound(scene)),
            -units_below(frame), scene_period(scene) + 1);
        z80(z, "6$:; dec c; ld a,c; dec a; jr z,7$; add hl,de; jr c,6$; 7$:");
    }
    emit_page(scene, true);
    z80(z, "call scene_copy_start; ld a,scene_first_gate; ld (scene_gate),a; call scene_turn");
    z80(z, "ld a,(_b80_ticks); ld (scene_copy_tick),a; ld a,%d; call scene_copy_rows",
        scene->view->rows - 1);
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

static void emit_ring_behind(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "call scene_find_bus; call scene_prepare");
    if (!scene->colour)
        z80(z, "ld a,(scene_unpainted); or a; jr nz,7$");
    z80(z, "ld a,(scene_gate_row); add a,a; add a,a; add a,a; dec a; call scene_sort; jr c,7$");
    /* The sprites that are due by the gate are drawn while it would wait. */
    z80(z, "ld a,(scene_gate_row); dec a; ld c,a; ld b,0; ld hl,scene_bands; add hl,bc; add hl,bc");
    z80(z, "ld de,(scene_hidden_cost); ld a,(hl); or a; jr z,6$; scf; sbc a,e; jr nc,5$; xor a");
    z80(z, "5$:; inc a; ld (hl),a; 6$:; ld hl,scene_row_costs; add hl,bc; ld de,1; ld a,c; exx");
    z80(z, "ld hl,(scene_gate_slack); call scene_check; jr c,7$");
    z80(z, "call scene_behind_beam; call scene_copy_start; ld hl,scene_copy_rows");
    z80(z, "jp scene_draw_in_order");
    z80(z, "7$:; call scene_draw_rows; call scene_draw_columns; jp scene_compose");
    z80(z, "scene_row_costs:");
    for (int32_t row = 0; row < scene->view->rows; row++)
        z80(z, "db %d", units_above(copy_row_bound(scene, row)));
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
    z80(z, "call scene_aim");
    if (scene->quick) {
        z80(z, "call scene_camera_moved; ld hl,scene_stale; or (hl); ld (hl),0");
        z80(z, "ld hl,scene_new_rows; or (hl); jr nz,3$");
        z80(z, "call scene_note_sprites; call scene_prepare; call scene_quick_still; ret nc; 3$:");
    }
    if (!scene_has_beam(scene))
        emit_ring_lcd(scene);
    else if (scene->two_pages)
        emit_ring_flipped(scene);
    else
        emit_ring_behind(scene);
}

/* Draws every cell on the hidden page or in the ring, some rows between each two interrupts. */
static void emit_runs_whole(const Scene *scene) {
    Z80 *z = scene->code;
    const View *view = scene->view;
    int32_t rows = (scene->target->tick_tstates - scene->allowance - CHUNK_MARGIN) /
                   (runs_patch_tstates(scene, view->columns) + 600);
    emit_page(scene, true);
    if (!scene->two_pages)
        z80(z, "call scene_find_bus");
    z80(z, "ld bc,1; 4$:; dec c; jr nz,5$; push bc; call scene_next_tick; pop bc; ld c,%d", rows);
    z80(z, "5$:; push bc; ld c,1; ld de,%d", view->columns << 8);
    if (scene->two_pages) {
        z80(z, "call scene_patch_cells");
    } else {
        z80(z, "call scene_flat_at; ld a,b; call scene_ring_row; ld c,h; ld a,h; add a,8; ld b,a");
        z80(z, "call scene_patch_at");
    }
    z80(z, "pop bc; inc b; ld a,b; cp %d; jr c,4$", view->rows);
    if (scene->two_pages)
        emit_flip(scene);
    else
        z80(z, "jp scene_compose");
}

/* A cell that has changed is drawn both where it was shown and where it now will be. */
static void emit_runs_changes(const Scene *scene, int32_t surface) {
    if (scene->changes)
        z80(scene->code,
            "ld a,%d; call _b80_redraw_changes; xor 1; ld hl,scene_stale; or (hl); ld (hl),a",
            surface);
}

static void emit_runs_picture(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "call scene_note_sprites; call scene_prepare");
    emit_runs_changes(scene, 0);
    z80(z, "call scene_aim; push af");
    emit_runs_changes(scene, 1);
    if (scene->animated)
        z80(z, "xor a; call _b80_redraw_animated");
    z80(z, "call scene_camera_moved; ld c,a; ld hl,scene_stale; ld a,(hl); ld (hl),0; pop de");
    z80(z, "or a; jr nz,2$; or c; jr nz,1$; call scene_quick_still; ret nc; jr 2$");
    z80(z, "1$:; ld a,d; cp 2; jr z,2$; call scene_runs_start");
    z80(z, "ld hl,(scene_runs_index); inc hl; inc hl; ld de,3; ld bc,scene_runs_rows");
    z80(z, "call scene_quick; ret nc; 2$:");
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
    if (scene->animated) {
        z80(z, "call _b80_clocks_run; or a; jr z,1$; ld hl,_b80_animation_count; inc (hl)");
        z80(z, scene->method == SCROLLER_RUNS ? "call _b80_runs_animate; 1$:" : "1$:");
    }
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
    if (scene->quick) {
        emit_camera_test(z);
        emit_quick(scene);
    }
}
