#include "import/tmx.h"

#include "import/document.h"

#include <libxml/parser.h>

typedef enum {
    INTO_ARRAY,  /* an object, appended to the parent's array `key` */
    INTO_MEMBER, /* an object, under the parent's `key` */
    INTO_PARENT, /* its attributes and children go to the parent */
} Merge;

typedef struct {
    const char *parent, *element; /* a NULL parent matches any */
    Merge merge;
    const char *key;
    const char *type;    /* the JSON form's "type" */
    const char *content; /* where its text goes */
} Rule;

/* The first match counts. Other elements are editor settings, or newer than this reader. */
static const Rule RULES[] = {
    {"template", "tileset", INTO_MEMBER, "tileset", NULL, NULL},
    {"template", "object", INTO_MEMBER, "object", NULL, NULL},
    {"tileset", "tile", INTO_ARRAY, "tiles", NULL, NULL},
    {"map", "tileset", INTO_ARRAY, "tilesets", NULL, NULL},
    {NULL, "layer", INTO_ARRAY, "layers", "tilelayer", NULL},
    {NULL, "objectgroup", INTO_ARRAY, "layers", "objectgroup", NULL},
    {NULL, "imagelayer", INTO_ARRAY, "layers", "imagelayer", NULL},
    {NULL, "group", INTO_ARRAY, "layers", "group", NULL},
    {"layer", "data", INTO_PARENT, NULL, NULL, "data"},
    {NULL, "chunk", INTO_ARRAY, "chunks", NULL, "data"},
    {NULL, "tileoffset", INTO_MEMBER, "tileoffset", NULL, NULL},
    {NULL, "animation", INTO_PARENT, NULL, NULL, NULL},
    {NULL, "frame", INTO_ARRAY, "animation", NULL, NULL},
    {NULL, "object", INTO_ARRAY, "objects", NULL, NULL},
    {NULL, "text", INTO_MEMBER, "text", NULL, "text"},
    {NULL, "properties", INTO_PARENT, NULL, NULL, NULL},
    {NULL, "property", INTO_ARRAY, "properties", NULL, "value"},
    {NULL, "item", INTO_ARRAY, "properties", NULL, "value"},
};

static bool is(const xmlNode *node, const char *name) {
    return g_str_equal((const char *)node->name, name);
}

/* Takes a string from libxml2. */
static json_t *take_text(xmlChar *text) {
    json_t *value = text ? json_string_nocheck((const char *)text) : json_null();
    xmlFree(text);
    return value;
}

static json_t *attribute(const xmlNode *node, const char *name) {
    return take_text(xmlGetNoNsProp(node, (const xmlChar *)name));
}

static json_t *array_at(json_t *object, const char *key) {
    if (!json_is_array(json_object_get(object, key)))
        json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

/* "0,0 8,-4" becomes [{"x": "0", "y": "0"}, ...]. */
static json_t *points(const xmlNode *node) {
    g_autoptr(json_t) text = attribute(node, "points");
    g_auto(GStrv) pairs = g_strsplit(json_is_string(text) ? json_string_value(text) : "", " ", -1);
    json_t *list = json_array();
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) xy = g_strsplit(*pair, ",", 2);
        if (xy[0])
            json_array_append_new(list,
                                  json_pack("{s:s, s:s, s:i}", "x", xy[0], "y", xy[1] ? xy[1] : "",
                                            TMX_LINE, (int)xmlGetLineNo(node)));
    }
    return list;
}

/* Elements whose JSON form is not a copy of their attributes. */
static bool convert_special(const xmlNode *node, json_t *parent) {
    if (is(node, "image")) {
        json_object_set_new(parent, "image", attribute(node, "source"));
        json_object_set_new(parent, "transparentcolor", attribute(node, "trans"));
    } else if (is(node, "polygon") || is(node, "polyline")) {
        json_object_set_new(parent, (const char *)node->name, points(node));
    } else if (is(node, "tile") && (is(node->parent, "data") || is(node->parent, "chunk"))) {
        json_array_append_new(array_at(parent, "data"), attribute(node, "gid"));
    } else {
        return false;
    }
    return true;
}

