#include "link/split.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGE_VARIABLE = 64,
    CALL_BYTES = 16,       /* the return address, IX, saved registers and arguments */
    RECURSION_BYTES = 512, /* its depth cannot be known */
};

static bool is_label(const char *line) {
    return line[0] == '_' && g_str_has_suffix(line, ":") && !g_str_has_prefix(line, "___str");
}

/* SDCC opens a frame by pushing AF, or by adding a negative constant to SP. */
static int32_t frame_bytes(char **lines, bool whole_file) {
    g_autofree char *own_call =
        g_strdup_printf("\tcall\t%.*s", (int)strcspn(lines[0], ":"), lines[0]);
    int32_t bytes = CALL_BYTES;
    bool calls = false, recurs = false;
    for (char **line = lines + 1; *line && (whole_file || !is_label(*line)); line++) {
        const char *constant = strstr(*line, ", #-");
        if (constant && line[1] && g_str_has_suffix(line[1], ", sp"))
            bytes += (int32_t)strtol(constant + 4, NULL, 0);
        bytes += !calls && g_str_equal(*line, "\tpush\taf") ? 2 : 0;
        calls |= g_str_has_prefix(*line, "\tcall\t") && !strstr(*line, "___sdcc_enter_ix");
        recurs |= g_str_equal(*line, own_call);
    }
    return bytes + (recurs ? RECURSION_BYTES : 0);
}

static bool is_data(const char *line) {
    return line && (g_str_has_prefix(line, "\t.d") || g_str_has_prefix(line, "\t.a") ||
                    g_str_has_prefix(line, "\t.b"));
}

/* The lines of the assembly without comments, or those that only name a place for a debugger. */
static GStrv code_lines(const char *assembly) {
    GStrv lines = g_strsplit(assembly, "\n", -1);
    char **kept = lines;
    for (char **line = lines; *line; line++) {
        const bool names_place = g_str_has_suffix(*line, "= .") || g_str_has_suffix(*line, "==.") ||
                                 g_str_has_prefix(*line, "\t.globl\t");
        if (**line == ';' || (names_place && strchr(*line, '$')))
            g_free(*line);
        else
            *kept++ = *line;
    }
    *kept = NULL;
    return lines;
}

char *split_assembly(const char *assembly, uint32_t unit, bool whole) {
    g_auto(GStrv) lines = code_lines(assembly);
    GString *out = g_string_new(NULL);
    const char *area = "";
    for (int32_t i = 0; lines[i]; i++) {
        const char *line = lines[i];
        if (g_str_has_prefix(line, "\t.area "))
            area = line + strlen("\t.area ");
        const bool code = g_str_equal(area, "_CODE");
        if (is_label(line) && code) {
            if (whole)
                g_string_append_printf(out, "\t.area _CODE.0.%d\n", frame_bytes(lines, true));
            else
                g_string_append_printf(out, "\t.area _CODE.%d.%d\n", i,
                                       is_data(lines[i + 1]) ? 0 : frame_bytes(lines + i, false));
        } else if (is_label(line) && g_str_equal(area, "_DATA") && lines[i + 1]) {
            const bool large = g_str_has_prefix(lines[i + 1], "\t.ds ") &&
                               strtol(lines[i + 1] + 5, NULL, 10) >= LARGE_VARIABLE;
            g_string_append_printf(out, large ? "\t.area _DATA.%d.0\n" : "\t.area _DATA\n", i);
        }
        if (is_label(line) && !g_str_has_suffix(line, "::") && !g_str_has_prefix(line, "__xinit"))
            g_string_append_printf(out, "static%u$%s:\n", unit, line);
        g_string_append(g_string_append(out, line), "\n");
    }
    return g_string_free(out, FALSE);
}

int32_t split_frame(const char *area) {
    const char *dot = strrchr(area, '.');
    return dot ? (int32_t)strtol(dot + 1, NULL, 10) : 0;
}

const char *split_symbol(const char *symbol) {
    const char *mark = strchr(symbol, '$');
    return mark && g_str_has_prefix(symbol, "static") ? mark + 1 : symbol;
}
