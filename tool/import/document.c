#include "import/document.h"

#include "base/colour.h"
#include "import/input.h"
#include "import/tmx.h"

#include <math.h>
#include <string.h>

#define SPACE " \t\r\n"

/* Counted before parsing, because a tree takes many times the memory of its text. */
static bool check_limits(const char *path, const char *text, size_t size, bool json,
                         GError **error) {
    size_t elements = 0, values = 0;
    for (size_t i = 0; i < size; i++) {
        elements += json ? text[i] == '{' || text[i] == '[' : text[i] == '<';
        values += json ? text[i] == ',' : text[i] == '=';
    }
    if (size <= LIMIT_DOCUMENT_BYTES && elements <= LIMIT_ELEMENTS && values <= LIMIT_JSON_VALUES)
        return true;
    return FAIL(error,
                "%s: it has %zu bytes, %zu elements and %zu values, and the limits are %d, %d and "
                "%d; save tile layers as compressed Base64, or split the map",
                path, size, elements, values, LIMIT_DOCUMENT_BYTES, LIMIT_ELEMENTS,
                LIMIT_JSON_VALUES);
}

static json_t *parse_json(const char *path, const char *text, size_t size, GError **error) {
    json_error_t fault;
    json_t *root = json_loadb(text, size, 0, &fault);
    if (!root)
        error_set(error, "%s:%d:%d: this is not valid JSON (%s); export it again", path, fault.line,
                  fault.column, fault.text);
    return root;
}

Document *document_read(const char *path, GError **error) {
    g_autoptr(Document) document = g_new0(Document, 1);
    size_t size;
    document->path = g_strdup(path);
    document->error = error;
    document->text = document->contents = input_read(path, &size, error);
    if (!document->text)
        return NULL;
    if (g_str_has_prefix(document->text, "\xEF\xBB\xBF")) {
        document->text += 3;
        size -= 3;
    }
    bool json = document->text[strspn(document->text, SPACE)] == '{' || input_is(path, ".json") ||
                input_is(path, ".tmj");
    if (check_limits(path, document->text, size, json, error))
        document->root = (json ? parse_json : tmx_parse)(path, document->text, size, error);
    return document->root ? g_steal_pointer(&document) : NULL;
}

void document_free(Document *document) {
    if (!document)
        return;
    json_decref(document->root);
    g_free(document->contents);
    g_free(document->path);
    g_free(document);
}

bool document_fail(const Document *document, const json_t *node, const char *format, ...) {
    if (!document_ok(document))
        return false;
    g_autoptr(GString) message = g_string_new(document->path);
    if (document_has(node, TMX_LINE))
        g_string_append_printf(message, ":%d",
                               (int)json_integer_value(json_object_get(node, TMX_LINE)));
    if (*document_text(node, "name"))
        g_string_append_printf(message, ": in \"%s\"", document_text(node, "name"));
    else if (json_is_integer(json_object_get(node, "id")))
        g_string_append_printf(message, ": in id %d",
                               (int)json_integer_value(json_object_get(node, "id")));
    g_string_append(message, ": ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(message, format, arguments);
    va_end(arguments);
    return FAIL(document->error, "%s", message->str);
}

const char *document_text(const json_t *node, const char *key) {
    const char *text = json_string_value(json_object_get(node, key));
    return text ? text : "";
}

bool document_has(const json_t *node, const char *key) {
    const json_t *value = json_object_get(node, key);
    return value && !json_is_null(value);
}

static void refuse_value(const Document *document, const json_t *node, const char *key,
                         const char *wanted) {
    g_autofree char *found = json_dumps(json_object_get(node, key), JSON_ENCODE_ANY);
    document_fail(document, node, "\"%s\" is %.60s; it must be %s", key, found ? found : "missing",
                  wanted);
}

double document_real(const Document *document, const json_t *node, const char *key, double least,
                     double most, double absent) {
    const json_t *value = json_object_get(node, key);
    double number = document_has(node, key) ? NAN : absent;
    if (json_is_number(value)) {
        number = json_number_value(value);
    } else if (json_string_length(value) > 0) {
        char *end;
        number = g_ascii_strtod(json_string_value(value), &end);
        if (end[strspn(end, SPACE)])
            number = NAN;
    }
    if (number >= least && number <= most)
        return number;
    g_autofree char *wanted = g_strdup_printf("a number from %.10g to %.10g", least, most);
    refuse_value(document, node, key, wanted);
    return CLAMP(0, least, most);
}

int32_t document_int(const Document *document, const json_t *node, const char *key, int32_t least,
                     int32_t most, int32_t absent) {
    return (int32_t)floor(document_real(document, node, key, least, most, absent) + 0.5);
}

bool document_flag(const Document *document, const json_t *node, const char *key, bool absent) {
    const json_t *value = json_object_get(node, key);
    if (json_is_boolean(value))
        return json_is_true(value);
    if (g_ascii_strcasecmp(document_text(node, key), "true") == 0)
        return true;
    if (g_ascii_strcasecmp(document_text(node, key), "false") == 0)
        return false;
    return document_int(document, node, key, 0, 1, absent);
}

Colour document_colour(const Document *document, const json_t *node, const char *key,
                       Colour absent) {
    if (*document_text(node, key) && !colour_parse(document_text(node, key), &absent))
        refuse_value(document, node, key, "a colour such as #ff8000");
    return absent;
}

/* Parses one value, and steps over it and the space after it. */
static json_t *next_value(const char **at, const char *end) {
    json_error_t read;
    json_t *value = json_loadb(*at, end - *at, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &read);
    *at += read.position;
    *at += strspn(*at, SPACE);
    return value;
}

/* Jansson keeps only the last value of a repeated key, so this walks the members of an object,
 * which is known to be valid. With a key, it descends into that member. */
static json_t *members(const char *at, const char *end, const char *key) {
    g_autoptr(json_t) values = json_array();
    for (at += strspn(at, SPACE); *at == '{' || *at == ',';) {
        at++;
        g_autoptr(json_t) name = next_value(&at, end);
        if (!json_is_string(name))
            break;
        at++;
        if (key && g_str_equal(json_string_value(name), key))
            return members(at, end, NULL);
        json_array_append_new(values, next_value(&at, end));
    }
    return g_steal_pointer(&values);
}

json_t *document_members(const Document *document, const char *key) {
    return members(document->text, document->text + strlen(document->text), key);
}
