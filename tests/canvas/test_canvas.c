/* Each drawing call against the host target, one draw at a time, with every write watched.
 *
 * The games here call step() after each draw. On the host that prints a hash of the screen; on a
 * machine the test stops there and hashes the screen itself. */
#include "support/check.h"
#include "support/play.h"
#include "support/sheets.h"

#include <string.h>

#define HASH_PRIME 0x100000001B3ULL

static const char PRELUDE[] =
    "#define W B80_SCREEN_WIDTH\n"
    "#define H B80_SCREEN_HEIGHT\n"
    "#ifdef B80_HOST\n"
    "#include <stdio.h>\n"
    "#include <string.h>\n"
    "void step(int16_t note) {\n"
    "    const uint8_t *screen = b80_pixel_address(0, 0);\n"
    "    uint64_t hash = 0, word;\n"
    "    for (int i = 0; i < W * H / 8 * (W == 256 ? 9 : 8) / 8; i += 8) {\n"
    "        memcpy(&word, screen + i, 8);\n"
    "        hash = (hash ^ word ^ hash >> 32) * " G_STRINGIFY(
        HASH_PRIME) ";\n"
                    "    }\n"
                    "    fprintf(stderr, \"%llx %x\\n\", (unsigned long long)hash, "
                    "(uint16_t)note);\n"
                    "}\n"
                    "#else\n"
                    "void step(int16_t note) { (void)note; }\n"
                    "#endif\n"
                    "int16_t between(int16_t least, int16_t most) {\n"
                    "    return (int16_t)(least + b80_random() % (uint16_t)(most - least + 1));\n"
                    "}\n"
                    "void scribble(void) {\n"
                    "    for (uint8_t y = 0; y < H; y++)\n"
                    "        for (uint8_t column = 0; column < W / 8; column++)\n"
                    "            b80_pixel_xor(column * 8 + (b80_random() & 7), y);\n"
                    "    for (uint8_t i = 0; i < 96; i++)\n"
                    "        b80_colour(i & 31, i / 4, 9, 3, b80_random() & 127);\n"
                    "}\n"
                    "/* Near an edge as often as not, and now and then very far away. */\n"
                    "int16_t place(int16_t size, int16_t screen) {\n"
                    "    switch (b80_random() & 15) {\n"
                    "    case 0: return (int16_t)b80_random();\n"
                    "    case 1: return between(-300, 600);\n"
                    "    case 2: case 3: case 4: return between(-size - 8, 1);\n"
                    "    case 5: case 6: case 7: return between(screen - size - 1, screen + 1);\n"
                    "    default: return between(0, screen - 1);\n"
                    "    }\n"
                    "}\n";

static uint64_t hash_rows(uint64_t hash, const uint8_t (*rows)[FRAME_COLUMNS], int32_t stride,
                          const Target *target) {
    for (int32_t y = 0; y < target->height; y += stride) {
        for (int32_t column = 0; column < target->width / 8; column += 8) {
            uint64_t word = 0;
            memcpy(&word, &rows[y][column], sizeof word);
            hash = (hash ^ word ^ hash >> 32) * HASH_PRIME;
        }
    }
    return hash;
}

static uint64_t hash_screen(const Frame *frame) {
    const uint64_t hash = hash_rows(0, frame->bitmap, 1, frame->target);
    return frame->target->layout == SCREEN_SPECTRUM
               ? hash_rows(hash, frame->attributes, 8, frame->target)
               : hash;
}

static int32_t page_size(const Target *target) {
    return target->width * target->height / 8 * (target->layout == SCREEN_SPECTRUM ? 9 : 8) / 8;
}

/* The screen, the stacks, and the variables and self-changing code of the game and the engine. */
typedef struct {
    bool writable[0x10000];
    int32_t stray;
} Guard;

static void watch_write(void *user, G_GNUC_UNUSED int64_t time, uint16_t address,
                        G_GNUC_UNUSED uint8_t value) {
    Guard *guard = user;
    if (!guard->writable[address])
        guard->stray = address;
}

static Guard *guard_new(const Game *game, int32_t pages) {
    Guard *guard = g_new0(Guard, 1);
    guard->stray = -1;
    for (int32_t page = 0; page < pages; page++)
        memset(guard->writable + game->target->pages[page], true, page_size(game->target));
    for (guint i = 0; i < game->blocks->len; i++) {
        const GameBlock *block = &g_array_index(game->blocks, GameBlock, i);
        if (!g_str_has_prefix(block->owner, "sprite") && !g_str_has_prefix(block->owner, "font") &&
            !g_str_has_prefix(block->label, "canvas_") && !g_str_equal(block->label, "b80_vectors"))
            memset(guard->writable + block->address, true, block->size);
    }
    return guard;
}

