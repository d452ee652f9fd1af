/* Users' names as C identifiers. */
#ifndef BASE_IDENTIFIER_H
#define BASE_IDENTIFIER_H

#include <glib.h>

/* Letters, digits and '_' alone: accents are dropped, and other letters become their code points.
 * It may start with a digit. The caller frees it. */
char *identifier_part(const char *text);

/* The name, or NAME_2, NAME_3... where that is in `taken`, a set that owns its strings. The result
 * is added to the set and belongs to it. */
const char *identifier_claim(GHashTable *taken, const char *name);
GHashTable *identifier_set_new(void);

#endif
