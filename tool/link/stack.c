#include "link/stack.h"

#include "link/split.h"

enum {
    LIBRARY_BYTES = 256,  /* for the deepest call into the engine or the C library */
    INTERRUPT_BYTES = 80, /* all registers, and the engine's hooks */
    CYCLE_BYTES = 512,    /* for functions that call one another, to a depth that cannot be known */
    UNDER_WAY = -1,
};

/* Any mention of a function counts as a call, so tables of functions are followed too. */
static int32_t depth_of(const Program *program, const Area *area, GHashTable *known) {
    if (!area || area->module->origin != FROM_GAME)
        return 0;
    gpointer found = NULL;
    if (g_hash_table_lookup_extended(known, area, NULL, &found))
        return GPOINTER_TO_INT(found) == UNDER_WAY ? CYCLE_BYTES : GPOINTER_TO_INT(found);
    g_hash_table_insert(known, (gpointer)area, GINT_TO_POINTER(UNDER_WAY));
    int32_t deepest = 0;
    for (guint i = 0; i < area->links->len + area->needs->len; i++) {
        const Area *callee = i < area->links->len
                                 ? area->links->pdata[i]
                                 : g_hash_table_lookup(program->definitions,
                                                       area->needs->pdata[i - area->links->len]);
        const int32_t depth = depth_of(program, callee, known);
        deepest = MAX(deepest, depth);
    }
    deepest += split_frame(area->name);
    g_hash_table_insert(known, (gpointer)area, GINT_TO_POINTER(deepest));
    return deepest;
}

/* The deepest of the game's areas that have this name or need this symbol. */
static int32_t deepest_of(const Program *program, const char *name, const char *need) {
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    int32_t deepest = 0;
    for (guint i = 0; i < program->modules->len; i++) {
        const GPtrArray *areas = ((Module *)program->modules->pdata[i])->areas;
        for (guint j = 0; j < areas->len; j++) {
            const Area *area = areas->pdata[j];
            int32_t depth = 0;
            if (name && g_str_has_prefix(area->name, name))
                depth = depth_of(program, area, known);
            else if (need && g_ptr_array_find_with_equal_func(area->needs, need, g_str_equal, NULL))
                depth = depth_of(program, area, known) - split_frame(area->name);
            deepest = MAX(deepest, depth);
        }
    }
    return deepest;
}

/* A function that a variable points to from the start may be called from any depth. */
int32_t stack_for_game(const Program *program) {
    return program->stack ? program->stack
                          : LIBRARY_BYTES + deepest_of(program, "_CODE", NULL) +
                                deepest_of(program, "_INITIALIZER", NULL);
}

/* The handler is among the functions that b80_on_tick's caller mentions. */
int32_t stack_for_ticks(const Program *program) {
    if (!g_hash_table_contains(program->used, "_b80_on_tick"))
        return INTERRUPT_BYTES;
    return INTERRUPT_BYTES + LIBRARY_BYTES / 2 + deepest_of(program, NULL, "_b80_on_tick") +
           deepest_of(program, "_INITIALIZER", NULL);
}
