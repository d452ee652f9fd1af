#include "features/map_tables.h"

#include "fit/kinds.h"
#include "import/document.h"

#define OWN RECORD_OWN

static void set_number(json_t *record, const char *key, const char *type, int64_t number) {
    json_object_set_new(record, key,
                        json_pack("{s:s, s:I}", "type", type, "value", (json_int_t)number));
}

static void set_text(json_t *record, const char *key, const char *text) {
    json_object_set_new(record, key, json_pack("{s:s, s:s}", "type", "string", "value", text));
}

static void set_class(json_t *record, const char *class) {
    json_object_set_new(
        record, OWN "type",
        json_pack("{s:s, s:s, s:s}", "type", "enum", "enum", RECORD_CLASS, "value", class));
}

/* A negative index is a null pointer. */
static void set_pointer(json_t *record, const char *key, const Table *table, int64_t index) {
    json_object_set_new_nocheck(record, key,
                                json_pack("{s:s, s:s, s:o}", "type", "pointer", "table",
                                          table->name, "value",
                                          index < 0 ? json_null() : json_integer(index)));
}

static json_t *new_point(int32_t x, int32_t y) {
    json_t *record = json_object();
    set_number(record, OWN "x", "int", x);
    set_number(record, OWN "y", "int", y);
    return record;
}

/* The fields that every object has. */
static json_t *new_object(const char *class, Box box, uint32_t flips) {
    json_t *record = json_object();
    set_class(record, class);
    json_object_update_new(record, new_point(box.x, box.y));
    set_number(record, OWN "width", "int", box.width);
    set_number(record, OWN "height", "int", box.height);
    set_number(record, OWN "flip", "int", flips);
    return record;
}

MapTables map_tables_new(void) {
    MapTables tables = {.records = records_new()};
    tables.point = records_shape(tables.records, "tiled_point");
    tables.object = records_shape(tables.records, "tiled_object");
    tables.map = records_shape(tables.records, "tiled_map");
    tables.tile = records_shape(tables.records, "tiled_tile");
    /* Positions are int16_t, as in the scene's calls, however small the maps are. */
    g_autoptr(json_t) point = new_point(INT16_MIN, INT16_MIN);
    g_autoptr(json_t) object = new_object("", (Box){INT16_MIN, INT16_MIN, 0, 0}, 0);
    shape_admit(tables.records, tables.point, point);
    shape_admit(tables.records, tables.object, object);
    return tables;
}

/* One map's tables. */
typedef struct {
    Records *records;
    Table *objects, *points;
    GHashTable *indices; /* from an object's id to 1 + its index */
} Filler;

/* Copies properties, turning the ids of objects into pointers. A tile cannot point at an object, as
 * its kind belongs to no one map. */
static void copy_properties(const Filler *filler, json_t *properties, json_t *record) {
    const char *key;
    json_t *property;
    json_object_foreach(properties, key, property) {
        json_int_t id = json_integer_value(json_object_get(property, "value"));
        if (g_str_has_prefix(key, OWN))
            continue;
        if (!g_str_equal(document_text(property, "type"), "object"))
            json_object_set_nocheck(record, key, property);
        else if (filler)
            set_pointer(record, key, filler->objects,
                        GPOINTER_TO_INT(g_hash_table_lookup(filler->indices, GINT_TO_POINTER(id))) -
                            1);
    }
}

static void add_object(const Filler *filler, const MapObject *object) {
    json_t *record = new_object(object->class, object->box, object->flips);
    if (object->tile)
        set_number(record, OWN "tile", "int", object->tile->id);
    if (object->rotation)
        set_number(record, OWN "rotation", "int", object->rotation);
    if (object->hidden)
        set_number(record, OWN "hidden", "bool", 1);
    if (*object->name)
        set_text(record, OWN "name", object->name);
    if (*object->text)
        set_text(record, OWN "text", object->text);
    if (object->points->len) {
        set_pointer(record, OWN "points", filler->points,
                    (int64_t)json_array_size(filler->points->rows));
        set_number(record, OWN "point_count", "int", object->points->len / 2);
    }
    const int32_t *points = (const int32_t *)object->points->data;
    for (guint i = 0; i < object->points->len; i += 2)
        table_add(filler->records, filler->points, new_point(points[i], points[i + 1]));
    copy_properties(filler, object->properties, record);
    table_add(filler->records, filler->objects, record);
}

static json_t *new_tile(const char *class, json_t *properties) {
    json_t *record = json_object();
    set_class(record, class);
    copy_properties(NULL, properties, record);
    json_object_del(record, "name");
    return record;
}

static Table *new_table(MapTables *tables, Shape *shape, const char *prefix, const char *name) {
    g_autofree char *whole = g_strconcat(prefix, name, NULL);
    return records_table(tables->records, shape, whole);
}

void map_tables_add_map(MapTables *tables, const Map *map, const char *name) {
    g_autoptr(GHashTable) indices = g_hash_table_new(NULL, NULL);
    Table *whole = new_table(tables, tables->map, "properties_", name);
    Filler filler = {tables->records, NULL, NULL, indices};
    filler.objects = new_table(tables, tables->object, "objects_", name);
    filler.points = new_table(tables, tables->point, "points_", name);
    for (guint i = 0; i < map->objects->len; i++) {
        const MapObject *object = map->objects->pdata[i];
        if (object->id)
            g_hash_table_insert(indices, GINT_TO_POINTER(object->id), GINT_TO_POINTER(i + 1));
    }
    for (guint i = 0; i < map->objects->len; i++)
        add_object(&filler, map->objects->pdata[i]);

    json_t *record = json_object();
    set_pointer(record, OWN "objects", filler.objects, 0);
    set_number(record, OWN "object_count", "int", UINT16_MAX);
    shape_admit(tables->records, tables->map, record);
    set_number(record, OWN "object_count", "int", map->objects->len);
    copy_properties(&filler, map->properties, record);
    whole->single = true;
    table_add(tables->records, whole, record);

    /* A game should still compile when the last use of a tile is erased. */
    for (guint i = 1; i < map->tiles->len; i++) {
        const Tile *tile = map->tiles->pdata[i];
        g_autoptr(json_t) unused =
            tile->properties ? new_tile(tile->class, tile->properties) : NULL;
        shape_admit(tables->records, tables->tile, unused);
    }
}

void map_tables_add_kinds(MapTables *tables, const GArray *kinds) {
    Table *table = records_table(tables->records, tables->tile, "tile_properties");
    for (guint i = 0; i < kinds->len; i++) {
        const Kind *kind = &g_array_index(kinds, Kind, i);
        table_add(tables->records, table, new_tile(kind->class, kind->properties));
    }
}
