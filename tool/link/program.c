#include "link/program.h"

#include "link/split.h"

#include <string.h>

static void block_free(gpointer data) {
    z80_free(((Block *)data)->z);
    g_free(data);
}

Program *program_new(const Target *target) {
    Program *program = g_new(Program, 1);
    *program = (Program){.target = target,
                         .modules = g_ptr_array_new(),
                         .blocks = g_ptr_array_new_with_free_func(block_free),
                         .strings = g_string_chunk_new(4096),
                         .block_defines = g_hash_table_new(g_str_hash, g_str_equal),
                         .block_needs = g_hash_table_new(g_str_hash, g_str_equal),
                         .definitions = g_hash_table_new(g_str_hash, g_str_equal),
                         .used = g_hash_table_new(g_str_hash, g_str_equal)};
    return program;
}

void program_free(Program *program) {
    if (!program)
        return;
    g_ptr_array_unref(program->modules);
    g_ptr_array_unref(program->blocks);
    g_string_chunk_free(program->strings);
    g_hash_table_unref(program->block_defines);
    g_hash_table_unref(program->block_needs);
    g_hash_table_unref(program->definitions);
    g_hash_table_unref(program->used);
    g_free(program);
}

void program_set_modules(Program *program, GPtrArray *modules) {
    g_hash_table_remove_all(program->definitions);
    g_hash_table_remove_all(program->used);
    g_ptr_array_unref(program->modules);
    program->modules = g_ptr_array_ref(modules);
    for (guint i = modules->len; i-- > 0;) {
        GHashTableIter each;
        gpointer symbol = NULL, area = NULL;
        g_hash_table_iter_init(&each, ((Module *)modules->pdata[i])->defines);
        while (g_hash_table_iter_next(&each, &symbol, &area))
            g_hash_table_insert(program->definitions, symbol, area);
    }
}

Z80 *program_add_block(Program *program, BlockSpec spec) {
    spec.label = g_string_chunk_insert_const(program->strings, spec.label);
    spec.owner = g_string_chunk_insert_const(program->strings, spec.owner ? spec.owner : "engine");
    g_hash_table_add(program->block_defines, (gpointer)spec.label);
    Block *block = g_new(Block, 1);
    *block = (Block){spec, z80_new(), 0};
    g_ptr_array_add(program->blocks, block);
    return block->z;
}

/* Takes every word for a symbol. No library defines one that is spelt like an instruction. */
static void scan_block(Program *program, Block *block) {
    const char *text = z80_text(block->z), *at = text + block->scanned;
    g_autoptr(GString) word = g_string_new(NULL);
    while (*at) {
        const char *start = at;
        while (g_ascii_isalnum(*at) || *at == '_')
            at++;
        if (at == start) {
            at += *at == ';' ? strcspn(at, "\n") : 1;
        } else if (!g_ascii_isdigit(*start)) {
            g_string_append_len(g_string_truncate(word, 0), start, at - start);
            const bool defines = *at == ':' || g_str_has_prefix(at, " =");
            g_hash_table_add(defines ? program->block_defines : program->block_needs,
                             g_string_chunk_insert_const(program->strings, word->str));
        }
    }
    block->scanned = (size_t)(at - text);
}

static void mark_area(Program *program, Area *area);

static void mark_symbol(Program *program, const char *symbol) {
    if (!g_hash_table_add(program->used, (gpointer)symbol))
        return;
    Area *area = g_hash_table_lookup(program->definitions, symbol);
    if (area && !g_hash_table_contains(program->block_defines, symbol))
        mark_area(program, area);
}

/* The constants of assets.c come one by one, and everything else a module at a time. */
static void mark_area(Program *program, Area *area) {
    if (area->live)
        return;
    area->live = true;
    for (guint i = 0; i < area->needs->len; i++)
        mark_symbol(program, area->needs->pdata[i]);
    const GPtrArray *others =
        area->module->origin == FROM_ASSETS ? area->links : area->module->areas;
    for (guint i = 0; i < others->len; i++)
        mark_area(program, others->pdata[i]);
}

