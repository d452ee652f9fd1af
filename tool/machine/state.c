/* A Z80 machine's registers and memory, as seen from outside. */
#include "machine/board.h"

static const Z80_REG_T REGISTERS[REG_COUNT] = {
    regAF, regBC, regDE, regHL, regAF_, regBC_, regDE_, regHL_,
    regIX, regIY, regPC, regSP, regI,   regR,   regIM,  regIFF1,
};

uint16_t machine_get(const Machine *machine, Register reg) {
    return z80ex_get_reg(machine->cpu, REGISTERS[reg]);
}

static void set_register(Machine *machine, Register reg, uint16_t value) {
    z80ex_set_reg(machine->cpu, REGISTERS[reg], value);
    if (reg == REG_IFF)
        z80ex_set_reg(machine->cpu, regIFF2, value);
}

/* Only a reset or an interrupt takes libz80ex out of HALT. */
static void leave_halt(Machine *machine) {
    uint16_t values[REG_COUNT];
    for (Register reg = 0; reg < REG_COUNT; reg++)
        values[reg] = machine_get(machine, reg);
    z80ex_reset(machine->cpu);
    for (Register reg = 0; reg < REG_COUNT; reg++)
        set_register(machine, reg, values[reg]);
}

void machine_set(Machine *machine, Register reg, uint16_t value) {
    if (reg == REG_PC && z80ex_doing_halt(machine->cpu))
        leave_halt(machine);
    set_register(machine, reg, value);
    bus_find_refresh(machine);
}

void machine_set_carry(Machine *machine, bool carry) {
    machine_set(machine, REG_AF, (uint16_t)((machine_get(machine, REG_AF) & ~1) | carry));
}

void machine_push(Machine *machine, uint16_t value) {
    uint16_t sp = (uint16_t)(machine_get(machine, REG_SP) - 2);
    machine_poke_word(machine, sp, value);
    machine_set(machine, REG_SP, sp);
}

void machine_rom_return(Machine *machine) {
    uint16_t sp = machine_get(machine, REG_SP);
    machine_set(machine, REG_PC, machine_peek_word(machine, sp));
    machine_set(machine, REG_SP, (uint16_t)(sp + 2));
}

void machine_map(Machine *machine, int32_t slot, int32_t bank, bool contended) {
    uint8_t *bytes = bank == NO_BANK ? machine->rom : machine->ram[bank];
    machine->slots[slot] = (Slot){bytes, bank, contended};
    bus_find_refresh(machine);
}

uint8_t *machine_bank(Machine *machine, int32_t bank) {
    return machine->ram[bank];
}

static const Slot *slot_at(const Machine *machine, int32_t address) {
    return &machine->slots[(uint16_t)address / BANK_SIZE];
}

int32_t machine_bank_at(const Machine *machine, int32_t address) {
    return slot_at(machine, address)->bank;
}

uint8_t machine_peek(const Machine *machine, int32_t address) {
    return slot_at(machine, address)->bytes[(uint16_t)address % BANK_SIZE];
}

uint16_t machine_peek_word(const Machine *machine, int32_t address) {
    return (uint16_t)(machine_peek(machine, address) | machine_peek(machine, address + 1) << 8);
}

void machine_poke(Machine *machine, int32_t address, uint8_t value) {
    machine->board->scan(machine);
    if (machine_bank_at(machine, address) != NO_BANK)
        slot_at(machine, address)->bytes[(uint16_t)address % BANK_SIZE] = value;
}

void machine_poke_word(Machine *machine, int32_t address, uint16_t value) {
    machine_poke(machine, address, (uint8_t)value);
    machine_poke(machine, address + 1, (uint8_t)(value >> 8));
}

void machine_poke_bytes(Machine *machine, int32_t address, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        machine_poke(machine, address + (int32_t)i, ((const uint8_t *)bytes)[i]);
}
