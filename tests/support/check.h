/* cmocka, with the headers that it needs first. */
#ifndef SUPPORT_CHECK_H
#define SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <glib.h>

/* cmocka's failure does not return, but does not tell the compiler so. */
#define FAIL_TEST(...)                                                                             \
    do {                                                                                           \
        fail_msg(__VA_ARGS__);                                                                     \
        abort();                                                                                   \
    } while (0)

static inline void assert_says(const char *text, const char *part) {
    if (!strstr(text, part))
        FAIL_TEST("\"%s\" is not in:\n%.900s", part, text);
}

/* For a property test. B80_SEEDS asks for a longer run. */
static inline uint32_t seed_count(uint32_t usual) {
    const char *asked = g_getenv("B80_SEEDS");
    return asked ? (uint32_t)g_ascii_strtoull(asked, NULL, 10) : usual;
}

#endif
