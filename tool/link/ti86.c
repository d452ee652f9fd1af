/* A .86p holds one program. A .86g adds a string, which the program copies to RAM page 1. */
#include "link/package.h"

#include <string.h>
#include <tifiles.h>

enum { TYPE_PROGRAM = 0x12, TYPE_STRING = 0x0C, NAME_BYTES = 8 };

char *ti86_name(const char *name) {
    g_autofree char *plain = g_str_to_ascii(name, "C");
    GString *result = g_string_new(NULL);
    for (const char *at = plain; *at; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_c(result, *at);
    if (!g_ascii_isalpha(result->str[0]))
        g_string_prepend(result, result->len ? "g" : "game");
    return g_string_free(g_string_truncate(result, NAME_BYTES), FALSE);
}

static int32_t loaded_bytes(const Plan *plan, const Region *region) {
    int32_t end = region->start;
    for (guint i = 0; i < plan->pieces->len; i++) {
        const Piece *piece = &g_array_index(plan->pieces, Piece, i);
        if (piece->region == region && piece_is_loaded(piece))
            end = MAX(end, piece->address + piece->size);
    }
    return end - region->start;
}

static void put_word(uint8_t *at, uint32_t word) {
    at[0] = (uint8_t)word;
    at[1] = (uint8_t)(word >> 8);
}

/* Both kinds of variable are a length, a word that marks them, and a region's bytes. */
static void add_variable(FileContent *content, const char *name, uint8_t type, uint32_t mark,
                         const uint8_t *bytes, int32_t size) {
    VarEntry *variable = tifiles_ve_create_alloc_data((uint32_t)size + 4);
    g_strlcpy(variable->name, name, sizeof variable->name);
    variable->type = type;
    variable->size = (uint32_t)size + 4;
    put_word(variable->data, (uint32_t)size + 2);
    put_word(variable->data + 2, mark);
    memcpy(variable->data + 4, bytes, (size_t)size);
    tifiles_content_add_entry(content, variable);
}

/* Tells the program its string's name, length and mark, so that it refuses another build's. */
static uint32_t describe_string(const Package *package, const char *name, int32_t size) {
    uint8_t *memory = package->image->bytes[0];
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, memory, 0x10000);
    const uint32_t mark = g_str_hash(sum) & 0xFFFF;
    uint8_t *record = memory + noi_find(package->image->symbols->str, "b80_group");
    record[0] = TYPE_STRING;
    record[1] = (uint8_t)strlen(name);
    for (size_t i = 0; name[i]; i++)
        record[2 + i] = (uint8_t)name[i];
    put_word(record + 3 + NAME_BYTES, (uint32_t)size + 2);
    put_word(record + 5 + NAME_BYTES, mark);
    return mark;
}

char *package_ti86(const Package *package, GError **error) {
    enum { COMPILED_ASSEMBLY = 0x288E };
    const Region *program = &package->target->regions[0], *page = &package->target->regions[1];
    const uint8_t *memory = package->image->bytes[0];
    const bool group = package->plan->spills;
    g_autofree char *name = ti86_name(package->name);
    g_autofree char *string =
        g_strdup_printf("%.7s%c", name, g_str_has_suffix(name, "D") ? 'E' : 'D');
    const int32_t rest = loaded_bytes(package->plan, page);
    const uint32_t mark = group ? describe_string(package, string, rest) : 0;

    FileContent *content = tifiles_content_create_regular(CALC_TI86);
    memset(content->comment, 0, sizeof content->comment);
    g_strlcpy(content->comment, "Made with blit80", sizeof content->comment);
    add_variable(content, name, TYPE_PROGRAM, COMPILED_ASSEMBLY, memory + program->start,
                 loaded_bytes(package->plan, program));
    if (group)
        add_variable(content, string, TYPE_STRING, mark, memory + page->start, rest);
    g_autofree char *path =
        g_build_filename(package->work_dir, group ? "game.86g" : "game.86p", NULL);
    const int failure = tifiles_file_write_regular(path, content, NULL);
    tifiles_content_delete_regular(content);
    if (failure) {
        error_set(error, "%s: cannot write this file (libtifiles error %d)", path, failure);
        return NULL;
    }
    g_string_append_printf(package->report, "On the calculator, run Asm(%s)%s%s%s.\n", name,
                           group ? ", which needs the string " : "", group ? string : "",
                           group ? " beside it" : "");
    return g_steal_pointer(&path);
}
