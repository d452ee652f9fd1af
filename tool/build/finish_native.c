/* Links the host target's program. */
#include "base/files.h"
#include "base/process.h"
#include "build/state.h"

bool finish_native(Build *build, Game *game, GError **error) {
    const BuildState *state = build->state;
    g_autofree char *name = g_strdup_printf("libhost-%s.a", build->target->name);
    g_autofree char *library = runtime_path(name, error);
    if (!library)
        return false;
    g_autofree char *linked = g_build_filename(state->work_dir, "game", NULL);
    g_autoptr(GPtrArray) command =
        command_new("cc", "-rdynamic", "-Wl,--wrap=main", "-o", linked, NULL);
    if (state->options->sanitize)
        command_add(command, SANITIZERS, NULL);
    for (guint i = 0; i < state->units->len; i++)
        command_add(command, ((Unit *)state->units->pdata[i])->object, NULL);
    command_add(command, library, "-lm", NULL);
    g_autofree char *output = command_run(command, NULL, state->report, error);
    game->path = g_build_filename(build->output_dir, game->name, NULL);
    return output && replace_file(linked, game->path, error);
}
