/* The profiler, on games whose costs are known. */
#include "import/png_file.h"
#include "profile/profile.h"
#include "support/check.h"
#include "support/play.h"
#include "support/process.h"

/* `spin` takes 26 T a turn and 5 more. Picture 20 is late by two frames. */
static const char GAME[] = //
    "uint8_t buffer[100];\n"
    "static void spin(uint16_t turns) __naked {\n"
    "    (void)turns;\n"
    "    __asm__(\"1$: dec hl\\n ld a,h\\n or l\\n jr nz,1$\\n ret\");\n"
    "}\n"
    "static void tick(void) { buffer[0]++; }\n"
    "int main(void) {\n"
    "    b80_on_tick(tick);\n"
    "    for (uint8_t i = 0; i < 40; i++) {\n"
    "        b80_wait();\n"
    "        spin(i == 20 ? LONG : 100);\n"
    "        b80_random_below(7);\n"
    "    }\n"
    "    b80_wait();\n"
    "    return 0;\n"
    "}\n";

static char *folder(int32_t long_turns) {
    g_autofree char *code = g_strdup_printf("#define LONG %d\n%s", long_turns, GAME);
    return game_folder("profile", "", code);
}

static const Account *account(const Profile *profile, const char *name) {
    for (int32_t i = 0; i < profile->account_count; i++)
        if (profile->accounts[i].tstates && g_str_equal(profile->accounts[i].name, name))
            return &profile->accounts[i];
    return NULL;
}

static void every_tstate_goes_to_the_right_account(void **state) {
    const Target *target = target_find(*state);
    int32_t long_turns = target->tick_tstates * target->ticks_per_frame * 5 / 2 / 26;
    g_autofree char *dir = folder(long_turns);
    g_autoptr(Play) play = play_start(dir, *state, &(MachineOptions){.no_contention = true});
    int64_t start = machine_time(play->machine), total = 0;
    g_autoptr(Profile) profile = profile_start(play->game, play->machine);
    play_to_return(play, 100);
    profile_stop(profile);

    for (int32_t i = 0; i < profile->account_count; i++)
        total += profile->accounts[i].tstates;
    assert_int_equal(total, machine_time(play->machine) - start);
    assert_int_equal(account(profile, "spin")->tstates, 39 * 2605 + long_turns * 26 + 5);
    assert_int_equal(account(profile, "spin")->in_worst, long_turns * 26 + 5);
    assert_int_equal(account(profile, "spin")->calls, 40);
    assert_int_equal(account(profile, "tick")->calls, play_variable(play, "buffer", 1));
    assert_int_equal(account(profile, "b80_random_below")->calls, 40);
    assert_null(account(profile, "b80_random")); /* which that calls */
    assert_int_equal(profile->turns->len, 40);
    assert_int_equal(profile->worst, 20);
    assert_int_equal(profile->missed, 2);
}

/* Three pictures are made late. What the machine showed is the measure of what was missed. */
static void a_scene_misses_the_frames_that_it_is_seen_to(void **state) {
    g_autofree char *dir = game_folder(
        "profile",
        "[view]\nwindow = 0 0 128 64\nstep = 8 8\nrate = 25\n"
        "[map level]\nfile = " SOURCE_DIR "/examples/starter/level.tmx\n",
        "int main(void) {\n"
        "    b80_map_use(&map_level);\n"
        "    for (uint8_t i = 0; i < 40; i++) {\n"
        "        if (i % 10 == 9 && i < 30)\n"
        "            for (uint16_t start = b80_ticks; b80_ticks - start < B80_TICK_HZ / 12;) {}\n"
        "        b80_camera(i * 8, 64);\n"
        "        b80_present();\n"
        "    }\n"
        "    return 0;\n"
        "}\n");
    g_autoptr(Play) play = play_start(dir, *state, NULL);
    g_autoptr(Profile) profile = profile_start(play->game, play->machine);
    play_to_return(play, 300);
    profile_stop(profile);
    int32_t scans = g_str_equal(*state, "ti86") ? 2 : 1, late = 0;
    for (uint32_t i = 3; i + 1 < play->showings->len; i++)
        late += g_array_index(play->showings, int32_t, i) - 2 * scans;
    assert_int_equal(profile->pace, 2);
    assert_true(late >= 6 * scans);
    int32_t rounding = 3 * (scans - 1); /* the LCD can be late by half a frame */
    assert_in_range(profile->missed * scans, late - rounding, late + rounding);
    assert_int_equal(profile->pauses, play->game->target->page_count);
}

static void the_command_reports_and_draws(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = folder(7000);
    g_autofree char *output = process_run(dir, NULL, LIST(BLIT80, "profile", "-t", "zx128"));
    assert_says(output, "Worst frame: 24,");
    assert_says(output, "Missed frames: 2 (2 before frame 24)");
    assert_says(output, "\nspin ");
    g_autofree char *path = g_build_filename(dir, "build/zx128/profile.png", NULL);
    g_autoptr(Picture) picture = png_file_read(path, NULL);
    int32_t full_columns = 0;
    for (int32_t x = 0; x < picture->width; x++) {
        int32_t blue = 0; /* the colour of the costliest function */
        for (int32_t y = 0; y < picture->height; y++)
            blue += picture_at(picture, x, y)->blue == 178;
        full_columns += blue > PROFILE_SLICES * 9 / 10;
    }
    assert_int_equal(full_columns, 2 * 12);

    game_file(dir, "main.c", "int main(void) { return 0; }", -1);
    g_autofree char *refusal = NULL;
    GSubprocess *on_host = process_start(dir, NULL, LIST(BLIT80, "profile", "-t", "host"));
    assert_int_equal(process_finish(on_host, &refusal), 1);
    assert_says(refusal, "the host target has no T-states");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_tstate_goes_to_the_right_account, "zx48"),
        cmocka_unit_test_prestate(every_tstate_goes_to_the_right_account, "zx128"),
        cmocka_unit_test_prestate(every_tstate_goes_to_the_right_account, "ti86"),
        cmocka_unit_test_prestate(a_scene_misses_the_frames_that_it_is_seen_to, "zx48"),
        cmocka_unit_test_prestate(a_scene_misses_the_frames_that_it_is_seen_to, "zx128"),
        cmocka_unit_test_prestate(a_scene_misses_the_frames_that_it_is_seen_to, "ti86"),
        cmocka_unit_test(the_command_reports_and_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
