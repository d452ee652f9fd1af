/* The machines' hardware, driven by a few bytes of code each. */
#include "machine/machine.h"
#include "support/check.h"

#include <string.h>

enum { CODE = 0xE000, STACK = 0xF000 };

#define LOAD(machine, ...) load(machine, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static void load(Machine *machine, const uint8_t *code, size_t size) {
    machine_poke_bytes(machine, CODE, code, size);
    machine_poke_word(machine, CODE + (int32_t)size, 0xFE18); /* jr $ */
    machine_set(machine, REG_PC, CODE);
    machine_set(machine, REG_SP, STACK);
}

static Machine *idle_machine(const char *name, MachineOptions options) {
    Machine *machine = machine_new(target_find(name), &options);
    LOAD(machine, 0xF3); /* di */
    return machine;
}

/* From bank 2 or RAM page 1, which these tests keep mapped. */
static uint8_t use_port(Machine *machine, uint16_t port, uint8_t opcode, uint8_t value) {
    machine_poke_bytes(machine, 0x9000, (uint8_t[]){0xED, opcode, 0xC9}, 3);
    machine_set(machine, REG_SP, 0x9100);
    machine_set(machine, REG_BC, port);
    machine_set(machine, REG_AF, (uint16_t)(value << 8));
    assert_true(machine_call(machine, 0x9000, 1) > 0);
    return (uint8_t)(machine_get(machine, REG_AF) >> 8);
}

static uint8_t in(Machine *machine, uint16_t port) {
    return use_port(machine, port, 0x78, 0);
}

static void out(Machine *machine, uint16_t port, uint8_t value) {
    use_port(machine, port, 0x79, value);
}

static void hold(Machine *machine, const char *first, const char *second, const char *third) {
    Keys keys = {0};
    const char *names[] = {first, second, third};
    for (int32_t i = 0; i < 3 && names[i]; i++)
        assert_true(keys_hold(&keys, machine_target(machine), names[i]));
    machine_set_keys(machine, keys);
}

static void a_write_behind_the_beam_is_not_shown(G_GNUC_UNUSED void **state) {
    g_autoptr(Machine) machine = idle_machine("zx48", (MachineOptions){0});
    memset(machine_bank(machine, 5), 0, 6912);
    machine_run_until(machine, 14336 + 100 * 224 + 150);
    for (int32_t address = 0x4000; address < 0x5B00; address++)
        machine_poke(machine, address, 0x47);
    machine_run_frames(machine, 1);
    const Frame *frame = machine_frame(machine);
    for (int32_t y = 0; y < FRAME_LINES; y++) {
        assert_int_equal(frame->bitmap[y][31], y > 100 ? 0x47 : 0);
        assert_int_equal(frame->attributes[y][0], y > 100 ? 0x47 : 0);
    }
}

static void the_128k_pages_flips_and_locks(G_GNUC_UNUSED void **state) {
    g_autoptr(Machine) machine = idle_machine("zx128", (MachineOptions){0});
    memset(machine_bank(machine, 7), 0x77, 6912);
    for (uint8_t bank = 0; bank < 8; bank++) {
        out(machine, 0x7FFD, bank);
        assert_int_equal(machine_peek(machine, 0xC123), machine_bank(machine, bank)[0x123]);
    }
    out(machine, 0x7FFD, 0x28);
    out(machine, 0x7FFD, 0x03);
    assert_int_equal(machine_bank_at(machine, 0xC000), 0);
    machine_run_frames(machine, 1);
    assert_int_equal(machine_frame(machine)->bitmap[191][31], 0x77);

    g_autoptr(Machine) small = idle_machine("zx48", (MachineOptions){0});
    out(small, 0x7FFD, 0x03);
    assert_int_equal(machine_bank_at(small, 0xC000), 0);
}

static void count_interrupt(void *count, StepKind kind, G_GNUC_UNUSED uint16_t pc,
                            G_GNUC_UNUSED int64_t start, G_GNUC_UNUSED int32_t tstates) {
    *(int32_t *)count += kind == STEP_INTERRUPT;
}

