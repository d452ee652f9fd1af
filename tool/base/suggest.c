#include "base/suggest.h"

#include <glib.h>
#include <string.h>

enum { LONGEST = 64 };

/* Letters to add, drop, change or swap. */
static size_t distance(const char *a, const char *b) {
    const size_t rows = strlen(a), columns = strlen(b);
    if (rows >= LONGEST || columns >= LONGEST)
        return LONGEST;
    size_t cost[LONGEST][LONGEST] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            const size_t change = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + change);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

char *suggest(const char *word, const char *const *choices) {
    const char *best = NULL;
    size_t least = strlen(word) / 4 + 2;
    for (const char *const *choice = choices; *choice; choice++) {
        if (distance(word, *choice) < MIN(least, strlen(word))) {
            least = distance(word, *choice);
            best = *choice;
        }
    }
    if (best)
        return g_strdup_printf("did you mean \"%s\"?", best);
    GString *list = g_string_new("the choices are");
    for (size_t i = 0; choices[i]; i++)
        g_string_append_printf(list, "%s %s", !i ? "" : choices[i + 1] ? "," : " and", choices[i]);
    return g_string_free(list, FALSE);
}
