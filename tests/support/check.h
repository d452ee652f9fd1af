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

#endif
