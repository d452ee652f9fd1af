/* Reads Tiled maps. Only tiled_read is for use outside the tiled_*.c files. */
#ifndef IMPORT_TILED_H
#define IMPORT_TILED_H

#include "import/document.h"
#include "import/map.h"

enum {
    LIMIT_LAYERS = 1024,
    LIMIT_TILESETS = 1024,
    LIMIT_TILES = 1 << 20,  /* in all tilesets */
    LIMIT_PLACES = 1 << 25, /* for tiles, in all layers */
    LIMIT_OBJECTS = 0xFFFF,
    LIMIT_PROPERTIES = 1 << 20, /* and polygon points in one map, inherited ones included */
    LIMIT_TILE_FRAMES = 255,
    LIMIT_TILE_SIDE = 1 << 13,
    LIMIT_POSITION = 1 << 20, /* pixels or tiles from the origin */
};

Map *tiled_read(const char *path, const Options *options, GError **error);

typedef struct {
    const char *name;
    GHashTable *tiles; /* from id to Tile */
    char *fault;       /* why a picture could not be read; it matters only if a tile is used */
} Tileset;

/* A tileset as one document numbers it. */
typedef struct {
    int32_t first_gid;
    const Tileset *tileset;
} TilesetUse;

typedef struct {
    Map *map;
    const Options *options;
    GError *error;
    Document *document;
    Document *project;                  /* NULL for none */
    GArray *uses;                       /* TilesetUse */
    GPtrArray *tilesets;                /* Tileset */
    GHashTable *by_path;                /* external tilesets */
    GHashTable *pictures;               /* by path and colour key */
    GHashTable *templates;              /* Document, by path */
    int64_t pixels, places, properties; /* so far, for the limits */
} Reader;

/* Text that lasts as long as the map. */
static inline const char *tiled_keep(Reader *reader, const char *text) {
    return g_string_chunk_insert_const(reader->map->texts, text);
}

/* Tiled 1.9 calls it "class", and other versions "type". */
static inline const char *tiled_class(const json_t *node) {
    return document_text(node, *document_text(node, "class") ? "class" : "type");
}

/* tiled_tileset.c */
TilesetUse tiled_tileset(Reader *reader, const Document *document, const json_t *node);
void tileset_free(void *data);
/* The picture that a node names, which belongs to the map. */
const Picture *tiled_picture(Reader *reader, const Document *document, const json_t *node,
                             GError **error);
/* The grid entry of a global tile ID. Where there is no such tile, it sets `why` instead. */
uint32_t tiled_entry(const TilesetUse *uses, guint count, uint32_t gid, char **why);
/* Applies `hide_tiles` and `object_tiles`. */
void tiled_mark_tiles(Reader *reader);

/* tiled_grid.c: fills a tile layer's grid, and returns the places that it covers. */
Box tiled_grid(Reader *reader, const json_t *node, Layer *layer);

/* tiled_property.c: these add to `properties`, replacing those of the same name. */
void tiled_properties(Reader *reader, const Document *document, const json_t *node,
                      json_t *properties);
void tiled_class_defaults(Reader *reader, const char *class, json_t *properties);
void tiled_inherit(Reader *reader, json_t *from, json_t *properties);
/* Counts properties or points against their limit. */
bool tiled_count_values(Reader *reader, size_t count);

/* tiled_object.c */
void tiled_objects(Reader *reader, const json_t *node, Layer *layer, bool hidden);
/* Moves the tiles of `object_tiles` from the layer's grid to the map's objects. */
void tiled_lift_objects(Reader *reader, Layer *layer);

#endif
