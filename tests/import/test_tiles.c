/* What tiles give a level besides their looks: kinds, animations and stamps. */
#include "base/colour.h"
#include "fit/kinds.h"
#include "support/art.h"
#include "support/check.h"
#include "support/paths.h"

#define YARD ART_FILES "/yard.tmx"

static const Kind *kind_at(const Level *level, const GArray *kinds, int32_t x, int32_t y) {
    return &g_array_index(kinds, Kind, cell_at(level, x, y)->kind);
}

static void kinds_come_from_every_layer(G_GNUC_UNUSED void **state) {
    g_autoptr(GArray) kinds = kinds_new();
    g_autoptr(Level) level = art_fit(YARD, "", true, kinds);
    assert_int_equal(cell_at(level, 8, 0)->kind, 0);
    assert_int_equal(kind_at(level, kinds, 0, 16)->flags, 1);
    assert_int_equal(kind_at(level, kinds, 8, 8)->flags, 2);
    assert_int_equal(kind_at(level, kinds, 24, 8)->flags, 1); /* from its hidden layer */
    const Kind *coin_in_water = kind_at(level, kinds, 16, 16);
    assert_string_equal(coin_in_water->class, "coin");
    assert_int_equal(json_object_size(coin_in_water->properties), 2);

    /* A second map shares them. */
    guint count = kinds->len;
    g_autoptr(Level) again = art_fit(YARD, "ignore=collision", true, kinds);
    assert_int_equal(kinds->len, count);
    assert_int_equal(cell_at(again, 0, 16)->kind, cell_at(level, 0, 16)->kind);
    assert_int_equal(cell_at(again, 24, 8)->kind, 0);
}

/* A letter for each tile of the yard that has anything drawn on it. */
static void assert_drawn(const char *settings, const char *expected) {
    g_autoptr(Map) map = art_read(YARD, settings);
    g_autoptr(Picture) picture = art_draw(map, 0);
    char found[] = "............";
    for (int32_t i = 0; i < 32 * 24; i++)
        if (picture->pixels[i].alpha)
            found[i / 256 * 4 + i % 32 / 8] = '#';
    assert_string_equal(found, expected);
}

static void settings_choose_layers_and_tiles(G_GNUC_UNUSED void **state) {
    assert_drawn("", "#.##.#..####");
    assert_drawn("layers=Front", "#..#......#.");
    assert_drawn("layers=collision, Items", "#..#...#..#.");
    assert_drawn("hide=Front", "..#..#..####");
    assert_drawn("hide_tiles=Marker, 0-1", "#.#.......##");
    assert_drawn("object_tiles=tiles:2", "..##.#..####");

    g_autoptr(GArray) kinds = kinds_new();
    g_autoptr(Level) level = art_fit(YARD, "hide_tiles=wall\nobject_tiles=marker", true, kinds);
    assert_int_equal(kind_at(level, kinds, 0, 16)->flags, 1);
    assert_int_equal(cell_at(level, 24, 0)->kind, 0);
    g_autoptr(Map) map = art_read(YARD, "object_tiles=marker");
    const MapObject *marker = map->objects->pdata[0];
    assert_string_equal(marker->class, "marker");
    assert_memory_equal(&marker->box, (&(Box){24, 0, 8, 8}), sizeof(Box));
}

static const Cell *look_at(const Level *level, const Cell *cell, uint32_t time) {
    if (!cell->sequence)
        return cell;
    const Sequence *sequence = &g_array_index(level->sequences, Sequence, cell->sequence - 1);
    const GArray *timing = level->timings->pdata[sequence->timing];
    assert_int_equal(timing->len, sequence->frames->len);
    assert_memory_equal(sequence->frames->data, cell, sizeof *cell);
    guint frame = 0;
    for (; time >= g_array_index(timing, uint32_t, frame); frame = (frame + 1) % timing->len)
        time -= g_array_index(timing, uint32_t, frame);
    return &g_array_index(sequence->frames, Cell, frame);
}