static const Rule *find_rule(const xmlNode *node) {
    for (const Rule *rule = RULES; rule < RULES + G_N_ELEMENTS(RULES); rule++)
        if (is(node, rule->element) && (!rule->parent || is(node->parent, rule->parent)))
            return rule;
    return NULL;
}

/* Returns the first element that lies too deep, or NULL. */
static const xmlNode *convert(xmlNode *node, json_t *object, int32_t depth) {
    /* Room for a property inside the deepest group that the reader allows. */
    if (depth > 2 * LIMIT_NESTING)
        return node;
    if (!document_has(object, TMX_LINE))
        json_object_set_new(object, TMX_LINE, json_integer(xmlGetLineNo(node)));
    for (const xmlAttr *each = node->properties; each; each = each->next)
        json_object_set_new(object, (const char *)each->name,
                            take_text(xmlNodeGetContent((const xmlNode *)each)));

    for (xmlNode *child = xmlFirstElementChild(node); child; child = xmlNextElementSibling(child)) {
        const Rule *rule = convert_special(child, object) ? NULL : find_rule(child);
        if (!rule)
            continue;
        g_autoptr(json_t) target = rule->merge == INTO_PARENT ? json_incref(object) : json_object();
        if (rule->merge == INTO_ARRAY)
            json_array_append(array_at(object, rule->key), target);
        else if (rule->merge == INTO_MEMBER)
            json_object_set(object, rule->key, target);
        const xmlNode *too_deep = convert(child, target, depth + 1);
        if (too_deep)
            return too_deep;
        if (rule->type)
            json_object_set_new(target, "type", json_string(rule->type));
        if (rule->content && !document_has(target, rule->content) && !xmlFirstElementChild(child))
            json_object_set_new(target, rule->content, take_text(xmlNodeGetContent(child)));
    }
    return NULL;
}

typedef struct {
    const char *path;
    GError *error; /* the first; later ones only follow from it */
} Faults;

static void on_error(void *parser, xmlError *fault) {
    Faults *faults = ((xmlParserCtxt *)parser)->_private;
    if (fault->level != XML_ERR_FATAL)
        return;
    g_autofree char *cause = g_strchomp(g_utf8_make_valid(fault->message, -1));
    if (!faults->error)
        error_set(&faults->error, "%s:%d: this is not valid XML (%s); save it again from Tiled",
                  faults->path, fault->line, g_strdelimit(cause, "\n", ' '));
}

/* Tiled declares no entities. Refusing them keeps out other files and runaway expansions. */
static void on_entity(void *parser, const xmlChar *name, G_GNUC_UNUSED int type,
                      G_GNUC_UNUSED const xmlChar *public_id,
                      G_GNUC_UNUSED const xmlChar *system_id, G_GNUC_UNUSED xmlChar *content) {
    Faults *faults = ((xmlParserCtxt *)parser)->_private;
    if (!faults->error)
        error_set(&faults->error, "%s:%d: the XML entity \"%s\" is not allowed; remove the DOCTYPE",
                  faults->path, xmlSAX2GetLineNumber(parser), name);
    xmlStopParser(parser);
}

json_t *tmx_parse(const char *path, const char *text, size_t size, GError **error) {
    Faults faults = {path, NULL};
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parser->_private = &faults;
    parser->sax->serror = on_error;
    parser->sax->entityDecl = on_entity;
    /* A large layer is one text node of more than libxml2's usual limit. */
    xmlDoc *xml = xmlCtxtReadMemory(parser, text, (int)size, NULL, NULL,
                                    XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_BIG_LINES);
    xmlNode *top = xmlDocGetRootElement(xml);
    json_t *root = json_object();
    const xmlNode *too_deep = top && !faults.error ? convert(top, root, 0) : NULL;
    if (too_deep)
        error_set(&faults.error,
                  "%s:%ld: groups or properties nest more than %d deep; flatten them", path,
                  xmlGetLineNo(too_deep), LIMIT_NESTING);
    else if (top)
        json_object_set_new(root, "type", json_string((const char *)top->name));
    else if (!faults.error)
        error_set(&faults.error, "%s: this is not valid XML; save it again from Tiled", path);
    xmlFreeDoc(xml);
    xmlFreeParserCtxt(parser);
    if (!faults.error)
        return root;
    g_propagate_error(error, faults.error);
    json_decref(root);
    return NULL;
}
