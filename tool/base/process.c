#include "base/process.h"

#include <gio/gio.h>

static void add_all(GPtrArray *command, va_list arguments) {
    for (const char *argument; (argument = va_arg(arguments, const char *)) != NULL;)
        g_ptr_array_add(command, g_strdup(argument));
}

GPtrArray *command_new(const char *program, ...) {
    GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(command, g_strdup(program));
    va_list arguments;
    va_start(arguments, program);
    add_all(command, arguments);
    va_end(arguments);
    return command;
}

void command_add(GPtrArray *command, ...) {
    va_list arguments;
    va_start(arguments, command);
    add_all(command, arguments);
    va_end(arguments);
}

static char *as_text(GBytes *bytes) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_strndup(size ? data : "", size);
}

char *command_run(const GPtrArray *command, const char *dir, GString *warnings, GError **error) {
    g_autofree const char **argv = g_new0(const char *, command->len + 1);
    for (guint i = 0; i < command->len; i++)
        argv[i] = command->pdata[i];
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    if (dir)
        g_subprocess_launcher_set_cwd(launcher, dir);
    g_autoptr(GSubprocess) process = g_subprocess_launcher_spawnv(launcher, argv, error);
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GBytes) errors = NULL;
    if (!process || !g_subprocess_communicate(process, NULL, NULL, &output, &errors, error))
        return NULL;
    g_autofree char *complaint = as_text(errors);
    g_autofree char *text = as_text(output);
    if (g_subprocess_get_successful(process)) {
        if (warnings)
            g_string_append(warnings, complaint);
        return g_steal_pointer(&text);
    }
    if (*complaint)
        error_set(error, "%s", g_strchomp(complaint));
    else
        error_set(error, "%s failed%s%s", argv[0], *text ? ": " : "", g_strchomp(text));
    return NULL;
}
