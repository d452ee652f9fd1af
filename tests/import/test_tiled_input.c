/* Tiled files as editors save them, and as they get damaged. */
#include "features/map_tables.h"
#include "fit/kinds.h"
#include "support/art.h"
#include "support/check.h"
#include "support/paths.h"

#include <string.h>

#define MAP "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'>\n"
#define TILES "<tileset firstgid='1' source='tiles.tsx'/>\n"
#define LAYER(data) "<layer name='Main' width='2' height='2'>" data "</layer></map>"
#define CSV(text) LAYER("<data encoding='csv'>" text "</data>")
#define OBJECT(text) "<objectgroup>" text "</objectgroup></map>"
#define JSON_MAP "{'width':2,'height':2,'tilewidth':8,'tileheight':8,"
#define JSON_TILES "'tilesets':[{'firstgid':1,'source':'tiles.tsx'}],"
#define JSON_LAYER(text)                                                                           \
    "'layers':[{'type':'tilelayer','name':'Main','width':2,'height':2," text "}]}"

/* JSON is written here with single quotes. */
static char *write_map(const char *dir, const char *text) {
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    return art_write(dir, *text == '{' ? "map.json" : "map.tmx", quoted);
}

static void faults_name_the_file_place_and_cause(G_GNUC_UNUSED void **state) {
    static const char *const CASES[][3] = {
        {MAP TILES CSV("1,2,9,4"),
         "map.tmx:3: in \"Main\": column 0, row 1: tile 9 would be ID 8 of tileset \"tiles\", "
         "which has 8 tiles",
         ""},
        {JSON_MAP JSON_TILES JSON_LAYER("'data':[1,2,3,2147483700]"),
         "map.json: in \"Main\": column 1, row 1: tile 52", ""},
        {MAP CSV("0,1,0,0"), "column 1, row 0: tile 1 is in no tileset", ""},
        {MAP
         "<tileset firstgid='1' name='t' tilewidth='8'><image source='tiles.png'/></tileset>" CSV(
             "1,1,1,1"),
         "map.tmx:2: in \"t\": \"tileheight\" is missing", ""},
        {MAP "<tileset firstgid='1' name='t' tilewidth='8' tileheight='0'><image "
             "source='tiles.png'/></tileset>" CSV("1,1,1,1"),
         "\"tileheight\" is \"0\"; it must be a number from 1", ""},
        {MAP "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'><image "
             "source='lost.png'/></tileset>" CSV("0,0,0,1"),
         "lost.png: No such file", ""},
        {MAP "<tileset firstgid='1' source='lost.tsx'/>" CSV("0,0,0,1"), "map.tmx: its tileset ",
         ""},
        {MAP TILES CSV("1,2,3"), "has too few tiles for its size of 2x2", ""},
        {MAP TILES CSV("1,2,3,4,5"), "has too many tiles", ""},
        {MAP TILES CSV("1,2,x,4"), "is damaged", ""},
        {MAP TILES CSV("1,2,-3,4"), "is damaged", ""},
        {MAP TILES LAYER("<data encoding='base64' compression='zlib'>AAAAAAAA</data>"),
         "is damaged", ""},
        {MAP TILES LAYER("<data encoding='base64' compression='zstd'>AAAAAAAA</data>"),
         "is damaged", ""},
        {MAP TILES LAYER("<data encoding='base64' compression='lzma'>AAAA</data>"),
         "\"base64 lzma\" is unknown", ""},
        {MAP TILES "<layer", "map.tmx:3: this is not valid XML", ""},
        {JSON_MAP "\n'layers':[}", "map.json:2:11: this is not valid JSON", ""},
        {"<tileset name='t'/>", "this is not a Tiled map", ""},
        {"{'frames':[]}", "this is not a Tiled map", ""},
        {"<map orientation='staggered'/>", "the map is staggered", ""},
        {"<!DOCTYPE map [<!ENTITY t SYSTEM 'tiles.tsx'>]>" MAP "&t;</map>",
         "the XML entity \"t\" is not allowed", ""},
        {"<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]>" MAP "&b;</map>",
         "the XML entity \"a\" is not allowed", ""},
        {MAP OBJECT("<object x='near'/>"), "map.tmx:2: \"x\" is \"near\"; it must be a number", ""},
        {MAP OBJECT("<object template='lost.tx'/>"), "map.tmx: its template ", ""},
        {MAP OBJECT("<object template='map.tmx'/>"), "it has no object", ""},
        {MAP OBJECT("<object><properties><property name='hp' type='int' "
                    "value='lots'/></properties></object>"),
         "in \"hp\": \"value\" is \"lots\"", ""},
        {MAP TILES CSV("1,2,3,4"), "`layers` names \"Mian\", but the layers are: Main",
         "layers=Mian"},
        {MAP TILES CSV("1,2,3,4"), "no tile matches \"8-9\" in `hide_tiles`", "hide_tiles=8-9"},
    };
    g_autofree char *dir = scratch_dir("tiled-faults");
    art_copy_files(dir);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *path = write_map(dir, CASES[i][0]);
        g_autofree char *message = art_refusal(path, CASES[i][2]);
        assert_says(message, path);
        assert_says(message, CASES[i][1]);
    }
}

