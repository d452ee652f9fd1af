/* Waiting: for the picture's turn, for the beam, and for an interrupt to pass.
 *
 * scene_base is the tick before the one at which the last picture was first shown. */
#include "codegen/scene/ring.h"

enum {
    WAKE_TSTATES = 450, /* from the end of an interrupt to the first drawing */
    LEAST_WAKE = 200,   /* from its start */
    END_DOUBT = 720,    /* from the end of the picture to the first drawing */
    GATE_MARGIN = 300,  /* kept clear before an interrupt */
    LEAD_IN = 300,      /* the least that the code around that delay takes, up to the first row */
    /* Only the fetch of an attribute is sure to differ from an idle bus. Sampled every 35 T-states
     * one shows within 18 samples, and every 31 within 26, on lines of 224 T-states and of 228. */
    BORDER_SAMPLES = 18,
    PAINT_CELL = 30,
    PAINT_ROW = 280,
};

int32_t beam_time(const Scene *scene, int32_t row) {
    return scene->target->first_pixel + 8 * (scene->view->row + row) * scene->target->line_tstates;
}

/* Every cost allows at least a sixteenth for contention, of which the top border has none. */
static int32_t border_credit(const Scene *scene) {
    return MAX(0, scene->target->first_pixel - scene->allowance) / 17;
}

void pace_emit_delay(Z80 *z, const char *label) {
    z80(z, "%s:; dec hl; ld a,h; or l; jp nz,%s", label, label);
}

int32_t pace_early_tstates(const Scene *scene) {
    const Target *target = scene->target;
    return target->tick_tstates - target->first_pixel - target->height * target->line_tstates -
           END_DOUBT;
}

/* The latest that a row can end, if it starts then. */
static int32_t row_end(const Scene *scene, int32_t row, int32_t start) {
    const Target *target = scene->target;
    int32_t plain = copy_row_tstates(scene, row), bound = copy_row_bound(scene, row);
    int32_t from = start % target->tick_tstates;
    int32_t picture_end = target->first_pixel + target->height * target->line_tstates;
    int32_t shared = MIN(from + bound, picture_end) - MAX(from, target->first_pixel);
    return start + plain + (shared > 0 ? bound - plain : 0);
}

/* The first row that may not be done before the next interrupt; `time` moves on to its start. */
static int32_t rows_until_tick(const Scene *scene, int32_t row, int32_t *time) {
    int32_t first = row, start = *time; /* of the rows that the beam has held up */
    for (; row < scene->view->rows; row++) {
        int32_t end = row_end(scene, row, *time);
        if (end == *time + copy_row_tstates(scene, row)) {
            *time = MIN(*time, start + copy_rows_bound(scene, first, row - first));
            start = end = row_end(scene, row, *time);
            first = row + 1;
        }
        if (end + GATE_MARGIN > scene->target->tick_tstates)
            break;
        *time = end;
    }
    return row;
}

/* The earliest end of the delay with which a copy stays behind the beam. */
static int32_t copy_start(const Scene *scene) {
    int32_t lag = 0, most = 0;
    for (int32_t row = 1; row < scene->view->rows; row++) {
        lag += 8 * LONGEST_LINE - copy_row_tstates(scene, row - 1);
        most = MAX(most, lag);
    }
    int32_t behind = MAX(160, 7 * LONGEST_LINE + 160 - copy_attribute_delay(scene));
    return LATEST_FIRST + MAX(0, 8 * scene->view->row * LONGEST_LINE + most + behind - LEAD_IN);
}

/* The work that is done while the beam comes down to the window. */
typedef struct {
    bool across, down;
    int32_t setups;
    int32_t doubt;
} Filler;

static Filler choose_filler(const Scene *scene) {
    if (scene->method != SCROLLER_RING)
        return (Filler){0};
    int32_t room = copy_start(scene) - LATEST_FIRST;
    Span across = strip_tstates(scene, true, scene->smooth_x);
    Span down = strip_tstates(scene, false, scene->smooth_x);
    Filler filler = {.across = plan_moves_down(scene) && across.least < room};
    filler.down = down.least + (filler.across ? across.least : 0) < room;
    filler.doubt =
        filler.across * (across.most - across.least) + filler.down * (down.most - down.least);
    room -= filler.across * across.least + filler.down * down.least + DELAY_TSTATES;
    filler.setups = CLAMP(room / copy_setup_tstates(scene), 0, scene->unrolled);
    return filler;
}

int32_t pace_late_setups(const Scene *scene) {
    return choose_filler(scene).setups;
}

/* A copy behind the beam, timed from the floating bus or else from the interrupt. */
typedef struct {
    int32_t delay; /* turns of scene_delay to the start */
    int32_t gate;  /* the row that waits for the interrupt */
    int32_t idle;  /* T-states to spare before that, which sprites can use */
    int32_t time;  /* when the rows before the gate, and the wait, are surely over */
} Schedule;

