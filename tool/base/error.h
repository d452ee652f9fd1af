/* Errors travel as GError. A message reads "FILE:PLACE: cause; cure". */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <glib.h>
#include <stdbool.h>

void error_set(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sets the error and yields false: `return FAIL(error, "%s: ...", path);` */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)

#endif
