/* The ring method keeps the window's cells in a buffer, one for each shift across. A step down
 * puts the new row in the slot of the one that left. A step across slides the whole buffer by a
 * byte, so that each line gains the byte that its neighbour lost. Nothing is moved, unless memory
 * is too short for a slide as long as the map. In a long map two rings slide along the same room,
 * one behind the other. */
#include "codegen/scene/ring.h"

/* A ring's state. */
enum {
    RING_COLUMN = 0,
    RING_ROW = 2,
    RING_TOP = 4,
    RING_ADDRESS,
    RING_BANK = 7,
    RING_CELLS,
    RING_PARTNER = 10,
    RING_SIZE = 12
};

enum { LEAST_SAVING = 256 }; /* bytes, for which two rings become partners */

int32_t ring_slots(const Scene *scene) {
    return scene->view->rows + scene->smooth_y;
}

/* The runs method has a ring that never moves, and draws on it as on the screen. */
int32_t ring_stride(const Scene *scene) {
    return scene->method == SCROLLER_RUNS ? 32 : scene->view->columns;
}

/* On the Spectrum a cell's lines and attribute are 256 bytes apart, as sprites need, and as many
 * slots lie side by side as fit in that. */
int32_t ring_slots_in_line(const Scene *scene) {
    return scene_has_beam(scene) ? 256 / ring_stride(scene) : ring_slots(scene);
}

int32_t ring_slot_offset(const Scene *scene, int32_t slot) {
    if (!scene_has_beam(scene))
        return slot * 8 * ring_stride(scene);
    return slot / ring_slots_in_line(scene) * 256 * (8 + scene->colour) +
           slot % ring_slots_in_line(scene) * ring_stride(scene);
}

bool ring_turns(const Scene *scene) {
    for (guint i = 0; i < scene->maps->len; i++)
        if (scene_map(scene, i)->terrain->rows > scene->view->rows)
            return true;
    return false;
}

static int32_t farthest_column(const Scene *scene) {
    int32_t farthest = 0;
    for (guint i = 0; scene->method == SCROLLER_RING && i < scene->maps->len; i++)
        farthest = MAX(farthest, scene_map(scene, i)->terrain->columns - scene->view->columns);
    return farthest;
}

static bool slide_wraps(const Scene *scene) {
    return scene->slide && farthest_column(scene) >= scene->slide;
}

/* Without the room to slide. */
static int32_t cell_bytes(const Scene *scene) {
    int32_t last = ring_slot_offset(scene, ring_slots(scene) - 1) + ring_stride(scene);
    return last + (scene_has_beam(scene) ? 256 * (7 + scene->colour) : 7 * ring_stride(scene));
}

/* A ring that wraps lies this far past either end of its slide, just after it is moved. */
static int32_t margin(const Scene *scene) {
    return slide_wraps(scene) ? scene->view->columns : 0;
}

/* Partners lie a window's width apart. One that is left further behind may be drawn over, but it
 * would hold nothing of use. */
static int32_t partner_offset(const Scene *scene) {
    return cell_bytes(scene) + scene->view->columns;
}

static int32_t half_of_pair(const Scene *scene) {
    return (partner_offset(scene) + cell_bytes(scene) + farthest_column(scene) + 1) / 2;
}

static bool has_partners(const Scene *scene) {
    if (!scene->smooth_x || slide_wraps(scene) || scene->banked_rings ||
        farthest_column(scene) < scene->view->columns + LEAST_SAVING)
        return false;
    /* A pair cannot be split between the second screen's bank and main memory. */
    int32_t beside_screen = 0x4000 - target_page_bytes(scene->target);
    return !scene->slow_rings || beside_screen / half_of_pair(scene) % 2 == 0;
}

int32_t ring_bytes(const Scene *scene) {
    if (has_partners(scene))
        return half_of_pair(scene);
    return cell_bytes(scene) +
           (slide_wraps(scene) ? scene->slide + 2 * margin(scene) : farthest_column(scene));
}

void ring_emit_slots(const Scene *scene) {
    Z80 *z = scene->code;
    /* For each slot, its offset and how many up to it are evenly spaced. The table goes round twice
     * where the ring turns, and scene_slot is the entry of the window's top row. */
    int32_t slots = ring_slots(scene);
    z80(z, "scene_slots:");
    for (int32_t i = 0;
         i < (scene->method == SCROLLER_RING && ring_turns(scene) ? 2 * slots - 1 : slots); i++)
        z80(z, "dw %d; db %d", ring_slot_offset(scene, i % slots),
            i % slots % ring_slots_in_line(scene) + 1);
    /* In: A = row. Out: HL = its address, A = the table's count. Clobbers: F, DE. */
    z80(z, "scene_ring_row:; ld e,a; add a,a; add a,e; ld e,a; ld d,0");
    z80(z, "scene_slot = .+1; ld hl,scene_slots; add hl,de; ld e,(hl); inc hl; ld d,(hl); inc hl");
    z80(z, "ld a,(hl); scene_base_address = .+1; ld hl,scene_ring0; add hl,de; ret");
}