/* All that a game would get from a map. */
static char *describe(const char *path, const char *settings) {
    g_autoptr(Map) map = art_read(path, settings);
    g_autoptr(GArray) kinds = kinds_new();
    g_autoptr(Level) level = art_fit(path, settings, true, kinds);
    MapTables tables = map_tables_new();
    GString *text = g_string_new(NULL);
    map_tables_add_map(&tables, map, "m");
    map_tables_add_kinds(&tables, kinds);
    records_declare(tables.records, text);
    records_define(tables.records, text);
    records_free(tables.records);
    for (int32_t i = 0; i < level->columns * level->rows; i++) {
        g_autofree char *cell = g_base64_encode(
            (const guchar *)&g_array_index(level->cells, Cell, level->grid[i]), sizeof(Cell));
        g_string_append(text, cell);
    }
    return g_string_free(text, FALSE);
}

static void resave(const char *dir, const char *name, const char *start, const char *from,
                   const char *to) {
    g_autofree char *path = g_build_filename(ART_FILES, name, NULL), *contents = NULL;
    assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_autoptr(GString) text = g_string_new(contents);
    g_string_replace(text, from, to, 0);
    g_free(art_write(dir, name, g_string_prepend(text, start)->str));
}

static void the_way_a_file_was_saved_changes_nothing(G_GNUC_UNUSED void **state) {
    static const char *const WAYS[][3] = {
        {"", "\n", "\r\n"},
        {"", "\n", "\r"},
        {"\xEF\xBB\xBF", "\n", "\r\n"},
        {"", ">\n", ">\n\t\t"},
        {"", ",\n", " ,  \n\t"},
        {"", ">\n", ">"},
        {"", "<map", "<!DOCTYPE map SYSTEM \"map.dtd\"><!-- c --><map"}};
    static const char *const FILES[] = {"yard.tmx", "yard.tmj", "tiles.tsx", "coin.tx"};
    g_autofree char *dir = scratch_dir("tiled-saved");
    g_autofree char *expected = describe(ART_FILES "/yard.tmx", "");
    art_copy_files(dir);
    for (size_t way = 0; way < G_N_ELEMENTS(WAYS); way++) {
        for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
            resave(dir, FILES[i], WAYS[way][0], WAYS[way][1], WAYS[way][2]);
        for (size_t i = 0; i < 2; i++) {
            g_autofree char *path = g_build_filename(dir, FILES[i], NULL);
            g_autofree char *actual = describe(path, "");
            assert_string_equal(actual, expected);
        }
    }
}

