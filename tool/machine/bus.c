/* The CPU's bus, and the time that each cycle on it takes.
 *
 * libz80ex reports memory and port cycles but not internal ones, which the Spectrum's ULA delays
 * as well. They are the gaps between the cycles that it does report, and during them the address
 * of the cycle before stays on the bus: I and R after an opcode fetch. So the machine keeps the
 * clock itself. `cycle` counts this step's T-states as libz80ex does, without delays. */
#include "machine/board.h"

enum { FETCH_TSTATES = 4, ACCESS_TSTATES = 3, PORT_TSTATES = 4, DJNZ = 0x10 };

/* Spends internal cycles until this step has taken so many T-states. */
static inline void idle_until(Machine *machine, int32_t cycle) {
    if (cycle <= machine->cycle)
        return;
    if (machine->bus_contended) {
        for (int32_t i = machine->cycle; i < cycle; i++) {
            machine_contend(machine);
            machine->now++;
        }
    } else {
        machine->now += cycle - machine->cycle;
    }
    machine->cycle = cycle;
}

static inline void access_memory(Machine *machine, const Slot *slot, int32_t tstates) {
    machine->bus_contended = slot->contended;
    if (slot->contended)
        machine_contend(machine);
    machine->now += tstates;
    machine->cycle += tstates;
}

static Z80EX_BYTE read_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, int fetch, void *user) {
    Machine *machine = user;
    const Slot *slot = &machine->slots[address / BANK_SIZE];
    uint8_t value = slot->bytes[address % BANK_SIZE];
    if (!fetch) {
        idle_until(machine, z80ex_op_tstate(cpu));
        access_memory(machine, slot, ACCESS_TSTATES);
        return value;
    }
    access_memory(machine, slot, FETCH_TSTATES);
    machine->now += machine->fetch_wait;
    machine->bus_contended = machine->refresh_contended;
    /* libz80ex fetches operands with no time passing, and only DJNZ idles before its operand. */
    if (value == DJNZ && machine->prefix != 0xCB && machine->prefix != 0xED)
        idle_until(machine, FETCH_TSTATES + 1);
    return value;
}

static void write_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, Z80EX_BYTE value, void *user) {
    Machine *machine = user;
    const Slot *slot = &machine->slots[address / BANK_SIZE];
    idle_until(machine, z80ex_op_tstate(cpu));
    access_memory(machine, slot, ACCESS_TSTATES);
    machine_tell(machine, &machine->on_memory, address, value);
    if (slot->bank == NO_BANK)
        return;
    uint8_t *byte = &slot->bytes[address % BANK_SIZE];
    if ((uintptr_t)byte - (uintptr_t)machine->shown < machine->shown_size && *byte != value)
        machine->board->scan(machine);
    *byte = value;
}

/* libz80ex calls one T-state into the I/O cycle. */
static void begin_port_cycle(Machine *machine, uint16_t port) {
    idle_until(machine, z80ex_op_tstate(machine->cpu) - 1);
    machine->cycle += PORT_TSTATES;
    machine->bus_contended = machine->slots[port / BANK_SIZE].contended;
}

static Z80EX_BYTE read_port(G_GNUC_UNUSED Z80EX_CONTEXT *cpu, Z80EX_WORD port, void *user) {
    Machine *machine = user;
    begin_port_cycle(machine, port);
    return machine->board->port_read(machine, port);
}

static void write_port(G_GNUC_UNUSED Z80EX_CONTEXT *cpu, Z80EX_WORD port, Z80EX_BYTE value,
                       void *user) {
    Machine *machine = user;
    begin_port_cycle(machine, port);
    machine->board->port_write(machine, port, value);
}

/* No program may count on the byte that picks the IM 2 vector. */
static Z80EX_BYTE read_vector(G_GNUC_UNUSED Z80EX_CONTEXT *cpu, void *user) {
    Machine *machine = user;
    return (Z80EX_BYTE)g_rand_int(machine->random);
}

Z80EX_CONTEXT *bus_new_cpu(Machine *machine) {
    return z80ex_create(read_memory, machine, write_memory, machine, read_port, machine, write_port,
                        machine, read_vector, machine);
}

void bus_find_refresh(Machine *machine) {
    machine->refresh_contended = machine->slots[z80ex_get_reg(machine->cpu, regI) >> 6].contended;
}

void bus_step(Machine *machine) {
    do {
        uint8_t prefix = machine->prefix;
        machine->cycle = 0;
        int32_t tstates = z80ex_step(machine->cpu);
        idle_until(machine, tstates);
        machine->prefix = tstates == FETCH_TSTATES ? z80ex_last_op_type(machine->cpu) : 0;
        if (prefix == 0xED && tstates == FETCH_TSTATES + 1) /* perhaps LD I,A */
            bus_find_refresh(machine);
    } while (machine->prefix && machine->now < machine->next_event + LONGEST_STEP / 2);
}

bool bus_interrupt(Machine *machine) {
    machine->cycle = 0;
    machine->bus_contended = false;
    int32_t tstates = z80ex_int(machine->cpu);
    idle_until(machine, tstates);
    return tstates > 0;
}
