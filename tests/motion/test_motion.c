/* Boxes, animation and random numbers, in built games. */
#include "../../runtime/include/blit80/motion.h"
#include "support/check.h"
#include "support/obstacles.h"
#include "support/play.h"

#include <string.h>

static const char *const TARGETS[] = {"host:zx48", "zx48", "zx128", "ti86"};

/* Plays the game to its end, and copies its global `results`. */
static void read_results(const char *dir, const char *target, void *results, size_t size) {
    g_autoptr(Play) play = play_start(dir, target, NULL);
    play_to_return(play, 3000);
    assert_true(machine_read_variable(play->machine, "results", results, size, NULL));
}

static void assert_results(const char *dir, const void *expected, size_t size) {
    g_autofree void *results = g_malloc(size);
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++) {
        read_results(dir, TARGETS[i], results, size);
        assert_memory_equal(results, expected, size);
    }
}

static void append_box(GString *code, const b80_box *box) {
    g_string_append_printf(code, "{%d, %d, %d, %d, %d, %d, %d, %d},\n", box->x, box->y, box->width,
                           box->height, box->speed_x, box->speed_y, box->fraction_x,
                           box->fraction_y);
}

typedef struct {
    b80_box box;
    int16_t hits;
} Moved;

/* A game that moves each box once. */
static char *moving_game(const b80_box *boxes, int32_t count) {
    g_autoptr(GString) code = g_string_new("static const b80_box BOXES[] = {\n");
    for (int32_t i = 0; i < count; i++)
        append_box(code, &boxes[i]);
    g_string_append_printf(code,
                           "};\n"
                           "struct { b80_box box; int16_t hits; } results[%d];\n"
                           "int main(void) {\n"
                           "    b80_map_use(&map_level);\n"
                           "    for (uint8_t i = 0; i < %d; i++) {\n"
                           "        results[i].box = BOXES[i];\n"
                           "        results[i].hits = b80_move(&results[i].box);\n"
                           "    }\n"
                           "    return 0;\n"
                           "}",
                           count, count);
    return game_folder("move", OBSTACLES_SETTINGS, code->str);
}

static void boxes_stop_where_they_should(G_GNUC_UNUSED void **state) {
    static const char TILES[] = "########"
                                "#......#"
                                "#..--..#"
                                "#......#"
                                "######.#";
    static const struct {
        b80_box before;
        Moved after;
    } CASES[] = {
        /* Fractions carry, both ways. */
        {{20, 20, 8, 8, 384, -64, 128, 0}, {{22, 19, 8, 8, 384, -64, 0, 192}, 0}},
        /* No speed goes through a wall. */
        {{20, 20, 10, 8, 32767, 0, 255, 0}, {{102, 20, 10, 8, 0, 0, 255, 0}, B80_HIT_RIGHT}},
        {{100, 20, 10, 8, -32768, 0, 9, 0}, {{16, 20, 10, 8, 0, 0, 0, 0}, B80_HIT_LEFT}},
        /* Into a corner. */
        {{18, 18, 8, 8, -1024, -1024, 0, 0},
         {{16, 16, 8, 8, 0, 0, 0, 0}, B80_HIT_LEFT | B80_HIT_CEILING}},
        /* A box at rest feels the floor at the least speed. */
        {{20, 51, 10, 13, 0, 1, 0, 255}, {{20, 51, 10, 13, 0, 0, 0, 255}, B80_HIT_FLOOR}},
        /* One pixel of ledge holds it, on either side, and none does not. */
        {{95, 51, 10, 13, 0, 256, 0, 255}, {{95, 51, 10, 13, 0, 0, 0, 255}, B80_HIT_FLOOR}},
        {{39, 24, 10, 8, 0, 256, 0, 255}, {{39, 24, 10, 8, 0, 0, 0, 255}, B80_HIT_FLOOR}},
        {{96, 51, 10, 13, 0, 256, 0, 255}, {{96, 52, 10, 13, 0, 256, 0, 255}, 0}},
        /* A one-way tile stops a fall at its top, and nothing else. */
        {{50, 20, 8, 8, 0, 2560, 0, 0}, {{50, 24, 8, 8, 0, 0, 0, 255}, B80_HIT_FLOOR}},
        {{50, 25, 8, 8, 0, 2560, 0, 0}, {{50, 35, 8, 8, 0, 2560, 0, 0}, 0}},
        {{50, 50, 8, 8, 0, -7680, 0, 0}, {{50, 20, 8, 8, 0, -7680, 0, 0}, 0}},
        {{36, 34, 8, 8, 2560, 0, 0, 0}, {{46, 34, 8, 8, 2560, 0, 0, 0}, 0}},
        /* Outside the map there is nothing to hit. */
        {{-3, -30, 8, 8, -512, 512, 0, 0}, {{-5, -28, 8, 8, -512, 512, 0, 0}, 0}},
    };
    b80_box boxes[G_N_ELEMENTS(CASES)];
    Moved expected[G_N_ELEMENTS(CASES)];
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        boxes[i] = CASES[i].before;
        expected[i] = CASES[i].after;
    }
    g_autofree char *dir = moving_game(boxes, G_N_ELEMENTS(CASES));
    write_obstacles(dir, 16, 8, TILES);
    assert_results(dir, expected, sizeof expected);
}

