/* A cmocka test for each row of a table, whose first field is its name. */
#ifndef SUPPORT_CASES_H
#define SUPPORT_CASES_H

#include "support/check.h"

#include <glib.h>

/* The test finds its row in *state. */
#define RUN_CASES(table, test) run_cases(#test, table, G_N_ELEMENTS(table), sizeof(table)[0], test)

static inline int run_cases(const char *group, const void *table, size_t count, size_t size,
                            CMUnitTestFunction test) {
    g_autofree struct CMUnitTest *tests = g_new(struct CMUnitTest, count);
    for (size_t i = 0; i < count; i++) {
        const char *const *row = (const char *const *)((const char *)table + i * size);
        tests[i] =
            (struct CMUnitTest){.name = *row, .test_func = test, .initial_state = (void *)row};
    }
    return _cmocka_run_group_tests(group, tests, count, NULL, NULL);
}

/* A scratch folder's name, from a row's. */
static inline char *case_folder(const char *prefix, const char *name) {
    return g_strdelimit(g_strconcat(prefix, "-", name, NULL), " ,", '-');
}

#endif
