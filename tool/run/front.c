#include "run/front.h"

#include "run/watch.h"
#include "run/window.h"

#include <stdio.h>

enum { WATCH_FRAMES = 8 };

/* A game in its window. */
typedef struct {
    SessionOptions options;
    const Rebuilder *rebuilder;
    Watch *watch;
    Window *window;
    Session *session;
    const Target *target;
} Player;

static void say_written(const char *path) {
    if (path)
        printf("Wrote %s\n", path);
}

/* An error of the run itself comes before one of saving. */
static bool finish(Session *session, const SessionOptions *options, bool ran, GError **error) {
    const Machine *machine = session_machine(session);
    int32_t frames = session_frames(session), lost = machine_lost_interrupts(machine);
    printf("Ran %d frame%s%s\n", frames, frames == 1 ? "" : "s",
           machine_returned(machine) ? "; main returned"
           : machine_exited(machine) ? "; the game exited"
                                     : "");
    if (lost)
        printf("Interrupts were off for %d tick%s\n", lost, lost == 1 ? "" : "s");
    if (!session_save(session, ran ? error : NULL))
        return false;
    say_written(options->record);
    say_written(options->screenshot);
    say_written(options->gif);
    say_written(options->wav);
    return ran;
}

bool run_headless(const Game *game, const SessionOptions *options, GError **error) {
    g_autoptr(Session) session = session_start(game, options, error);
    return session && finish(session, options, session_run(session, error), error);
}

static bool run_without_display(const Game *game, SessionOptions options, const GError *why,
                                GError **error) {
    g_autofree char *dir = g_path_get_dirname(game->path);
    g_autofree char *gif = g_strdup_printf("%s/%s.gif", dir, game->name);
    printf("No window, as %s. Writing a GIF instead.\n", why->message);
    options.gif = options.gif ? options.gif : gif;
    return run_headless(game, &options, error);
}

/* Whatever goes wrong is reported, and the game that is running stays. */
static void restart(Player *player) {
    const Rebuilder *rebuilder = player->rebuilder;
    g_autoptr(Game) game = rebuilder->build(rebuilder->options);
    watch_add(player->watch, rebuilder->options->inputs);
    g_autoptr(GError) error = NULL;
    Session *session = NULL;
    if (game && game->target != player->target)
        error_set(&error, "the game is now for %s; run it again", game->target->name);
    else if (game)
        session = session_start(game, &player->options, &error);
    if (error)
        rebuilder->report(error);
    if (session) {
        session_free(player->session);
        player->session = session;
    }
}

static bool is_done(const Player *player) {
    int32_t frames = player->options.frames;
    return frames && session_frames(player->session) >= frames;
}

/* While watching, a game that has crashed waits for its next version. */
static bool step(Player *player, Keys keys, GError **error) {
    bool was_alive = !machine_fault(session_machine(player->session));
    g_autoptr(GError) crash = NULL;
    if (session_step(player->session, keys, player->rebuilder ? &crash : error))
        return true;
    if (crash && was_alive)
        player->rebuilder->report(crash);
    return player->rebuilder;
}

static bool play(Player *player, GError **error) {
    Keys keys;
    for (uint32_t turn = 1; !is_done(player) && window_poll(player->window, &keys); turn++) {
        if (!step(player, keys, error))
            return false;
        window_play(player->window, session_frame(player->session), session_sound(player->session));
        const Machine *machine = session_machine(player->session);
        if (!player->rebuilder && machine_exited(machine) && !machine_returned(machine))
            break; /* by the ON key, or from gdb */
        if (player->rebuilder && turn % WATCH_FRAMES == 0 && watch_changed(player->watch))
            restart(player);
    }
    return true;
}

bool run_in_window(const Game *game, const SessionOptions *options, const Rebuilder *rebuilder,
                   GError **error) {
    g_autofree char *title = g_strdup_printf("%s (%s%s)", game->name,
                                             game->native ? "host as " : "", game->target->name);
    g_autoptr(GError) why = NULL;
    g_autoptr(Window) window = window_open(game->target, title, options->scale, &why);
    if (!window)
        return run_without_display(game, *options, why, error);
    g_autoptr(Watch) watch = watch_new();
    if (rebuilder)
        watch_add(watch, rebuilder->options->inputs);
    Player player = {*options, rebuilder, watch, window, NULL, game->target};
    player.options.audible = true;
    player.session = session_start(game, &player.options, error);
    bool ran = player.session && finish(player.session, options, play(&player, error), error);
    session_free(player.session);
    return ran;
}
