/* The interrupt handler's promises, on each machine. */
#include "support/check.h"
#include "support/play.h"

/* Its handler spoils every register that it may. */
static const char GAME[] = "volatile uint8_t order[3], count, stop;\n"
                           "uint8_t room[64];\n"
                           "void early(void) { order[count++ % 3] = 1; }\n"
                           "void late(void) { order[count++ % 3] = 3; }\n"
                           "void tick(void) {\n"
                           "    order[count++ % 3] = 2;\n"
                           "    __asm__(\"ld iy,#1\\nld bc,#2\\nld de,#3\\nexx\\nex af,af'\\n\"\n"
                           "            \"xor a\\nld bc,#4\\nld de,#5\\nld hl,#6\");\n"
                           "}\n"
                           "int main(void) { while (!stop); b80_on_tick(tick); for (;;); }";

static Play *start(const char *target, bool with_handler) {
    g_autofree char *dir = game_folder("interrupt", "", GAME);
    Play *play = play_start(dir, target, NULL);
    machine_poke(play->machine, machine_symbol(play->machine, "_stop"), with_handler);
    play_frames(play, 2);
    return play;
}

static int32_t at(const Play *play, const char *symbol) {
    assert_true(machine_symbol(play->machine, symbol) > 0);
    return machine_symbol(play->machine, symbol);
}

/* Leaves the machine in an endless jump, in memory that is always mapped. */
static int32_t park(Play *play) {
    const int32_t loop = at(play, "b80_stack");
    machine_run_until(play->machine, machine_time(play->machine) + 5000);
    machine_poke(play->machine, loop, 0xC3);
    machine_poke_word(play->machine, loop + 1, (uint16_t)loop);
    machine_set(play->machine, REG_PC, (uint16_t)loop);
    return loop;
}

static void registers_and_the_bytes_under_sp_survive(G_GNUC_UNUSED void **state) {
    for (int32_t i = 0; i < 6; i++) {
        g_autoptr(Play) play = start(TARGET_NAMES[i / 2], i % 2);
        Machine *machine = play->machine;
        const int32_t loop = park(play), room = at(play, "_room");
        for (int32_t reg = REG_AF; reg <= REG_IY; reg++)
            machine_set(machine, reg, (uint16_t)(0x1234 + 0x1111 * reg));
        for (int32_t j = 0; j < 64; j += 2)
            machine_poke_word(machine, room + j, machine_get(machine, REG_DE));
        machine_set(machine, REG_SP, (uint16_t)(room + 32));
        const uint16_t ticks = machine_peek_word(machine, at(play, "_b80_ticks"));
        play_frames(play, 300);
        assert_true(machine_run_to(machine, loop, 1) && machine_run_to(machine, loop, 1));
        for (int32_t reg = REG_AF; reg <= REG_IY; reg++)
            assert_int_equal(machine_get(machine, reg), 0x1234 + 0x1111 * reg);
        assert_int_equal(machine_get(machine, REG_SP), room + 32);
        for (int32_t j = 0; j < 64; j += 2)
            assert_int_equal(machine_peek_word(machine, room + j), machine_get(machine, REG_DE));
        assert_int_equal(machine_peek_word(machine, at(play, "_b80_ticks")) - ticks,
                         300 * play->game->target->ticks_per_frame);
    }
}

static void an_idle_interrupt_takes_under_300_tstates(G_GNUC_UNUSED void **state) {
    for (const char *const *target = TARGET_NAMES; *target; target++) {
        g_autoptr(Play) play = start(*target, false);
        const int32_t loop = park(play);
        assert_true(machine_run_to(play->machine, at(play, "b80_interrupt"), 2));
        const int64_t taken = machine_time(play->machine) - 19;
        assert_true(machine_run_to(play->machine, loop, 1));
        assert_in_range(machine_time(play->machine) - taken, 100, 299);
    }
}