static Schedule schedule_copy(const Scene *scene, bool has_bus) {
    int32_t start = copy_start(scene);
    int32_t known = has_bus ? scene->target->first_pixel : LEAST_WAKE;
    Filler filler = choose_filler(scene);
    int32_t setups = filler.setups ? filler.setups * copy_setup_tstates(scene) : 0;
    Schedule schedule = {.delay = (start - known - setups) / DELAY_TSTATES + 1};
    int32_t time =
        start + filler.doubt + WAKE_TSTATES + (has_bus ? BUS_DOUBT : scene->allowance - LEAST_WAKE);
    schedule.gate = rows_until_tick(scene, 0, &time);
    if (schedule.gate < scene->view->rows)
        schedule.idle = scene->target->tick_tstates - time;
    schedule.time = time + schedule.idle + scene->allowance;
    return schedule;
}

bool pace_copy_fits(const Scene *scene) {
    Schedule schedule = schedule_copy(scene, false);
    int32_t time = schedule.time, frame = scene->target->tick_tstates;
    if (!scene->colour) {
        int32_t paint = PAINT_ROW + PAINT_CELL * scene->view->columns;
        if (time + paint > frame + beam_time(scene, 0))
            return false;
        time += scene->view->rows * paint;
    }
    for (int32_t row = schedule.gate; row < scene->view->rows; row++) {
        time = row_end(scene, row, time);
        if (time > frame + beam_time(scene, row))
            return false;
    }
    return schedule.gate > 0;
}

/* From the start of the gate's wait until the beam is next at the row before the gate. */
static int32_t gate_slack(const Scene *scene, Schedule schedule) {
    return scene->target->tick_tstates + beam_time(scene, schedule.gate - 1) - schedule.time +
           schedule.idle + (schedule.idle ? border_credit(scene) : 0);
}

int32_t pace_copy_spare(const Scene *scene) {
    Schedule schedule = schedule_copy(scene, true);
    int32_t spare = gate_slack(scene, schedule) - schedule.idle / 2;
    for (int32_t row = schedule.gate; row < scene->view->rows; row++)
        spare += ROW_TSTATES - copy_row_bound(scene, row);
    return spare;
}

/* Five bytes: the delay, the gate, the units that it waits, and its slack. */
static void emit_schedule(const Scene *scene, bool has_bus) {
    Schedule schedule = schedule_copy(scene, has_bus);
    z80(scene->code, "dw %d; db %d,%d,%d", schedule.delay, schedule.gate,
        MIN(units_above(schedule.idle), UINT8_MAX),
        CLAMP(units_below(gate_slack(scene, schedule)) - 1, 0, UINT8_MAX));
}

/* The 48K and the 128K read what the beam fetches on an unused port, but the +2A, the +3 and most
 * clones do not. */
static void emit_find_bus(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_find_bus:; or a; ret c; ld a,0x37; ld (scene_find_bus),a"); /* that is SCF */
    z80(z, "call scene_next_tick; ld bc,1000");
    z80(z, "1$:; ld a,0; in a,(0xFF); inc a; jr nz,2$; dec bc; ld a,b; or c; jr nz,1$; jr 3$");
    z80(z, "2$:; ld hl,-984; add hl,bc; ret nc");
    z80(z, "3$:; ld a,1; ld (scene_lacks_bus),a");
    if (!scene->two_pages)
        z80(z, "ld hl,scene_timed_schedule; ld de,scene_schedule; ld bc,5; ldir");
    z80(z, "ret; scene_lacks_bus:; db 0");
}

/* If the turn has come, the beam may still be in the border above the screen. */
void pace_emit_meet_beam(Z80 *z, const char *label) {
    z80(z, "call scene_elapsed; jr c,3$; ld b,%d; xor a", BORDER_SAMPLES);
    z80(z, "2$:; in a,(0xFF); inc a; jr nz,3$; djnz 2$; jr %s; 3$:; call scene_turn", label);
    z80(z, "%s:; xor a; in a,(0xFF); inc a; jr z,%s", label, label);
}

/* Returns when the picture's turn has come and the beam has just left the screen. */
static void emit_after_beam(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_after_beam:; ld c,%d; call scene_elapsed; call c,scene_turn",
        scene_period(scene));
    z80(z, "scene_fetch_wait:; xor a; in a,(0xFF); inc a; jr z,scene_fetch_wait");
    z80(z, "scene_border_wait:; ld b,%d; xor a", BORDER_SAMPLES);
    z80(z, "1$:; in a,(0xFF); inc a; jr nz,scene_border_wait; djnz 1$");
    z80(z, "scene_border_found:; ld a,(_b80_ticks); ld (scene_base),a; ret");
}

