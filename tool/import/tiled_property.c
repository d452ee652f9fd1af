#include "import/tiled.h"

#include "base/colour.h"

#include <float.h>

/* Where properties are read from and added to. */
typedef struct {
    Reader *reader;
    const Document *document;
    json_t *properties;
    int32_t depth;
} Adder;

static void add_all(Adder adder, const char *prefix, json_t *list, const json_t *types);

bool tiled_count_values(Reader *reader, size_t count) {
    reader->properties += (int64_t)count;
    return reader->properties <= LIMIT_PROPERTIES ||
           document_fail(reader->document, NULL,
                         "it has more than %d properties and points; split the map",
                         LIMIT_PROPERTIES);
}

static void add_defaults(Adder adder, const char *prefix, const char *class) {
    adder.document = adder.reader->project;
    if (!adder.document || !*class)
        return;
    const json_t *types = json_object_get(adder.document->root, "propertyTypes");
    for (size_t i = 0; i < json_array_size(types); i++)
        if (g_str_equal(document_text(json_array_get(types, i), "name"), class))
            add_all(adder, prefix, json_object_get(json_array_get(types, i), "members"), NULL);
}

static const char *type_of(const json_t *value) {
    return json_is_boolean(value)   ? "bool"
           : json_is_integer(value) ? "int"
           : json_is_real(value)    ? "float"
           : json_is_object(value)  ? "class"
           : json_is_array(value)   ? "list"
                                    : "string";
}

static json_t *read_value(const Document *document, const json_t *node, const char **type) {
    if (g_str_equal(*type, "bool"))
        return json_boolean(document_flag(document, node, "value", false));
    if (g_str_equal(*type, "int") || g_str_equal(*type, "object"))
        return json_integer(document_int(document, node, "value", INT32_MIN, INT32_MAX, 0));
    if (g_str_equal(*type, "float"))
        return json_real(document_real(document, node, "value", -FLT_MAX, FLT_MAX, 0));
    if (g_str_equal(*type, "color")) {
        Colour colour = document_colour(document, node, "value", (Colour){0});
        return json_integer((uint32_t)colour.alpha << 24 | colour_rgb(colour));
    }
    *type = "string";
    json_t *value = json_object_get(node, "value");
    g_autofree char *text = json_is_number(value) || json_is_boolean(value)
                                ? json_dumps(value, JSON_ENCODE_ANY)
                                : g_strdup(document_text(node, "value"));
    return json_string_nocheck(text);
}

static void add(Adder adder, const char *name, const json_t *node) {
    json_t *value = json_object_get(node, "value");
    const char *custom = document_text(node, "propertytype");
    if (!*custom)
        custom = document_text(node, "propertyType"); /* as a project spells it */
    const char *type = *document_text(node, "type") ? document_text(node, "type") : type_of(value);
    if (g_str_equal(type, "class") || g_str_equal(type, "list")) {
        g_autofree char *prefix = g_strconcat(name, ".", NULL);
        add_defaults(adder, prefix, custom);
        add_all(adder, prefix,
                document_has(node, "properties") ? json_object_get(node, "properties") : value,
                NULL);
        return;
    }
    json_t *property = json_object();
    json_object_set_new(property, "value", read_value(adder.document, node, &type));
    if (*custom && g_str_equal(type, "string")) {
        json_object_set_new(property, "enum", json_string_nocheck(custom));
        type = "enum";
    }
    json_object_set_new(property, "type", json_string(type));
    json_object_set_new_nocheck(adder.properties, name, property);
}

/* A bare value, as in old JSON and in the members of a class, takes the type listed beside it, or
 * else the type of the default that it replaces. */
static void add_bare(Adder adder, const char *name, json_t *value, const char *type) {
    const json_t *known = json_object_get(adder.properties, name);
    if (!*type && !document_has(known, "enum"))
        type = document_text(known, "type");
    g_autoptr(json_t) node =
        json_pack("{s:s, s:s, s:s, s:O}", "name", name, "type", type, "propertytype",
                  document_text(known, "enum"), "value", value);
    add(adder, name, node);
}

static void add_all(Adder adder, const char *prefix, json_t *list, const json_t *types) {
    if (++adder.depth > LIMIT_NESTING)
        document_fail(adder.document, NULL, "properties nest more than %d deep; flatten them",
                      LIMIT_NESTING);
    if (!tiled_count_values(adder.reader, 1 + json_array_size(list) + json_object_size(list)) ||
        !document_ok(adder.document))
        return;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *node = json_array_get(list, i);
        g_autofree char *name = document_has(node, "name")
                                    ? g_strconcat(prefix, document_text(node, "name"), NULL)
                                    : g_strdup_printf("%s%zu", prefix, i);
        add(adder, name, node);
    }
    const char *key;
    json_t *value;
    json_object_foreach(list, key, value) {
        g_autofree char *name = g_strconcat(prefix, key, NULL);
        add_bare(adder, name, value, document_text(types, key));
    }
}

void tiled_properties(Reader *reader, const Document *document, const json_t *node,
                      json_t *properties) {
    if (document_has(node, "properties"))
        add_all((Adder){reader, document, properties, 0}, "", json_object_get(node, "properties"),
                json_object_get(node, "propertytypes"));
}

void tiled_class_defaults(Reader *reader, const char *class, json_t *properties) {
    add_defaults((Adder){reader, NULL, properties, 0}, "", class);
}

void tiled_inherit(Reader *reader, json_t *from, json_t *properties) {
    if (from && tiled_count_values(reader, json_object_size(from)))
        json_object_update(properties, from);
}
