/* A Tiled map's header and its tree of layers. */
#include "import/tiled.h"

#include "base/colour.h"
#include "import/input.h"
#include "import/map_draw.h"

#include <inttypes.h>

/* How many times over the layers may paint the largest map. */
enum { LIMIT_OVERDRAW = 4 };

/* What a group hands down to its layers. */
typedef struct {
    int32_t depth;
    int32_t x, y;
    Colour tint;
    double opacity;
    bool visible;
    bool chosen; /* by `layers` */
    bool hidden; /* by `hide` */
    json_t *flags;
} Inherited;

/* What the walk over the layers finds. */
typedef struct {
    Reader *reader;
    GPtrArray *names;
    Box filled;  /* in tiles */
    Box offsets; /* holds every layer's offset as a point, and the origin */
} Survey;

static bool is_listed(GStrv list, const char *name) {
    while (list && *list && g_ascii_strcasecmp(*list, name) != 0)
        list++;
    return list && *list;
}

static Inherited inherit(Reader *reader, const json_t *node, Inherited from) {
    const Document *document = reader->document;
    const char *name = document_text(node, "name"), *mode = document_text(node, "mode");
    if (*mode && !g_str_equal(mode, "normal"))
        document_fail(document, node, "the blend mode \"%s\" is not supported; set it to Normal",
                      mode);
    Colour tint = document_colour(document, node, "tintcolor", colour_from_rgb(0xFFFFFF));
    bool named = is_listed(reader->options->layers, name);
    Inherited own = {
        .depth = from.depth + 1,
        .x = from.x + document_int(document, node, "offsetx", -LIMIT_SIDE, LIMIT_SIDE, 0),
        .y = from.y + document_int(document, node, "offsety", -LIMIT_SIDE, LIMIT_SIDE, 0),
        .tint = colour_multiply(from.tint, tint),
        .opacity = from.opacity * document_real(document, node, "opacity", 0, 1, 1),
        .visible = named || (from.visible && document_flag(document, node, "visible", true)),
        .chosen = named || from.chosen,
        .hidden = from.hidden || is_listed(reader->options->hide, name),
        .flags = json_copy(from.flags),
    };
    g_autoptr(json_t) properties = json_object();
    tiled_class_defaults(reader, document_text(node, "class"), properties);
    tiled_properties(reader, document, node, properties);
    const char *key;
    json_t *property;
    json_object_foreach(properties, key, property) for (const char *const *flag = TILE_FLAGS; *flag;
                                                        flag++) if (is_flag_name(key, *flag))
        json_object_set(own.flags, *flag, property);
    return own;
}

static void read_image_layer(Reader *reader, const json_t *node, Layer *layer) {
    const Document *document = reader->document;
    if (!layer->drawn || !*document_text(node, "image"))
        return;
    g_autoptr(GError) fault = NULL;
    const Picture *picture = tiled_picture(reader, document, node, &fault);
    if (fault)
        document_fail(document, node, "%s", fault->message);
    if (!picture)
        return;
    Placement place = {
        .tile = map_add_tile(reader->map, picture),
        .x = layer->x + document_int(document, node, "x", -LIMIT_SIDE, LIMIT_SIDE, 0),
        .y = layer->y + document_int(document, node, "y", -LIMIT_SIDE, LIMIT_SIDE, 0),
        .box = {0, 0, picture->width, picture->height}};
    g_array_append_val(layer->placements, place);
    layer->repeat_x = document_flag(document, node, "repeatx", false);
    layer->repeat_y = document_flag(document, node, "repeaty", false);
}

static void read_layer(Survey *survey, const json_t *node, const Inherited *own) {
    Reader *reader = survey->reader;
    const char *type = document_text(node, "type");
    Layer *layer = map_add_layer(reader->map);
    layer->x = own->x;
    layer->y = own->y;
    layer->tint = own->tint;
    layer->tint.alpha = (uint8_t)(own->tint.alpha * own->opacity + 0.5);
    layer->drawn = own->visible && !own->hidden && (own->chosen || !reader->options->layers);
    json_object_update(layer->flags, own->flags);
    survey->offsets = box_union(survey->offsets, (Box){own->x, own->y, 1, 1});

    if (g_str_equal(type, "tilelayer")) {
        survey->filled = box_union(survey->filled, tiled_grid(reader, node, layer));
        tiled_lift_objects(reader, layer);
    } else if (g_str_equal(type, "imagelayer")) {
        read_image_layer(reader, node, layer);
    } else if (g_str_equal(type, "objectgroup")) {
        /* Objects are the game's to draw, unless their own layer is asked for as scenery. */
        layer->drawn &= is_listed(reader->options->layers, document_text(node, "name"));
        tiled_objects(reader, node, layer, !own->visible);
    } else {
        document_fail(reader->document, node,
                      "the layer type \"%s\" is unknown; save the map again from Tiled", type);
    }
}

