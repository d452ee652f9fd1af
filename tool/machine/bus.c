/* The CPU's bus, and the time that each cycle on it takes.
 *
 * libz80ex reports memory and port cycles but not internal ones, which the Spectrum's ULA delays
 * as well. They are the gaps between the cycles that it does report, and during them the address
 * of the cycle before stays on the bus: I and R after an opcode fetch. So the machine keeps the
 * clock itself. `cycle` counts this step's T-states as libz80ex does, without delays.
 *
 * While nothing can be delayed, a lighter pair of callbacks leaves the counting to libz80ex. */
#include "machine/board.h"

enum { FETCH_TSTATES = 4, ACCESS_TSTATES = 3, PORT_TSTATES = 4, DJNZ = 0x10, HALT = 0x76 };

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

static inline uint8_t *byte_at(const Machine *machine, uint16_t address) {
    return &machine->slots[address / BANK_SIZE].bytes[address % BANK_SIZE];
}

static Z80EX_BYTE read_undelayed(G_GNUC_UNUSED Z80EX_CONTEXT *cpu, Z80EX_WORD address, int fetch,
                                 void *user) {
    Machine *machine = user;
    uint8_t value = *byte_at(machine, address);
    if (value == HALT && fetch)
        machine->pause = 0;
    return value;
}

static Z80EX_BYTE read_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, int fetch, void *user) {
    Machine *machine = user;
    const Slot *slot = &machine->slots[address / BANK_SIZE];
    uint8_t value = read_undelayed(cpu, address, fetch, user);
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

static void write_undelayed(G_GNUC_UNUSED Z80EX_CONTEXT *cpu, Z80EX_WORD address, Z80EX_BYTE value,
                            void *user) {
    Machine *machine = user;
    if (machine->slots[address / BANK_SIZE].bank == NO_BANK)
        return;
    uint8_t *byte = byte_at(machine, address);
    if ((uintptr_t)byte - (uintptr_t)machine->shown < machine->shown_size && *byte != value)
        machine->board->scan(machine);
    *byte = value;
}

static void write_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, Z80EX_BYTE value, void *user) {
    Machine *machine = user;
    idle_until(machine, z80ex_op_tstate(cpu));
    access_memory(machine, &machine->slots[address / BANK_SIZE], ACCESS_TSTATES);
    machine_tell(machine, &machine->on_memory, address, value);
    write_undelayed(cpu, address, value, user);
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

static inline void step(Machine *machine) {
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

void bus_step(Machine *machine) {
    step(machine);
}

bool bus_interrupt(Machine *machine) {
    machine->cycle = 0;
    machine->bus_contended = false;
    int32_t tstates = z80ex_int(machine->cpu);
    idle_until(machine, tstates);
    return tstates > 0;
}

static inline bool needs_attention(Machine *machine, int32_t stop) {
    uint16_t pc = z80ex_get_reg(machine->cpu, regPC);
    if (pc == stop || pc == machine->main_address || pc == machine->return_address ||
        pc == machine->buttons_address || machine->slots[pc / BANK_SIZE].bank == NO_BANK)
        return true;
    machine->last_pc = pc;
    return false;
}

static void run_undelayed(Machine *machine, int32_t stop) {
    Z80EX_CONTEXT *cpu = machine->cpu;
    z80ex_set_memread_callback(cpu, read_undelayed, machine);
    z80ex_set_memwrite_callback(cpu, write_undelayed, machine);
    machine->bus_contended = false;
    do {
        int64_t start = machine->now;
        machine->cycle = 0;
        machine->now = start + z80ex_step(cpu);
    } while (machine->now < machine->pause && !needs_attention(machine, stop));
    z80ex_set_memread_callback(cpu, read_memory, machine);
    z80ex_set_memwrite_callback(cpu, write_memory, machine);
    bus_find_refresh(machine);
    machine->prefix = z80ex_last_op_type(cpu);
    if (machine->prefix)
        bus_step(machine);
}

void bus_run(Machine *machine, int64_t until, int32_t stop) {
    int64_t from = machine->delays_start + machine->beam_from - LONGEST_STEP;
    int64_t to = machine->delays_start + machine->beam_to;
    bool in_beam = machine->now >= from && machine->now < to;
    machine->pause = MIN(until, machine->next_event);
    if (machine->now < to)
        machine->pause = MIN(machine->pause, in_beam ? to : from);
    if (!in_beam && !machine->fetch_wait && !machine->on_memory.call) {
        run_undelayed(machine, stop);
        return;
    }
    do
        step(machine);
    while (machine->now < machine->pause && !needs_attention(machine, stop));
}
