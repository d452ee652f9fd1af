/* The ZX Spectrum 48K and 128K: the ULA, paging and the AY's ports. */
#include "base/spectrum.h"
#include "base/ay.h"
#include "machine/tape.h"

#include <string.h>

enum {
    IM1_HANDLER = 0x0038,

    PAGING_BANK = 0x07,
    PAGING_SCREEN = 0x08,
    PAGING_ROM = 0x10,
    PAGING_LOCK = 0x20,
    ULA_BORDER = 0x07,
    ULA_SPEAKER = 0x10,
    ULA_EAR = 0x40,
};

typedef struct {
    Tape *tape;
    uint8_t *delays;
    int32_t scanned, border_lines; /* bytes and lines of this frame that have been shown */
    uint8_t ula, paging, ay_register, ay[16];
} Spectrum;

static int32_t attribute_offset(int32_t y) {
    return SPECTRUM_BITMAP_BYTES + y / 8 * FRAME_COLUMNS;
}

/* T-states since the beam reached the picture; negative above it. */
static int32_t beam_time(const Machine *machine) {
    return (int32_t)(machine->now - machine->delays_start) - machine->target->first_pixel;
}

/* Copies bytes, counted along the beam's path. */
static void fetch(const Machine *machine, Frame *frame, int32_t from, int32_t to) {
    while (from < to) {
        int32_t y = from / FRAME_COLUMNS, x = from % FRAME_COLUMNS;
        int32_t count = MIN(to - from, FRAME_COLUMNS - x);
        memcpy(&frame->bitmap[y][x], machine->shown + spectrum_offset(x, y), count);
        memcpy(&frame->attributes[y][x], machine->shown + attribute_offset(y) + x, count);
        from += count;
    }
}

static void scan(Machine *machine) {
    Spectrum *zx = machine->board_state;
    int32_t time = beam_time(machine), line = machine->target->line_tstates;
    if (time <= 0 || zx->scanned == SPECTRUM_BITMAP_BYTES)
        return;
    int32_t bytes = time / line * FRAME_COLUMNS + MIN(time % line, SPECTRUM_FETCH_TSTATES) / 4;
    bytes = MIN(bytes, SPECTRUM_BITMAP_BYTES);
    fetch(machine, &machine->scanning, zx->scanned, bytes);
    zx->scanned = bytes;
}

static void scan_border(Machine *machine) {
    Spectrum *zx = machine->board_state;
    int32_t line = machine->target->line_tstates;
    int32_t lines = (beam_time(machine) + (BORDER_LINES + 1) * line) / line;
    while (zx->border_lines < MIN(lines, (int32_t)sizeof machine->scanning.border))
        machine->scanning.border[zx->border_lines++] = zx->ula & ULA_BORDER;
}

static void capture(Machine *machine, Frame *frame) {
    const Spectrum *zx = machine->board_state;
    fetch(machine, frame, 0, SPECTRUM_BITMAP_BYTES);
    memset(frame->border, zx->ula & ULA_BORDER, sizeof frame->border);
}

static void begin_frame(Machine *machine, int64_t time) {
    Spectrum *zx = machine->board_state;
    zx->scanned = zx->border_lines = 0;
    machine->delays_start = time;
    machine->next_event = time + machine->target->tick_tstates;
    machine->interrupt_until = time + (machine->target->banked ? 36 : 32);
    machine->interrupt_taken = !machine->in_main;
}

static void end_frame(Machine *machine) {
    scan(machine);
    scan_border(machine);
    machine_show(machine);
    machine->scanning.number++;
    machine->lost_interrupts += !machine->interrupt_taken;
    begin_frame(machine, machine->next_event);
}

static void set_paging(Machine *machine, uint8_t value) {
    Spectrum *zx = machine->board_state;
    if (zx->paging & PAGING_LOCK)
        return;
    scan(machine);
    zx->paging = value;
    machine->shown = machine->ram[value & PAGING_SCREEN ? 7 : 5];
    machine_map(machine, 3, value & PAGING_BANK, value & 1);
}

static bool is_paging_port(const Machine *machine, uint16_t port) {
    return machine->target->banked && !(port & 0x8002);
}

static bool is_ay_port(const Machine *machine, uint16_t port, uint16_t which) {
    return machine->target->has_ay && (port & 0xC002) == (which & 0xC002);
}

/* One T-state of an I/O cycle, which the ULA may take for an access to its memory. */
static void port_tstate(Machine *machine, bool contended) {
    if (contended)
        machine_contend(machine);
    machine->now++;
}

/* The second and third T-states, and any wait before the last. */
static void port_middle(Machine *machine, uint16_t port) {
    bool ula = !(port & 1), each = machine->bus_contended && !ula;
    port_tstate(machine, ula || each);
    port_tstate(machine, each);
    if (each)
        machine_contend(machine);
}

static uint8_t floating_bus(const Machine *machine) {
    int32_t time = beam_time(machine), line = machine->target->line_tstates;
    int32_t y = time / line, along = time % line, phase = along % 8 - 2;
    if (machine->options.no_floating_bus || time < 0 || y >= FRAME_LINES ||
        along >= SPECTRUM_FETCH_TSTATES || phase < 0 || phase > 3)
        return 0xFF;
    int32_t column = along / 8 * 2 + phase / 2;
    return machine->shown[(phase & 1 ? attribute_offset(y) : spectrum_offset(0, y)) + column];
}

