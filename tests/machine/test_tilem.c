/* The same programs in TilEm and in our TI-86. */
#include "support/check.h"
#include "support/tilem.h"

/* It draws from a table, and then marks each button that it is given. Enter ends it. */
static const char GAME[] = //
    "int main(void) {\n"
    "    uint8_t *screen = (uint8_t *)0xFC00;\n"
    "    for (uint16_t i = 0; i < sizeof table; i++)\n"
    "        screen[i % 1021] += table[i];\n"
    "    while (!(b80_buttons() & B80_START)) {\n"
    "        screen[1023] = b80_held(B80_ANY);\n"
    "        b80_wait();\n"
    "    }\n"
    "}\n";

static Play *start(const char *name, int32_t table_size) {
    g_autoptr(GRand) random = g_rand_new_with_seed(86);
    g_autoptr(GString) code = g_string_new("const uint8_t table[] = {");
    for (int32_t i = 0; i < table_size; i++)
        g_string_append_printf(code, "%d,", g_rand_int_range(random, 0, 256));
    g_string_append_printf(code, "};\n%s", GAME);
    g_autofree char *dir = game_folder(name, "", code->str);
    return play_start(dir, "ti86", NULL);
}

static void expect_same(Play *play, Tilem *tilem) {
    play_frames(play, 200);
    assert_false(frame_is_blank(machine_frame(play->machine)));
    tilem_await(tilem, machine_frame(play->machine));
}

static void a_program_draws_reads_keys_and_returns(G_GNUC_UNUSED void **state) {
    g_autoptr(Play) play = start("tilem-small", 1500);
    assert_true(g_str_has_suffix(play->game->path, ".86p"));
    g_autoptr(Tilem) tilem = tilem_start(play->game);
    expect_same(play, tilem);

    play_hold(play, "left fire");
    display_key(tilem->display, "keydown", "Left");
    display_key(tilem->display, "keydown", "Tab");
    expect_same(play, tilem);
    assert_int_equal(machine_frame(play->machine)->bitmap[63][15], 0x12);

    play_hold(play, "start");
    display_key(tilem->display, "keydown", "Return");
    play_frames(play, 5);
    assert_true(machine_returned(play->machine) && machine_exited(play->machine));
    tilem_await_exit(tilem);
}

static void a_group_loads_and_on_ends_it(G_GNUC_UNUSED void **state) {
    g_autoptr(Play) play = start("tilem-large", 12000);
    assert_true(g_str_has_suffix(play->game->path, ".86g"));
    g_autoptr(Tilem) tilem = tilem_start(play->game);
    expect_same(play, tilem);

    play_hold(play, "on");
    display_key(tilem->display, "keydown", "F12");
    play_frames(play, 5);
    assert_true(machine_exited(play->machine));
    tilem_await_exit(tilem);
}

static void a_scene_ends_on_the_same_page(G_GNUC_UNUSED void **state) {
    g_autofree char *dir =
        game_folder("tilem-scene",
                    "[view]\nwindow = 0 0 128 64\n"
                    "[map level]\nfile = " SOURCE_DIR "/examples/starter/level.tmx\n",
                    "int main(void) {\n"
                    "    b80_map_use(&map_level);\n"
                    "    for (uint8_t i = 0; i < 21; i++) {\n"
                    "        b80_camera(i * 8, 64);\n"
                    "        b80_present();\n"
                    "    }\n"
                    "    for (;;) {}\n"
                    "}\n");
    assert_tilem_agrees(dir, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_draws_reads_keys_and_returns),
        cmocka_unit_test(a_group_loads_and_on_ends_it),
        cmocka_unit_test(a_scene_ends_on_the_same_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
