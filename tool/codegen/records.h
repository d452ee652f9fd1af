/* Constant tables of structs whose fields are those that their records turn out to have.
 *
 * A record is a set of properties, as in import/map.h. It may also have the type "pointer", whose
 * value is an index in the table named by "table". Fields that a record lacks are 0, "" or NULL. */
#ifndef CODEGEN_RECORDS_H
#define CODEGEN_RECORDS_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* Keys that start with this are the tool's own: they come first, and have first claim on names. */
#define RECORD_OWN "\t"
/* The type of an enum whose constants start CLASS_ rather than ENUM_TYPE_. */
#define RECORD_CLASS RECORD_OWN "class"

typedef struct Records Records;
typedef struct Shape Shape; /* a struct type */

typedef struct {
    char *name;
    Shape *shape;
    json_t *rows;
    bool single; /* one struct, not an array */
} Table;

Records *records_new(void);
void records_free(Records *records);

/* A shape may point only to itself and to earlier ones. */
Shape *records_shape(Records *records, const char *name);
Table *records_table(Records *records, Shape *shape, const char *name);

/* Gives the shape the fields of a record, with room for its values. */
void shape_admit(Records *records, Shape *shape, json_t *record);
/* Admits a record and takes it. */
void table_add(Records *records, Table *table, json_t *record);

/* The fields of all the records, each of which takes at least a byte. */
int64_t records_value_count(const Records *records);

/* Fixes the names and types, once all records are in, and appends their declarations. */
void records_declare(Records *records, GString *header);
void records_define(const Records *records, GString *source);

#endif
