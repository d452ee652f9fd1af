#include "link/compile.h"

#include "base/files.h"
#include "base/process.h"
#include "link/sdcc.h"
#include "link/split.h"

#include <glib/gstdio.h>
#include <string.h>

/* SDCC would start its preprocessor through a shell, so the two are run apart. */
Compiler *compiler_new(const Target *target, bool native, const char *work_dir, GError **error) {
    g_autofree char *include = runtime_path("include", error);
    if (!include)
        return NULL;
    Compiler *compiler = g_new(Compiler, 1);
    *compiler = (Compiler){.native = native, .work_dir = work_dir};
    if (native) {
        /* SDCC's char is unsigned, and the game must mean the same on both. */
        compiler->preprocess = command_new("cc", "-E", "-funsigned-char", "-DB80_HOST", NULL);
        compiler->compile = command_new("cc", "-c", "-g", "-O0", "-funsigned-char", "-Wall",
                                        "-Werror=implicit-function-declaration", NULL);
    } else {
        compiler->preprocess = command_new("sdcpp", "-nostdinc", NULL);
        compiler->compile =
            command_new("sdcc", "-mz80", "--c1mode", "--std-sdcc11", "--no-c-code-in-asm", NULL);
    }
    g_autofree char *machine = g_ascii_strup(target->name, -1);
    g_autofree char *generated = g_path_get_dirname(work_dir);
    command_add(compiler->preprocess, native ? "-std=gnu11" : "-std=c11", "-I", generated, "-I",
                include, NULL);
    g_ptr_array_add(compiler->preprocess, g_strconcat("-DB80_", machine, NULL));
    g_ptr_array_add(compiler->preprocess, g_strdup_printf("-DB80_SCREEN_WIDTH=%d", target->width));
    g_ptr_array_add(compiler->preprocess,
                    g_strdup_printf("-DB80_SCREEN_HEIGHT=%d", target->height));
    if (!native && !(compiler->c_library = sdcc_probe(compiler->preprocess, error)))
        g_clear_pointer(&compiler, compiler_free);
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

static GPtrArray *copy_command(GPtrArray *command) {
    GPtrArray *copy = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < command->len; i++)
        command_add(copy, command->pdata[i], NULL);
    return copy;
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

static bool translate(const Compiler *compiler, Unit *unit, const char *stem, const char *text,
                      GString *warnings) {
    GError **error = &unit->error;
    g_autofree char *input = g_strconcat(stem, ".i", NULL);
    g_autofree char *name = g_path_get_basename(stem);
    g_autofree char *raw = g_strconcat(name, ".asm", NULL);
    if (!write_file("", input, text, -1, error))
        return false;
    g_autoptr(GPtrArray) command = copy_command(compiler->compile);
    if (compiler->native)
        command_add(command, input, "-o", unit->object, NULL);
    else
        command_add(command, "-o", raw, NULL);
    g_autofree char *output =
        command_run(command, compiler->native ? NULL : compiler->work_dir, input, warnings, error);
    if (!output || compiler->native)
        return output != NULL;

    g_autofree char *raw_path = g_strconcat(stem, ".asm", NULL);
    g_autofree char *assembly = NULL;
    if (!g_file_get_contents(raw_path, &assembly, NULL, error))
        return false;
    g_autofree char *split =
        split_assembly(assembly, g_str_hash(name) % 1000000, strstr(text, "__asm") != NULL);
    g_autofree char *split_path = g_strconcat(stem, ".s", NULL);
    return write_file("", split_path, split, -1, error) &&
           sdcc_assemble(compiler->work_dir, name, error);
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

    g_autoptr(GPtrArray) command = copy_command(compiler->preprocess);
    g_ptr_array_add(command,
                    g_strconcat(strchr("-@", unit->source[0]) ? "./" : "", unit->source, NULL));
    g_autofree char *text = command_run(command, NULL, NULL, unit->warnings, &unit->error);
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
    if (translate(compiler, unit, stem, text, record))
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
