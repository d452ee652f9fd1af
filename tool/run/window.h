/* The SDL window: picture, sound, keyboard and gamepads. */
#ifndef RUN_WINDOW_H
#define RUN_WINDOW_H

#include "machine/machine.h"

typedef struct Window Window;

/* Fails where there is no display. A scale of 0 picks one. It plays on without a sound device. */
Window *window_open(const Target *target, const char *title, int32_t scale, GError **error);
void window_close(Window *window);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Window, window_close)

/* Reads what the player holds. False when the window has been closed, or at Ctrl-C. */
bool window_poll(Window *window, Keys *keys);
/* Shows a frame and plays its sound (an array of float), and waits until the next is due. */
void window_play(Window *window, const Frame *frame, const GArray *samples);

#endif
