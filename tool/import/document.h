/* A JSON or XML file as one tree of JSON values, with getters that check what they return.
 *
 * After the first fault the getters go on giving safe values, so a reader need only ask
 * document_ok before work that is slow or that depends on them. */
#ifndef IMPORT_DOCUMENT_H
#define IMPORT_DOCUMENT_H

#include "base/error.h"
#include "base/picture.h"

#include <jansson.h>

enum {
    LIMIT_DOCUMENT_BYTES = 1 << 26,
    LIMIT_ELEMENTS = 1 << 21,    /* XML tags, or JSON objects and arrays */
    LIMIT_JSON_VALUES = 1 << 23, /* numbers in arrays included */
    LIMIT_NESTING = 64,
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct {
    char *path;
    char *contents;
    const char *text; /* the contents after any byte-order mark */
    json_t *root;
    GError **error; /* not NULL */
} Document;

/* Tiled's XML is given the shape of Tiled's JSON. */
Document *document_read(const char *path, GError **error);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

static inline bool document_ok(const Document *document) {
    return *document->error == NULL;
}

/* Records a fault, unless there is one, with the file and the node's line or name. Gives false. */
bool document_fail(const Document *document, const json_t *node, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* "" where the key is absent or is not text. */
const char *document_text(const json_t *node, const char *key);
bool document_has(const json_t *node, const char *key);
double document_real(const Document *document, const json_t *node, const char *key, double least,
                     double most, double absent);
/* Rounds a fraction. A key is required where `absent` is outside the range. */
int32_t document_int(const Document *document, const json_t *node, const char *key, int32_t least,
                     int32_t most, int32_t absent);
bool document_flag(const Document *document, const json_t *node, const char *key, bool absent);
Colour document_colour(const Document *document, const json_t *node, const char *key,
                       Colour absent);

/* The values of the object under a key of the root, in order, even where their keys repeat. */
json_t *document_members(const Document *document, const char *key);

#endif