static uint8_t read_ula(const Machine *machine, uint16_t port) {
    const Spectrum *zx = machine->board_state;
    uint8_t held = 0;
    for (int32_t row = 0; row < 8; row++)
        if (!(port & 0x100 << row))
            held |= machine->keys.rows[row];
    int32_t ear = machine_ear_level(machine, machine->now);
    if (ear < 0)
        ear = zx->ula & ULA_SPEAKER;
    return (uint8_t)(~(held | ULA_EAR) | (ear ? ULA_EAR : 0));
}

static uint8_t port_read(Machine *machine, uint16_t port) {
    const Spectrum *zx = machine->board_state;
    port_tstate(machine, machine->bus_contended);
    port_middle(machine, port);
    uint8_t value;
    if (!(port & 1))
        value = read_ula(machine, port);
    else if (!(port & 0xE0) && !machine->options.no_kempston)
        value = machine->keys.rows[KEY_ROW_JOYSTICK];
    else if (is_ay_port(machine, port, AY_SELECT_PORT))
        value = zx->ay[zx->ay_register];
    else
        value = floating_bus(machine);
    if (is_paging_port(machine, port)) /* the 128K takes a read for a write */
        set_paging(machine, value);
    machine->now++;
    return value;
}

static void write_ay(Machine *machine, uint8_t value) {
    static const uint8_t BITS[16] = {8, 4, 8, 4, 8, 4, 5, 8, 5, 5, 5, 8, 8, 4, 8, 8};
    Spectrum *zx = machine->board_state;
    zx->ay[zx->ay_register] = (uint8_t)(value & ((1 << BITS[zx->ay_register]) - 1));
    machine_tell(machine, &machine->on_sound, zx->ay_register, zx->ay[zx->ay_register]);
}

static void write_ula(Machine *machine, uint8_t value) {
    Spectrum *zx = machine->board_state;
    scan_border(machine);
    if ((zx->ula ^ value) & ULA_SPEAKER)
        machine_tell(machine, &machine->on_sound, SOUND_SPEAKER, value & ULA_SPEAKER ? 2 : 0);
    zx->ula = value;
}

static void port_write(Machine *machine, uint16_t port, uint8_t value) {
    Spectrum *zx = machine->board_state;
    port_tstate(machine, machine->bus_contended);
    machine_tell(machine, &machine->on_port, port, value);
    if (!(port & 1))
        write_ula(machine, value);
    if (is_paging_port(machine, port))
        set_paging(machine, value);
    if (is_ay_port(machine, port, AY_SELECT_PORT))
        zx->ay_register = value & 15;
    if (is_ay_port(machine, port, AY_DATA_PORT))
        write_ay(machine, value);
    port_middle(machine, port);
    machine->now++;
}

static bool rom_call(Machine *machine, uint16_t address) {
    const Spectrum *zx = machine->board_state;
    if (address == IM1_HANDLER && machine_get(machine, REG_IM) == 1 &&
        !machine_get(machine, REG_IFF)) {
        machine->now += 900; /* about what the ROM's keyboard scan takes */
        machine_set(machine, REG_IFF, 1);
        machine_rom_return(machine);
        return true;
    }
    return zx->tape && (zx->paging & PAGING_ROM) && tape_rom_call(zx->tape, address);
}

int32_t spectrum_delay(const Target *target, int32_t time) {
    time = time % target->tick_tstates - (target->first_pixel - 1);
    int32_t along = time % target->line_tstates;
    bool fetching =
        time >= 0 && time / target->line_tstates < FRAME_LINES && along < SPECTRUM_FETCH_TSTATES;
    return fetching ? MAX(6 - along % 8, 0) : 0;
}

static uint8_t *make_delays(const Target *target) {
    uint8_t *delays = g_malloc0(target->tick_tstates + LONGEST_STEP);
    for (int32_t time = 0; time < target->tick_tstates; time++)
        delays[time] = (uint8_t)spectrum_delay(target, time);
    return delays;
}

static void start(Machine *machine) {
    Spectrum *zx = machine->board_state = g_new0(Spectrum, 1);
    if (!machine->options.no_contention)
        machine->delays = zx->delays = make_delays(machine->target);
    machine_map(machine, 1, 5, true);
    machine_map(machine, 2, 2, false);
    machine->beam_from = machine->target->first_pixel;
    machine->beam_to = machine->beam_from + FRAME_LINES * machine->target->line_tstates;
    machine->shown_size = SPECTRUM_SCREEN_BYTES;
    set_paging(machine, PAGING_ROM);
    zx->ula = 7;
    begin_frame(machine, 0);
}

static bool load(Machine *machine, const char *path, GError **error) {
    Spectrum *zx = machine->board_state;
    zx->tape = tape_open(machine, path, error);
    return zx->tape;
}

static void free_spectrum(Machine *machine) {
    Spectrum *zx = machine->board_state;
    tape_free(zx->tape);
    g_free(zx->delays);
    g_free(zx);
}

const Board SPECTRUM_BOARD = {
    .start = start,
    .load = load,
    .free = free_spectrum,
    .event = end_frame,
    .scan = scan,
    .capture = capture,
    .port_read = port_read,
    .port_write = port_write,
    .rom_call = rom_call,
};
