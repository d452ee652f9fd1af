/* Objects and properties, read by a game on each machine and on the host. */
#include "support/art.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/play.h"

#define SETTINGS "[map yard]\nfile = yard.tmx\n[map copy]\nfile = yard.tmj\nignore = Things\n"

static const char CODE[] =
    "#include <string.h>\n"
    "uint16_t wrong, checked;\n"
    "#define CHECK(test) checked++; if (!wrong && !(test)) wrong = checked;\n"
    "int main(void) {\n"
    "    const tiled_map *map = &properties_yard;\n"
    "    const tiled_object *o = map->objects;\n"
    "    uint8_t kind;\n"
    "    CHECK(o == objects_yard && map->object_count == 4 && objects_yard_count == 4)\n"
    "    CHECK(map->exit == o + 2 && map->time == 100000)\n"
    "    CHECK(!strcmp(map->title, \"Caf\\303\\251 \\\"*/ \\\\n %s?\\?/\\\"\"))\n"
    "    CHECK(properties_copy.object_count == 0 && !properties_copy.exit)\n"
    "    CHECK(o->type == CLASS_HERO && o->x == 4 && o->y == 10 && o->width == 300)\n"
    "    CHECK(!strcmp(o->name, \"start\") && !strcmp(o->speech, \"two\\nlines\"))\n"
    "    CHECK(o->_2nd_wind == -1.5F && o->goal == o + 2 && o->move == ENUM_GAIT_HOP)\n"
    "    CHECK(o->static_ == 0xFF102030 && o->stats_lives == 3 && !strcmp(o->x_, \"next.tmx\"))\n"
    "    o++;\n"
    "    CHECK(o->type == CLASS_COIN && o->x == 16 && o->y == 8 && o->tile == 2)\n"
    "    CHECK(o->speed == -2 && o->secret && o->score == 300 && !strcmp(o->name, \"prize\"))\n"
    "    CHECK(!o->goal && !*o->speech && o->move == ENUM_GAIT_NONE && sizeof o->speed == 1)\n"
    "    o++;\n"
    "    CHECK(o->type == CLASS_BIG_DOOR && o->flip == 1 && o->y == 8 && o->height == 16)\n"
    "    o++;\n"
    "    CHECK(o->type == CLASS_NONE && o->point_count == 3 && o->x == 7 && o->y == 6)\n"
    "    CHECK(o->points[1].x == 15 && o->points[2].y == 17)\n"
    "    CHECK(tile_properties[0].type == CLASS_NONE && !b80_tile_flags[0])\n"
    "    for (kind = 0; tile_properties[kind].type != CLASS_WALL; kind++) {}\n"
    "    CHECK(tile_properties[kind].solid && b80_tile_flags[kind] == B80_SOLID)\n"
    "    for (kind = 0; tile_properties[kind].drag == 0; kind++) {}\n"
    "    CHECK(tile_properties[kind].drag == 0.25F && tile_properties[kind].score == 300)\n"
    "    return 0;\n"
    "}\n";

static void a_game_reads_every_type(G_GNUC_UNUSED void **state) {
    static const char *const TARGETS[] = {"zx48", "zx128", "ti86", "host:zx128"};
    g_autofree char *dir = game_folder("tables with 'quotes' \"*\" é", SETTINGS, CODE);
    art_copy_files(dir);
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++) {
        g_autoptr(Play) play = play_start(dir, TARGETS[i], NULL);
        play_to_return(play, 20);
        assert_int_equal(play_variable(play, "checked", 2), 17);
        assert_int_equal(play_variable(play, "wrong", 2), 0);
    }
}

static void a_game_pays_only_for_the_tables_that_it_reads(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder("tables-unused", SETTINGS,
                                       "int main(void) { return tile_properties[1].score; }");
    art_copy_files(dir);
    g_autoptr(Game) game = must_build(dir, "zx48");
    assert_int_equal(game_symbol(game, "_objects_yard"), -1);
    assert_int_not_equal(game_symbol(game, "_tile_properties"), -1);
}

