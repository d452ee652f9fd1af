#include "import/map.h"

#include "base/colour.h"
#include "import/input.h"
#include "import/png_file.h"
#include "import/scr.h"
#include "import/tiled.h"

#include <string.h>

const char *const TILE_FLAGS[] = {"solid", "one_way", NULL};

bool is_flag_name(const char *name, const char *flag) {
    for (;; name++, flag++) {
        name += strspn(name, " _-");
        flag += *flag == '_';
        if (!*flag || g_ascii_tolower(*name) != *flag)
            return !*flag && !*name;
    }
}

static void tile_free(void *data) {
    Tile *tile = data;
    if (!tile)
        return;
    json_decref(tile->properties);
    g_clear_pointer(&tile->frames, g_ptr_array_unref);
    g_clear_pointer(&tile->durations, g_array_unref);
    g_free(tile);
}

static void layer_free(void *data) {
    Layer *layer = data;
    json_decref(layer->flags);
    g_free(layer->grid);
    g_array_unref(layer->placements);
    g_free(layer);
}

static void object_free(void *data) {
    MapObject *object = data;
    g_array_unref(object->points);
    json_decref(object->properties);
    g_free(object);
}

Map *map_new(const char *path) {
    Map *map = g_new(Map, 1);
    *map = (Map){.path = g_strdup(path),
                 .tile_width = 8,
                 .tile_height = 8,
                 .tiles = g_ptr_array_new_with_free_func(tile_free),
                 .layers = g_ptr_array_new_with_free_func(layer_free),
                 .objects = g_ptr_array_new_with_free_func(object_free),
                 .properties = json_object(),
                 .pictures = g_ptr_array_new_with_free_func((GDestroyNotify)picture_free),
                 .texts = g_string_chunk_new(1024)};
    g_ptr_array_add(map->tiles, NULL);
    return map;
}

void map_free(Map *map) {
    if (!map)
        return;
    g_free(map->path);
    g_ptr_array_unref(map->tiles);
    g_ptr_array_unref(map->layers);
    g_ptr_array_unref(map->objects);
    g_ptr_array_unref(map->pictures);
    g_string_chunk_free(map->texts);
    json_decref(map->properties);
    g_free(map);
}

Tile *map_add_tile(Map *map, const Picture *picture) {
    Tile *tile = g_new(Tile, 1);
    *tile = (Tile){.index = map->tiles->len, .picture = picture, .class = "", .anchor_y = 2};
    if (picture)
        tile->area = (Box){0, 0, picture->width, picture->height};
    g_ptr_array_add(map->tiles, tile);
    return tile;
}

Layer *map_add_layer(Map *map) {
    Layer *layer = g_new(Layer, 1);
    *layer = (Layer){.drawn = true,
                     .tint = {255, 255, 255, 255},
                     .flags = json_object(),
                     .placements = g_array_new(FALSE, FALSE, sizeof(Placement))};
    g_ptr_array_add(map->layers, layer);
    return layer;
}

MapObject *map_add_object(Map *map) {
    MapObject *object = g_new(MapObject, 1);
    *object = (MapObject){.name = "",
                          .class = "",
                          .text = "",
                          .points = g_array_new(FALSE, FALSE, sizeof(int32_t)),
                          .properties = json_object()};
    g_ptr_array_add(map->objects, object);
    return object;
}

Map *map_from_picture(const char *path, Picture *picture, const Options *options) {
    Map *map = map_new(path);
    map->width = picture->width;
    map->height = picture->height;
    map->background = options->background;
    g_ptr_array_add(map->pictures, picture);
    const Tile *tile = map_add_tile(map, picture);
    Placement whole = {.tile = tile, .box = tile->area};
    g_array_append_val(map_add_layer(map)->placements, whole);
    return map;
}

Picture *picture_read(const char *path, const Options *options, GError **error) {
    options_input(options, path);
    Picture *picture = input_is(path, ".scr") ? scr_read(path, error) : png_file_read(path, error);
    if (picture && options->key.alpha)
        colour_key(picture, options->key);
    return picture;
}

bool is_tiled_file(const char *path) {
    return input_is(path, ".tmx") || input_is(path, ".tmj") || input_is(path, ".json") ||
           input_is(path, ".xml") || input_is(path, ".tsx") || input_is(path, ".tsj");
}

Map *map_read(const char *path, const Options *options, GError **error) {
    if (is_tiled_file(path))
        return tiled_read(path, options, error);
    if (options->layers || options->hide || options->ignore || options->hide_tiles ||
        options->object_tiles) {
        error_set(error, "%s: a picture has no layers or tiles to choose; leave those settings out",
                  path);
        return NULL;
    }
    Picture *picture = picture_read(path, options, error);
    return picture ? map_from_picture(path, picture, options) : NULL;
}

Box box_union(Box a, Box b) {
    if (a.width == 0 || b.width == 0)
        return a.width ? a : b;
    int32_t x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (Box){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                 MAX(a.y + a.height, b.y + b.height) - y};
}

Box box_overlap(Box a, Box b) {
    int32_t x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    Box both = {x, y, MIN(a.x + a.width, b.x + b.width) - x,
                MIN(a.y + a.height, b.y + b.height) - y};
    return both.width > 0 && both.height > 0 ? both : (Box){0};
}