static void assert_pages_same(Machine *machine) {
    const Target *target = machine_target(machine);
    const uint8_t *first = machine_bank(machine, machine_bank_at(machine, target->pages[0]));
    const uint8_t *second = target->banked ? machine_bank(machine, target->second_bank) : first;
    assert_memory_equal(first + target->pages[0] % 0x4000, second + target->pages[1] % 0x4000,
                        page_size(target));
}

static void assert_steps_agree(const char *dir, const char *target, int32_t pages) {
    g_autofree char *host_name = g_strconcat("host:", target, NULL);
    g_autoptr(Play) host = play_start(dir, host_name, NULL);
    play_to_return(host, 5000);
    g_autofree char *log = play_messages(host);

    g_autoptr(Play) play = play_start(dir, target, &(MachineOptions){.no_contention = true});
    Machine *machine = play->machine;
    g_autofree Guard *guard = guard_new(play->game, pages);
    machine_on_frame(machine, NULL, NULL);
    machine_on_memory_write(machine, watch_write, guard);
    const int32_t step = machine_symbol(machine, "_step");
    int32_t count = 0;
    for (char *line = log; *line; line++, count++) {
        const uint64_t hash = g_ascii_strtoull(line, &line, 16);
        const uint64_t note = g_ascii_strtoull(line, &line, 16);
        if (*line != '\n')
            FAIL_TEST("%s: the host said %.200s", dir, line);
        if (!machine_run_to(machine, step, 2000) || guard->stray >= 0 ||
            hash != hash_screen(machine_screen(machine)) || note != machine_get(machine, REG_HL))
            FAIL_TEST("%s on %s: step %d differs; its note is %d for %d; stray write: %d", dir,
                      target, count, machine_get(machine, REG_HL), (int32_t)note, guard->stray);
        if (pages == 2)
            assert_pages_same(machine);
        /* An interrupt here would otherwise make one step look like two. */
        machine_run_to(machine, machine_peek_word(machine, machine_get(machine, REG_SP)), 2);
    }
    assert_true(count > 0);
    assert_int_equal(machine_lost_interrupts(machine), 0);
    machine_on_memory_write(machine, NULL, NULL);
}

static char *folder(const char *settings, const char *code) {
    g_autofree char *whole = g_strconcat(PRELUDE, code, NULL);
    return game_folder("canvas", settings, whole);
}

static const char *const TARGETS[] = {"zx48", "ti86", "zx128"};
static const char *const FORMS[] = {"smallest", "shifted", "preshifted", "compiled", "unrolled"};
static const char *const PUTS[] = {"b80_put(frame, x, y)", "b80_put_or(frame, x, y)",
                                   "b80_put_xor(frame, x, y)", "b80_put_aligned(frame, x >> 3, y)"};

/* A scene that is linked but never shown makes the canvas draw on both pages. */
static const char VIEW[] = "[view]\nwindow = 0 0 32 32\n[map m]\nfile = map.png\n";
static const char MAP_SCENE[] = "void scene(void) { b80_map_use(&map_m); b80_present(); }";

static void sprites_agree_at_every_position(G_GNUC_UNUSED void **state) {
    g_autofree char *dir =
        folder("[sprite a]\nfile = a.png\n",
               "int main(void) {\n"
               "    scribble();\n"
               "    for (int16_t y = -6; y <= H; y++) {\n"
               "        for (int16_t x = -12; x <= W; x++) {\n"
               "            b80_put(sprite_a, x, y);\n"
               "            b80_put_or(sprite_a, W - 12 - x, y);\n"
               "            b80_put_xor(sprite_a, x, H - 6 - y);\n"
               "            if (!(x & 7)) b80_put_aligned(sprite_a, (W - x) >> 3, H - y);\n"
               "            step(x);\n"
               "        }\n"
               "    }\n"
               "}");
    sheet_write(dir, "a.png", SHEET_NOISE, 1, 11, 5, 1);
    assert_steps_agree(dir, "zx48", 1);
    assert_steps_agree(dir, "ti86", 1);
}

