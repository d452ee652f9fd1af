/* A private X display, on Xvfb, for programs with real windows. */
#ifndef SUPPORT_DISPLAY_H
#define SUPPORT_DISPLAY_H

#include "base/picture.h"
#include "support/process.h"

typedef struct {
    GSubprocess *server;
    char *dir;
    char *setting; /* "DISPLAY=:N", for process_start */
} Display;

Display *display_start(const char *dir, int32_t width, int32_t height);
void display_stop(Display *display);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Display, display_stop)

Picture *display_grab(const Display *display);
/* Gives xdotool a command such as "keydown" and a key's X name. */
void display_key(const Display *display, const char *command, const char *key);

#endif