/* Mostly small, and now and then anything up to `most`. */
static int32_t skewed(GRand *random, int32_t usual, int32_t most) {
    return g_rand_int_range(random, 1, (g_rand_int_range(random, 0, 6) ? usual : most) + 1);
}

static b80_box random_box(GRand *random, int32_t width, int32_t height) {
    b80_box box;
    box.x = (int16_t)g_rand_int_range(random, -40, width + 20);
    box.y = (int16_t)g_rand_int_range(random, -40, height + 20);
    box.width = (uint8_t)skewed(random, 20, 255);
    box.height = (uint8_t)skewed(random, 20, 255);
    box.speed_x = (int16_t)(skewed(random, 3000, 32767) * g_rand_int_range(random, -1, 2));
    box.speed_y = (int16_t)(skewed(random, 5000, 32767) * (g_rand_boolean(random) ? 1 : -1));
    box.fraction_x = (uint8_t)g_rand_int(random);
    box.fraction_y = g_rand_boolean(random) ? 255 : (uint8_t)g_rand_int(random);
    return box;
}

enum { COLUMNS = 36, ROWS = 14, BOXES = 200 };

static bool covers_solid(const b80_box *box, const char *tiles, int32_t size) {
    for (int32_t y = MAX(box->y, 0); y < MIN(box->y + box->height, ROWS * size); y++)
        for (int32_t x = MAX(box->x, 0); x < MIN(box->x + box->width, COLUMNS * size); x++)
            if (tiles[y / size * COLUMNS + x / size] == '#')
                return true;
    return false;
}

static void random_moves_agree_and_stay_out_of_walls(G_GNUC_UNUSED void **state) {
    for (int32_t size = 8; size <= 24; size += 8) {
        g_autoptr(GRand) random = g_rand_new_with_seed(size);
        char tiles[COLUMNS * ROWS + 1] = {0};
        for (int32_t i = 0; i < COLUMNS * ROWS; i++)
            tiles[i] = "#--....."[g_rand_int_range(random, 0, 8)];
        b80_box boxes[BOXES];
        for (int32_t i = 0; i < BOXES; i++)
            boxes[i] = random_box(random, COLUMNS * size, ROWS * size);
        g_autofree char *dir = moving_game(boxes, BOXES);
        write_obstacles(dir, size, COLUMNS, tiles);

        Moved moved[BOXES];
        read_results(dir, "host:zx48", moved, sizeof moved);
        int32_t sides = 0;
        for (int32_t i = 0; i < BOXES; i++)
            if (!covers_solid(&boxes[i], tiles, size)) {
                assert_false(covers_solid(&moved[i].box, tiles, size));
                sides |= moved[i].hits;
            }
        assert_int_equal(sides, B80_HIT_LEFT | B80_HIT_RIGHT | B80_HIT_FLOOR | B80_HIT_CEILING);
        assert_results(dir, moved, sizeof moved);
    }
}

