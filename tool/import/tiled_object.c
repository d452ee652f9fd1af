#include "import/tiled.h"

#include "import/input.h"
#include "import/map_draw.h"

#include <math.h>

static MapObject *add_object(Reader *reader) {
    if (reader->map->objects->len >= LIMIT_OBJECTS)
        document_fail(reader->document, NULL, "it has more than %d objects; split the map",
                      LIMIT_OBJECTS);
    return map_add_object(reader->map);
}

static const Document *find_template(Reader *reader, const json_t *node) {
    if (!*document_text(node, "template"))
        return NULL;
    g_autofree char *path = input_beside(reader->document->path, document_text(node, "template"));
    Document *template = g_hash_table_lookup(reader->templates, path);
    if (template)
        return template;
    template = document_read(options_input(reader->options, path), &reader->error);
    if (!template) {
        g_prefix_error(&reader->error, "%s: its template ", reader->document->path);
        return NULL;
    }
    g_hash_table_insert(reader->templates, g_steal_pointer(&path), template);
    if (!json_is_object(json_object_get(template->root, "object")))
        document_fail(template, NULL, "it has no object; save the template again from Tiled");
    else if (document_has(template->root, "tileset") &&
             !document_has(json_object_get(template->root, "tileset"), "source"))
        document_fail(template, NULL, "a template's tileset must be a file; export the tileset");
    return template;
}

/* A template numbers its tile by a tileset of its own. */
static uint32_t read_entry(Reader *reader, const Document *document, const json_t *node) {
    uint32_t gid = (uint32_t)document_real(document, node, "gid", 0, UINT32_MAX, 0), entry;
    g_autofree char *why = NULL;
    if (document == reader->document) {
        entry = tiled_entry((TilesetUse *)reader->uses->data, reader->uses->len, gid, &why);
    } else {
        TilesetUse use = {0};
        if (gid)
            use = tiled_tileset(reader, document, json_object_get(document->root, "tileset"));
        entry = tiled_entry(&use, 1, gid, &why);
    }
    if (why)
        document_fail(document, node, "%s", why);
    return entry;
}

static double read_position(const Document *document, const json_t *node, const char *key,
                            double absent) {
    return document_real(document, node, key, -LIMIT_POSITION, LIMIT_POSITION, absent);
}

static int32_t nearest(double value) {
    return (int32_t)floor(value + 0.5);
}

static void read_points(const Document *document, const json_t *node, double x, double y,
                        MapObject *object) {
    const json_t *points =
        json_object_get(node, document_has(node, "polygon") ? "polygon" : "polyline");
    double angle = read_position(document, node, "rotation", 0) * G_PI / 180;
    Box bounds = {0};
    for (size_t i = 0; i < json_array_size(points); i++) {
        double across = read_position(document, json_array_get(points, i), "x", 0);
        double down = read_position(document, json_array_get(points, i), "y", 0);
        int32_t point[] = {nearest(x + across * cos(angle) - down * sin(angle)),
                           nearest(y + across * sin(angle) + down * cos(angle))};
        g_array_append_vals(object->points, point, 2);
        bounds = box_union(bounds, (Box){point[0], point[1], 1, 1});
    }
    if (bounds.width)
        object->box = (Box){bounds.x, bounds.y, bounds.width - 1, bounds.height - 1};
}

static void read_shape(const Document *document, const json_t *node, Layer *layer,
                       MapObject *object) {
    const Tile *tile = object->tile;
    double x = layer->x + read_position(document, node, "x", 0);
    double y = layer->y + read_position(document, node, "y", 0);
    Placement place = {tile,       object->flips, nearest(x),
                       nearest(y), {0},           read_position(document, node, "rotation", 0)};
    place.box.width = document_int(document, node, "width", 0, LIMIT_SIDE, 0);
    place.box.height = document_int(document, node, "height", 0, LIMIT_SIDE, 0);
    if (tile) {
        place.box.width = place.box.width ? place.box.width : tile->area.width;
        place.box.height = place.box.height ? place.box.height : tile->area.height;
        place.box.x = tile->offset_x * place.box.width / tile->area.width -
                      tile->anchor_x * place.box.width / 2;
        place.box.y = tile->offset_y * place.box.height / tile->area.height -
                      tile->anchor_y * place.box.height / 2;
    }
    object->box = placement_bounds(&place);
    object->rotation = (nearest(place.rotation) % 360 + 360) % 360;
    if (tile && !tile->hidden && document_flag(document, node, "visible", true))
        g_array_append_val(layer->placements, place);
    read_points(document, node, x, y, object);
}

/* An object overrides its template, which overrides its tile, which overrides its class. */
static void read_object(Reader *reader, json_t *own, Layer *layer, bool hidden) {
    const Document *document = reader->document, *template = find_template(reader, own);
    json_t *base = template ? json_object_get(template->root, "object") : NULL;
    g_autoptr(json_t) node = json_object();
    json_object_update(node, base);
    json_object_update(node, own);
    uint32_t entry = template && !document_has(own, "gid") ? read_entry(reader, template, base)
                                                           : read_entry(reader, document, own);
    MapObject *object = add_object(reader);
    object->tile = map_tile(reader->map, entry);
    object->flips = entry & FLIP_MASK;
    object->id = document_int(document, own, "id", 0, INT32_MAX, 0);
    object->hidden = hidden || !document_flag(document, node, "visible", true);
    object->name = tiled_keep(reader, document_text(node, "name"));
    object->text = tiled_keep(reader, document_text(json_object_get(node, "text"), "text"));
    object->class = tiled_keep(reader, tiled_class(*tiled_class(own) ? own : base));
    if (!*object->class && object->tile)
        object->class = object->tile->class;
    read_shape(document, node, layer, object);
    tiled_count_values(reader, object->points->len / 2);

    tiled_class_defaults(reader, object->class, object->properties);
    tiled_inherit(reader, object->tile ? object->tile->properties : NULL, object->properties);
    tiled_properties(reader, template, base, object->properties);
    tiled_properties(reader, document, own, object->properties);
}

static gint by_y(gconstpointer a, gconstpointer b) {
    return ((const Placement *)a)->y - ((const Placement *)b)->y;
}

void tiled_objects(Reader *reader, const json_t *node, Layer *layer, bool hidden) {
    const json_t *objects = json_object_get(node, "objects");
    for (size_t i = 0; i < json_array_size(objects) && document_ok(reader->document); i++)
        read_object(reader, json_array_get(objects, i), layer, hidden);
    if (!g_str_equal(document_text(node, "draworder"), "index"))
        g_array_sort(layer->placements, by_y);
}

void tiled_lift_objects(Reader *reader, Layer *layer) {
    const Map *map = reader->map;
    for (int32_t i = 0; i < layer->columns * layer->rows && document_ok(reader->document); i++) {
        const Tile *tile = map_tile(map, layer->grid[i]);
        if (!tile || !tile->is_object)
            continue;
        Placement place = placement_in_grid(map, tile, layer->grid[i] & FLIP_MASK,
                                            layer->x + i % layer->columns * map->tile_width,
                                            layer->y + i / layer->columns * map->tile_height);
        MapObject *object = add_object(reader);
        object->tile = tile;
        object->class = tile->class;
        object->flips = place.flips;
        object->box = placement_bounds(&place);
        tiled_inherit(reader, tile->properties, object->properties);
        layer->grid[i] = 0;
    }
}
