/* What a game's maps say besides their pictures, as the tables that docs/maps.md describes. */
#ifndef FEATURES_MAP_TABLES_H
#define FEATURES_MAP_TABLES_H

#include "codegen/records.h"
#include "import/map.h"

typedef struct {
    Records *records;
    Shape *point, *object, *map, *tile;
} MapTables;

MapTables map_tables_new(void);
/* Adds properties_NAME, objects_NAME and points_NAME. */
void map_tables_add_map(MapTables *tables, const Map *map, const char *name);
/* Adds tile_properties. */
void map_tables_add_kinds(MapTables *tables, const GArray *kinds);

#endif