static bool is_root(const Area *area) {
    const bool initialises = strstr(area->name, "INIT") != NULL;
    return area->module->origin == FROM_GAME ||
           (area->module->origin == FROM_ASSETS && initialises);
}

void program_trace(Program *program, bool spill) {
    g_hash_table_remove_all(program->used);
    for (guint i = 0; i < program->blocks->len; i++)
        scan_block(program, program->blocks->pdata[i]);
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    for (guint i = 0; i < program->modules->len; i++) {
        const GPtrArray *areas = ((Module *)program->modules->pdata[i])->areas;
        for (guint j = 0; j < areas->len; j++) {
            ((Area *)areas->pdata[j])->live = false;
            if (is_root(areas->pdata[j]))
                g_ptr_array_add(roots, areas->pdata[j]);
        }
    }
    if (!spill) /* start-up names it, but finds it null */
        g_hash_table_add(program->used, "b80_load_group");
    for (guint i = 0; i < roots->len; i++)
        mark_area(program, roots->pdata[i]);
    mark_symbol(program, "b80_start");
    GHashTableIter each;
    gpointer symbol = NULL;
    g_hash_table_iter_init(&each, program->block_needs);
    while (g_hash_table_iter_next(&each, &symbol, NULL))
        mark_symbol(program, symbol);
}

bool program_uses(Program *program, const char *symbol) {
    program_trace(program, false);
    return g_hash_table_contains(program->used, symbol);
}

static bool is_defined(const Program *program, const char *symbol) {
    return g_hash_table_contains(program->definitions, symbol) ||
           g_hash_table_contains(program->block_defines, symbol);
}

static const char *cure_for(const Module *user, const char *symbol) {
    if (user->origin == FROM_C_LIBRARY)
        return "SDCC's library leaves it to the game, so define it";
    if (user->origin != FROM_GAME || g_str_has_prefix(symbol, "_b80_"))
        return "add the section of blit80.ini that provides it, such as [view] for the scene";
    return "define it, or add its file to sources in blit80.ini";
}

static bool check_needs(const Program *program, const Area *area, GError **error) {
    for (guint i = 0; area->live && i < area->needs->len; i++) {
        const char *symbol = area->needs->pdata[i];
        if (symbol[0] == '_' && !is_defined(program, symbol))
            return FAIL(error, "%s: %s uses %s, which is not defined; %s", area->module->name,
                        area->first_symbol ? split_symbol(area->first_symbol) + 1 : "this file",
                        symbol + 1, cure_for(area->module, symbol));
    }
    return true;
}

static bool check_defines(const Program *program, Module *module, GError **error) {
    GHashTableIter each;
    gpointer symbol = NULL, area = NULL;
    g_hash_table_iter_init(&each, module->defines);
    while (g_hash_table_iter_next(&each, &symbol, &area)) {
        const Area *first = g_hash_table_lookup(program->definitions, symbol);
        const bool generated = g_hash_table_contains(program->block_defines, symbol);
        if (((Area *)area)->live && (first != area || generated))
            return FAIL(error, "%s: %s is defined here and in %s; rename one, or make it static",
                        module->name, (char *)symbol + (*(char *)symbol == '_'),
                        generated ? "the generated code" : first->module->name);
    }
    return true;
}

bool program_check(const Program *program, GError **error) {
    if (!is_defined(program, "_main"))
        return FAIL(error, "the game has no main; define int main(void) in one of its sources");
    for (guint i = 0; i < program->modules->len; i++) {
        Module *module = program->modules->pdata[i];
        for (guint j = 0; j < module->areas->len; j++)
            if (!check_needs(program, module->areas->pdata[j], error))
                return false;
        if (!check_defines(program, module, error))
            return false;
    }
    return true;
}
