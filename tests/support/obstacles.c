#include "support/obstacles.h"

#include "import/png_file.h"
#include "support/play.h"

#include <string.h>

static void write_tileset(const char *dir, int32_t size) {
    g_autoptr(Picture) picture = picture_new(2 * size, size);
    for (int32_t x = 0; x < picture->width; x++)
        for (int32_t y = 0; y < (x < size ? size : 2); y++)
            *picture_at(picture, x, y) = (Colour){255, 255, 255, 255};
    g_autofree char *path = g_build_filename(dir, "tiles.png", NULL);
    g_autoptr(GError) error = NULL;
    if (!png_file_write(path, picture, &error))
        g_error("%s", error->message);
}

void write_obstacles(const char *dir, int32_t tile_size, int32_t columns, const char *tiles) {
    write_tileset(dir, tile_size);
    int32_t rows = (int32_t)strlen(tiles) / columns;
    g_autoptr(GString) map = g_string_new(NULL);
    g_string_printf(
        map,
        "<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' tileheight='%d'>\n"
        "<tileset firstgid='1' name='tiles' tilewidth='%d' tileheight='%d'>\n"
        "<image source='tiles.png'/>\n"
        "<tile id='0' type='solid'/><tile id='1' type='one_way'/>\n"
        "</tileset>\n"
        "<layer name='tiles' width='%d' height='%d'><data encoding='csv'>",
        columns, rows, tile_size, tile_size, tile_size, tile_size, columns, rows);
    for (const char *tile = tiles; *tile; tile++)
        g_string_append_printf(map, "%d%s", (*tile == '#') + 2 * (*tile == '-'),
                               tile[1] ? "," : "");
    g_string_append(map, "</data></layer></map>\n");
    game_file(dir, "level.tmx", map->str, -1);
}
