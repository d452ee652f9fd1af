/* The tape, read here by the format's layout, and loaded by Fuse into each model. */
#include "support/bulky.h"
#include "support/check.h"
#include "support/fuse.h"
#include "support/process.h"

#include <string.h>

#define ROMS "/usr/share/spectrum-roms/"

enum { SCREEN_BYTES = 6912, PICTURES = 9 };

static size_t word(const uint8_t *at) {
    return at[0] + 256U * at[1];
}

/* Checks each block's length and parity, and gives its flag and payload. */
static GPtrArray *read_blocks(const char *path) {
    g_autofree uint8_t *file = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(path, (char **)&file, &size, NULL));
    GPtrArray *blocks = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
    for (size_t at = 0; at < size; at += 2 + word(file + at)) {
        assert_in_range(word(file + at), 2, size - at - 2);
        uint8_t parity = 0;
        for (size_t i = 0; i < word(file + at); i++)
            parity ^= file[at + 2 + i];
        assert_int_equal(parity, 0);
        g_ptr_array_add(blocks, g_byte_array_append(g_byte_array_new(), file + at + 2,
                                                    (guint)word(file + at) - 1));
    }
    return blocks;
}

/* Black on white, so that it is shown as it is. */
static void write_screen(const char *dir, const char *name, uint8_t screen[SCREEN_BYTES],
                         guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (int32_t i = 0; i < SCREEN_BYTES; i++)
        screen[i] = i < 6144 ? (uint8_t)g_rand_int(random) : 0x38;
    game_file(dir, name, screen, SCREEN_BYTES);
}

static void the_tape_follows_the_format(G_GNUC_UNUSED void **state) {
    static const char LINE[] =
        "\xFF\x00\x0A\x1A\x00\xFD\xB0\"65023\":\xEF\"\"\xAF:\xF9\xC0\xB0\"65281\"\r";
    g_autofree char *dir =
        bulky_game("tape", "loading = wait.scr\n[game:zx]\nname = Café au lait\n", 3);
    uint8_t screen[SCREEN_BYTES];
    write_screen(dir, "wait.scr", screen, 0);
    g_autoptr(Game) game = must_build(dir, "zx48");
    g_autoptr(GPtrArray) blocks = read_blocks(game->path);
    GByteArray **block = (GByteArray **)blocks->pdata;
    assert_int_equal(blocks->len, 6);
    for (int32_t i = 0; i < 4; i += 2) {
        assert_int_equal(block[i]->len, 18);
        assert_memory_equal(block[i]->data, i ? "\0\3Cafe au la" : "\0\0Cafe au la", 12);
        assert_int_equal(word(block[i]->data + 12), block[i + 1]->len - 1);
        assert_int_equal(word(block[i]->data + 14), i ? 65281 : 10);
        assert_int_equal(word(block[i]->data + 16), i ? 32768 : block[1]->len - 1);
    }
    assert_int_equal(block[1]->len, sizeof LINE - 1);
    assert_memory_equal(block[1]->data, LINE, sizeof LINE - 1);
    assert_int_equal(block[4]->len, 1 + SCREEN_BYTES);
    assert_memory_equal(block[4]->data + 1, screen, SCREEN_BYTES);
    for (guint i = 3; i < blocks->len; i++)
        assert_int_equal(block[i]->data[0], 0xFF);
}

/* Loads the game into a model, and gives the value of an expression when main has returned, or
 * where `place` says. The game's symbols are the debugger's variables. */
static int32_t ask_fuse(const char *dir, const Game *game, const char *model, const char *place,
                        const char *expression, const char *option) {
    g_autofree char *path = g_strdup_printf("%.*s.fuse", (int)strlen(game->path) - 4, game->path);
    g_autofree char *symbols = NULL;
    assert_true(g_file_get_contents(path, &symbols, NULL, NULL));
    g_autoptr(GString) script = g_string_prepend(fuse_load_script(option ? 20000 : 1500), symbols);
    /* A +2A's own system would choose the last of its four ROMs, where Fuse expects BASIC. */
    if (g_strv_contains(LIST("plus2a", "plus3"), model))
        fuse_break(script, "out 0x1ffd 4\nout 0x7ffd 16\ncontinue",
                   "time 0 if spectrum:frames == 50");
    g_autofree char *commands = g_strdup_printf("print %s\nexit 0", expression);
    fuse_break(script, commands, "%s", place ? place : "$b80exit if z80:im == 2");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "--machine", model, "--tape", game->path, NULL);
    const char *const *roms = LIST("plus2-0", "plus2-1", "plus2a-0", "plus2a-3", "plus2a-1",
                                   "plus2a-2", "plus3-0", "plus3-3", "plus3-1", "plus3-2");
    for (const char *const *rom = roms; *rom; rom++) {
        g_autofree char *name = g_strconcat("--rom-", *rom, NULL);
        g_strv_builder_add_many(builder, name, ROMS "opense.rom", NULL);
    }
    g_strv_builder_add_many(builder, option, NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autoptr(GArray) numbers =
        fuse_run(dir, game->target, script->str, (const char *const *)arguments);
    if (numbers->len != 1)
        FAIL_TEST("%s did not get there on the %s", game->path, model);
    return g_array_index(numbers, int32_t, 0);
}

