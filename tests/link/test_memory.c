/* Built games: start-up, full machines, stacks, and the errors of games that cannot be linked. */
#include "support/bulky.h"
#include "support/check.h"
#include "support/play.h"

#include <string.h>

static void assert_disjoint(const Game *game) {
    for (guint i = 1; i < game->blocks->len; i++) {
        const GameBlock *block = &g_array_index(game->blocks, GameBlock, i), *before = block - 1;
        assert_true(block->bank > before->bank || block->address >= before->address + before->size);
    }
}

static void variables_start_right_twice_over_junk(G_GNUC_UNUSED void **state) {
    g_autofree char *dir =
        game_folder("twice", "[game:zx]\nsources = *.c\n[game:ti86]\nsources = *.c\n",
                    "int a = 5; static int b; uint8_t large[300]; volatile uint16_t seen;\n"
                    "int other(void);\n"
                    "int main(void) {\n"
                    "    static int c = 7;\n"
                    "    seen = a * 1000 + b + c * 10 + large[299] + other() + b80_ticks / 8;\n"
                    "    a++, b++, c++, large[299]++; while (b80_ticks < 8);\n"
                    "    return 0; }");
    game_file(dir, "other.c", "static int a = 5, b; int other(void) { return a++ * 100 + b++; }\n",
              -1);
    for (int32_t i = 0; i < 6; i++) {
        g_autoptr(Play) play =
            play_start(dir, TARGET_NAMES[i / 2], &(MachineOptions){.seed = (uint32_t)i});
        Machine *machine = play->machine;
        for (int32_t run = 0; run < 2; run++) {
            assert_true(machine_run_to(machine, game_symbol(play->game, "b80_exit"), 20));
            assert_int_equal(machine_peek_word(machine, game_symbol(play->game, "_seen")), 5570);
            machine_set(machine, REG_SP, play->game->target->entry ? 0xFBF0 : 0x5000);
            machine_set(machine, REG_PC, (uint16_t)game_symbol(play->game, "b80_start"));
        }
    }
}

static void globals_outlast_a_thousand_interrupts(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder(
        "pattern",
        "[view]\nwindow = 0 0 128 64\n[map level]\nfile = " SOURCE_DIR
        "/examples/starter/level.tmx\n"
        "[sprite hero]\nfile = " SOURCE_DIR "/examples/starter/hero.png\nsize = 12x16\n",
        "#include <string.h>\n"
        "uint8_t large[5000], small[20]; volatile uint16_t calls, spoilt;\n"
        "static void tick(void) { calls++; }\n"
        "int main(void) {\n"
        "    memset(large, 0xA5, sizeof large); memset(small, 0xA5, sizeof small);\n"
        "    b80_on_tick(tick); b80_map_use(&map_level);\n"
        "    while (calls < 1000) {\n"
        "        b80_camera(calls / 2, calls & 63);\n"
        "        b80_place(sprite_hero, calls / 2 + 9, 70); b80_present(); }\n"
        "    for (uint16_t i = 0; i < sizeof large; i++)\n"
        "        spoilt += large[i] != 0xA5 || small[i & 15] != 0xA5;\n"
        "    return 0; }");
    for (const char *const *target = TARGET_NAMES; *target; target++) {
        g_autoptr(Play) play = play_start(dir, *target, NULL);
        play_to_return(play, 1100);
        assert_int_equal(play_variable(play, "spoilt", 2), 0);
        assert_disjoint(play->game);
    }
}

/* 40,000 of 42,240 bytes, 40,000 of the 42,240 that the 128K's C can reach, and 22,500 of 24,872.
 */
static void a_game_can_fill_each_machine(G_GNUC_UNUSED void **state) {
    static const int32_t TABLES[] = {80, 80, 45};
    for (int32_t i = 0; i < 3; i++) {
        g_autofree char *dir = bulky_game("full", "", TABLES[i]);
        g_autoptr(Play) play = play_start(dir, TARGET_NAMES[i], NULL);
        play_to_return(play, 500);
        assert_int_equal(play_variable(play, "verdict", 1), 1);
        assert_disjoint(play->game);
    }
}

typedef struct {
    const Game *game;
    const Machine *machine;
    int32_t strays;
} Watch;

static void watch_stack(void *user, G_GNUC_UNUSED StepKind kind, G_GNUC_UNUSED uint16_t pc,
                        G_GNUC_UNUSED int64_t start, G_GNUC_UNUSED int32_t tstates) {
    Watch *watch = user;
    const int32_t sp = (uint16_t)(machine_get(watch->machine, REG_SP) - 1) + 1;
    bool inside = false;
    for (guint i = 0; i < watch->game->blocks->len; i++) {
        const GameBlock *block = &g_array_index(watch->game->blocks, GameBlock, i);
        inside |= sp >= block->address + 2 && sp <= block->address + block->size &&
                  g_str_equal(block->owner, "stack");
    }
    watch->strays += !inside;
}

