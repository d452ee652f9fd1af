/* Tiled's XML files (maps, tilesets and templates) in the shape of its JSON ones, so that one
 * reader serves both. Attributes and CSV tile data stay text. */
#ifndef IMPORT_TMX_H
#define IMPORT_TMX_H

#include <glib.h>
#include <jansson.h>

/* The key under which each element has its line. No attribute can have this name. */
#define TMX_LINE "#line"

json_t *tmx_parse(const char *path, const char *text, size_t size, GError **error);

#endif