static void emit_buffers(const Scene *scene) {
    Place place = scene->banked_rings                           ? PLACE_BANKED
                  : scene->slow_rings || !scene_has_beam(scene) ? PLACE_DRAW
                                                                : PLACE_FAST;
    z80(scene->code, "scene_rings:");
    /* Partners are not neighbours, so that the pictures from slow memory do not come together. */
    int32_t together = 1 + has_partners(scene), rooms = scene->shifts / together;
    for (int32_t i = 0; i < scene->shifts; i++) {
        char *label = build_keep(scene->build, g_strdup_printf("scene_ring%d", i % rooms), g_free);
        if (scene->coded)
            z80(scene->code, "%s = 0", label);
        else if (i < rooms)
            scene_space(scene, label, place, together * ring_bytes(scene), 0);
        z80(scene->code, "dw 0x8000; dw 0; db 0; dw %s+%d", label,
            margin(scene) + i / rooms * partner_offset(scene));
        z80(scene->code, scene->banked_rings ? "db %s_bank" : "db 0%.0s", label);
        if (scene->smooth_x)
            z80(scene->code, "dw scene_cells%d; dw scene_rings+%d", i * scene->view->step_x,
                (i + rooms) % scene->shifts * RING_SIZE + RING_COLUMN);
    }
    /* A ring whose column is negative holds nothing. */
    z80(scene->code, "scene_forget:; ld a,0x80");
    for (int32_t i = 0; i < scene->shifts; i++)
        z80(scene->code, "ld (scene_rings+%d),a", i * RING_SIZE + RING_COLUMN + 1);
    z80(scene->code, "ret");
}

/* IX points at the state of the ring in hand, unless there is only one. */
static void emit_load(const Scene *scene, const char *to, int32_t field) {
    if (!scene->smooth_x)
        z80(scene->code, "ld %s,(scene_rings+%d)", to, field);
    for (int32_t i = 0, size = (int32_t)strlen(to); scene->smooth_x && i < size; i++)
        z80(scene->code, "ld %c,(ix+%d)", to[size - 1 - i], field + i);
}

static void emit_store(const Scene *scene, int32_t field, const char *from) {
    if (!scene->smooth_x)
        z80(scene->code, "ld (scene_rings+%d),%s", field, from);
    for (int32_t i = 0, size = (int32_t)strlen(from); scene->smooth_x && i < size; i++)
        z80(scene->code, "ld (ix+%d),%c", field + i, from[size - 1 - i]);
}

/* Makes the ring in hand the one that is drawn on. Keeps IX. */
static void emit_select(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_select:");
    if (ring_turns(scene)) {
        emit_load(scene, "hl", RING_ROW);
        z80(z, "ld (_b80_origin+2),hl");
    }
    emit_load(scene, "hl", RING_COLUMN);
    z80(z, "ld (_b80_origin),hl");
    if (scene->coded) {
        emit_load(scene, "a", RING_TOP);
        coded_emit_select(scene);
        return;
    }
    if (slide_wraps(scene))
        z80(z, "ld a,l; and %d; ld l,a; ld h,0", scene->slide - 1);
    emit_load(scene, "de", RING_ADDRESS);
    z80(z, "add hl,de; ld (scene_base_address),hl");
    if (ring_turns(scene)) {
        emit_load(scene, "a", RING_TOP);
        z80(z, "ld e,a; add a,a; add a,e; ld e,a; ld d,0");
        z80(z, "ld hl,scene_slots; add hl,de; ld (scene_slot),hl");
    }
    z80(z, "ret");
}

/* In: HL = a distance. Out: carry if it is `size` or more, either way. Clobbers: BC, HL. */
static void emit_far_test(Z80 *z, int32_t size) {
    z80(z, "ld bc,%d; add hl,bc; ld bc,%d; add hl,bc", size - 1, 1 - 2 * size);
}

/* Stores the camera's cell in a field of the ring. Out: A = how far that has moved, DE = the old
 * cell, and carry if it is `size` or more. */
static void emit_distance(const Scene *scene, const char *axis, int32_t field, int32_t size) {
    Z80 *z = scene->code;
    z80(z, "ld hl,(_b80_view_%s); ld a,l", axis);
    z80_repeat(z, 3, "srl h; rra");
    z80(z, "ld l,a");
    emit_load(scene, "de", field);
    emit_store(scene, field, "hl");
    z80(z, "or a; sbc hl,de; ld a,l");
    emit_far_test(z, size);
}

static void emit_choose(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld (scene_surface),a; ld e,a; add a,a; add a,e; add a,a; add a,a");
    G_STATIC_ASSERT(RING_SIZE == 12);
    z80(z, "ld e,a; ld d,0; ld ix,scene_rings; add ix,de");
    emit_load(scene, "hl", RING_CELLS);
    z80(z, "ld (scene_cells),hl");
}

