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

/* The .noi's lines again, as Fuse's debugger and as most others read them. */
static bool write_symbols(const Build *build, const char *noi, GError **error) {
    g_autoptr(GString) fuse = g_string_new(NULL);
    g_autoptr(GString) equates = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(noi, "\n", -1);
    for (char **line = lines; **line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        const uint32_t address = (uint32_t)g_ascii_strtoull(words[2], NULL, 16) & 0xFFFF;
        g_string_append_printf(equates, "%s EQU 0%04XH\n", words[1], address);
        g_autoptr(GString) variable = g_string_new(words[1]);
        g_string_replace(variable, "_", "", 0); /* Fuse's names have only letters and digits */
        if (g_regex_match_simple("^[A-Za-z][A-Za-z0-9]*$", variable->str, 0, 0))
            g_string_append_printf(fuse, "set $%s 0x%04x\n", variable->str, address);
    }
    const char *files[][2] = {{".noi", noi}, {".sym", equates->str}, {".fuse", fuse->str}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = output_path(build, files[i][0]);
        const bool wanted = i < 2 || g_str_equal(build->target->family, "zx");
        if (wanted && !write_file("", path, files[i][1], -1, error))
            return false;
    }
    return true;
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
    return write_symbols(build, image->symbols->str, error);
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
    const Package package = {
        build->target,   plan,         image, state->name, state->loading_screen,
        state->work_dir, state->report};
    g_autofree char *made =
        (g_str_equal(build->target->family, "zx") ? package_tape : package_ti86)(&package, error);
    list_blocks(game, plan);
    return made && publish(build, game, made, image, error);
}