/* Runs NOPs with interrupts off, and then EI and a NOP that end so long after the frame starts. */
static bool takes_interrupt_at(const char *name, int32_t time) {
    g_autoptr(Machine) machine = idle_machine(name, (MachineOptions){0});
    memset(machine_bank(machine, 2), 0, 0x4000);
    memset(machine_bank(machine, 0), 0, 0x4000);
    machine_poke(machine, 0x8000 + (machine_target(machine)->tick_tstates + time) / 4 - 2, 0xFB);
    machine_set(machine, REG_PC, 0x8000);
    machine_set(machine, REG_IM, 1);
    int32_t count = 0;
    machine_on_step(machine, count_interrupt, &count);
    machine_run_until(machine, machine_target(machine)->tick_tstates + 100);
    return count > 0;
}

static void the_interrupt_is_a_short_pulse(G_GNUC_UNUSED void **state) {
    assert_true(takes_interrupt_at("zx48", 28));
    assert_false(takes_interrupt_at("zx48", 32));
    assert_true(takes_interrupt_at("zx128", 32));
    assert_false(takes_interrupt_at("zx128", 36));
}

static void the_spectrum_reads_keys_joystick_and_ear(G_GNUC_UNUSED void **state) {
    g_autoptr(Machine) machine = idle_machine("zx48", (MachineOptions){0});
    hold(machine, "left", "T", "joy-fire");
    assert_int_equal(in(machine, 0xDFFE), 0xBD);
    assert_int_equal(in(machine, 0xFBFE), 0xAF);
    assert_int_equal(in(machine, 0x00FE), 0xAD);
    assert_int_equal(in(machine, 0x7FFE), 0xBF);
    assert_int_equal(in(machine, 0x001F), 0x10);
    machine_set_ear(machine, (float[]){1, 1, -1, -1}, 4, 100);
    assert_int_equal(in(machine, 0xFFFE), 0xFF);
    machine_run_frames(machine, 1);
    assert_int_equal(in(machine, 0xFFFE), 0xBF);
}

static bool ever_floats(MachineOptions options, uint16_t port) {
    g_autoptr(Machine) machine = idle_machine("zx48", options);
    memset(machine_bank(machine, 5), 0x5A, 6912);
    machine_run_until(machine, 20000);
    for (int32_t i = 0; i < 100; i++)
        if (in(machine, port) == 0x5A)
            return true;
    return false;
}

static void unused_ports_float_unless_told(G_GNUC_UNUSED void **state) {
    assert_true(ever_floats((MachineOptions){0}, 0xFF));
    assert_false(ever_floats((MachineOptions){.no_floating_bus = true}, 0xFF));
    assert_false(ever_floats((MachineOptions){0}, 0x1F));
    assert_true(ever_floats((MachineOptions){.no_kempston = true}, 0x1F));
}

static void a_jump_into_the_rom_is_a_fault(G_GNUC_UNUSED void **state) {
    g_autoptr(Machine) machine = idle_machine("zx48", (MachineOptions){0});
    LOAD(machine, 0xC3, 0x34, 0x12);
    machine_run_frames(machine, 2);
    assert_string_equal(machine_fault(machine),
                        "the program jumped from 0xE000 into the ROM, to 0x1234");
}

static void a_call_is_timed_even_from_halt(G_GNUC_UNUSED void **state) {
    const int32_t with_waits = 4 + 10 + 2;
    for (int32_t slow = 0; slow < 2; slow++) {
        g_autoptr(Machine) machine = idle_machine("ti86", (MachineOptions){.slow_ti86 = slow});
        LOAD(machine, 0x76);
        machine_run_until(machine, 100);
        machine_poke_word(machine, 0x9000, 0xC900); /* nop; ret */
        assert_int_equal(machine_call(machine, 0x9000, 1), slow ? with_waits : 14);
    }
}

static void keep_time(void *times, int64_t time, G_GNUC_UNUSED uint16_t address, uint8_t value) {
    ((int64_t *)times)[value] = time;
}