static void hooks_run_in_order(G_GNUC_UNUSED void **state) {
    g_autoptr(Play) play = start("zx128", true);
    Machine *machine = play->machine;
    park(play);
    machine_poke_word(machine, at(play, "b80_hook_early"), (uint16_t)at(play, "_early"));
    machine_poke_word(machine, at(play, "b80_hook_late"), (uint16_t)at(play, "_late"));
    machine_poke(machine, at(play, "_count"), 0);
    play_frames(play, 2);
    assert_memory_equal(machine_bank(machine, 2) + at(play, "_order") - 0x8000, "\1\2\3", 3);
}

static void the_handler_runs_with_bank_0(G_GNUC_UNUSED void **state) {
    g_autoptr(Play) play = start("zx128", true);
    Machine *machine = play->machine;
    const int32_t loop = park(play);
    machine_set(machine, REG_AF, 0x0400);
    assert_true(machine_call(machine, at(play, "b80_page"), 1) > 0);
    assert_true(machine_run_to(machine, at(play, "_tick"), 2));
    assert_int_equal(machine_bank_at(machine, 0xC000), 0);
    assert_true(machine_run_to(machine, loop, 1));
    assert_int_equal(machine_bank_at(machine, 0xC000), 4);
}

static void note_port(void *user, G_GNUC_UNUSED int64_t time, uint16_t port, uint8_t value) {
    *(int32_t *)user = port == 0x7FFD ? value : *(int32_t *)user;
}

/* The flip lands on each instruction of b80_page in turn. */
static void paging_never_undoes_a_flip(G_GNUC_UNUSED void **state) {
    g_autoptr(Play) play = start("zx128", false);
    Machine *machine = play->machine;
    const int32_t frame = play->game->target->tick_tstates;
    int32_t port = 0;
    park(play);
    machine_on_port_write(machine, note_port, &port);
    for (int32_t lead = 0; lead < 200; lead++) {
        const int32_t page = lead % 2 == 0, bank = lead % 5;
        machine_run_until(machine, (machine_time(machine) / frame + 1) * frame - lead);
        machine_poke(machine, at(play, "b80_page_wanted"), (uint8_t)page);
        machine_set(machine, REG_AF, (uint16_t)(bank << 8));
        assert_true(machine_call(machine, at(play, "b80_page"), 1) > 0);
        machine_run_until(machine, machine_time(machine) + 2000);
        assert_int_equal(port, 0x10 | page << 3 | bank);
        assert_int_equal(machine_peek(machine, at(play, "b80_page_shown")), page);
    }
}

static void waits_and_ticks_keep_time(G_GNUC_UNUSED void **state) {
    g_autofree char *dir =
        game_folder("waits", "",
                    "volatile uint16_t calls, ticks, hz = B80_TICK_HZ;\n"
                    "static void tick(void) { calls++; }\n"
                    "int main(void) {\n"
                    "    b80_wait(); ticks = b80_ticks; b80_on_tick(tick);\n"
                    "    for (uint8_t i = 0; i < 50; i++) b80_wait();\n"
                    "    b80_on_tick(0); ticks = b80_ticks - ticks; b80_wait(); return 0; }");
    static const char *const TARGETS[] = {"zx48", "zx128", "ti86", "host:zx48", "host:ti86"};
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++) {
        g_autoptr(Play) play = play_start(dir, TARGETS[i], NULL);
        play_to_return(play, 54);
        assert_int_equal(play_variable(play, "hz", 2), 50 * play->game->target->ticks_per_frame);
        assert_int_equal(play_variable(play, "calls", 2), play_variable(play, "hz", 2));
        assert_int_equal(play_variable(play, "ticks", 2), play_variable(play, "hz", 2));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(registers_and_the_bytes_under_sp_survive),
        cmocka_unit_test(an_idle_interrupt_takes_under_300_tstates),
        cmocka_unit_test(hooks_run_in_order),
        cmocka_unit_test(the_handler_runs_with_bank_0),
        cmocka_unit_test(paging_never_undoes_a_flip),
        cmocka_unit_test(waits_and_ticks_keep_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