static void old_and_new_spellings_agree(G_GNUC_UNUSED void **state) {
#define INNER "'tilesets':[{'firstgid':1,'image':'tiles.png','tilewidth':8,'tileheight':8,"
    static const char *const FORMS[] = {
        MAP "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.png'/>"
            "<tile id='1' class='ice'><properties><property name='slip' type='int' value='7'/>"
            "</properties></tile></tileset>" LAYER(
                "<data><tile gid='2'/><tile/><tile gid='536870920'/><tile gid='1'/></data>"),
        JSON_MAP INNER
        "'tiles':{'1':{'type':'ice'}},'tileproperties':{'1':{'slip':'7'}},"
        "'tilepropertytypes':{'1':{'slip':'int'}}}]," JSON_LAYER("'data':[2,0,536870920,1]"),
        JSON_MAP INNER
        "'tiles':[{'id':1,'type':'ice','properties':[{'name':'slip','type':'int','value':7}]}]}]"
        "," JSON_LAYER("'encoding':'base64','compression':'','data':'AgAAAAAAAAAIAAAgAQAAAA=='"),
    };
    g_autofree char *dir = scratch_dir("tiled-versions"), *expected = NULL;
    art_copy_files(dir);
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++) {
        g_autofree char *path = write_map(dir, FORMS[i]);
        g_autofree char *actual = describe(path, "");
        assert_says(actual, "{1, 7}");
        assert_string_equal(actual, expected ? expected : (expected = g_strdup(actual)));
    }
}

static void a_picture_that_no_tile_needs_may_be_missing(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("tiled-unused");
    art_copy_files(dir);
    g_autofree char *path =
        write_map(dir, MAP TILES "<tileset firstgid='9' tilewidth='8' tileheight='8'><image "
                                 "source='lost.png'/></tileset>" CSV("1,2,3,4"));
    g_autoptr(Level) level = art_fit(path, "", true, NULL);
    assert_int_equal(level->cells->len, 5);
}

static void a_project_gives_the_defaults_of_classes(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("tiled-project");
    g_autofree char *project = art_write(
        dir, "game.tiled-project",
        "{\"propertyTypes\": [{\"name\": \"Bat\", \"type\": \"class\", \"members\": ["
        "{\"name\": \"hp\", \"type\": \"int\", \"value\": 9},"
        "{\"name\": \"look\", \"type\": \"class\", \"propertyType\": \"Look\", \"value\": {}}]},"
        "{\"name\": \"Look\", \"type\": \"class\", \"members\": ["
        "{\"name\": \"tint\", \"type\": \"color\", \"value\": \"#00000005\"}]}]}");
    g_autofree char *settings = g_strconcat("project=", project, NULL);
    g_autofree char *path = write_map(
        dir, JSON_MAP
        "'layers':[{'type':'objectgroup','objects':[{'type':'Bat'},{'type':'Bat','properties':["
        "{'name':'look','type':'class','propertytype':'Look','value':{'tint':'#00000006'}}]}]}]}");
    g_autofree char *text = describe(path, settings);
    assert_says(text, "uint8_t hp;\n    uint32_t look_tint;");
    assert_says(text, "{1, 0, 0, 0, 0, 0, 9, 5},\n    {1, 0, 0, 0, 0, 0, 9, 6}");
}

static void objects_move_with_an_infinite_maps_origin(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("tiled-infinite");
    art_copy_files(dir);
    g_autofree char *path =
        write_map(dir, "<map width='99' height='1' tilewidth='8' tileheight='8' infinite='1'>" TILES
                       "<layer><data encoding='csv'><chunk x='-2' y='17' width='1' "
                       "height='1'>1</chunk></data></layer>"
                       "<layer><data encoding='csv'/></layer>" OBJECT("<object x='-16' y='136'/>"));
    g_autoptr(Map) map = art_read(path, "");
    const MapObject *object = map->objects->pdata[0];
    assert_true(map->width == 128 && map->height == 128);
    assert_true(object->box.x == 112 && object->box.y == 8);
    g_autoptr(Picture) picture = art_draw(map, 0);
    assert_int_equal(picture_at(picture, 112, 8)->red, 205);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_name_the_file_place_and_cause),
        cmocka_unit_test(the_way_a_file_was_saved_changes_nothing),
        cmocka_unit_test(old_and_new_spellings_agree),
        cmocka_unit_test(a_picture_that_no_tile_needs_may_be_missing),
        cmocka_unit_test(a_project_gives_the_defaults_of_classes),
        cmocka_unit_test(objects_move_with_an_infinite_maps_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
