#include "link/compile.h"

#include "base/files.h"
#include "base/process.h"
#include "link/sdcc.h"
#include "link/split.h"

#include <glib/gstdio.h>
#include <string.h>

static GPtrArray *copy_command(GPtrArray *command) {
    GPtrArray *copy = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < command->len; i++)
        command_add(copy, command->pdata[i], NULL);
    return copy;
}

/* SDCC hands its arguments to its preprocessor through a shell. So the preprocessor is run here,
 * and SDCC sees only its output, in a file with a plain name. */
Compiler *compiler_new(const Target *target, bool native, const char *work_dir, GError **error) {
    g_autofree char *include = runtime_path("include", error);
    if (!include)
        return NULL;
    Compiler *compiler = g_new(Compiler, 1);
    *compiler = (Compiler){.native = native, .work_dir = work_dir};
    if (native) {
        /* SDCC's char is unsigned, and the game must mean the same on both. */
        compiler->preprocess = command_new("cc", "-funsigned-char", "-DB80_HOST", NULL);
    } else {
        compiler->preprocess = command_new("sdcpp", "-nostdinc", NULL);
        compiler->compile = command_new("sdcc", "-mz80", "-S", "--debug", "--fverbose-asm",
                                        "--std-sdcc11", "--no-c-code-in-asm", NULL);
    }
    g_autofree char *machine = g_ascii_strup(target->name, -1);
    g_autofree char *generated = g_path_get_dirname(work_dir);
    command_add(compiler->preprocess, native ? "-std=gnu11" : "-std=c11", "-I", generated, "-I",
                include, NULL);
    g_ptr_array_add(compiler->preprocess, g_strconcat("-DB80_", machine, NULL));
    g_ptr_array_add(compiler->preprocess, g_strdup_printf("-DB80_SCREEN_WIDTH=%d", target->width));
    g_ptr_array_add(compiler->preprocess,
                    g_strdup_printf("-DB80_SCREEN_HEIGHT=%d", target->height));
    if (native) {
        compiler->compile = copy_command(compiler->preprocess);
        command_add(compiler->compile, "-c", "-g", "-Wall", "-Werror=implicit-function-declaration",
                    NULL);
        command_add(compiler->preprocess, "-E", NULL);
    } else if (!(compiler->c_library = sdcc_probe(compiler->preprocess, error))) {
        g_clear_pointer(&compiler, compiler_free);
    }
    return compiler;
}

void compiler_free(Compiler *compiler) {
    if (!compiler)
        return;
    g_ptr_array_unref(compiler->preprocess);
    g_ptr_array_unref(compiler->compile);
    g_free(compiler->c_library);
    g_free(compiler);
}

Unit *unit_new(const char *source) {
    Unit *unit = g_new(Unit, 1);
    *unit = (Unit){.source = g_strdup(source),
                   .warnings = g_string_new(NULL),
                   .inputs = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(unit->inputs, g_strdup(source));
    return unit;
}

void unit_free(Unit *unit) {
    g_free(unit->source);
    g_free(unit->object);
    g_string_free(unit->warnings, TRUE);
    g_ptr_array_unref(unit->inputs);
    g_clear_error(&unit->error);
    g_free(unit);
}

/* The preprocessor marks the start of each header with a line: # 1 "PATH" 1 */
static void find_headers(Unit *unit, const char *text) {
    for (const char *at = text; (at = strstr(at, "\n# 1 \"")) != NULL;) {
        at += strlen("\n# 1 \"");
        g_autofree char *rest = g_strndup(at, strcspn(at, "\n"));
        if (g_str_has_suffix(rest, "\" 1")) {
            *strrchr(rest, '"') = '\0';
            g_ptr_array_add(unit->inputs, g_strcompress(rest));
        }
    }
}

static char *fingerprint(const Compiler *compiler, const char *text) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(sum, (const guchar *)BLIT80_VERSION, -1);
    g_checksum_update(sum, (const guchar *)text, -1);
    const GPtrArray *commands[] = {compiler->preprocess, compiler->compile};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        for (guint j = 0; j < commands[i]->len; j++)
            g_checksum_update(sum, commands[i]->pdata[j], -1);
    return g_strdup(g_checksum_get_string(sum));
}

static char *read_result(const char *stem, const char *extension, GError **error) {
    g_autofree char *path = g_strconcat(stem, extension, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, error) ? text : NULL;
}