/* Two sprites, each of a random size, style and form, drawn in a random choice of modes. */
static void try_sprites(uint32_t seed, const char *target, const char *view) {
    const char *scene =
        seed % 2 ? "void scene(void) { b80_place(sprite_s0, 0, 0); b80_present(); }" : MAP_SCENE;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) settings = g_string_new(view);
    int32_t sizes[2][2];
    for (int32_t i = 0; i < 2; i++) {
        const int32_t form = (int32_t)(seed / 3 + i * g_rand_int_range(random, 0, 5)) % 5;
        const int32_t area = form <= 1 ? 64 * 64 : form == 4 ? 40 : 120;
        const int32_t wide = g_rand_boolean(random);
        sizes[i][wide] = g_rand_int_range(random, 1, MIN(area / 3, 64) + 1);
        sizes[i][!wide] = g_rand_int_range(random, 1, MIN(area / sizes[i][wide], 64) + 1);
        const char *const inks[] = {"none", "none", "red", "bright cyan\nink_on = light"};
        g_string_append_printf(settings, "[sprite s%d]\nfile = %d.png\nmirror = yes\n", i, i);
        g_string_append_printf(settings, "size = %dx%d\nform = %s\nink = %s\n", sizes[i][0],
                               sizes[i][1], FORMS[form], inks[g_rand_int_range(random, 0, 4)]);
    }
    g_autoptr(GString) code =
        g_string_new("int main(void) {\n"
                     "    scribble();\n"
                     "    for (uint16_t i = 0; i < 150; i++) {\n"
                     "        const b80_sprite *frame = i & 1 ? sprite_s0 : sprite_s1_mirrored;\n"
                     "        int16_t x, y;\n");
    const int32_t modes = g_rand_int_range(random, 1, 16);
    for (int32_t mode = 0; mode < 4; mode++)
        if (modes >> mode & 1)
            g_string_append_printf(code,
                                   "x = place(frame->width, W); y = place(frame->height, H);\n"
                                   "b80_fill(x, y, 9, 9, B80_INVERT); %s; step(x);\n",
                                   PUTS[mode]);
    g_string_append(code, "}}\n");
    g_string_append(code, *view ? scene : "");
    g_autofree char *dir = folder(settings->str, code->str);
    sheet_write(dir, "map.png", SHEET_SPARSE, 1, 32, 32, 1);
    for (int32_t i = 0; i < 2; i++)
        sheet_write(dir, i ? "1.png" : "0.png", g_rand_int_range(random, 0, SHEET_STYLES), seed + i,
                    sizes[i][0], sizes[i][1], 1);
    assert_steps_agree(dir, target, *view ? 2 : 1);
}

static void random_sprites_agree(G_GNUC_UNUSED void **state) {
    for (uint32_t seed = 0; seed < seed_count(15); seed++)
        try_sprites(seed, TARGETS[seed % 3], "");
}

static void the_largest_sprite_agrees(G_GNUC_UNUSED void **state) {
    for (int32_t form = 0; form < 4; form++) {
        g_autofree char *settings =
            g_strdup_printf("[sprite a]\nfile = a.png\nform = %s\n", FORMS[form]);
        g_autofree char *dir = folder(settings, "int main(void) {\n"
                                                "    scribble();\n"
                                                "    for (uint8_t i = 0; i < 80; i++) {\n"
                                                "        int16_t x = place(64, W);\n"
                                                "        b80_put(sprite_a, x, place(64, H));\n"
                                                "        step(x);\n"
                                                "    }\n"
                                                "}");
        sheet_write(dir, "a.png", SHEET_BLOTS, 5, 64, 64, 1);
        assert_steps_agree(dir, form == 0 ? "ti86" : "zx48", 1);
    }
}

static void pixels_agree_at_every_position(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = folder(
        "",
        "int main(void) {\n"
        "    uint8_t y = 0;\n"
        "    scribble();\n"
        "    do {\n"
        "        uint16_t sum = 0;\n"
        "        for (uint8_t pass = 0; pass < 4; pass++) {\n"
        "            uint8_t x = 0;\n"
        "            do {\n"
        "                const uint8_t *byte = b80_pixel_address(x, y);\n"
        "                if (pass == 0) b80_pixel_xor(x, y);\n"
        "                if (pass == 1 + (x + y & 1)) b80_pixel_set(x, y);\n"
        "                if (pass == 2 - (x + y & 1)) b80_pixel_reset(x, y);\n"
        "                if (pass == 3) sum += sum + b80_pixel_test(x, y) + (byte ? *byte : 999);\n"
        "                sum ^= sum >> 8;\n"
        "            } while (++x);\n"
        "            step((int16_t)sum);\n"
        "        }\n"
        "    } while (++y);\n"
        "}");
    assert_steps_agree(dir, "zx48", 1);
    assert_steps_agree(dir, "ti86", 1);
}

