/* blit80 profile */
#include "profile/profile.h"
#include "cli/cli.h"
#include "import/png_file.h"
#include "run/session.h"

#include <stdio.h>

enum { MOST_PROFILED_FRAMES = 200000 };

static bool profile_game(const Game *game, const SessionOptions *options, const char *picture,
                         GError **error) {
    g_autoptr(Session) session = session_start(game, options, error);
    if (!session)
        return false;
    g_autoptr(Profile) profile = profile_start(game, session_machine(session));
    bool ran = session_run(session, error);
    profile_stop(profile);
    if (!ran)
        return false;
    g_autofree char *report = profile_report(profile);
    fputs(report, stdout);
    g_autoptr(Picture) chart = profile_chart(profile, session_frame(session));
    if (!png_file_write(picture, chart, error))
        return false;
    printf("\nWrote %s\n", picture);
    return true;
}

bool cli_profile(int argc, char **argv, GError **error) {
    static const Usage USAGE = {
        "[DIR]",
        "Builds the game in DIR, runs it, and says where its T-states go. It also draws each "
        "frame's\ntime against the beam, in DIR/build/TARGET/profile.png.",
        "  blit80 profile scout\n"
        "  blit80 profile scout --target ti86 --keys level1.keys\n",
        0, 1};
    int frames = 0;
    gboolean slow_ti86 = FALSE;
    g_autofree char *keys = NULL;
    g_autofree char *picture = NULL;
    const GOptionEntry entries[] = {
        {"frames", 0, 0, G_OPTION_ARG_INT, &frames,
         "Stop after N fiftieths of a second (default: at the script's end, or 500)", "N"},
        {"keys", 0, 0, G_OPTION_ARG_FILENAME, &keys, "Play a key script", "FILE"},
        {"picture", 0, 0, G_OPTION_ARG_FILENAME, &picture, "Draw the picture here", "FILE.png"},
        {"slow-ti86", 0, 0, G_OPTION_ARG_NONE, &slow_ti86, "Add a real TI-86's wait states", NULL},
        {0}};
    BuildOptions build;
    g_auto(GStrv) operands = cli_parse(argc, argv, &USAGE, entries, &build, error);
    if (!operands)
        return false;
    if (frames < 0 || frames > MOST_PROFILED_FRAMES)
        return FAIL(error, "--frames is %d; give a number from 1 to %d", frames,
                    MOST_PROFILED_FRAMES);
    g_autoptr(Game) game = cli_build_game(&build, false, error);
    if (!game)
        return false;
    if (game->native)
        return FAIL(error, "the host target has no T-states; use --target %s", game->target->name);
    g_autofree char *dir = g_path_get_dirname(game->path);
    g_autofree char *usual = g_build_filename(dir, "profile.png", NULL);
    SessionOptions options = {
        .machine.slow_ti86 = slow_ti86, .keys = keys, .frames = frames, .progress = cli_progress};
    return profile_game(game, &options, picture ? picture : usual, error);
}
