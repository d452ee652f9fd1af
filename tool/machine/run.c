/* Runs a machine to a time, an address or the end of main. */
#include "machine/board.h"

enum {
    HALT_TSTATES = 4,
    ROM_CALL_TSTATES = 10,
    CALL_RETURN = 0x0001, /* where machine_call's routine returns to: no routine of either ROM */
    START_FRAMES = 500,
    RETURN_OF_MAIN = -2, /* in place of an address to stop at */
};

static bool stopped(const Machine *machine) {
    return machine->exited || machine->fault;
}

static void report_step(const Machine *machine, StepKind kind, uint16_t pc, int64_t start) {
    if (machine->on_step)
        machine->on_step(machine->step_user, kind, pc, start, (int32_t)(machine->now - start));
}

/* Notes the entry to main, and so the address and stack with which it will return. */
static void watch_main(Machine *machine, uint16_t pc) {
    uint16_t sp = machine_get(machine, REG_SP);
    if (pc == machine->main_address && !machine->in_main && !machine->returned) {
        machine->in_main = true;
        machine->return_address = machine_peek_word(machine, sp);
        machine->return_sp = (uint16_t)(sp + 2);
    } else if (pc == machine->return_address && sp == machine->return_sp && machine->in_main) {
        machine_screen(machine);
        machine->in_main = false;
        machine->returned = true;
    }
}

/* A halted CPU repeats one opcode fetch, so the wait for the next event can be taken at once. */
static void skip_halt(Machine *machine, uint16_t pc, int64_t until) {
    int64_t start = machine->now, each = HALT_TSTATES + machine->fetch_wait;
    int64_t fetches = (MIN(until, machine->next_event) - start + each - 1) / each;
    if (fetches <= 0 || start < machine->interrupt_until || machine->slots[pc >> 14].contended)
        return;
    machine->now += fetches * each;
    z80ex_set_reg(machine->cpu, regR, (uint8_t)(z80ex_get_reg(machine->cpu, regR) + fetches));
    report_step(machine, STEP_HALTED, pc, start);
}

static void step(Machine *machine, uint16_t pc, int64_t until, int32_t stop) {
    int64_t start = machine->now;
    if (start < machine->interrupt_until && bus_interrupt(machine)) {
        machine->interrupt_taken = true;
        report_step(machine, STEP_INTERRUPT, pc, start);
        return;
    }
    if (machine->slots[pc / BANK_SIZE].bank == NO_BANK) {
        machine->now += ROM_CALL_TSTATES;
        if (!machine->board->rom_call(machine, pc))
            machine_crash(machine, "the program jumped from 0x%04X into the ROM, to 0x%04X",
                          machine->last_pc, pc);
        return;
    }
    if (pc == machine->buttons_address && machine->on_buttons)
        machine->on_buttons(machine->buttons_user);
    bool halted = z80ex_doing_halt(machine->cpu);
    machine->last_pc = pc;
    if (!halted && !machine->on_step && start >= machine->interrupt_until) {
        bus_run(machine, until, stop);
        return;
    }
    bus_step(machine);
    report_step(machine, halted ? STEP_HALTED : STEP_INSTRUCTION, pc, start);
    if (halted)
        skip_halt(machine, pc, until);
}

/* True if it stopped at the address. */
static bool run(Machine *machine, int64_t until, int32_t address) {
    uint16_t pc = machine_get(machine, REG_PC);
    while (machine->now < until) {
        if (stopped(machine)) {
            machine->in_main = false;
            machine->now = MIN(until, machine->next_event);
        } else {
            step(machine, pc, until, address);
        }
        while (machine->now >= machine->next_event)
            machine->board->event(machine);
        pc = z80ex_get_reg(machine->cpu, regPC);
        if (pc == machine->main_address || pc == machine->return_address) {
            watch_main(machine, pc);
            if (address == RETURN_OF_MAIN && machine->returned)
                return true;
        }
        if (pc == address)
            return true;
        if (address != NO_ADDRESS && stopped(machine))
            break;
    }
    return false;
}

static int64_t time_after(const Machine *machine, int32_t frames) {
    int64_t frame = machine_frame_tstates(machine);
    return (machine->now / frame + frames) * frame;
}

void machine_run_until(Machine *machine, int64_t time) {
    run(machine, time, NO_ADDRESS);
}

void machine_run_frames(Machine *machine, int32_t frames) {
    if (machine->cpu)
        run(machine, time_after(machine, frames), NO_ADDRESS);
    else
        for (int32_t i = 0; i < frames; i++)
            machine->board->run_frame(machine);
}

bool machine_run_to(Machine *machine, int32_t address, int32_t frames) {
    return address >= 0 &&
           run(machine, machine->now + frames * machine_frame_tstates(machine), (uint16_t)address);
}

bool machine_run_to_main(Machine *machine) {
    return machine->in_main ||
           (machine->cpu && machine_run_to(machine, machine->main_address, START_FRAMES));
}

bool machine_run_to_return(Machine *machine, int32_t frames) {
    if (machine->cpu)
        return machine->returned || run(machine, time_after(machine, frames), RETURN_OF_MAIN);
    for (int32_t i = 0; i < frames && !machine->returned && !machine->fault; i++)
        machine->board->run_frame(machine);
    return machine->returned;
}

int64_t machine_call(Machine *machine, int32_t address, int32_t frames) {
    uint16_t pc = machine_get(machine, REG_PC);
    int64_t start = machine->now;
    machine_push(machine, CALL_RETURN);
    machine_set(machine, REG_PC, (uint16_t)address);
    if (!machine_run_to(machine, CALL_RETURN, frames))
        return -1;
    machine_set(machine, REG_PC, pc);
    return machine->now - start;
}
