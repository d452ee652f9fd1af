/* What the machines make of built programs, and of damaged ones. */
#include "support/check.h"
#include "support/play.h"

static void lost_interrupts_are_counted(void **state) {
    g_autofree char *dir =
        game_folder("programs", "",
                    "int main(void) {\n"
                    "    b80_wait();\n"
                    "    __asm__(\"di\\n ld hl,#10000\\n 1$: dec hl\\n ld a,h\\n\"\n"
                    "            \"or l\\n jr nz,1$\\n ei\\n halt\");\n"
                    "    return 0;\n"
                    "}\n");
    g_autoptr(Play) play = play_start(dir, *state, &(MachineOptions){.no_contention = true});
    play_to_return(play, 10);
    /* The loop takes 260,000 T. The TI-86 keeps one of its eight ticks waiting. */
    assert_int_equal(machine_lost_interrupts(play->machine), g_str_equal(*state, "ti86") ? 7 : 3);
}

static void assert_does_not_start(const Game *game, const char *dir, const char *bytes,
                                  size_t size) {
    g_autofree char *name = g_path_get_basename(game->path);
    g_autofree char *path = g_build_filename(dir, name, NULL);
    game_file(dir, name, bytes, (gssize)size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Machine) machine = machine_open(game->target, path, NULL, &error);
    if (machine)
        assert_false(machine_run_to(machine, game_symbol(game, "_main"), 20));
    else
        assert_says(error->message, path);
}

static void a_damaged_program_does_not_start(void **state) {
    g_autofree char *dir = game_folder("programs", "", "int main(void) { return 0; }");
    g_autoptr(Game) game = must_build(dir, *state);
    g_autofree char *bytes = NULL;
    size_t size;
    assert_true(g_file_get_contents(game->path, &bytes, &size, NULL));
    for (size_t kept = 0; kept < size; kept += size / 13)
        assert_does_not_start(game, dir, bytes, kept);
    bytes[size - 5] ^= 1;
    assert_does_not_start(game, dir, bytes, size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(lost_interrupts_are_counted, "zx48"),
        cmocka_unit_test_prestate(lost_interrupts_are_counted, "ti86"),
        cmocka_unit_test_prestate(a_damaged_program_does_not_start, "zx128"),
        cmocka_unit_test_prestate(a_damaged_program_does_not_start, "ti86"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
