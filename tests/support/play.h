/* Writes a game, builds it and plays it. Whatever goes wrong fails the test, or ends the benchmark.
 *
 *     g_autofree char *dir = game_folder("dots", "", "int main(void) { b80_pixel_set(3, 4); }");
 *     assert_same_ending(dir, "zx48", 50);
 *
 * A target is "zx48", "zx128" or "ti86"; or "host:zx48" and so on for the host's imitation. */
#ifndef SUPPORT_PLAY_H
#define SUPPORT_PLAY_H

#include "build/game.h"
#include "machine/machine.h"

/* A scratch folder with a blit80.ini and a main.c. The settings follow a [game] section that
 * names the game "game", and the code follows the includes of <blit80.h> and "assets.h". */
char *game_folder(const char *name, const char *settings, const char *code);
/* Adds a file, or replaces one. A size of -1 means text. */
void game_file(const char *dir, const char *name, const void *bytes, gssize size);

/* Builds under the scratch folder, or beside the game if that is there already. */
Game *must_build(const char *dir, const char *target);

typedef struct {
    Game *game;
    Machine *machine;
    /* Copies of the frames shown since main started, and up to its return; of frames that look
     * like the one before, only a count. */
    GPtrArray *pictures;
    GArray *showings; /* int32_t: for each picture, how many frames showed it */
    char *log;        /* the file that takes the host's standard error */
} Play;

/* Builds the game and runs it up to main. The options may be NULL. */
Play *play_start(const char *dir, const char *target, const MachineOptions *options);
/* The same for a game that is built already. It takes the game over. */
Play *play_game(Game *game, const MachineOptions *options);
void play_free(Play *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Play, play_free)

/* A play with no machine, for frames that come from elsewhere. It takes the game over. */
Play *play_new(Game *game);
void play_add_frame(Play *play, const Frame *frame);

void play_frames(Play *play, int32_t frames);
/* Main must return within so many frames. Gives the screen as it left it. */
const Frame *play_to_return(Play *play, int32_t frames);
/* Holds the named buttons or keys, such as "left fire", and no others. */
void play_hold(Play *play, const char *names);
/* A global variable of 1, 2 or 4 bytes, which must be of a fixed-width type. */
uint32_t play_variable(Play *play, const char *name, size_t size);
/* What the host target has said, such as misuses. The caller frees it. */
char *play_messages(const Play *play);

/* Writes a PNG, for looking at. */
void save_frame(const Frame *frame, const char *path);
/* On failure it saves both under the scratch folder, and names the first wrong pixel. */
void assert_frames_same(const Frame *expected, const Frame *actual, const char *what);

/* These play a game on a machine and on the host's imitation of it, until main returns. */

/* The screens must end alike, bit for bit. For the canvas, which is seen while it is drawn. */
void assert_same_ending(const char *dir, const char *target, int32_t frames);
/* After any blank ones, both must show the same pictures in the same order, however long each
 * stays, and no interrupt may be lost. So no frame is torn. Gives the number of pictures. Main
 * should call b80_wait twice before it returns, so that its last picture is seen. */
int32_t assert_same_pictures(const char *dir, const char *target, int32_t frames);
/* The same check on two plays that have been run. */
int32_t assert_plays_agree(const Play *expected, const Play *actual);

#endif