static void stacks_grow_with_the_locals(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder(
        "locals", "",
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
        "volatile uint16_t result, ticked;\n"
        "static uint8_t leaf(void) { char text[900]; sprintf(text, \"%ld\", 123456L); return "
        "strlen(text); }\n"
        "static uint8_t (*const steps[])(void) = {leaf, leaf};\n"
        "static uint8_t down(uint8_t n) { return n ? down(n - 1) ^ n : steps[result]() + 100; }\n"
        "static void tick(void) { volatile uint8_t room[400]; room[0] = 1; ticked = room[0]; }\n"
        "int main(void) {\n"
        "    volatile uint8_t room[1500]; uint8_t *kept = malloc(100);\n"
        "    b80_on_tick(tick); b80_wait();\n"
        "    room[0] = down(40); *kept = room[0]; result = *kept; b80_wait(); for (;;); }");
    for (const char *const *target = TARGET_NAMES; *target; target++) {
        g_autoptr(Play) play = play_start(dir, *target, NULL);
        Watch watch = {play->game, play->machine, 0};
        machine_on_step(play->machine, watch_stack, &watch);
        play_frames(play, 5);
        assert_int_equal(play_variable(play, "result", 2), 106 ^ 40);
        assert_int_equal(play_variable(play, "ticked", 2), 1);
        assert_int_equal(watch.strays, 0);
    }
}

/* More areas and symbols than a byte can number, around assembly that runs on past a label. */
static void many_functions_link(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) code = g_string_new("volatile uint16_t total;\nvoid first(void);\n"
                                           "static void step0(void) { first(); }\n");
    for (int32_t i = 1; i <= 300; i++)
        g_string_append_printf(code, "static void step%d(void) { total += %d; step%d(); }\n", i, i,
                               i - 1);
    g_string_append(code, "int main(void) { step300(); return 0; }");
    g_autofree char *dir = game_folder("many", "[game:zx]\nsources = *.c\n", code->str);
    game_file(dir, "assembly.c",
              "void first(void) __naked {\n__asm\nld hl,(_total)\n__endasm;\n}\n"
              "void second(void) __naked {\n__asm\ninc hl\nld (_total),hl\nret\n__endasm;\n}\n",
              -1);
    g_autoptr(Play) play = play_start(dir, "zx128", NULL);
    play_to_return(play, 5);
    assert_int_equal(play_variable(play, "total", 2), 300 * 301 / 2 + 1);
}

static void a_game_pays_only_for_what_it_uses(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder(
        "unused", "[view]\n[map level]\nfile = " SOURCE_DIR "/examples/starter/level.tmx\n",
        "static uint16_t inner(void) { return b80_random(); }\nint main(void) { return inner(); }");
    g_autoptr(Game) game = must_build(dir, "zx48");
    assert_true(game_symbol(game, "_b80_random") > 0 && game_symbol(game, "_inner") > 0);
    assert_int_equal(game_symbol(game, "_b80_buttons"), -1);
    assert_int_equal(game_symbol(game, "_tile_properties"), -1);
}

static void faults_are_explained_and_write_nothing(G_GNUC_UNUSED void **state) {
    static const char *const CASES[][3] = {
        {"ti86", "uint8_t big[20480]; int main(void) { return 0; }",
         "big needs 20,480 bytes in one piece*limit for that is 15,*, which is 5,* too many*20,480 "
         " game: big*split big*"},
        {"zx48", "uint8_t big[61440U]; int main(void) { return 0; }",
         "it needs 62,* the limit is 42,240, which is 20,* too many*61,440  game: big*--target "
         "zx128*"},
        {"zx128", "uint8_t a[15000], b[15000], c[15000]; int main(void) { return 0; }",
         "of memory that C can reach and the limit is 42,240*game: c*"},
        {"zx48", "uint8_t a[40000U], b[40000U]; int main(void) { return 0; }", "it needs 8?,*"},
        {"zx48", "uint8_t a[256][256]; int main(void) { return 0; }",
         "main.c: a takes 65536 bytes*"},
        {"zx48", "const uint8_t __at(0xFDFF) a[4] = {1, 2}; int main(void) { return 0; }",
         "fixed at 0xFDFF*"},
        {"zx48", "void absent(void); int main(void) { absent(); return 0; }",
         "main.c: main uses absent, which is not defined*"},
        {"zx48", "#include <stdio.h>\nint main(void) { return puts(\"a\"); }",
         "uses putchar*leaves it to the game*"},
        {"zx48", "int start(void) { return 0; }", "the game has no main*"},
        {"zx48", "int main(void) {\n\n return y; }", "/main.c:5: error*'y'*"},
        {"host", "int main(void) {\n\n return y; }", "/main.c:5:*error*"},
        {"ti86", "#include \"absent.h\"", "/main.c:3:*absent.h*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *dir = game_folder("faults", "", CASES[i][1]);
        g_autoptr(GError) error = NULL;
        assert_null(game_build(&(BuildOptions){.dir = dir, .target = CASES[i][0]}, &error));
        g_autofree char *pattern = g_strconcat("*", CASES[i][2], NULL);
        if (!g_pattern_match_simple(pattern, error->message))
            FAIL_TEST("%s gave: %s", CASES[i][1], error->message);
        g_autofree char *path = g_build_filename(dir, "build", CASES[i][0], NULL);
        g_autoptr(GDir) output = g_dir_open(path, 0, NULL);
        for (const char *name; (name = g_dir_read_name(output)) != NULL;)
            assert_false(g_str_has_prefix(name, "game"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variables_start_right_twice_over_junk),
        cmocka_unit_test(globals_outlast_a_thousand_interrupts),
        cmocka_unit_test(a_game_can_fill_each_machine),
        cmocka_unit_test(stacks_grow_with_the_locals),
        cmocka_unit_test(many_functions_link),
        cmocka_unit_test(a_game_pays_only_for_what_it_uses),
        cmocka_unit_test(faults_are_explained_and_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