static void read_layers(Survey *survey, const json_t *parent, Inherited from) {
    Reader *reader = survey->reader;
    const json_t *layers = json_object_get(parent, "layers");
    if (from.depth > LIMIT_NESTING)
        document_fail(reader->document, parent, "groups nest more than %d deep; flatten them",
                      LIMIT_NESTING);
    for (size_t i = 0; i < json_array_size(layers) && document_ok(reader->document); i++) {
        const json_t *node = json_array_get(layers, i);
        g_ptr_array_add(survey->names, g_strdup(document_text(node, "name")));
        if (survey->names->len > LIMIT_LAYERS)
            document_fail(reader->document, node, "the map has more than %d layers; merge some",
                          LIMIT_LAYERS);
        if (is_listed(reader->options->ignore, document_text(node, "name")))
            continue;
        Inherited own = inherit(reader, node, from);
        if (g_str_equal(document_text(node, "type"), "group"))
            read_layers(survey, node, own);
        else
            read_layer(survey, node, &own);
        json_decref(own.flags);
    }
}

/* `names` is a list that ends with NULL. */
static void check_names(const Reader *reader, GStrv names, const char *key, GStrv list) {
    for (; list && *list; list++)
        if (!is_listed(names, *list)) {
            g_autofree char *known = g_strjoinv(", ", names);
            document_fail(reader->document, NULL, "`%s` names \"%s\", but the layers are: %s", key,
                          *list, known);
        }
}

/* Makes the top left of the picture the origin. */
static void move_origin(Map *map, int32_t x, int32_t y) {
    for (guint i = 0; i < map->layers->len; i++) {
        Layer *layer = g_ptr_array_index(map->layers, i);
        layer->x -= x;
        layer->y -= y;
        for (guint j = 0; j < layer->placements->len; j++) {
            g_array_index(layer->placements, Placement, j).x -= x;
            g_array_index(layer->placements, Placement, j).y -= y;
        }
    }
    for (guint i = 0; i < map->objects->len; i++) {
        MapObject *object = g_ptr_array_index(map->objects, i);
        object->box.x -= x;
        object->box.y -= y;
        for (guint j = 0; j < object->points->len; j++)
            g_array_index(object->points, int32_t, j) -= j % 2 ? y : x;
    }
}

/* As in tmxrasterizer, the picture grows by the layers' offsets. */
static void set_bounds(const Survey *survey) {
    const Document *document = survey->reader->document;
    Map *map = survey->reader->map;
    Box tiles = survey->filled.width ? survey->filled : (Box){0, 0, 1, 1};
    if (!document_flag(document, document->root, "infinite", false))
        tiles = (Box){0, 0, document_int(document, document->root, "width", 1, LIMIT_POSITION, 0),
                      document_int(document, document->root, "height", 1, LIMIT_POSITION, 0)};
    int64_t width = (int64_t)tiles.width * map->tile_width + survey->offsets.width - 1;
    int64_t height = (int64_t)tiles.height * map->tile_height + survey->offsets.height - 1;
    if (!document_ok(document) || !input_check_size(map->path, width, height, document->error))
        return;
    map->width = (int32_t)width;
    map->height = (int32_t)height;
    move_origin(map, tiles.x * map->tile_width + survey->offsets.x,
                tiles.y * map->tile_height + survey->offsets.y);
}