static void a_full_48k_loads_over_basic_on_every_model(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = bulky_game("tape-full", "", 81);
    g_autoptr(Game) game = must_build(dir, "zx48");
    assert_true(g_array_index(game->blocks, GameBlock, 0).address < 0x5D00);
    const char *const *models = LIST("48", "128", "plus2a");
    for (const char *const *model = models; *model; model++)
        assert_int_equal(ask_fuse(dir, game, *model, NULL, "[$verdict]", NULL), 1);
    /* And pulse by pulse, as from a real tape. */
    assert_int_equal(ask_fuse(dir, game, "48", NULL, "[$verdict]", "--no-traps"), 1);
}

/* The C fills the fixed memory and bank 0, and pictures of noise fill the other banks. */
static void a_full_128k_loads_on_every_model(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) settings = g_string_new("[game:zx128]\nsources = *.c\n");
    g_autoptr(GString) code =
        g_string_new("#include \"assets.h\"\nuint16_t sum;\n"
                     "static void add(const b80_picture *picture) {\n"
                     "    b80_picture_show(picture);\n"
                     "    for (uint8_t *at = (uint8_t *)0x4000; at != (uint8_t *)0x5B00; at++)\n"
                     "        sum += *at; }\n"
                     "void add_all(void) {");
    for (int32_t i = 0; i < PICTURES; i++) {
        g_string_append_printf(settings, "[picture p%d]\nfile = %d.scr\n", i, i);
        g_string_append_printf(code, "add(&picture_p%d);", i);
    }
    g_autofree char *dir = bulky_game("tape-banks", settings->str, 76);
    g_string_append(code,
                    "}\nint check(void);\nint main(void) { check(); add_all(); return 0; }\n");
    game_file(dir, "pictures.c", code->str, -1);
    g_free(process_run(dir, NULL, LIST("sed", "-i", "s/int main/int check/", "main.c")));
    uint16_t sum = 0;
    for (int32_t i = 0; i < PICTURES; i++) {
        g_autofree char *name = g_strdup_printf("%d.scr", i);
        uint8_t screen[SCREEN_BYTES];
        write_screen(dir, name, screen, (guint32)i);
        for (int32_t j = 0; j < SCREEN_BYTES; j++)
            sum += screen[j];
    }
    g_autoptr(Game) game = must_build(dir, "zx128");
    const char *const *models = LIST("128", "plus2", "plus2a", "plus3");
    for (const char *const *model = models; *model; model++)
        assert_int_equal(ask_fuse(dir, game, *model, NULL,
                                  "[$verdict] * 65536 + [$sum + 1] * 256 + [$sum]", NULL),
                         0x10000 + sum);
}

/* BASIC prints the message's first letters, "Th", with the glyphs of the ROM's font. */
static void a_128k_game_says_so_on_a_48k(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = bulky_game("tape-wrong", "", 1);
    g_autoptr(Game) game = must_build(dir, "zx128");
    g_autoptr(GString) found = g_string_new("0");
    for (int32_t row = 0; row < 8; row++) {
        g_string_append(found, " || (1");
        for (int32_t i = 0; i < 16; i++)
            g_string_append_printf(found, " && [%d] == [%d]",
                                   0x4000 + 32 * row + i / 8 + 256 * (i % 8),
                                   0x3C00 + 8 * "Th"[i / 8] + i % 8);
        g_string_append(found, ")");
    }
    assert_int_equal(
        ask_fuse(dir, game, "48", "time 0 if spectrum:frames == 300", found->str, NULL), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tape_follows_the_format),
        cmocka_unit_test(a_full_48k_loads_over_basic_on_every_model),
        cmocka_unit_test(a_full_128k_loads_on_every_model),
        cmocka_unit_test(a_128k_game_says_so_on_a_48k),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
