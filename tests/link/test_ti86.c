/* The TI-86's files, read here by the link protocol's layout, and the state left on the way out. */
#include "support/bulky.h"
#include "support/check.h"
#include "support/play.h"

#include <string.h>

enum { PROGRAM = 0x12, HEADER_BYTES = 55 };

static size_t word(const uint8_t *at) {
    return at[0] + 256U * at[1];
}

/* Checks the file, and gives "TYPE:NAME" for each variable. */
static char *read_variables(const char *path) {
    g_autofree uint8_t *file = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(path, (char **)&file, &size, NULL));
    assert_memory_equal(file, "**TI86**\x1A\x0A", 11);
    assert_int_equal(word(file + 53), size - 57);
    size_t sum = 0;
    for (size_t i = HEADER_BYTES; i < size - 2; i++)
        sum += file[i];
    assert_int_equal(word(file + size - 2), sum & 0xFFFF);

    GString *list = g_string_new(NULL);
    const uint8_t *entry = file + HEADER_BYTES;
    for (; entry < file + size - 2; entry += 16 + word(entry + 2)) {
        assert_int_equal(word(entry), 12);
        assert_in_range(entry[5], 1, 8);
        assert_int_equal(word(entry + 14), word(entry + 2));
        assert_int_equal(word(entry + 16), word(entry + 2) - 2);
        if (entry[4] == PROGRAM) {
            assert_memory_equal(entry + 18, "\x8E\x28", 2);
            assert_in_range(word(entry + 16) - 2, 1, 9000);
        }
        g_string_append_printf(list, "%02X:%.*s ", entry[4], entry[5], entry + 6);
    }
    assert_ptr_equal(entry, file + size - 2);
    return g_string_free(list, FALSE);
}

static void any_name_gives_a_valid_program(G_GNUC_UNUSED void **state) {
    static const char *const NAMES[][2] = {{"a", "12:a "},
                                           {"Eight888", "12:Eight888 "},
                                           {"ninechars", "12:ninechar "},
                                           {"2 café-x", "12:g2cafex "},
                                           {"---", "12:game "}};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *settings = g_strconcat("[game:ti86]\nname = ", NAMES[i][0], NULL);
        g_autofree char *dir = game_folder("ti-names", settings, "int main(void) { return 0; }");
        g_autoptr(Game) game = must_build(dir, "ti86");
        g_autofree char *file = g_strconcat("/", NAMES[i][0], ".86p", NULL);
        g_autofree char *variables = read_variables(game->path);
        assert_true(g_str_has_suffix(game->path, file));
        assert_string_equal(variables, NAMES[i][1]);
    }
}

static void only_loaded_bytes_make_a_group(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = bulky_game("ti-group", "", 17);
    g_autoptr(Game) group = must_build(dir, "ti86");
    g_autofree char *variables = read_variables(group->path);
    assert_true(g_str_has_suffix(group->path, ".86g"));
    assert_string_equal(variables, "12:game 0C:gameD ");

    game_file(dir, "main.c",
              "const char a[8000] = {1}; char b[14000]; int main(void) { return 0; }\n", -1);
    g_autoptr(Game) single = must_build(dir, "ti86");
    assert_true(g_str_has_suffix(single->path, ".86p"));
    assert_false(g_file_test(group->path, G_FILE_TEST_EXISTS));
}

static void a_group_refuses_a_wrong_or_absent_string(G_GNUC_UNUSED void **state) {
    enum { NAME = 2, LENGTH = 11, MARK = 13 };
    static const int32_t SPOILT[] = {NAME, LENGTH, MARK};
    g_autofree char *dir = bulky_game("ti-string", "", 20);
    g_autoptr(Game) game = must_build(dir, "ti86");
    for (size_t i = 0; i < G_N_ELEMENTS(SPOILT); i++) {
        g_autoptr(Machine) machine = machine_open(game->target, game->path, NULL, NULL);
        const int32_t address = game_symbol(game, "b80_group") + SPOILT[i];
        machine_poke(machine, address, machine_peek(machine, address) ^ 1);
        assert_false(machine_run_to_main(machine));
        assert_true(machine_exited(machine));
        assert_null(machine_fault(machine));
    }
}

