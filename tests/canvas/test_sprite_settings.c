/* [sprite] and [font]: what assets.h gets, the choice of forms, and the errors. */
#include "support/art.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/play.h"
#include "support/sheets.h"

#include <string.h>

static const char PUT_ONE[] = "int main(void) { b80_put(sprite_a, 3, 4); return 0; }";

/* '#' is dark, 'o' light and anything else transparent. */
static void draw_png(const char *dir, const char *name, int32_t width, const char *pixels) {
    g_autoptr(Picture) picture = picture_new(width, (int32_t)strlen(pixels) / width);
    for (int32_t i = 0; pixels[i]; i++) {
        const uint8_t level = pixels[i] == 'o' ? 255 : 0;
        picture->pixels[i] = (Colour){level, level, level, strchr("#o", pixels[i]) ? 255 : 0};
    }
    g_free(art_save(dir, name, picture));
}

static void assert_line(const Frame *frame, int32_t y, const char *expected) {
    g_autofree char *actual = g_strdup(expected);
    for (int32_t x = 0; actual[x]; x++)
        actual[x] = frame_bit(frame, x, y) ? '#' : '.';
    assert_string_equal(actual, expected);
}

static void each_mode_draws_what_the_manual_says(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder(
        "sprite-settings",
        "[sprite a]\nfile = a.png\nsize = 3x1\nmirror = yes\n"
        "[sprite lit]\nfile = a.png\nink = green\nink_on = light\n"
        "[sprite white]\nfile = white.png\nink = bright yellow\n[sprite red]\nfile = a.png\nink = "
        "red\n",
        "_Static_assert(sprite_a_count == 2 && sprite_a_width == 3 && sprite_a_height == 1, "
        "\"\");\n"
        "int main(void) {\n"
        "    b80_fill(4, 0, 12, 6, B80_DARK);\n"
        "    b80_put(&sprite_a[0], 0, 0); b80_put(&sprite_a[0], 5, 0);\n"
        "    b80_put(&sprite_a_mirrored[0], 0, 1); b80_put(&sprite_a[1], sprite_a->width + 2, 1);\n"
        "    b80_put_xor(sprite_a, 0, 2); b80_put_xor(sprite_a, 5, 2);\n"
        "    b80_put_or(sprite_a, 0, 3); b80_put_or(sprite_a, 5, 3);\n"
        "    b80_put_aligned(sprite_a, 1, 4);\n"
        "    b80_put(sprite_white, 0, 8); b80_put_or(sprite_white, 8, 8); b80_put(sprite_red, 20, "
        "8);\n"
        "    b80_put(sprite_lit, 40, 8); b80_border(B80_GREEN);\n"
        "    b80_wait(); b80_wait();\n"
        "    return 0;\n"
        "}");
    draw_png(dir, "a.png", 6, "#o.oo#");
    draw_png(dir, "white.png", 3, "o.o");
    const char *const targets[] = {"zx48", "ti86", "host:zx128"};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        g_autoptr(Play) play = play_start(dir, targets[i], NULL);
        const Frame *frame = play_to_return(play, 50);
        assert_line(frame, 0, "#...##.###");
        assert_line(frame, 1, "..#.#..###");
        assert_line(frame, 2, "#...#.####");
        assert_line(frame, 3, "#...######");
        assert_line(frame, 4, "....#####.......");
        assert_line(frame, 8, "........#.#.........#....#");
        if (frame->target->layout == SCREEN_SPECTRUM) {
            assert_memory_equal(frame->attributes[8], "\x70\x7E\x3A\x3A\x38\x20", 6);
            assert_int_equal(machine_frame(play->machine)->border[0], 4);
        }
    }
}

static void fonts_take_their_letters_from_any_ground(G_GNUC_UNUSED void **state) {
    const char *const sheets[] = {"#.....##.", "o.....oo.", "#ooooo##o", "o#####oo#"};
    for (size_t i = 0; i < G_N_ELEMENTS(sheets); i++) {
        g_autofree char *dir =
            game_folder("sprite-settings", "[font f]\nfile = f.png\nsize = 3x1\ncharacters = 7x0\n",
                        "int main(void) {\n"
                        "    b80_number(b80_text(1, 0, \"0?7\"), 0, 7, 2);\n"
                        "    b80_text_pen(B80_LIGHT); b80_number(0, 1, 70, 0);\n"
                        "    return 0;\n"
                        "}");
        draw_png(dir, "f.png", 9, sheets[i]);
        g_autoptr(Play) play = play_start(dir, i % 2 ? "zx48" : "host:ti86", NULL);
        const Frame *frame = play_to_return(play, 50);
        assert_line(frame, 0, ".##....#..##.#....");
        assert_line(frame, 1, ".##..#..");
    }
}

static void tags_become_animations(G_GNUC_UNUSED void **state) {
    g_autofree char *dir =
        game_folder("sprite-settings", "[sprite a]\nfile = a.json\nmirror = yes\n",
                    "uint8_t count, frames; uint16_t time;\n"
                    "int main(void) {\n"
                    "    const b80_pose *poses = animation_a_walk_mirrored.poses;\n"
                    "    count = animation_a_walk.count; time = poses[0].milliseconds;\n"
                    "    frames = (poses[0].frame - sprite_a_mirrored) * 10 + (poses[1].frame - "
                    "sprite_a_mirrored);\n"
                    "    return 0;\n"
                    "}");
    draw_png(dir, "a.png", 2, "#o");
    game_file(
        dir, "a.json",
        "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}, \"duration\": 40},"
        "{\"frame\": {\"x\": 1, \"y\": 0, \"w\": 1, \"h\": 1}, \"duration\": 300}],"
        "\"meta\": {\"image\": \"a.png\", \"frameTags\": [{\"name\": \"walk\", \"from\": 0,"
        "\"to\": 1, \"direction\": \"reverse\"}]}}",
        -1);
    g_autoptr(Play) play = play_start(dir, "zx48", NULL);
    play_to_return(play, 50);
    assert_int_equal(play_variable(play, "count", 1), 2);
    assert_int_equal(play_variable(play, "frames", 1), 10);
    assert_int_equal(play_variable(play, "time", 2), 300);
}