static void boxes_overlap_when_they_share_a_pixel(G_GNUC_UNUSED void **state) {
    enum { COUNT = 60 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    /* The first few just touch, just miss, or lie exactly 256 apart. */
    b80_box boxes[COUNT] = {{.width = 8, .height = 8},
                            {.x = 7, .y = 7, .width = 1, .height = 1},
                            {.x = 8, .width = 8, .height = 8},
                            {.y = -8, .width = 8, .height = 8},
                            {.x = 256, .width = 255, .height = 8},
                            {.y = -254, .width = 8, .height = 255}};
    for (int32_t i = 6; i < COUNT; i++)
        boxes[i] = random_box(random, i % 4 ? 10 : 300, i % 4 ? 10 : 300);
    uint8_t expected[COUNT][COUNT];
    g_autoptr(GString) code = g_string_new("static const b80_box BOXES[] = {\n");
    for (int32_t i = 0; i < COUNT; i++) {
        const b80_box *a = &boxes[i];
        append_box(code, a);
        for (const b80_box *b = boxes; b < boxes + COUNT; b++)
            expected[i][b - boxes] = a->x < b->x + b->width && b->x < a->x + a->width &&
                                     a->y < b->y + b->height && b->y < a->y + a->height;
    }
    g_string_append_printf(code,
                           "};\n"
                           "enum { COUNT = %d };\n"
                           "uint8_t results[COUNT][COUNT];\n"
                           "int main(void) {\n"
                           "    for (uint8_t a = 0; a < COUNT; a++)\n"
                           "        for (uint8_t b = 0; b < COUNT; b++)\n"
                           "            results[a][b] = b80_overlap(&BOXES[a], &BOXES[b]);\n"
                           "    return 0;\n"
                           "}",
                           COUNT);
    g_autofree char *dir = game_folder("overlap", "", code->str);
    assert_results(dir, expected, sizeof expected);
}

/* A game with sprite_tile, which is two frames of 16x16. */
static char *game_with_frames(const char *name, const char *code) {
    char *dir = game_folder(name, "[sprite tile]\nfile = tiles.png\nsize = 16x16\n", code);
    write_obstacles(dir, 16, 1, "#");
    return dir;
}

static void sprites_overlap_by_their_rectangles(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_with_frames(
        "sprites-overlap",
        "static const int8_t AT[][2] = {{15, 15}, {16, 0}, {0, 16}, {-15, -15}, {-16, 0}, {0, "
        "-16}};\n"
        "uint8_t results[6];\n"
        "int main(void) {\n"
        "    for (uint8_t i = 0; i < 6; i++)\n"
        "        results[i] = b80_sprites_overlap(sprite_tile, 250, 0, sprite_tile + 1,\n"
        "                                         250 + AT[i][0], AT[i][1]);\n"
        "    return 0;\n"
        "}");
    assert_results(dir, (uint8_t[]){1, 0, 0, 1, 0, 0}, 6);
}

static void animations_keep_time(G_GNUC_UNUSED void **state) {
    /* Each result is the frame's number, as a capital letter once the animation has finished. */
    g_autofree char *dir = game_with_frames(
        "animate",
        "static const b80_pose POSES[] = {{sprite_tile, 100}, {sprite_tile + 1, 50}};\n"
        "static const b80_animation LOOP = {POSES, 2, true}, ONCE = {POSES, 2, false};\n"
        "static b80_animator animator;\n"
        "char results[24];\n"
        "static uint8_t count;\n"
        "static void show(const b80_animation *animation, uint16_t ms, uint8_t times) {\n"
        "    while (times--) {\n"
        "        bool second = b80_animate(&animator, animation, ms) != sprite_tile;\n"
        "        results[count++] = (animator.finished ? 'A' : 'a') + second;\n"
        "    }\n"
        "}\n"
        "int main(void) {\n"
        "    show(&LOOP, 40, 10);\n"
        "    show(&ONCE, 50, 7);\n"
        "    show(&LOOP, 32767, 4);\n"
        "    animator.animation = 0;\n"
        "    show(&LOOP, 0, 3);\n"
        "    return 0;\n"
        "}");
    assert_results(dir,
                   "aaabAAABAA"
                   "aabBBBB"
                   "aABA"
                   "aaa",
                   24);
}

static void random_numbers_are_the_same_everywhere(G_GNUC_UNUSED void **state) {
    g_autofree char *dir =
        game_folder("random", "",
                    "struct { uint16_t first[4], period, after_zero, dice[6], none; } results;\n"
                    "int main(void) {\n"
                    "    for (uint8_t i = 0; i < 4; i++)\n"
                    "        results.first[i] = b80_random();\n"
                    "    do\n"
                    "        results.period++;\n"
                    "    while (b80_random() != results.first[3]);\n"
                    "    b80_random_seed(0);\n"
                    "    results.after_zero = b80_random();\n"
                    "    for (uint16_t i = 0; i < 6000; i++)\n"
                    "        results.dice[b80_random_below(6)]++;\n"
                    "    results.none += b80_random_below(0) + b80_random_below(1);\n"
                    "    return 0;\n"
                    "}");
    struct {
        uint16_t first[4], period, after_zero, dice[6], none;
    } results;
    read_results(dir, "host:zx48", &results, sizeof results);
    uint16_t number = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(results.first); i++) {
        number ^= (uint16_t)(number << 7);
        number ^= number >> 9;
        number ^= (uint16_t)(number << 8);
        assert_int_equal(results.first[i], number);
    }
    assert_int_equal(results.period, 65535);
    assert_int_equal(results.after_zero, results.first[0]);
    for (size_t i = 0; i < G_N_ELEMENTS(results.dice); i++)
        assert_in_range(results.dice[i], 900, 1100);
    assert_int_equal(results.none, 0);
    assert_results(dir, &results, sizeof results);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_numbers_are_the_same_everywhere),
        cmocka_unit_test(boxes_overlap_when_they_share_a_pixel),
        cmocka_unit_test(sprites_overlap_by_their_rectangles),
        cmocka_unit_test(animations_keep_time),
        cmocka_unit_test(boxes_stop_where_they_should),
        cmocka_unit_test(random_moves_agree_and_stay_out_of_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