static const char SHAPES_AND_TEXT[] =
    "const b80_font *const fonts[] = {&b80_font_8x8, &b80_font_4x6, &font_own};\n"
    "int16_t near(int16_t screen) { return b80_random() & 3 ? between(0, screen - 1)\n"
    "                                                       : between(-300, 500); }\n"
    "int main(void) {\n"
    "    step(b80_text(1, 2, \"!#\"));\n"
    "    for (uint16_t i = 0; i < 300; i++) {\n"
    "        int16_t x = near(W), y = near(H), u = near(W), v = near(H);\n"
    "        uint8_t pen = i % 3;\n"
    "        if (i % 100 == 0) { b80_clear(); step(0); scribble(); }\n"
    "        b80_line(x, y, i & 28 ? u : x, i & 14 ? v : y, pen); step(1);\n"
    "        x = place(20, W); y = place(20, H); u = place(4, i & 1 ? 30 : W); v = place(4, 20);\n"
    "        b80_fill(x, y, u, v, pen); step(2);\n"
    "        b80_colour(x >> 3, y >> 3, u >> 2, v, (uint8_t)i); step(3);\n"
    "        b80_pixel_set(u, v); b80_pixel_reset(x, y); step(4);\n"
    "        b80_font_use(fonts[pen]);\n"
    "        b80_text_pen(i >> 2 & 1);\n"
    "        x = place(40, W); y = place(8, H);\n"
    "        if (i & 2) { x &= ~7; y &= ~7; }\n"
    "        step(b80_text(x, y, \"\\\"!g~\\n\\xE9$W\"));\n"
    "        step(b80_number(x, y, b80_random() >> (i & 15), i % 11));\n"
    "    }\n"
    "    b80_line(0, 0, W - 1, H - 1, B80_INVERT); step(5);\n"
    "    b80_line(W - 1, 0, 0, 0, B80_INVERT); step(6);\n"
    "    b80_line(32767, -32768, -32700, 32767, B80_INVERT); step(7);\n"
    "    b80_fill(-32768, -9, 32767, 32767, B80_INVERT); step(8);\n"
    "    b80_fill(-5, 1, 32767, 32767, B80_INVERT); step(9);\n"
    "}";

static void try_shapes(const char *target, int32_t font_width, const char *view) {
    g_autofree char *settings =
        g_strdup_printf("%s[font own]\nfile = font.png\nsize = %dx11\n", view, font_width);
    g_autofree char *code = g_strconcat(SHAPES_AND_TEXT, *view ? MAP_SCENE : "", NULL);
    g_autofree char *dir = folder(settings, code);
    sheet_write(dir, "map.png", SHEET_SPARSE, 1, 32, 32, 1);
    sheet_write(dir, "font.png", SHEET_NOISE, 3, font_width, 11, 30);
    assert_steps_agree(dir, target, *view ? 2 : 1);
}

static void shapes_and_text_agree(G_GNUC_UNUSED void **state) {
    try_shapes("zx48", 5, "");
    try_shapes("zx128", 16, "");
    try_shapes("ti86", 19, "");
}

static void both_pages_are_drawn_beside_a_scene(G_GNUC_UNUSED void **state) {
    for (uint32_t seed = 0; seed < seed_count(5); seed++)
        try_sprites(seed * 3 + 1, seed % 5 == 1 || seed % 5 == 2 ? "ti86" : "zx128", VIEW);
    try_shapes("zx128", 9, VIEW);
    try_shapes("ti86", 3, VIEW);
}

/* Sprites wander over every edge of the window, in each form. */
static void scenes_draw_every_form(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) settings =
        g_string_new("[view]\nwindow = 16 8 96 48\nsprites = 5\n[map m]\nfile = map.png\n");
    for (int32_t form = 0; form < 5; form++)
        g_string_append_printf(settings, "[sprite s%d]\nfile = a.png\nform = %s\n", form,
                               FORMS[form]);
    g_autofree char *dir = game_folder(
        "canvas", settings->str,
        "const b80_sprite *const all[] = {sprite_s0, sprite_s1, sprite_s2, sprite_s3, sprite_s4};\n"
        "int main(void) {\n"
        "    b80_map_use(&map_m);\n"
        "    for (uint8_t picture = 0; picture < 60; picture++) {\n"
        "        for (uint8_t i = 0; i < 5; i++) {\n"
        "            const int16_t x = b80_random_below(112) - 14;\n"
        "            b80_place(all[i], x, b80_random_below(64) - 12);\n"
        "        }\n"
        "        b80_present();\n"
        "    }\n"
        "    b80_wait(); b80_wait();\n"
        "}");
    sheet_write(dir, "a.png", SHEET_NOISE, 1, 13, 10, 1);
    sheet_write(dir, "map.png", SHEET_BLOTS, 1, 96, 48, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++)
        assert_true(assert_same_pictures(dir, TARGETS[i], 600) > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_agree_at_every_position),
        cmocka_unit_test(random_sprites_agree),
        cmocka_unit_test(the_largest_sprite_agrees),
        cmocka_unit_test(pixels_agree_at_every_position),
        cmocka_unit_test(shapes_and_text_agree),
        cmocka_unit_test(both_pages_are_drawn_beside_a_scene),
        cmocka_unit_test(scenes_draw_every_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