static Game *build_frames(const char *target, int32_t frames, int32_t ballast) {
    g_autofree char *code = g_strdup_printf("const uint8_t ballast[%d] = {1};\n"
                                            "int main(void) {\n"
                                            "    for (uint8_t i = 0; i < sprite_a_count; i++) "
                                            "b80_put(&sprite_a[i], i * 19 %% 112, i);\n"
                                            "    return 0;\n"
                                            "}",
                                            ballast);
    g_autofree char *dir =
        game_folder("sprite-settings", "[sprite a]\nfile = a.png\nsize = 16x16\n", code);
    sheet_write(dir, "a.png", SHEET_NOISE, 4, 16, 16, frames);
    assert_same_ending(dir, target, 200);
    return must_build(dir, target);
}

static void forms_are_the_fastest_that_fit(G_GNUC_UNUSED void **state) {
    const struct {
        const char *target;
        int32_t frames, ballast;
        const char *has, *lacks;
    } cases[] = {
        {"zx48", 1, 1, "unrolled", "compiled"},     {"zx48", 6, 1, "compiled", "shifted"},
        {"zx48", 60, 1, "preshifted", "unrolled"},  {"zx48", 60, 33000, " shifted", "compiled"},
        {"zx48", 60, 35500, "smallest", "shifted"}, {"zx128", 40, 1, "preshifted", " shifted"},
        {"ti86", 16, 1, "preshifted", " shifted"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = build_frames(cases[i].target, cases[i].frames, cases[i].ballast);
        assert_says(game->report, cases[i].has);
        assert_null(strstr(game->report, cases[i].lacks));
        assert_false(g_str_has_suffix(game->path, ".86g"));
    }
}

static void a_game_pays_only_for_what_it_draws(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder(
        "sprite-settings", "[sprite a]\nfile = a.png\nmirror = yes\n[sprite b]\nfile = a.png\n",
        "int main(void) { b80_put_xor(sprite_a, 3, 4); return 0; }");
    sheet_write(dir, "a.png", SHEET_NOISE, 4, 8, 8, 1);
    g_autoptr(Game) game = must_build(dir, "ti86");
    assert_true(game_bytes(game, "sprite a") > 0);
    const char *const absent[] = {"_sprite_b",     "_sprite_a_mirrored", "_b80_put",
                                  "_b80_text",     "_b80_font_4x6",      "b80_sprite_clipped",
                                  "canvas_columns"};
    for (size_t i = 0; i < G_N_ELEMENTS(absent); i++)
        assert_int_equal(game_symbol(game, absent[i]), -1);
}

static void the_host_reports_a_frame_out_of_range(G_GNUC_UNUSED void **state) {
    g_autofree char *dir =
        game_folder("sprite-settings", "[sprite a]\nfile = a.png\n[sprite b]\nfile = a.png\n",
                    "int frame = 1;\n"
                    "int main(void) { b80_put(&sprite_a[frame], 0, 0); }");
    sheet_write(dir, "a.png", SHEET_NOISE, 4, 8, 8, 1);
    g_autoptr(Play) play = play_start(dir, "host:zx48", NULL);
    assert_true(frame_is_blank(play_to_return(play, 50)));
    g_autofree char *messages = play_messages(play);
    assert_says(messages, "main.c:4");
    assert_says(messages, "out of range");
}

static void wrong_settings_are_explained(G_GNUC_UNUSED void **state) {
    const char *const cases[][2] = {
        {"[sprite a]\nfile = a.png\n", "a frame of 128x32 is over the limit of 64x64"},
        {"[sprite a]\nfile = a.png\nsize = 8x8\nink = pink\n", ":7: \"pink\" is not a Spectrum"},
        {"[sprite a]\nfile = a.png\nsize = 8x8\nform = compield\n", "compiled"},
        {"[sprite a]\nfile = a.png\nsize = 8x8\n[sprite a_count]\nfile = a.png\nsize = 8x8\n",
         "two things would be called sprite_a_count"},
        {"[sprite a]\nfile = a.png\nsize = 32x32\nframes = 1\nform = unrolled\n",
         "Without `form = unrolled`"},
        {"[sprite a]\nfile = a.png\nsize = 1x1\n", "4096 frames, and the limit is 1024"},
        {"[font f]\nfile = a.png\n", "give the `size` of one character"},
        {"[font f]\nfile = a.png\nsize = 4x4\n", "the sheet has 256 frames"},
        {"[font f]\nfile = a.png\nsize = 64x32\ncharacters = abc\n", "from 1 to 2 ASCII"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *dir = game_folder("sprite-settings", cases[i][0], PUT_ONE);
        sheet_write(dir, "a.png", SHEET_NOISE, 4, 128, 32, 1);
        g_autoptr(GError) error = NULL;
        assert_null(game_build(&(BuildOptions){.dir = dir, .target = "zx48"}, &error));
        assert_says(error->message, "blit80.ini");
        assert_says(error->message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_draws_what_the_manual_says),
        cmocka_unit_test(fonts_take_their_letters_from_any_ground),
        cmocka_unit_test(tags_become_animations),
        cmocka_unit_test(forms_are_the_fastest_that_fit),
        cmocka_unit_test(a_game_pays_only_for_what_it_draws),
        cmocka_unit_test(the_host_reports_a_frame_out_of_range),
        cmocka_unit_test(wrong_settings_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
