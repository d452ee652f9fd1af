#include "import/tiled.h"

#include "base/colour.h"
#include "import/input.h"

#include <string.h>

/* The top four bits of a global tile ID are flips; the lowest of them is for hexagons. */
enum { GID_MASK = 0x0FFFFFFF };

const Picture *tiled_picture(Reader *reader, const Document *document, const json_t *node,
                             GError **error) {
    if (!*document_text(node, "image")) {
        error_set(error, "%s: an embedded picture is not supported; save it as a PNG file",
                  document->path);
        return NULL;
    }
    g_autofree char *name = g_strdelimit(g_strdup(document_text(node, "image")), "\\", '/');
    g_autofree char *path = input_beside(document->path, name);
    Colour key = document_colour(document, node, "transparentcolor", (Colour){0});
    g_autofree char *entry = g_strdup_printf("%d %06x %s", key.alpha, colour_rgb(key), path);
    Picture *picture = g_hash_table_lookup(reader->pictures, entry);
    if (picture || !document_ok(document))
        return picture;
    picture = picture_read(path, reader->options, error);
    if (!picture)
        return NULL;
    if (key.alpha)
        colour_key(picture, key);
    g_ptr_array_add(reader->map->pictures, picture);
    g_hash_table_insert(reader->pictures, g_steal_pointer(&entry), picture);
    reader->pixels += (int64_t)picture->width * picture->height;
    if (reader->pixels > LIMIT_PIXELS)
        document_fail(document, node, "the map's pictures have more than %d pixels; crop them",
                      LIMIT_PIXELS);
    return picture;
}

typedef struct {
    Reader *reader;
    const Document *document;
    const json_t *node;
    Tileset *tileset;
    Tile model; /* what all its tiles share */
} Loader;

static const Picture *load_picture(Loader *loader, const json_t *node) {
    g_autoptr(GError) fault = NULL;
    const Picture *picture = tiled_picture(loader->reader, loader->document, node, &fault);
    if (fault && !loader->tileset->fault)
        loader->tileset->fault = g_strdup(fault->message);
    return picture;
}

static Tile *find_tile(const Tileset *tileset, int32_t id) {
    return g_hash_table_lookup(tileset->tiles, GINT_TO_POINTER(id));
}

static void add_tile(Loader *loader, int32_t id, const Picture *picture, Box area) {
    if (loader->reader->map->tiles->len > LIMIT_TILES) {
        document_fail(loader->document, loader->node,
                      "the tilesets have more than %d tiles; check the tile size", LIMIT_TILES);
        return;
    }
    Tile *tile = map_add_tile(loader->reader->map, NULL);
    uint32_t index = tile->index;
    *tile = loader->model;
    tile->index = index;
    tile->id = id;
    tile->picture = picture;
    tile->area = area;
    g_hash_table_insert(loader->tileset->tiles, GINT_TO_POINTER(id), tile);
}

static Tile read_model(const Loader *loader) {
    const json_t *offset = json_object_get(loader->node, "tileoffset");
    const char *anchor = document_text(loader->node, "objectalignment");
    if (!*anchor || g_str_equal(anchor, "unspecified"))
        anchor = "bottomleft";
    return (Tile){
        .tileset = loader->tileset->name,
        .class = "",
        .offset_x =
            document_int(loader->document, offset, "x", -LIMIT_TILE_SIDE, LIMIT_TILE_SIDE, 0),
        .offset_y =
            document_int(loader->document, offset, "y", -LIMIT_TILE_SIDE, LIMIT_TILE_SIDE, 0),
        .anchor_x = 1 + g_str_has_suffix(anchor, "right") - g_str_has_suffix(anchor, "left"),
        .anchor_y = 1 + g_str_has_prefix(anchor, "bottom") - g_str_has_prefix(anchor, "top"),
        .to_grid = g_str_equal(document_text(loader->node, "tilerendersize"), "grid"),
        .keep_aspect = g_str_has_prefix(document_text(loader->node, "fillmode"), "preserve"),
    };
}

/* Like Tiled, this trusts the picture's own size over the counts that the file gives. */
static void cut_picture(Loader *loader) {
    const Document *document = loader->document;
    int32_t width = document_int(document, loader->node, "tilewidth", 1, LIMIT_TILE_SIDE, 0);
    int32_t height = document_int(document, loader->node, "tileheight", 1, LIMIT_TILE_SIDE, 0);
    int32_t margin = document_int(document, loader->node, "margin", 0, LIMIT_TILE_SIDE, 0);
    int32_t spacing = document_int(document, loader->node, "spacing", 0, LIMIT_TILE_SIDE, 0);
    const Picture *picture = load_picture(loader, loader->node);
    int32_t id = 0;
    for (int32_t y = margin; picture && y + height <= picture->height; y += height + spacing)
        for (int32_t x = margin; x + width <= picture->width && document_ok(document);
             x += width + spacing)
            add_tile(loader, id++, picture, (Box){x, y, width, height});
}