/* The machines run faster when nothing listens or can be delayed, and must not run differently. */
static void writes_come_with_their_times(void **state) {
    for (int32_t listening = 0; listening < 2; listening++) {
        g_autoptr(Machine) machine = idle_machine(*state, (MachineOptions){0});
        int64_t times[2] = {0};
        machine_on_port_write(machine, keep_time, times);
        machine_on_memory_write(machine, listening ? keep_time : NULL, times);
        /* xor a; ld (0xE100),a; inc a; ld bc,0x0002; out (c),a */
        LOAD(machine, 0xAF, 0x32, 0x00, 0xE1, 0x3C, 0x01, 0x02, 0x00, 0xED, 0x79);
        machine_run_until(machine, 43);
        assert_int_equal(times[0], listening ? 4 + 13 : 0);
        assert_int_equal(times[1], 4 + 13 + 4 + 10 + 9);
        assert_int_equal(machine_time(machine), 43);
    }
}

static void keep_frame(void *frames, const Frame *frame) {
    g_array_append_vals(frames, frame, 1);
}

static void the_lcd_tears_on_writes_but_not_on_flips(G_GNUC_UNUSED void **state) {
    g_autoptr(Machine) machine = idle_machine("ti86", (MachineOptions){0});
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(Frame));
    memset(machine_bank(machine, 0) + 0x3C00, 1, 1024);
    memset(machine_bank(machine, 0) + 0x0A00, 3, 1024);
    machine_run_frames(machine, 1);
    machine_on_frame(machine, keep_frame, frames);
    memset(machine_bank(machine, 0) + 0x3C00, 2, 1024);
    out(machine, 0, 0x0A);
    machine_run_frames(machine, 1);
    assert_int_equal(frames->len, 2);
    for (int32_t y = 0; y < 64; y++) {
        assert_int_equal(g_array_index(frames, Frame, 0).bitmap[y][15], y <= 17 ? 1 : 2);
        assert_int_equal(g_array_index(frames, Frame, 1).bitmap[y][15], 3);
    }
}

static void the_ti86_holds_its_interrupts_until_acknowledged(G_GNUC_UNUSED void **state) {
    g_autoptr(Machine) machine = idle_machine("ti86", (MachineOptions){0});
    machine_run_until(machine, 29000);
    assert_int_equal(in(machine, 3), 0x08);
    hold(machine, "on", NULL, NULL);
    machine_run_until(machine, 45000);
    assert_int_equal(in(machine, 3), 0x03);
    out(machine, 3, 0x09);
    assert_int_equal(in(machine, 3), 0x01);
    out(machine, 3, 0x0A);
    assert_int_equal(in(machine, 3), 0x00);
}

static void the_ti86_pages_and_its_keypad_ghosts(G_GNUC_UNUSED void **state) {
    g_autoptr(Machine) machine = idle_machine("ti86", (MachineOptions){0});
    out(machine, 5, 0x43);
    assert_int_equal(in(machine, 5), 0x43);
    assert_int_equal(machine_bank_at(machine, 0x4000), 3);
    hold(machine, "left", "fire", NULL);
    out(machine, 1, 0xFE);
    assert_int_equal(in(machine, 1), 0xFD);
    hold(machine, "left", "f4", "f3");
    assert_int_equal(in(machine, 1), 0xF9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_behind_the_beam_is_not_shown),
        cmocka_unit_test(the_128k_pages_flips_and_locks),
        cmocka_unit_test(the_interrupt_is_a_short_pulse),
        cmocka_unit_test(the_spectrum_reads_keys_joystick_and_ear),
        cmocka_unit_test(unused_ports_float_unless_told),
        cmocka_unit_test(a_jump_into_the_rom_is_a_fault),
        cmocka_unit_test(a_call_is_timed_even_from_halt),
        cmocka_unit_test_prestate(writes_come_with_their_times, "zx48"),
        cmocka_unit_test_prestate(writes_come_with_their_times, "ti86"),
        cmocka_unit_test(the_lcd_tears_on_writes_but_not_on_flips),
        cmocka_unit_test(the_ti86_holds_its_interrupts_until_acknowledged),
        cmocka_unit_test(the_ti86_pages_and_its_keypad_ghosts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
