/* TilEm, an independent TI-86, as a check on ours. It runs in real time under Xvfb, on a stub in
 * place of TI's ROM. Its LCD fades from one picture to the next, so only a picture that stays for a
 * good part of a second can be compared. */
#ifndef SUPPORT_TILEM_H
#define SUPPORT_TILEM_H

#include "support/display.h"
#include "support/play.h"

typedef struct {
    Display *display; /* for keys: Left, Tab (2nd), Return (ENTER), F12 (ON) and so on */
    GSubprocess *process;
} Tilem;

/* Starts a .86p or .86g. */
Tilem *tilem_start(const Game *game);
void tilem_stop(Tilem *tilem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tilem, tilem_stop)

/* Waits until TilEm shows this frame, and fails if it never does. */
void tilem_await(Tilem *tilem, const Frame *frame);
/* Waits until the program has returned to the stub, which then blackens the screen. */
void tilem_await_exit(Tilem *tilem);

/* For a game that comes to rest on a picture within so many frames, and does not return: TilEm must
 * come to the same picture as our machine. */
void assert_tilem_agrees(const char *dir, int32_t frames);

#endif
