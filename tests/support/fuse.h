/* Fuse, an independent Spectrum, as a check on ours. It runs with no display, on OpenSE BASIC. */
#ifndef SUPPORT_FUSE_H
#define SUPPORT_FUSE_H

#include "import/audio.h"
#include "support/play.h"

/* Runs Fuse in a folder with a debugger script, which must end with `exit 0`, and more arguments
 * up to a NULL. Gives the numbers that the script printed, as int32_t. */
GArray *fuse_run(const char *dir, const Target *target, const char *script,
                 const char *const *arguments);

/* A script that types LOAD "", and exits when a game has had so many frames or a few more. */
GString *fuse_load_script(int32_t frames);
/* Adds a breakpoint, such as "32768 if z80:a == 1", and the lines of commands that it runs. */
void fuse_break(GString *script, const char *commands, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Loads the game's tape and plays it until main returns, which must be within so many frames. The
 * play has no machine; its pictures are Fuse's frames as drawn. It takes the game over. */
Play *fuse_play(Game *game, int32_t frames);
/* What Fuse sounds like from the start of main to the start of the frame in which it returns. This
 * takes real time. */
Audio *fuse_listen(const Game *game, int32_t frames);

/* Fuse and our machine must show the same pictures in the same order, as assert_same_pictures has
 * it, and each for as many frames. Gives the number of pictures. */
int32_t assert_fuse_agrees(const char *dir, const char *target, int32_t frames);

#endif
