/* A machine's life, and its inputs, outputs and hooks. */
#include "machine/board.h"
#include "machine/symbols.h"

#include <string.h>

static Machine *allocate(const Target *target, const MachineOptions *options) {
    Machine *machine = g_new0(Machine, 1);
    machine->target = machine->scanning.target = target;
    machine->frame.target = machine->screen.target = target;
    if (options)
        machine->options = *options;
    machine->main_address = machine->buttons_address = machine->return_address = NO_ADDRESS;
    machine->random = g_rand_new_with_seed(machine->options.seed);
    return machine;
}

Machine *machine_new(const Target *target, const MachineOptions *options) {
    Machine *machine = allocate(target, options);
    for (int32_t bank = 0; bank < BANK_COUNT; bank++) {
        for (int32_t i = 0; i < BANK_SIZE; i += sizeof(uint32_t)) {
            uint32_t junk = g_rand_int(machine->random);
            memcpy(&machine->ram[bank][i], &junk, sizeof junk);
        }
    }
    memset(machine->rom, 0xFF, sizeof machine->rom);
    machine->cpu = bus_new_cpu(machine);
    machine->board = g_str_equal(target->family, "zx") ? &SPECTRUM_BOARD : &TI86_BOARD;
    for (int32_t slot = 0; slot < 4; slot++)
        machine_map(machine, slot, NO_BANK, false);
    machine->board->start(machine);
    return machine;
}

Machine *machine_open(const Target *target, const char *path, const MachineOptions *options,
                      GError **error) {
    g_autoptr(Machine) machine = NULL;
    if (options && options->native) {
        machine = allocate(target, options);
        machine->board = &HOST_BOARD;
    } else {
        machine = machine_new(target, options);
        machine->symbols = symbols_read(path);
        machine->main_address = machine_symbol(machine, "_main");
        machine->buttons_address = machine_symbol(machine, "_b80_buttons");
    }
    return machine->board->load(machine, path, error) ? g_steal_pointer(&machine) : NULL;
}

void machine_free(Machine *machine) {
    if (!machine)
        return;
    machine->board->free(machine);
    g_clear_pointer(&machine->cpu, z80ex_destroy);
    g_clear_pointer(&machine->symbols, g_hash_table_unref);
    g_rand_free(machine->random);
    g_free(machine->fault);
    g_free(machine->ear);
    g_free(machine);
}

const Target *machine_target(const Machine *machine) {
    return machine->target;
}

int64_t machine_time(const Machine *machine) {
    return machine->now;
}

bool machine_returned(const Machine *machine) {
    return machine->returned;
}

bool machine_exited(const Machine *machine) {
    return machine->exited;
}

const char *machine_fault(const Machine *machine) {
    return machine->fault;
}

int32_t machine_lost_interrupts(const Machine *machine) {
    return machine->lost_interrupts;
}

void machine_crash(Machine *machine, const char *format, ...) {
    if (machine->fault)
        return;
    va_list arguments;
    va_start(arguments, format);
    machine->fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

const Frame *machine_frame(const Machine *machine) {
    return &machine->frame;
}

const Frame *machine_screen(Machine *machine) {
    if (machine->returned)
        return &machine->screen;
    machine->screen = machine->frame;
    if (machine->board->capture)
        machine->board->capture(machine, &machine->screen);
    return &machine->screen;
}

void machine_show(Machine *machine) {
    machine->frame = machine->scanning;
    if (machine->on_frame)
        machine->on_frame(machine->frame_user, &machine->frame);
}

bool machine_read_variable(Machine *machine, const char *name, void *bytes, size_t count,
                           GError **error) {
    if (machine->board->read_variable) {
        if (machine->board->read_variable(machine, name, bytes, count))
            return true;
    } else {
        g_autofree char *symbol = g_strconcat("_", name, NULL);
        int32_t address = machine_symbol(machine, symbol);
        if (address != NO_ADDRESS && address + count <= 0x10000) {
            for (size_t i = 0; i < count; i++)
                ((uint8_t *)bytes)[i] = machine_peek(machine, address + (int32_t)i);
            return true;
        }
    }
    return FAIL(error,
                "the game has no variable `%s` of %zu bytes; it must be global and not static",
                name, count);
}

void machine_set_keys(Machine *machine, Keys keys) {
    machine->keys = keys;
}

void machine_set_ear(Machine *machine, const float *samples, size_t count, int32_t rate) {
    g_free(machine->ear);
    machine->ear = g_memdup2(samples, count * sizeof *samples);
    machine->ear_count = count;
    machine->ear_rate = rate;
    machine->ear_start = machine->now;
}

int32_t machine_ear_level(const Machine *machine, int64_t time) {
    if (!machine->ear)
        return -1;
    double position =
        (double)MAX(time - machine->ear_start, 0) * machine->ear_rate / machine->target->clock_hz;
    size_t index = (size_t)position;
    if (index + 1 >= machine->ear_count)
        return -1;
    const float *pair = &machine->ear[index];
    return pair[0] + (pair[1] - pair[0]) * (position - (double)index) > 0;
}

void machine_on_frame(Machine *machine, FrameHook *hook, void *user) {
    machine->on_frame = hook;
    machine->frame_user = user;
}

void machine_on_step(Machine *machine, StepHook *hook, void *user) {
    machine->on_step = hook;
    machine->step_user = user;
}

void machine_on_buttons(Machine *machine, void (*hook)(void *user), void *user) {
    machine->on_buttons = hook;
    machine->buttons_user = user;
}

void machine_on_sound(Machine *machine, WriteHook *hook, void *user) {
    machine->on_sound = (WriteListener){hook, user};
}

void machine_on_memory_write(Machine *machine, WriteHook *hook, void *user) {
    machine->on_memory = (WriteListener){hook, user};
}

void machine_on_port_write(Machine *machine, WriteHook *hook, void *user) {
    machine->on_port = (WriteListener){hook, user};
}

int32_t machine_symbol(const Machine *machine, const char *name) {
    return symbols_find(machine->symbols, name);
}