/* Large tiles on a fine grid can make a small file take hours to draw. */
static void check_overdraw(const Reader *reader) {
    const Map *map = reader->map;
    const Box whole = {0, 0, map->width, map->height};
    int64_t painted = 0;
    for (guint i = 0; i < map->layers->len; i++) {
        const Layer *layer = g_ptr_array_index(map->layers, i);
        for (int32_t j = 0; layer->drawn && j < layer->columns * layer->rows; j++) {
            Box box = layer->grid[j] ? entry_bounds(map, layer->grid[j]) : (Box){0};
            painted += (int64_t)box.width * box.height + layer->reach.height / 8;
        }
        for (guint j = 0; layer->drawn && j < layer->placements->len; j++) {
            Box box = box_overlap(
                whole, placement_bounds(&g_array_index(layer->placements, Placement, j)));
            painted += (int64_t)(layer->repeat_x ? map->width : box.width) *
                       (layer->repeat_y ? map->height : box.height);
        }
    }
    if (painted > (int64_t)LIMIT_OVERDRAW * LIMIT_PIXELS)
        document_fail(reader->document, NULL,
                      "its layers paint %" PRId64 " pixels and the limit is %" PRId64
                      "; merge layers or crop the map",
                      painted, (int64_t)LIMIT_OVERDRAW * LIMIT_PIXELS);
}

static void read_header(Reader *reader) {
    const Document *document = reader->document;
    const json_t *root = document->root;
    const char *type = document_text(root, "type");
    const char *orientation = document_text(root, "orientation");
    const char *order = document_text(root, "renderorder");
    Map *map = reader->map;
    if (*type ? !g_str_equal(type, "map") : !document_has(root, "layers"))
        document_fail(document, NULL, "this is not a Tiled map; name a map's .tmx or JSON file");
    if (*orientation && !g_str_equal(orientation, "orthogonal"))
        document_fail(document, NULL,
                      "the map is %s, and only orthogonal maps are supported; export it from Tiled "
                      "as an image and name the PNG",
                      orientation);
    map->tile_width = document_int(document, root, "tilewidth", 1, LIMIT_TILE_SIDE, 0);
    map->tile_height = document_int(document, root, "tileheight", 1, LIMIT_TILE_SIDE, 0);
    map->leftwards = g_str_has_prefix(order, "left");
    map->upwards = g_str_has_suffix(order, "up");
    map->background = reader->options->background.alpha
                          ? reader->options->background
                          : document_colour(document, root, "backgroundcolor", (Colour){0});
    tiled_class_defaults(reader, document_text(root, "class"), map->properties);
    tiled_properties(reader, document, root, map->properties);
}

static void read_map(Reader *reader) {
    const Document *document = reader->document;
    read_header(reader);
    const json_t *tilesets = json_object_get(document->root, "tilesets");
    if (json_array_size(tilesets) > LIMIT_TILESETS)
        document_fail(document, NULL, "it has more than %d tilesets; merge some", LIMIT_TILESETS);
    for (size_t i = 0; i < json_array_size(tilesets) && document_ok(document); i++) {
        TilesetUse use = tiled_tileset(reader, document, json_array_get(tilesets, i));
        g_array_append_val(reader->uses, use);
    }
    tiled_mark_tiles(reader);

    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(json_t) flags = json_object();
    Survey survey = {reader, names, {0}, {0, 0, 1, 1}};
    read_layers(
        &survey, document->root,
        (Inherited){
            .tint = colour_from_rgb(0xFFFFFF), .opacity = 1, .visible = true, .flags = flags});
    g_ptr_array_add(names, NULL);
    check_names(reader, (GStrv)names->pdata, "layers", reader->options->layers);
    check_names(reader, (GStrv)names->pdata, "hide", reader->options->hide);
    check_names(reader, (GStrv)names->pdata, "ignore", reader->options->ignore);
    set_bounds(&survey);
    if (document_ok(document))
        check_overdraw(reader);
}

Map *tiled_read(const char *path, const Options *options, GError **error) {
    g_autoptr(Map) map = map_new(path);
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(TilesetUse));
    g_autoptr(GPtrArray) tilesets = g_ptr_array_new_with_free_func(tileset_free);
    g_autoptr(GHashTable) by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) templates =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)document_free);
    Reader reader = {.map = map,
                     .options = options,
                     .uses = uses,
                     .tilesets = tilesets,
                     .by_path = by_path,
                     .pictures = pictures,
                     .templates = templates};
    if (options->project)
        reader.project = document_read(options_input(options, options->project), &reader.error);
    if (!reader.error)
        reader.document = document_read(options_input(options, path), &reader.error);
    if (reader.document)
        read_map(&reader);
    document_free(reader.document);
    document_free(reader.project);
    if (!reader.error)
        return g_steal_pointer(&map);
    g_propagate_error(error, reader.error);
    return NULL;
}