/* A strip of one row or column is drawn in the time of the delay. */
static void emit_fill(const Scene *scene, const char *name, bool across) {
    Z80 *z = scene->code;
    z80(z, "ld a,(scene_new_%s); or a; jr z,scene_%s_filled; ld de,%d", name, name,
        -(strip_tstates(scene, across, false).least / DELAY_TSTATES));
    if (scene->smooth_x)
        z80(z, "ld a,(scene_shifted); or a; jr z,9$; ld de,%d; 9$:",
            -(strip_tstates(scene, across, true).least / DELAY_TSTATES));
    z80(z, "add hl,de; push hl; call scene_draw_%s; pop hl; scene_%s_filled:", name, name);
}

/* Draws those that cannot wait for it. */
static void emit_early_strips(const Scene *scene, const char *name, bool waits) {
    if (waits)
        z80(scene->code, "ld a,(scene_new_%s); inc a; cp 3; call nc,scene_draw_%s", name, name);
    else
        z80(scene->code, "call scene_draw_%s", name);
}

/* Returns when the picture's turn has come and the beam has entered the window. */
static void emit_behind_beam(const Scene *scene) {
    Z80 *z = scene->code;
    Filler filler = choose_filler(scene);
    z80(z, "scene_schedule:");
    emit_schedule(scene, true);
    z80(z, "scene_timed_schedule:");
    emit_schedule(scene, false);
    z80(z, "scene_gate_row = scene_schedule+2; scene_gate_units = scene_schedule+3");
    z80(z, "scene_gate_slack = scene_schedule+4");

    z80(z, "scene_behind_beam:; call scene_copy_start");
    if (scene->method == SCROLLER_RING) {
        emit_early_strips(scene, "rows", filler.across);
        emit_early_strips(scene, "columns", filler.down);
    }
    z80(z, "ld c,%d; ld a,(scene_lacks_bus); or a; jr z,1$", scene_period(scene));
    z80(z, "call scene_turn; jr scene_beam_found");
    z80(z, "1$:");
    pace_emit_meet_beam(z, "scene_beam_wait");
    z80(z, "scene_beam_found:; ld a,(_b80_ticks); ld (scene_base),a; ld (scene_copy_tick),a");
    if (filler.setups)
        z80(z, "call scene_late_setup");
    z80(z, "ld a,(scene_gate_row); ld (scene_gate),a; ld hl,(scene_schedule)");
    if (filler.across)
        emit_fill(scene, "rows", true);
    if (filler.down)
        emit_fill(scene, "columns", false);
    pace_emit_delay(z, "scene_delay_wait");
    z80(z, "scene_delayed:; ret");
}

/* Returns once the interrupt that the copy keeps clear of has passed. With two pages, the time is
 * spent on the sprites, and the next gate is set. */
static void emit_gate(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "scene_pass_gate:");
    if (scene->two_pages)
        z80(z, "call scene_prepare");
    z80(z,
        "scene_gate_wait:; ld a,(_b80_ticks); scene_copy_tick = .+1; cp 0; jr z,scene_gate_wait");
    z80(z, "scene_gate_open:");
    if (!scene->two_pages) {
        z80(z, scene->colour ? "ret" : "jp scene_paint");
        return;
    }
    int32_t time = scene->allowance + scene->overrun + WAKE_TSTATES;
    int32_t first = rows_until_tick(scene, 0, &time);
    time = scene->allowance + scene->overrun +
           MAX(0, time + jobs_prepare_tstates(scene) - scene->target->tick_tstates);
    int32_t second = rows_until_tick(scene, first, &time), more = MAX(1, second - first);
    z80(z, "ld (scene_copy_tick),a; ld hl,scene_gate; ld a,(hl); add a,%d; ld (hl),a; ret", more);
    z80(z, "scene_first_gate = %d", first);
}

void pace_emit(const Scene *scene) {
    Z80 *z = scene->code;
    /* Returns just after an interrupt, at least C ticks after scene_base. */
    z80(z, "scene_next_tick:; ld c,0");
    z80(z, "scene_turn:; ld a,(_b80_ticks); ld b,a");
    z80(z, "1$:; push bc; call b80_idle; pop bc; ld a,(_b80_ticks); cp b; jr z,1$");
    z80(z, "call scene_elapsed; jr c,scene_turn; ret");
    /* Out: carry if fewer than C ticks have passed. */
    z80(z, "scene_elapsed:; ld a,(_b80_ticks); scene_base = .+1; sub 0; cp c; ret");
    if (scene->early || !scene->two_pages)
        emit_find_bus(scene);
    if (scene->early)
        emit_after_beam(scene);
    if (!scene_has_beam(scene) || scene->coded ||
        (scene->two_pages && scene->method == SCROLLER_RUNS))
        return;
    emit_gate(scene);
    if (!scene->two_pages)
        emit_behind_beam(scene);
}
