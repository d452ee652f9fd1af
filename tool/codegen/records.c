#include "codegen/records.h"

#include "base/identifier.h"
#include "import/document.h"

#include <inttypes.h>
#include <string.h>

/* A field that has more than one of the first three types takes the last of them. */
typedef enum { BOOL, INT, FLOAT, COLOUR, STRING, ENUM, POINTER } Type;
static const char *const TYPE_NAMES[] = {"bool",   "int",  "float",  "color",
                                         "string", "enum", "pointer"};

typedef struct {
    char *key;
    Type type;
    char *detail;        /* the enum's name, or the table that the first pointer pointed into */
    int64_t least, most; /* of its values */
    char *name;
} Field;

struct Shape {
    char *name;
    GPtrArray *fields;
    GHashTable *by_identity;
};

struct Records {
    GPtrArray *shapes, *tables;
    json_t *enums; /* from each type to an object from each value to its number */
};

static void field_free(void *data) {
    Field *field = data;
    g_free(field->key);
    g_free(field->detail);
    g_free(field->name);
    g_free(field);
}

static void shape_free(void *data) {
    Shape *shape = data;
    g_free(shape->name);
    g_ptr_array_unref(shape->fields);
    g_hash_table_unref(shape->by_identity);
    g_free(shape);
}

static void table_free(void *data) {
    Table *table = data;
    g_free(table->name);
    json_decref(table->rows);
    g_free(table);
}

Records *records_new(void) {
    Records *records = g_new(Records, 1);
    *records = (Records){g_ptr_array_new_with_free_func(shape_free),
                         g_ptr_array_new_with_free_func(table_free), json_object()};
    return records;
}

void records_free(Records *records) {
    g_ptr_array_unref(records->shapes);
    g_ptr_array_unref(records->tables);
    json_decref(records->enums);
    g_free(records);
}