static void any_name_compiles(G_GNUC_UNUSED void **state) {
    static const char *const NAMES[] = {
        "",
        " ",
        "int",
        "bool",
        "NULL",
        "INT8_MAX",
        "B80_SOLID",
        "linux",
        "type",
        "x",
        "a b",
        "a-b",
        "a_b",
        "*/",
        "&quot;; }",
        "&#233;t&#233;",
        "&#26085;&#26412;",
        "__asm",
        "9",
        "\\",
        "none",
        "None",
        "%n%s",
        "a&#10;b",
        "&#9;x",
        "a name so long that it passes what any symbol of SDCC's assembler and linker can hold, 1",
        "a name so long that it passes what any symbol of SDCC's assembler and linker can hold, 2"};
    g_autoptr(GString) map =
        g_string_new("<map width='1' height='1' tilewidth='8' tileheight='8'><objectgroup>");
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        g_string_append_printf(
            map,
            "<object name=\"%s\" type=\"%s\"><properties><property name=\"%s\" value=\"%s\"/>"
            "<property name='mixed' type='%s' value='1'/>"
            "<property name='e' propertytype=\"%s\" value=\"%s\"/></properties></object>",
            NAMES[i], NAMES[i], NAMES[i], NAMES[i],
            (const char *[]){"int", "string", "bool", "float", "object"}[i % 5], NAMES[i],
            NAMES[i]);
    g_autofree char *dir = game_folder(
        "tables-names", "[map m]\nfile = m.tmx\n",
        "uint8_t ok;\nint main(void) { ok = objects_m[13].name[1] == '/' && objects_m[15].type == "
        "CLASS_ETE && objects_m[2].mixed == 1 && *objects_m[2].int_ == 'i'; return 0; }");
    game_file(dir, "m.tmx", g_string_append(map, "</objectgroup></map>")->str, -1);
    for (int native = 0; native < 2; native++) {
        g_autoptr(Play) play = play_start(dir, native ? "host:zx48" : "zx48", NULL);
        play_to_return(play, 20);
        assert_int_equal(play_variable(play, "ok", 1), 1);
    }
}

static void a_build_notes_every_file_and_previews_fitted_art(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = game_folder("tables-inputs", SETTINGS, "int main(void) { return 0; }");
    art_copy_files(dir);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Game) game =
        game_build(&(BuildOptions){.dir = dir, .target = "ti86", .inputs = inputs}, NULL);
    assert_non_null(game);
    g_ptr_array_add(inputs, NULL);
    g_autofree char *all = g_strjoinv("\n", (char **)inputs->pdata);
    assert_says(all, "tiles.tsx");
    assert_says(all, "tiles.png");
    assert_says(all, "coin.tx");
    assert_says(game->report, "map yard: fitted to dark and light");
    g_autofree char *preview = g_build_filename(dir, "build/ti86/previews/map-yard.png", NULL);
    assert_true(g_file_test(preview, G_FILE_TEST_EXISTS));
}

static void the_examples_bats_fly_between_its_walls(G_GNUC_UNUSED void **state) {
    g_autoptr(Play) host = play_start(SOURCE_DIR "/examples/objects", "host:zx48", NULL);
    g_autoptr(Play) play = play_start(SOURCE_DIR "/examples/objects", "zx48", NULL);
    play_frames(host, 300);
    play_frames(play, 300);
    g_autofree char *misuses = play_messages(host);
    assert_string_equal(misuses, "");
    assert_true(play->pictures->len > 100);
    /* Each Bat is five bytes, and starts with its x. */
    uint8_t bats[3][5];
    assert_true(machine_read_variable(play->machine, "bats", bats, sizeof bats, NULL));
    for (int32_t i = 0; i < 3; i++)
        assert_in_range(bats[i][0] | bats[i][1] << 8, 8, 112);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_reads_every_type),
        cmocka_unit_test(a_game_pays_only_for_the_tables_that_it_reads),
        cmocka_unit_test(any_name_compiles),
        cmocka_unit_test(the_examples_bats_fly_between_its_walls),
        cmocka_unit_test(a_build_notes_every_file_and_previews_fitted_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