static void add_collection_tile(Loader *loader, int32_t id, const json_t *node) {
    const Picture *picture = load_picture(loader, node);
    if (!picture)
        return;
    const Document *document = loader->document;
    Box area = {document_int(document, node, "x", 0, picture->width - 1, 0),
                document_int(document, node, "y", 0, picture->height - 1, 0), 0, 0};
    int32_t width = picture->width - area.x, height = picture->height - area.y;
    area.width = document_int(document, node, "width", 1, width, width);
    area.height = document_int(document, node, "height", 1, height, height);
    add_tile(loader, id, picture, area);
}

/* The tiles that have details, as an array. Before Tiled 1.2 they were in objects keyed by id. */
static json_t *list_details(const json_t *node) {
    static const char *const OLD[][2] = {{"tileproperties", "properties"},
                                         {"tilepropertytypes", "propertytypes"}};
    json_t *tiles = json_object_get(node, "tiles");
    if (json_is_array(tiles))
        return json_incref(tiles);
    g_autoptr(json_t) by_id = json_is_object(tiles) ? json_incref(tiles) : json_object();
    const char *id;
    json_t *value, *list = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(OLD); i++)
        json_object_foreach(json_object_get(node, OLD[i][0]), id, value) {
            if (!json_object_get(by_id, id))
                json_object_set_new(by_id, id, json_object());
            json_object_set(json_object_get(by_id, id), OLD[i][1], value);
        }
    json_object_foreach(by_id, id, value) {
        json_object_set_new(value, "id", json_string(id));
        json_array_append(list, value);
    }
    return list;
}

static void read_animation(Loader *loader, const json_t *frames, Tile *tile) {
    const Document *document = loader->document;
    if (json_array_size(frames) > LIMIT_TILE_FRAMES)
        document_fail(document, loader->node,
                      "tile %d has %zu frames and the limit is %d; drop some", tile->id,
                      json_array_size(frames), LIMIT_TILE_FRAMES);
    tile->frames = g_ptr_array_new();
    tile->durations = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t i = 0; i < json_array_size(frames) && document_ok(document); i++) {
        const json_t *node = json_array_get(frames, i);
        int32_t id = document_int(document, node, "tileid", 0, GID_MASK, -1);
        uint32_t duration = document_int(document, node, "duration", 0, 1 << 22, 0);
        Tile *frame = find_tile(loader->tileset, id);
        if (!frame && !loader->tileset->fault)
            loader->tileset->fault = g_strdup_printf(
                "tile %d is animated with tile %d, which is missing; correct it in Tiled", tile->id,
                id);
        if (!frame) {
            tile->broken = true;
            return;
        }
        g_ptr_array_add(tile->frames, frame);
        g_array_append_vals(tile->durations, &(uint32_t){MAX(duration, 1)}, 1);
        if (i == 0 && duration == 0) /* Tiled never leaves such a frame */
            return;
    }
}

static void read_details(Loader *loader, const json_t *node, Tile *tile) {
    if (!tile || tile->properties)
        return;
    tile->class = tiled_keep(loader->reader, tiled_class(node));
    tile->properties = json_object();
    tiled_class_defaults(loader->reader, tile->class, tile->properties);
    tiled_properties(loader->reader, loader->document, node, tile->properties);
    if (json_array_size(json_object_get(node, "animation")))
        read_animation(loader, json_object_get(node, "animation"), tile);
}

static Tileset *load(Reader *reader, const Document *document, const json_t *node) {
    Tileset *tileset = g_new(Tileset, 1);
    *tileset = (Tileset){tiled_keep(reader, document_text(node, "name")),
                         g_hash_table_new(NULL, NULL), NULL};
    g_ptr_array_add(reader->tilesets, tileset);
    Loader loader = {reader, document, node, tileset, {0}};
    loader.model = read_model(&loader);
    if (json_object_get(node, "image"))
        cut_picture(&loader);

    /* An animation may show a later tile, so all the pictures come first. */
    g_autoptr(json_t) details = list_details(node);
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < json_array_size(details) && document_ok(document); i++) {
            const json_t *each = json_array_get(details, i);
            int32_t id = document_int(document, each, "id", 0, GID_MASK, -1);
            if (pass == 1)
                read_details(&loader, each, find_tile(tileset, id));
            else if (json_object_get(each, "image"))
                add_collection_tile(&loader, id, each);
        }
    return tileset;
}