Shape *records_shape(Records *records, const char *name) {
    Shape *shape = g_new(Shape, 1);
    *shape = (Shape){g_strdup(name), g_ptr_array_new_with_free_func(field_free),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_ptr_array_add(records->shapes, shape);
    return shape;
}

Table *records_table(Records *records, Shape *shape, const char *name) {
    Table *table = g_new(Table, 1);
    *table = (Table){g_strdup(name), shape, json_array(), false};
    g_ptr_array_add(records->tables, table);
    return table;
}

static const Table *find_table(const Records *records, const char *name) {
    for (guint i = 0; i < records->tables->len; i++)
        if (g_str_equal(((const Table *)records->tables->pdata[i])->name, name))
            return records->tables->pdata[i];
    g_assert_not_reached();
}

static Type type_of(const json_t *property) {
    Type type = BOOL;
    while (type < POINTER && !g_str_equal(TYPE_NAMES[type], document_text(property, "type")))
        type++;
    return type;
}

/* Properties of one name share a field where their types can. */
static char *identity_of(const char *key, const json_t *property) {
    return g_strdup_printf("%d %s\n%s", MAX(type_of(property), FLOAT),
                           document_text(property, "enum"), key);
}

static json_t *object_at(json_t *object, const char *key) {
    if (!json_object_get(object, key))
        json_object_set_new_nocheck(object, key, json_object());
    return json_object_get(object, key);
}

void shape_admit(Records *records, Shape *shape, json_t *record) {
    const char *key;
    json_t *property;
    json_object_foreach(record, key, property) {
        g_autofree char *identity = identity_of(key, property);
        Type type = type_of(property);
        Field *field = g_hash_table_lookup(shape->by_identity, identity);
        if (!field) {
            field = g_new0(Field, 1);
            field->key = g_strdup(key);
            field->detail = g_strdup(document_text(property, type == ENUM ? "enum" : "table"));
            g_ptr_array_add(shape->fields, field);
            g_hash_table_insert(shape->by_identity, g_steal_pointer(&identity), field);
        }
        json_int_t number = json_integer_value(json_object_get(property, "value"));
        field->type = MAX(field->type, type);
        field->least = MIN(field->least, number);
        field->most = MAX(field->most, number);
        if (type == ENUM && object_at(records->enums, field->detail) &&
            *document_text(property, "value"))
            json_object_set_new_nocheck(json_object_get(records->enums, field->detail),
                                        document_text(property, "value"), json_integer(0));
    }
}

void table_add(Records *records, Table *table, json_t *record) {
    shape_admit(records, table->shape, record);
    json_array_append_new(table->rows, record);
}

int64_t records_value_count(const Records *records) {
    int64_t count = 0;
    for (guint i = 0; i < records->tables->len; i++) {
        const Table *table = records->tables->pdata[i];
        count += (int64_t)MAX(1, json_array_size(table->rows)) * table->shape->fields->len;
    }
    return count;
}

static gint by_text(gconstpointer a, gconstpointer b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static GPtrArray *sorted_keys(json_t *object) {
    GPtrArray *keys = g_ptr_array_new();
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        g_ptr_array_add(keys, (void *)json_object_iter_key(at));
    g_ptr_array_sort(keys, by_text);
    return keys;
}

static void declare_constant(GString *header, GHashTable *taken, const char *prefix,
                             const char *value) {
    g_autofree char *part = identifier_part(value);
    g_autofree char *name = g_strconcat(prefix, "_", part, NULL);
    g_autofree char *upper = g_ascii_strup(name, -1);
    g_string_append_printf(header, "    %s,\n", identifier_claim(taken, upper));
}

/* Zero is for no value, and a value called "none" is that too. */
static void declare_enums(Records *records, GString *header) {
    g_autoptr(GHashTable) taken = identifier_set_new();
    g_autoptr(GPtrArray) types = sorted_keys(records->enums);
    for (guint i = 0; i < types->len; i++) {
        json_t *numbers = json_object_get(records->enums, types->pdata[i]);
        g_autoptr(GPtrArray) values = sorted_keys(numbers);
        g_autofree char *part = identifier_part(types->pdata[i]);
        g_autofree char *prefix =
            g_strconcat(g_str_equal(types->pdata[i], RECORD_CLASS) ? "" : "ENUM_", part, NULL);
        g_string_append(header, "\nenum {\n");
        declare_constant(header, taken, prefix, "none");
        for (guint j = 0, number = 1; j < values->len; j++)
            if (g_ascii_strcasecmp(values->pdata[j], "none") != 0) {
                json_integer_set(json_object_get(numbers, values->pdata[j]), number++);
                declare_constant(header, taken, prefix, values->pdata[j]);
            }
        g_string_append(header, "};\n");
    }
}

static bool is_own(const Field *field) {
    return g_str_has_prefix(field->key, RECORD_OWN);
}

/* The sort is stable, so the tool's own fields keep their order. */
static gint by_key(gconstpointer one, gconstpointer other) {
    const Field *a = *(const Field *const *)one, *b = *(const Field *const *)other;
    if (is_own(a) || is_own(b))
        return is_own(b) - is_own(a);
    return g_str_equal(a->key, b->key) ? (gint)a->type - (gint)b->type : strcmp(a->key, b->key);
}

static char *name_field(const Field *field, GHashTable *taken) {
    static const char RESERVED[] =
        "^(auto|break|case|char|const|continue|default|do|double|else|enum|extern|float|for|goto|"
        "if|"
        "inline|int|long|register|restrict|return|short|signed|sizeof|static|struct|switch|typedef|"
        "union|unsigned|void|volatile|while|bool|true|false|asm|typeof|alignas|alignof|constexpr|"
        "nullptr|static_assert|thread_local|linux|unix|i386|errno|stdin|stdout|stderr|NULL|EOF|"
        "(B80|BLIT80|ASSETS|SDCC)_.*|(U?INT|SIZE|PTRDIFF|WCHAR|WINT|SIG).*_(MIN|MAX))$";
    g_autofree char *part = identifier_part(field->key);
    bool reserved =
        g_regex_match_simple(RESERVED, part, 0, 0) || g_hash_table_contains(taken, part);
    g_autofree char *name =
        g_strconcat(g_ascii_isdigit(*part) ? "_" : "", part, reserved ? "_" : "", NULL);
    return g_strdup(identifier_claim(taken, name));
}

static void declare_type(const Records *records, const Field *field, GString *header) {
    static const char *const FIXED[POINTER + 1] = {
        [BOOL] = "bool ", [FLOAT] = "float ", [COLOUR] = "uint32_t ", [STRING] = "const char *"};
    int64_t reach = field->least < 0 ? 2 * MAX(field->most, -field->least - 1) : field->most;
    if (field->type == ENUM)
        reach = (int64_t)json_object_size(json_object_get(records->enums, field->detail));
    if (field->type == POINTER)
        g_string_append_printf(header, "const struct %s *",
                               find_table(records, field->detail)->shape->name);
    else if (FIXED[field->type])
        g_string_append(header, FIXED[field->type]);
    else
        g_string_append_printf(header, "%sint%d_t ", field->least < 0 ? "" : "u",
                               reach <= UINT8_MAX    ? 8
                               : reach <= UINT16_MAX ? 16
                                                     : 32);
}

static void declare_shape(const Records *records, Shape *shape, GString *header) {
    g_autoptr(GHashTable) taken = identifier_set_new();
    g_ptr_array_sort(shape->fields, by_key);
    g_string_append_printf(header, "\ntypedef struct %s {\n", shape->name);
    for (guint i = 0; i < shape->fields->len; i++) {
        Field *field = shape->fields->pdata[i];
        field->name = name_field(field, taken);
        declare_type(records, field, g_string_append(header, "    "));
        g_string_append_printf(header, "%s;\n", field->name);
    }
    g_string_append_printf(header, "} %s;\n", shape->name);
}

void records_declare(Records *records, GString *header) {
    declare_enums(records, header);
    for (guint i = 0; i < records->shapes->len; i++)
        declare_shape(records, records->shapes->pdata[i], header);
    g_string_append(header, "\n");
    for (guint i = 0; i < records->tables->len; i++) {
        const Table *table = records->tables->pdata[i];
        g_string_append_printf(header, "extern const %s %s%s;\n", table->shape->name, table->name,
                               table->single ? "" : "[]");
    }
}

/* One field of one record. */
typedef struct {
    double number; /* or the index, for a pointer */
    const char *text;
    const Table *table; /* NULL for a null pointer */
} Value;

static Value value_of(const Records *records, const Table *table, size_t row, const Field *field) {
    const json_t *property = json_object_get(json_array_get(table->rows, row), field->key);
    g_autofree char *identity = property ? identity_of(field->key, property) : NULL;
    if (!property || g_hash_table_lookup(table->shape->by_identity, identity) != field)
        return (Value){0, "", NULL};
    const char *text = document_text(property, "value");
    const json_t *value =
        field->type == ENUM ? json_object_get(json_object_get(records->enums, field->detail), text)
                            : json_object_get(property, "value");
    return (Value){json_is_true(value) ? 1 : json_number_value(value), text,
                   field->type == POINTER && json_is_integer(value)
                       ? find_table(records, document_text(property, "table"))
                       : NULL};
}

static void define_value(GString *source, const Field *field, Value value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (field->type == STRING) {
        g_autofree char *escaped = g_strescape(value.text, NULL);
        g_autoptr(GString) text = g_string_new(escaped);
        g_string_replace(text, "?", "\\?", 0); /* no trigraphs */
        g_string_append_printf(source, "\"%s\"", text->str);
    } else if (value.table) {
        g_string_append_printf(source, "%s + %d", value.table->name, (int)value.number);
    } else if (field->type == FLOAT) {
        g_string_append_printf(source, "%sF",
                               g_ascii_formatd(digits, sizeof digits, "%.8e", (float)value.number));
    } else {
        g_string_append_printf(source, "%" PRId64, (int64_t)value.number);
    }
}

static void define_table(const Records *records, const Table *table, GString *source) {
    const GPtrArray *fields = table->shape->fields;
    g_string_append_printf(source, "const %s %s%s", table->shape->name, table->name,
                           table->single ? " =" : "[] = {");
    /* C has no empty arrays. */
    for (size_t row = 0; row < MAX(1, json_array_size(table->rows)); row++) {
        g_string_append(source, row ? ",\n    {" : "\n    {");
        for (guint i = 0; i < fields->len; i++)
            define_value(g_string_append(source, i ? ", " : ""), fields->pdata[i],
                         value_of(records, table, row, fields->pdata[i]));
        g_string_append(source, "}");
    }
    g_string_append(source, table->single ? ";\n" : "\n};\n");
}

void records_define(const Records *records, GString *source) {
    for (guint i = 0; i < records->tables->len; i++)
        define_table(records, records->tables->pdata[i], source);
}
