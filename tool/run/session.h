/* One run of a built game, on any target: the keys that go in, and the picture and sound that come
 * out. Frames are counted from the start of main. */
#ifndef RUN_SESSION_H
#define RUN_SESSION_H

#include "build/game.h"
#include "run/script.h"

enum { MOST_FRAMES = 10000000 };

/* Each path may be NULL. */
typedef struct {
    MachineOptions machine;
    const char *keys, *ear;                      /* read */
    const char *screenshot, *gif, *wav, *record; /* written by session_save */
    const char *const *saves; /* likewise: "NAME:BYTES:FILE" for variables, then NULL */
    const char *recording;    /* likewise: what b80_sample_record heard */
    ScriptClock record_clock;
    int32_t frames; /* to run; 0 leaves that to the player or the script */
    bool border;    /* in the screenshot and GIF */
    int32_t scale;  /* of those; 0 for 1 */
    bool audible;   /* the caller wants each frame's sound */
    void (*progress)(const char *step, void *user); /* of session_run; NULL ends it */
} SessionOptions;

typedef struct Session Session;

/* Loads the game and runs it up to main. */
Session *session_start(const Game *game, const SessionOptions *options, GError **error);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* Runs one frame, with these keys held as well as the script's. False if the game has crashed. */
bool session_step(Session *session, Keys keys, GError **error);
/* Runs with no player. Without a number of frames it stops when main returns, soon after the script
 * ends, or after ten seconds where there is no script. */
bool session_run(Session *session, GError **error);
bool session_save(Session *session, GError **error);

Machine *session_machine(const Session *session);
int32_t session_frames(const Session *session);
/* The last frame shown; once main has returned, the screen as it left it. */
const Frame *session_frame(const Session *session);
/* The last frame's samples, as floats, if `audible`. */
const GArray *session_sound(const Session *session);

#endif
