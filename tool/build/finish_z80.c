/* Lays out, links and packages a Z80 game. Nothing is replaced until all of it has been made. */
#include "base/files.h"
#include "build/state.h"
#include "link/package.h"
#include "link/report.h"

#include <glib/gstdio.h>
#include <string.h>

static bool explain_overflow(const Build *build, const Plan *plan, GError **error) {
    g_autoptr(GString) message = g_string_new(NULL);
    report_overflow(message, build->target, plan);
    g_string_append(message, build->state->advice->str);
    section_error(build->state->game, NULL, error, "%s", g_strchomp(message->str));
    return false;
}

static void list_blocks(Game *game, const Plan *plan) {
    g_autoptr(GPtrArray) order = pieces_in_order(plan->pieces);
    for (guint i = 0; i < order->len; i++) {
        const Piece *piece = order->pdata[i];
        const GameBlock block = {g_strdup(piece->label), g_strdup(piece->owner), piece->address,
                                 piece->size, piece->region->bank};
        g_array_append_val(game->blocks, block);
    }
}

static char *output_path(const Build *build, const char *extension) {
    return g_strconcat(build->output_dir, "/", build->state->name, extension, NULL);
}

static bool publish(const Build *build, Game *game, const char *made, const Image *image,
                    GError **error) {
    game->path = output_path(build, strrchr(made, '.'));
    game->symbols_path = output_path(build, ".noi");
    if (!replace_file(made, game->path, error))
        return false;
    /* A game that has crossed the size of a .86p must not leave its old self beside the new. */
    g_autofree char *stale = output_path(build, g_str_has_suffix(made, ".86p") ? ".86g" : ".86p");
    if (!g_str_has_suffix(made, ".tap"))
        g_remove(stale);
    return write_file("", game->symbols_path, image->symbols->str, -1, error);
}

bool finish_z80(Build *build, Game *game, GError **error) {
    BuildState *state = build->state;
    Program *program = build_program(build);
    g_autoptr(Plan) plan = plan_new(program);
    if (!program_check(program, error))
        return false;
    if (!plan->fits)
        return explain_overflow(build, plan, error);
    g_autoptr(Image) image = link_program(program, plan, state->work_dir, error);
    if (!image)
        return false;
    report_memory(state->report, build->target, plan, state->options->colour);
    const Package package = {build->target,   plan,         image, state->name, NULL,
                             state->work_dir, state->report};
    g_autofree char *made =
        (g_str_equal(build->target->family, "zx") ? package_tape : package_ti86)(&package, error);
    list_blocks(game, plan);
    return made && publish(build, game, made, image, error);
}