/* Empties the partner of the ring in hand, if they have come too far apart. */
static void emit_part(const Scene *scene) {
    Z80 *z = scene->code;
    emit_load(scene, "hl", RING_PARTNER);
    z80(z, "ld e,(hl); inc hl; ld d,(hl); ex de,hl");
    emit_load(scene, "bc", RING_COLUMN);
    z80(z, "or a; sbc hl,bc");
    emit_far_test(z, scene->view->columns);
    z80(z, "jr nc,2$; ld a,0x80; ld (de),a; 2$:");
}

/* Moves the ring's bytes to the other end of its slide, if the camera has left this one. In: A =
 * how far the camera has moved, E = its old column. Out: no carry. */
static void emit_wrap(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_wrap:; ld d,a");
    emit_load(scene, "a", RING_COLUMN);
    z80(z, "xor e; and %d; ret z", -scene->slide & 0xFF);
    emit_load(scene, "hl", RING_ADDRESS);
    z80(z, "ld a,e; and %d; ld c,a; ld b,0; add hl,bc", scene->slide - 1);
    z80(z, "ld bc,%d; bit 7,d; ex de,hl; jr nz,1$; ld hl,%d; add hl,de; ex de,hl; ldir; or a; ret",
        cell_bytes(scene), -scene->slide);
    z80(z,
        "1$:; ex de,hl; add hl,bc; dec hl; ex de,hl; ld hl,%d; add hl,de; ex de,hl; lddr; or a; "
        "ret",
        scene->slide);
}

/* The part of scene_aim for a move down. Goes on past its end if the ring holds nothing of use,
 * which a carry in F' says too. */
static void emit_turn(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t slots = ring_slots(scene);
    emit_distance(scene, "y", RING_ROW, slots);
    z80(z, "jr c,4$; ld (scene_new_rows),a; ld b,a; ex af,af'; jr c,4$");
    emit_load(scene, "a", RING_TOP);
    z80(z, "add a,b; jp p,3$; add a,%d; 3$:", slots);
    emit_store(scene, RING_TOP, "a");
    z80(z, "sub %d; jp c,scene_select; jr 3$", slots);
}

/* Moves ring A to the camera, and leaves the rows and columns that it now lacks to be drawn: so
 * many at the bottom or right, or when negative at the top or left. */
static void emit_aim(const Scene *scene) {
    Z80 *z = scene->code;
    int32_t slots = ring_slots(scene);
    z80(z, "scene_aim:");
    if (scene->smooth_x)
        emit_choose(scene);
    if (scene->banked_rings) {
        emit_load(scene, "a", RING_BANK);
        z80(z, "call b80_page");
    }
    if (scene->changes || scene->animated)
        z80(z, "call scene_select");
    if (scene->changes) {
        z80(z, "ld a,(scene_surface); call _b80_redraw_changes; or a; jr nz,1$; ld a,0x80");
        emit_store(scene, RING_COLUMN + 1, "a");
        z80(z, "call scene_select; 1$:");
    }
    if (scene->animated)
        z80(z, "ld a,(scene_surface); call _b80_redraw_animated");

    emit_distance(scene, "x", RING_COLUMN, scene->view->columns);
    z80(z, "ld (scene_new_columns),a");
    if (slide_wraps(scene))
        z80(z, "call nc,scene_wrap");
    z80(z, "ex af,af'");
    if (has_partners(scene))
        emit_part(scene);
    if (ring_turns(scene))
        emit_turn(scene);
    else
        z80(z, "ex af,af'; jp nc,scene_select");
    z80(z, "4$:; xor a; ld (scene_new_columns),a; ld a,%d; ld (scene_new_rows),a; jp scene_select",
        slots);
}

static void emit_draw_new(const Scene *scene, const char *name, int32_t size, const char *draw) {
    Z80 *z = scene->code;
    z80(z, "scene_draw_%s:; scene_new_%s = .+1; ld a,0; or a; ret z", name, name);
    z80(z, "scene_more_%s:; ld hl,scene_new_%s; jp m,1$; dec (hl); neg; add a,%d; jr 2$", name,
        name, size);
    z80(z, "1$:; inc (hl); cpl; 2$:; %s; jr scene_draw_%s", draw, name);
}

void ring_emit(const Scene *scene) {
    Z80 *z = scene->code;
    emit_buffers(scene);
    emit_select(scene);
    emit_aim(scene);
    if (slide_wraps(scene))
        emit_wrap(scene);
    z80(z, "scene_surface:; db 0; scene_shifted = scene_surface");
    g_autofree char *row =
        g_strdup_printf("ld de,%d; call scene_strip_across", scene->view->columns << 8);
    emit_draw_new(scene, "rows", ring_slots(scene), row);
    emit_draw_new(scene, "columns", scene->view->columns, "call scene_strip_down");
    if (scene->changes || scene->animated)
        z80(z,
            "_b80_redraw_cells:; ld hl,scene_stale; ld (hl),1; push ix; call scene_strip_across; "
            "pop ix; ret");
    if (scene->changes)
        z80(z, "_b80_has_room_for:; ld a,1; ret");
}