void tileset_free(void *data) {
    Tileset *tileset = data;
    g_hash_table_unref(tileset->tiles);
    g_free(tileset->fault);
    g_free(tileset);
}

TilesetUse tiled_tileset(Reader *reader, const Document *document, const json_t *node) {
    TilesetUse use = {document_int(document, node, "firstgid", 1, GID_MASK, 0), NULL};
    if (!document_ok(document))
        return use;
    if (!document_has(node, "source")) {
        use.tileset = load(reader, document, node);
        return use;
    }
    g_autofree char *path = input_beside(document->path, document_text(node, "source"));
    g_autofree char *canonical = g_canonicalize_filename(path, NULL);
    use.tileset = g_hash_table_lookup(reader->by_path, canonical);
    if (use.tileset)
        return use;
    g_autoptr(Document) outer = document_read(options_input(reader->options, path), &reader->error);
    if (!outer) {
        g_prefix_error(&reader->error, "%s: its tileset ", document->path);
        return use;
    }
    Tileset *tileset = load(reader, outer, outer->root);
    g_hash_table_insert(reader->by_path, g_steal_pointer(&canonical), tileset);
    use.tileset = tileset;
    return use;
}

uint32_t tiled_entry(const TilesetUse *uses, guint count, uint32_t gid, char **why) {
    int32_t number = (int32_t)(gid & GID_MASK);
    const TilesetUse *use = NULL;
    if (number == 0)
        return 0;
    for (guint i = 0; i < count; i++)
        if (uses[i].tileset && uses[i].first_gid <= number &&
            (!use || uses[i].first_gid >= use->first_gid))
            use = &uses[i];
    const Tile *tile = use ? find_tile(use->tileset, number - use->first_gid) : NULL;
    if (tile && !tile->broken)
        return tile->index << FLIP_BITS | (gid >> 31 & 1) * FLIP_X | (gid >> 30 & 1) * FLIP_Y |
               (gid >> 29 & 1) * FLIP_DIAGONAL;
    if (!use)
        *why = g_strdup_printf("tile %d is in no tileset; erase it in Tiled", number);
    else if (use->tileset->fault)
        *why = g_strdup_printf("tileset \"%s\": %s", use->tileset->name, use->tileset->fault);
    else
        *why = g_strdup_printf("tile %d would be ID %d of tileset \"%s\", which has %u tiles; "
                               "erase it in Tiled, or restore the tileset's picture",
                               number, number - use->first_gid, use->tileset->name,
                               g_hash_table_size(use->tileset->tiles));
    return 0;
}

/* A choice is a class, or IDs such as "4-7" in the first tileset or "walls:4-7" in a named one. */
static void mark(Reader *reader, const char *choice, bool as_object) {
    const char *colon = strrchr(choice, ':');
    const Tileset *first = reader->tilesets->len ? g_ptr_array_index(reader->tilesets, 0) : NULL;
    g_autofree char *tileset =
        colon ? g_strndup(choice, colon - choice) : g_strdup(first ? first->name : "");
    Range ids;
    bool by_id = range_parse(colon ? colon + 1 : choice, &ids), found = false;
    for (guint i = 1; i < reader->map->tiles->len; i++) {
        Tile *tile = g_ptr_array_index(reader->map->tiles, i);
        if (by_id ? g_ascii_strcasecmp(tile->tileset, tileset) == 0 && tile->id >= ids.first &&
                        tile->id <= ids.last
                  : g_ascii_strcasecmp(tile->class, choice) == 0) {
            found = tile->hidden = true;
            tile->is_object |= as_object;
        }
    }
    if (!found)
        document_fail(reader->document, NULL,
                      "no tile matches \"%s\" in `%s`; give a class, IDs such as 4-7, or "
                      "TILESET:4-7",
                      choice, as_object ? "object_tiles" : "hide_tiles");
}

void tiled_mark_tiles(Reader *reader) {
    for (char **choice = reader->options->hide_tiles; choice && *choice; choice++)
        mark(reader, *choice, false);
    for (char **choice = reader->options->object_tiles; choice && *choice; choice++)
        mark(reader, *choice, true);
}