static void animations_show_what_the_map_does_at_every_time(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("animations");
    art_copy_files(dir);
    /* Flipped, off the grid, over and under still tiles, and over one another. */
    g_autofree char *path = art_write(
        dir, "map.tmx",
        "<map width='3' height='2' tilewidth='8' tileheight='8'><tileset firstgid='1' "
        "source='tiles.tsx'/>"
        "<layer width='3' height='2'><data "
        "encoding='csv'>5,2684354565,8,1073741829,5,0</data></layer>"
        "<layer width='3' height='2' offsetx='3'><data "
        "encoding='csv'>3,0,536870915,0,0,0</data></layer>"
        "<layer width='3' height='2'><data encoding='csv'>0,0,0,7,1,0</data></layer></map>");
    g_autoptr(GArray) kinds = kinds_new();
    g_autoptr(Level) level = art_fit(path, "", false, kinds);
    g_autoptr(Map) map = art_read(path, "");
    assert_int_equal(cell_at(level, 8, 8)->sequence, 0); /* the wall hides its water */
    for (uint32_t time = 0; time < 1300; time += 50) {
        g_autoptr(Picture) picture = art_draw(map, time);
        for (int32_t y = 0; y < map->height; y++)
            for (int32_t x = 0; x < map->width; x++)
                if (colour_rgb(*picture_at(picture, x, y)) == 0 ||
                    colour_rgb(*picture_at(picture, x, y)) == 0xFFFF00)
                    assert_int_equal(cell_is_dark(look_at(level, cell_at(level, x, y), time), x, y),
                                     colour_rgb(*picture_at(picture, x, y)) == 0);
    }
    /* The coin is round for 200 ms, then thin for 100. */
    const Cell *coin = cell_at(level, 24, 0);
    assert_memory_not_equal(look_at(level, coin, 199)->bits, look_at(level, coin, 200)->bits, 8);
    assert_memory_equal(look_at(level, coin, 0)->bits, look_at(level, coin, 300)->bits, 8);
}

static void named_tiles_become_stamps(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *name;
        int32_t x, y; /* where the yard has that tile alone */
    } STAMPS[] = {
        {"empty", 8, 0}, {"ledge", 8, 8}, {"wall", 0, 16}, {"coin", 0, 0}, {"marker", 24, 0}};
    g_autoptr(GArray) kinds = kinds_new();
    g_autoptr(Level) level = art_fit(YARD, "", true, kinds);
    assert_int_equal(level->stamps->len, G_N_ELEMENTS(STAMPS));
    for (size_t i = 0; i < G_N_ELEMENTS(STAMPS); i++) {
        const Stamp *stamp = &g_array_index(level->stamps, Stamp, i);
        assert_string_equal(stamp->name, STAMPS[i].name);
        assert_ptr_equal(&g_array_index(level->cells, Cell, stamp->grid[0]),
                         cell_at(level, STAMPS[i].x, STAMPS[i].y));
    }
    assert_int_not_equal(cell_at(level, 0, 0)->sequence, 0);
}

static void too_many_kinds_are_refused(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("kinds");
    art_copy_files(dir);
    for (int32_t count = 255; count <= 256; count++) {
        g_autoptr(GString) text = g_string_new(
            "<map width='1' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1' "
            "tilewidth='1' tileheight='1'><image source='tiles.png'/>");
        for (int32_t id = 0; id < count; id++)
            g_string_append_printf(text, "<tile id='%d' type='c%d'/>", id, id);
        g_autofree char *path =
            art_write(dir, "map.tmx", g_string_append(text, "</tileset></map>")->str);
        g_autoptr(GArray) kinds = kinds_new();
        g_autoptr(Level) level = count == 255 ? art_fit(path, "", true, kinds) : NULL;
        g_autofree char *message = level ? NULL : art_refusal(path, "");
        if (level)
            assert_int_equal(kinds->len, 256);
        else
            assert_says(message, "more than 255 different classes");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kinds_come_from_every_layer),
        cmocka_unit_test(settings_choose_layers_and_tiles),
        cmocka_unit_test(animations_show_what_the_map_does_at_every_time),
        cmocka_unit_test(named_tiles_become_stamps),
        cmocka_unit_test(too_many_kinds_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
