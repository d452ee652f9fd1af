/* The TI-86: its LCD, timer, paging, keypad and link port. */
#include "machine/ti86_os.h"

#include <string.h>

enum {
    PORT_LCD_BASE,
    PORT_KEYPAD,
    PORT_CONTRAST,
    PORT_INTERRUPTS,
    PORT_LCD_SHAPE,
    PORT_PAGE_4000,
    PORT_PAGE_8000,
    PORT_LINK,
    PORT_COUNT,
};

enum {
    ROWS = 64,
    ROW_BYTES = 16,
    ROWS_PER_TICK = 32,
    ROW_AT_TICK = 18, /* the timer fires after rows 17 and 49 */
    SOURCE_ON = 0x01,
    SOURCE_TICK = 0x02,
    ON_RELEASED = 0x08,
    PAGE_RAM = 0x40,
    OS_PAGE = 0x0D,
    IM1_HANDLER = 0x0038,
};

typedef struct {
    TiOs *os;
    uint8_t ports[PORT_COUNT];
    uint8_t pending; /* interrupt sources */
    bool on_held;
    int32_t base;  /* of the picture being scanned, in RAM page 0 */
    int64_t steps; /* rows scanned since the start */
} Ti86;

static void fetch_row(const Machine *machine, Frame *frame, int32_t base, int32_t y) {
    memcpy(frame->bitmap[y], &machine->ram[0][(base + y * ROW_BYTES) % BANK_SIZE], ROW_BYTES);
}

static int32_t lcd_base(const Ti86 *ti) {
    return (ti->ports[PORT_LCD_BASE] & 0x3F) << 8;
}

static void capture(Machine *machine, Frame *frame) {
    for (int32_t y = 0; y < ROWS; y++)
        fetch_row(machine, frame, lcd_base(machine->board_state), y);
}

/* Rows are fetched as their time comes, so there is nothing to catch up with. */
static void scan(G_GNUC_UNUSED Machine *machine) {
}

static void set_pending(Machine *machine, uint8_t sources) {
    Ti86 *ti = machine->board_state;
    ti->pending = sources & ti->ports[PORT_INTERRUPTS];
    machine->interrupt_until = ti->pending ? INT64_MAX : 0;
}

/* The LCD fetches a row, at the end of the time in which it is due. */
static void next_row(Machine *machine) {
    Ti86 *ti = machine->board_state;
    int32_t y = (int32_t)((ti->steps + ROW_AT_TICK) % ROWS), tick = machine->target->tick_tstates;
    if (y == 0) /* a new base applies from the next frame */
        ti->base = lcd_base(ti);
    fetch_row(machine, &machine->scanning, ti->base, y);
    if (y == ROWS - 1) {
        machine->scanning.number = (int32_t)(machine->next_event / machine_frame_tstates(machine));
        machine_show(machine);
    }
    ti->steps++;
    machine->next_event = (ti->steps + 1) * tick / ROWS_PER_TICK;
    if (machine->options.slow_ti86)
        machine->now += tick / ROWS_PER_TICK / 16;

    bool on = machine->keys.rows[KEY_ROW_JOYSTICK] & 1, ticks = ti->steps % ROWS_PER_TICK == 0;
    if (ticks && (ti->pending & SOURCE_TICK) && machine->in_main)
        machine->lost_interrupts++;
    set_pending(machine,
                ti->pending | (ticks ? SOURCE_TICK : 0) | (on && !ti->on_held ? SOURCE_ON : 0));
    ti->on_held = on;
}

/* Current also flows through held keys of other groups, so three corners fake the fourth. */
static uint8_t read_keypad(const Machine *machine, uint8_t select) {
    uint8_t held = 0, before;
    do {
        before = held;
        for (int32_t row = 0; row < 7; row++)
            if (!(select & 1 << row) || (machine->keys.rows[row] & held))
                held |= machine->keys.rows[row];
    } while (held != before);
    return (uint8_t)~held;
}

static uint8_t port_read(Machine *machine, uint16_t port) {
    const Ti86 *ti = machine->board_state;
    machine->now += 4;
    switch (port % PORT_COUNT) {
    case PORT_KEYPAD:
        return read_keypad(machine, ti->ports[PORT_KEYPAD]);
    case PORT_INTERRUPTS:
        return ti->pending | (ti->on_held ? 0 : ON_RELEASED);
    case PORT_PAGE_4000:
    case PORT_PAGE_8000:
        return ti->ports[port % PORT_COUNT];
    case PORT_LINK:
        return (ti->ports[PORT_LINK] & 0xFC) | (~ti->ports[PORT_LINK] >> 2 & 3);
    default:
        return 0xFF;
    }
}

static void set_port(Machine *machine, int32_t port, uint8_t value) {
    Ti86 *ti = machine->board_state;
    uint8_t changed = ti->ports[port] ^ value;
    ti->ports[port] = value;
    if (port == PORT_INTERRUPTS)
        set_pending(machine, ti->pending);
    else if (port == PORT_PAGE_4000 || port == PORT_PAGE_8000)
        machine_map(machine, port - PORT_PAGE_4000 + 1, value & PAGE_RAM ? value & 7 : NO_BANK,
                    false);
    else if (port == PORT_LINK && (changed & 0x0C))
        machine_tell(machine, &machine->on_sound, SOUND_SPEAKER,
                     (value >> 2 & 1) + (value >> 3 & 1));
}

static void port_write(Machine *machine, uint16_t port, uint8_t value) {
    machine->now++;
    machine_tell(machine, &machine->on_port, port, value);
    set_port(machine, port % PORT_COUNT, value);
    machine->now += 3;
}

static bool rom_call(Machine *machine, uint16_t address) {
    const Ti86 *ti = machine->board_state;
    if (address == IM1_HANDLER && machine_get(machine, REG_IM) == 1 && ti->pending) {
        set_pending(machine, 0);
        machine_set(machine, REG_IFF, 1);
        machine_rom_return(machine);
        return true;
    }
    return ti->os && (address < BANK_SIZE || ti->ports[PORT_PAGE_4000] == OS_PAGE) &&
           ti_os_call(ti->os, address);
}

static void start(Machine *machine) {
    static const uint8_t PORTS[PORT_COUNT] = {0x3C, 0xFF, 16, 0x0B, 0x56, OS_PAGE, 0x41, 0xC0};
    Ti86 *ti = machine->board_state = g_new0(Ti86, 1);
    machine_map(machine, 3, 0, false);
    for (int32_t port = 0; port < PORT_COUNT; port++)
        set_port(machine, port, PORTS[port]);
    ti->base = lcd_base(ti);
    machine->fetch_wait = machine->options.slow_ti86;
    machine->next_event = machine->target->tick_tstates / ROWS_PER_TICK;
}

static bool load(Machine *machine, const char *path, GError **error) {
    Ti86 *ti = machine->board_state;
    ti->os = ti_os_open(machine, path, error);
    return ti->os;
}

static void free_ti86(Machine *machine) {
    Ti86 *ti = machine->board_state;
    ti_os_free(ti->os);
    g_free(ti);
}

const Board TI86_BOARD = {
    .start = start,
    .load = load,
    .free = free_ti86,
    .event = next_row,
    .scan = scan,
    .capture = capture,
    .port_read = port_read,
    .port_write = port_write,
    .rom_call = rom_call,
};
