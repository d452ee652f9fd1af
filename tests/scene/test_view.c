/* The window beside the canvas, the limit on sprites, and views that cannot be had. */
#include "support/cases.h"
#include "support/scenes.h"
#include "support/sheets.h"

enum { PICTURES = 30, PANEL_LINES = 8 };

typedef struct {
    const char *name, *target;
    SceneGame game;
} Case;

static const Case PANELS[] = {
    {"beside a ring", "zx128", {.view = "method = ring"}},
    {"beside runs", "zx128", {.view = "method = runs"}},
    {"on the lcd", "ti86", {.window = {0, 8, 128, 56}, .step = {2, 2}}},
};

static bool same_panel(const Frame *a, const Frame *b) {
    return !memcmp(a->bitmap, b->bitmap, PANEL_LINES * sizeof a->bitmap[0]) &&
           !memcmp(a->attributes, b->attributes, PANEL_LINES * sizeof a->attributes[0]);
}

/* A panel that was on one page only would blink as they flip. */
static void keeps_a_panel_on_both_pages(void **state) {
    const Case *test = *state;
    g_autofree char *name = case_folder("panel", test->name);
    g_autofree char *map = ledge_map(name, 8, 640, 256, 16, 10, false);
    SceneGame game = test->game;
    game.name = name;
    game.map = map;
    game.route = ROUTE_DIAGONAL;
    game.pictures = PICTURES;
    game.setup = "b80_text(0, 0, \"SCORE\"); b80_colour(0, 0, 4, 1, 0x32);";
    game.each_picture = "if (picture == 4 || picture == 9) b80_number(67, 0, picture * 25, 4);";
    g_autofree char *dir = scene_folder(&game),
                    *imitation = g_strconcat("host:", test->target, NULL);
    g_autoptr(Play) host = play_start(dir, imitation, NULL);
    g_autoptr(Play) play = play_start(dir, test->target, NULL);
    const Frame *right = play_to_return(host, 1000);
    assert_frames_same(right, play_to_return(play, 1000), test->name);
    assert_false(same_panel(right, play->pictures->pdata[2]));
    for (guint i = play->pictures->len - (PICTURES - 10); i < play->pictures->len; i++)
        assert_true(same_panel(right, play->pictures->pdata[i]));
}

static const Case MACHINES[] = {
    {"on the 48K", "zx48", {0}}, {"on the 128K", "zx128", {0}}, {"on the TI-86", "ti86", {0}}};

/* With no map, and room for three sprites. */
static char *sprites_game(const char *name, int32_t placed) {
    g_autofree char *code =
        g_strdup_printf("int main(void) {\n"
                        "    for (uint8_t i = 0; i < %d; i++) {\n"
                        "        for (uint8_t n = 0; n < %d; n++)\n"
                        "            b80_place(sprite_dot, 30 * n + i - 5, 2 * i);\n"
                        "        b80_present();\n"
                        "    }\n"
                        "    b80_wait();\n"
                        "    b80_wait();\n"
                        "}\n",
                        PICTURES, placed);
    char *dir = game_folder(name, "[view]\nsprites = 3\n[sprite dot]\nfile = dot.png\n", code);
    sheet_write(dir, "dot.png", SHEET_NOISE, 1, 11, 9, 1);
    return dir;
}

static void draws_sprites_with_no_map_and_drops_the_extra_one(void **state) {
    const Case *test = *state;
    g_autofree char *three = sprites_game("three-sprites", 3),
                    *four = sprites_game("four-sprites", 4);
    g_autofree char *imitation = g_strconcat("host:", test->target, NULL);
    g_autoptr(Play) right = play_start(three, imitation, NULL);
    g_autoptr(Play) host = play_start(four, imitation, NULL);
    g_autoptr(Play) play = play_start(four, test->target, NULL);
    play_to_return(right, 1000);
    play_to_return(host, 1000);
    play_to_return(play, 1000);
    assert_int_equal(assert_plays_agree(right, play), PICTURES);
    assert_int_equal(assert_plays_agree(host, play), PICTURES);
    g_autofree char *quiet = play_messages(right), *messages = play_messages(host);
    assert_string_equal(quiet, "");
    assert_says(messages, "raise `sprites`");
}

typedef struct {
    const char *name, *target, *view, *says;
} Refusal;

static const Refusal REFUSALS[] = {
    {"part of a cell", "zx48", "window = 4 0 128 64", "multiples of 8"},
    {"no height", "zx48", "window = 0 0 128 0", "whole cells"},
    {"off the screen", "zx48", "window = 8 72 248 128", "reaches 256,200"},
    {"off the lcd", "ti86", "window = 0 64 256 128", "[view:ti86]"},
    {"three numbers", "zx48", "window = 0 0 128", "window"},
    {"a step of 3", "zx48", "step = 8 3", "use 8, 4, 2 or 1"},
    {"a rate of 30", "zx48", "rate = 30", "rate cannot be"},
    {"runs that step down", "zx48", "method = runs\nstep = 8 4", "leave `method` out"},
};

static char *error_of(const char *target, const char *view) {
    g_autofree char *map = noise_map("refused", 1, 512, 256, 8, true);
    g_autofree char *settings = g_strdup_printf("[view]\n%s\n[map level]\nfile = %s\n", view, map);
    g_autofree char *dir = game_folder(
        "refused-view", settings, "int main(void) { b80_map_use(&map_level); b80_present(); }");
    g_autoptr(GError) error = NULL;
    g_autoptr(Game) game = game_build(&(BuildOptions){.dir = dir, .target = target}, &error);
    return game ? NULL : g_strdup(error->message);
}

static void refuses(void **state) {
    const Refusal *test = *state;
    g_autofree char *error = error_of(test->target, test->view);
    assert_non_null(error);
    assert_says(error, "blit80.ini:5");
    assert_says(error, test->says);
}

#define TOO_FINE "step = 1 8\nwindow = 0 64 256 128"

static void the_cures_for_a_step_too_fine_work(G_GNUC_UNUSED void **state) {
    g_autofree char *error = error_of("zx48", TOO_FINE);
    assert_non_null(error);
    assert_says(error, "the zx128 target would fit");
    g_auto(GStrv) step = g_regex_split_simple("`(step = . .)` would fit", error, 0, 0);
    g_auto(GStrv) window = g_regex_split_simple("(\\d+)x(\\d+) would fit", error, 0, 0);
    assert_int_equal(g_strv_length(step), 3);
    assert_int_equal(g_strv_length(window), 4);
    g_autofree char *view =
        g_strdup_printf("step = 1 8\nwindow = 0 64 %s %s", window[1], window[2]);
    g_autofree char *coarser = g_strconcat(step[1], "\nwindow = 0 64 256 128", NULL);
    const char *const cures[][2] = {{"zx48", coarser}, {"zx48", view}, {"zx128", TOO_FINE}};
    for (size_t i = 0; i < G_N_ELEMENTS(cures); i++) {
        g_autofree char *still = error_of(cures[i][0], cures[i][1]);
        if (still)
            FAIL_TEST("%s\nbut then: %s", error, still);
    }
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_cures_for_a_step_too_fine_work)};
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return RUN_CASES(PANELS, keeps_a_panel_on_both_pages) +
           RUN_CASES(MACHINES, draws_sprites_with_no_map_and_drops_the_extra_one) +
           RUN_CASES(REFUSALS, refuses) + cmocka_run_group_tests(tests, NULL, NULL);
}
