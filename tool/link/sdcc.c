#include "link/sdcc.h"

#include "base/process.h"

#include <stdlib.h>
#include <string.h>

#define CURE "install SDCC 4.2 or later (on Debian: apt install sdcc)"

static bool find_programs(GError **error) {
    static const char *const PROGRAMS[] = {"sdcc", "sdcpp", "sdasz80", "sdldz80", "sdar"};
    for (size_t i = 0; i < G_N_ELEMENTS(PROGRAMS); i++) {
        g_autofree char *path = g_find_program_in_path(PROGRAMS[i]);
        if (!path)
            return FAIL(error, "%s is not on the PATH; " CURE, PROGRAMS[i]);
    }
    return true;
}

/* Before 4.2, SDCC passed arguments on the stack, where the runtime does not look for them. */
static bool check_version(GError **error) {
    g_autoptr(GPtrArray) command = command_new("sdcc", "--version", NULL);
    g_autofree char *text = command_run(command, NULL, NULL, NULL);
    g_auto(GStrv) parts =
        g_regex_split_simple("(\\d+)\\.(\\d+)\\.\\d+", text ? text : "", G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 3)
        return FAIL(error, "sdcc does not tell its version; " CURE);
    if (strtol(parts[1], NULL, 10) * 100 + strtol(parts[2], NULL, 10) < 402)
        return FAIL(error, "SDCC %s.%s is too old; " CURE, parts[1], parts[2]);
    return strstr(parts[0], "z80") || FAIL(error, "this SDCC was built without the Z80; " CURE);
}

static bool add_macros(GPtrArray *preprocess, GError **error) {
    g_autoptr(GPtrArray) command =
        command_new("sdcc", "-mz80", "-E", "-dM", "-xc", "/dev/null", NULL);
    g_autofree char *text = command_run(command, NULL, NULL, error);
    if (!text)
        return false;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        if (g_regex_match_simple("^#define __(?!STDC__|STDC_VERSION|STDC_HOSTED)\\w+ ", *line, 0,
                                 0))
            g_ptr_array_add(
                preprocess,
                g_strconcat("-D", g_strdelimit(*line + strlen("#define "), " ", '='), NULL));
    return true;
}

char *sdcc_probe(GPtrArray *preprocess, GError **error) {
    if (!find_programs(error) || !check_version(error) || !add_macros(preprocess, error))
        return NULL;
    g_autoptr(GPtrArray) command = command_new("sdcc", "-mz80", "--print-search-dirs", NULL);
    g_autofree char *text = command_run(command, NULL, NULL, error);
    if (!text)
        return NULL;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const char *heading = "";
    for (char **line = lines; *line; line++) {
        g_autofree char *library = g_build_filename(*line, "z80.lib", NULL);
        if (g_str_has_suffix(*line, ":"))
            heading = *line;
        else if (g_str_equal(heading, "includedir:"))
            command_add(preprocess, "-isystem", *line, NULL);
        else if (g_str_equal(heading, "libdir:") && g_file_test(library, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&library);
    }
    error_set(error, "SDCC's z80.lib is missing; " CURE);
    return NULL;
}

bool sdcc_assemble(const char *dir, const char *name, GError **error) {
    g_autofree char *source = g_strconcat(name, ".s", NULL);
    g_autoptr(GPtrArray) command = command_new("sdasz80", "-g", "-o", source, NULL);
    g_autofree char *output = command_run(command, dir, NULL, error);
    g_prefix_error(error, "%s/%s: the assembler refused this file:\n", dir, source);
    return output != NULL;
}
