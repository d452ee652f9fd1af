/* Each line of an object file starts with a letter: M names the module, A starts an area, S is a
 * symbol, T holds bytes, and the R after it says which area they are in and what they refer to. */
#include "link/module.h"

#include <stdlib.h>
#include <string.h>

enum { AREA_ABSOLUTE = 0x08, REFERS_TO_SYMBOL = 0x02, LONG_MODE = 0xF0 };

static void area_free(gpointer data) {
    Area *area = data;
    g_ptr_array_unref(area->needs);
    g_ptr_array_unref(area->links);
    g_free(area);
}

static const char *next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end ? end + 1 : line + strlen(line);
}

static size_t name_length(const char *line) {
    return strcspn(line + 2, " \r\n");
}

/* The number after a word such as " size ". */
static int32_t number_after(const char *line, const char *word) {
    const char *at = g_strstr_len(line, next_line(line) - line, word);
    return at ? (int32_t)strtol(at + strlen(word), NULL, 16) : -1;
}

/* The byte at this index of a T or R line, or -1 past its end. */
static int32_t byte_at(const char *line, int32_t index) {
    const char *at = line + 2 + 3 * index;
    return at + 2 < next_line(line) ? g_ascii_xdigit_value(at[0]) * 16 + g_ascii_xdigit_value(at[1])
                                    : -1;
}

static guint word_at(const char *line, int32_t index) {
    return (guint)(byte_at(line, index) + 256 * byte_at(line, index + 1));
}

static char *read_name(Module *module, const char *line) {
    return g_string_chunk_insert_len(module->names, line + 2, (gssize)name_length(line));
}

static void read_area(Module *module, const char *line) {
    Area *area = g_new(Area, 1);
    const bool absolute = number_after(line, " flags ") & AREA_ABSOLUTE;
    *area = (Area){.module = module,
                   .name = read_name(module, line),
                   .size = number_after(line, " size "),
                   .address = absolute ? number_after(line, " addr ") : -1,
                   .needs = g_ptr_array_new(),
                   .links = g_ptr_array_new()};
    g_ptr_array_add(module->areas, area);
}

static void read_references(Module *module, const char *line, const GPtrArray *symbols,
                            bool has_bytes) {
    Area *area = module->areas->pdata[word_at(line, 2)];
    area->filled |= has_bytes;
    for (int32_t at = 4; byte_at(line, at) >= 0; at += 4) {
        at += (byte_at(line, at) & LONG_MODE) == LONG_MODE;
        const bool symbol = byte_at(line, at) & REFERS_TO_SYMBOL;
        GPtrArray *list = symbol ? area->needs : area->links;
        gpointer target = (symbol ? symbols : module->areas)->pdata[word_at(line, at + 2)];
        if (target != area && !g_ptr_array_find(list, target, NULL))
            g_ptr_array_add(list, target);
    }
}

static char *read_symbol(Module *module, const char *line) {
    char *name = read_name(module, line);
    const int32_t offset = number_after(line, " Def");
    Area *area = module->areas->len ? module->areas->pdata[module->areas->len - 1] : NULL;
    if (offset >= 0 && name[0] != '.')
        g_hash_table_insert(module->defines, name, area);
    if (area && !area->first_symbol && offset == 0)
        area->first_symbol = name;
    return name;
}

Module *module_parse(const char *text, Origin origin) {
    Module *module = g_new(Module, 1);
    *module = (Module){.origin = origin,
                       .text = g_strdup(text),
                       .names = g_string_chunk_new(256),
                       .areas = g_ptr_array_new_with_free_func(area_free),
                       .defines = g_hash_table_new(g_str_hash, g_str_equal)};
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    const int32_t address_bytes = text[2] - '0'; /* the file starts "XL3" or "XL4" */
    bool has_bytes = false;
    for (const char *line = text; *line; line = next_line(line)) {
        if (line[0] == 'M' && !module->name) {
            module->name = g_strdup(read_name(module, line));
        } else if (line[0] == 'A') {
            read_area(module, line);
        } else if (line[0] == 'S') {
            g_ptr_array_add(symbols, read_symbol(module, line));
        } else if (line[0] == 'T') {
            has_bytes = byte_at(line, address_bytes) >= 0;
        } else if (line[0] == 'R') {
            read_references(module, line, symbols, has_bytes);
        }
    }
    /* A constant lies in no area, but it needs its module as the first area would. */
    GHashTableIter each;
    gpointer area = NULL;
    for (g_hash_table_iter_init(&each, module->defines);
         g_hash_table_iter_next(&each, NULL, &area);)
        if (!area)
            g_hash_table_iter_replace(&each, module->areas->pdata[0]);
    return module;
}

void module_free(Module *module) {
    if (!module)
        return;
    g_free(module->name);
    g_free(module->text);
    g_string_chunk_free(module->names);
    g_ptr_array_unref(module->areas);
    g_hash_table_unref(module->defines);
    g_free(module);
}

void modules_parse(const char *text, Origin origin, GPtrArray *modules) {
    while (g_str_has_prefix(text, "XL")) {
        const char *next = strstr(text, "\nXL");
        const size_t length = next ? (size_t)(next + 1 - text) : strlen(text);
        g_autofree char *one = g_strndup(text, length);
        g_ptr_array_add(modules, module_parse(one, origin));
        text += length;
    }
}

static bool is_needed(const Module *module, const char *symbol) {
    for (guint i = 0; i < module->areas->len; i++) {
        const Area *area = module->areas->pdata[i];
        if (area->live && g_ptr_array_find_with_equal_func(area->needs, symbol, g_str_equal, NULL))
            return true;
    }
    return false;
}

static bool is_kept(const Module *module, const char *line) {
    if (line[0] == 'T' || line[0] == 'R') {
        const char *references = line[0] == 'T' ? next_line(line) : line;
        const Area *area = module->areas->pdata[word_at(references, 2)];
        return area->live && area->size;
    }
    if (line[0] != 'S')
        return true;
    g_autofree char *symbol = g_strndup(line + 2, name_length(line));
    const Area *area = g_hash_table_lookup(module->defines, symbol);
    return area ? area->live : is_needed(module, symbol);
}

char *module_rewrite(const Module *module) {
    GString *out = g_string_new(NULL);
    guint areas = 0;
    for (const char *line = module->text; *line; line = next_line(line)) {
        if (line[0] == 'A') {
            const Area *area = module->areas->pdata[areas++];
            if (area->live && area->address >= 0)
                g_string_append_len(out, line, next_line(line) - line);
            else
                g_string_append_printf(out, "A %s size %X flags 0 addr 0\n",
                                       area->live ? area->linked_as : "_UNUSED",
                                       area->live ? area->size : 0);
        } else if (is_kept(module, line)) {
            g_string_append_len(out, line, next_line(line) - line);
        } else if (line[0] == 'S') {
            /* Symbols are known by their number, so one that goes leaves a stand-in. */
            g_string_append(out, "S .__.ABS. Ref000000\n");
        }
    }
    return g_string_free(out, FALSE);
}