/* SDCC cuts a variable's size to 16 bits in silence, but its debug records have the true size. */
static bool check_variables(const Unit *unit, const char *stem, GError **error) {
    g_autofree char *records = read_result(stem, ".adb", error);
    if (!records)
        return false;
    g_autoptr(GRegex) record = g_regex_new("^S:[^$]*\\$(\\w+)\\$[^(]*\\(\\{(\\d+)\\}",
                                           G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(record, records, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        if (g_ascii_strtoull(parts[2], NULL, 10) > 0xFFFF)
            return FAIL(error, "%s: %s takes %s bytes, and a Z80 can address only 65536; shrink it",
                        unit->source, parts[1], parts[2]);
    }
    return true;
}

/* SDCC 4.2.0 fails to swap A with another register, so a word is used with its bytes reversed. Its
 * own peephole rules then remove the useless instructions, and leave this comment. */
static bool swaps_wrongly(const char *assembly) {
    return g_regex_match_simple(SDCC_FAILED_SWAP, assembly, G_REGEX_RAW, 0);
}

/* With `rules`, those are the only peephole rules. */
static char *run_sdcc(const Compiler *compiler, const char *stem, const char *rules,
                      GString *warnings, GError **error) {
    g_autofree char *input = g_strconcat(strrchr(stem, '/') + 1, ".c", NULL);
    g_autoptr(GPtrArray) command = copy_command(compiler->compile);
    if (rules)
        command_add(command, "--no-peep", "--peep-file", rules, NULL);
    command_add(command, input, NULL);
    g_autofree char *output = command_run(command, compiler->work_dir, warnings, error);
    return output ? read_result(stem, ".asm", error) : NULL;
}

static bool translate_z80(const Compiler *compiler, Unit *unit, const char *stem, const char *text,
                          GString *warnings) {
    GError **error = &unit->error;
    g_autofree char *name = g_path_get_basename(stem);
    g_autofree char *input = g_strconcat(name, ".c", NULL);
    if (!write_file(compiler->work_dir, input, text, -1, error))
        return false;
    g_autofree char *assembly = run_sdcc(compiler, stem, NULL, warnings, error);
    if (assembly && swaps_wrongly(assembly)) {
        g_autofree char *rules = runtime_path("sdcc.peep", error);
        g_free(assembly);
        assembly = rules ? run_sdcc(compiler, stem, rules, NULL, error) : NULL;
        g_string_append_printf(warnings,
                               "%s: compiled with less optimising, to avoid a fault in SDCC\n",
                               unit->source);
    }
    if (!assembly || !check_variables(unit, stem, error))
        return false;
    g_autofree char *split =
        split_assembly(assembly, g_str_hash(name) % 1000000, strstr(text, "__asm") != NULL);
    g_autofree char *split_path = g_strconcat(stem, ".s", NULL);
    return write_file("", split_path, split, -1, error) &&
           sdcc_assemble(compiler->work_dir, name, error);
}

/* From the source itself, so that the compiler's messages can follow macros. */
static bool translate_native(const Compiler *compiler, Unit *unit, const char *source,
                             GString *warnings) {
    g_autoptr(GPtrArray) command = copy_command(compiler->compile);
    command_add(command, source, "-o", unit->object, NULL);
    g_autofree char *output = command_run(command, NULL, warnings, &unit->error);
    return output != NULL;
}

/* A plain name for the files made from a source, which differs for sources of one name. */
static char *work_stem(const Compiler *compiler, const char *source) {
    g_autofree char *base = g_path_get_basename(source);
    g_autofree char *whole = g_canonicalize_filename(source, NULL);
    g_strcanon(base, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    return g_strdup_printf("%s/%.40s_%08x", compiler->work_dir, base, g_str_hash(whole));
}

/* STEM.done holds the fingerprint of what was last compiled whole, and then its warnings. */
static void compile_unit(gpointer data, gpointer user) {
    Unit *unit = data;
    const Compiler *compiler = user;
    g_autofree char *stem = work_stem(compiler, unit->source);
    g_free(unit->object);
    unit->object = g_strconcat(stem, compiler->native ? ".o" : ".rel", NULL);
    g_string_truncate(unit->warnings, 0);

    g_autofree char *source =
        g_strconcat(strchr("-@", unit->source[0]) ? "./" : "", unit->source, NULL);
    g_autoptr(GPtrArray) command = copy_command(compiler->preprocess);
    command_add(command, source, NULL);
    g_autofree char *text =
        command_run(command, NULL, compiler->native ? NULL : unit->warnings, &unit->error);
    if (!text)
        return;
    find_headers(unit, text);

    g_autofree char *print = fingerprint(compiler, text);
    g_autofree char *done_path = g_strconcat(stem, ".done", NULL);
    g_autofree char *done = NULL;
    if (g_file_get_contents(done_path, &done, NULL, NULL) && g_str_has_prefix(done, print) &&
        g_file_test(unit->object, G_FILE_TEST_EXISTS)) {
        g_string_append(unit->warnings, done + strlen(print));
        return;
    }
    g_remove(done_path);
    g_autoptr(GString) record = g_string_new(print);
    if (compiler->native ? translate_native(compiler, unit, source, record)
                         : translate_z80(compiler, unit, stem, text, record))
        write_file("", done_path, record->str, -1, &unit->error);
    g_string_append(unit->warnings, record->str + strlen(print));
}

bool compile_units(const Compiler *compiler, const GPtrArray *units, GError **error) {
    GThreadPool *pool = g_thread_pool_new(compile_unit, (gpointer)compiler,
                                          (gint)g_get_num_processors(), FALSE, NULL);
    for (guint i = 0; i < units->len; i++)
        g_thread_pool_push(pool, units->pdata[i], NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    g_autoptr(GString) messages = g_string_new(NULL);
    for (guint i = 0; i < units->len; i++) {
        const Unit *unit = units->pdata[i];
        if (unit->error)
            g_string_append_printf(messages, "%s%s", messages->len ? "\n" : "",
                                   unit->error->message);
    }
    return !messages->len || FAIL(error, "%s", messages->str);
}