static void note_port(void *user, G_GNUC_UNUSED int64_t time, uint16_t port, uint8_t value) {
    ((uint8_t *)user)[port & 7] = value;
}

/* All that is the system's must be as it was, but for the graph, which is marked for redrawing. */
static void assert_restores(const char *dir, bool by_on_key) {
    enum {
        BANK = 0x4000,
        FLAGS = 0x03E5 + 3,
        GRAPH = 0x09FA,
        SEED = 0x0DFA,
        PROGRAM_START = 0x1748
    };
    g_autoptr(Game) game = must_build(dir, "ti86");
    g_autoptr(Machine) machine = machine_open(game->target, game->path, NULL, NULL);
    g_autofree uint8_t *before = g_malloc(8 * BANK);
    machine_bank(machine, 0)[FLAGS] = 0;
    for (int32_t bank = 0; bank < 8; bank++)
        memcpy(before + bank * BANK, machine_bank(machine, bank), BANK);
    uint16_t registers[REG_COUNT];
    for (int32_t reg = 0; reg < REG_COUNT; reg++)
        registers[reg] = machine_get(machine, reg);
    uint8_t ports[8] = {0};
    machine_on_port_write(machine, note_port, ports);

    Keys keys = {0};
    machine_run_frames(machine, 100);
    assert_int_equal(machine_exited(machine), !by_on_key);
    assert_true(keys_hold(&keys, game->target, "on"));
    machine_set_keys(machine, keys);
    machine_run_frames(machine, 1);
    assert_true(machine_exited(machine));
    assert_null(machine_fault(machine));

    static const Register KEPT[] = {REG_AF_ALT, REG_BC_ALT, REG_DE_ALT, REG_HL_ALT, REG_IX,
                                    REG_IY,     REG_I,      REG_IM,     REG_IFF};
    for (size_t i = 0; i < G_N_ELEMENTS(KEPT); i++)
        assert_int_equal(machine_get(machine, KEPT[i]), registers[KEPT[i]]);
    assert_int_equal(machine_get(machine, REG_SP), registers[REG_SP] + 2);
    assert_true(ports[0] == 0x3C && ports[3] == 0x0B && ports[5] == 0x0D && ports[6] == 0x41 &&
                ports[7] == 0xC0);
    if (game_symbol(game, "b80_two_pages")) {
        before[FLAGS] = 1;
        memcpy(before + GRAPH + 6, machine_bank(machine, 0) + GRAPH + 6, SEED - GRAPH - 6);
    }
    if (g_str_has_suffix(game->path, ".86g")) /* OP1 held the string's name */
        memcpy(before + 0x89, machine_bank(machine, 0) + 0x89, 11);
    assert_memory_equal(machine_bank(machine, 0), before, PROGRAM_START);
    assert_memory_equal(machine_bank(machine, 1), before + BANK, 0x100);
    assert_memory_equal(machine_bank(machine, 1) + BANK - 0x100, before + 2 * BANK - 0x100, 0x100);
    for (int32_t bank = 2; bank < 8; bank++)
        assert_memory_equal(machine_bank(machine, bank), before + bank * BANK, BANK);
}

static void returning_restores_the_calculator(G_GNUC_UNUSED void **state) {
    g_autofree char *single = bulky_game("ti-return", "", 2);
    assert_restores(single, false);
    g_autofree char *group = bulky_game("ti-return", "", 40);
    assert_restores(group, false);
}

static void the_on_key_ends_any_game(G_GNUC_UNUSED void **state) {
    g_autofree char *stuck = game_folder("ti-on", "", "int main(void) { for (;;); }");
    assert_restores(stuck, true);
    assert_restores(SOURCE_DIR "/examples/starter", true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_name_gives_a_valid_program),
        cmocka_unit_test(only_loaded_bytes_make_a_group),
        cmocka_unit_test(a_group_refuses_a_wrong_or_absent_string),
        cmocka_unit_test(returning_restores_the_calculator),
        cmocka_unit_test(the_on_key_ends_any_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
