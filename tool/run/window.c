#include "run/window.h"

#include "machine/mixer.h"

#include <SDL.h>

enum {
    WINDOW_WIDTH = 960, /* unless a scale is given */
    STICK_THRESHOLD = 16000,
    FRAME_SAMPLES = MIXER_RATE / 50,
    LEAD_SAMPLES = 2 * FRAME_SAMPLES, /* queued ahead, so that a late frame leaves no gap */
    MOST_QUEUED = 8 * FRAME_SAMPLES,
    MOST_LATE_MICROSECONDS = 100000,
};

/* Other keys go by their own names: letters, digits, arrows and F1 to F5. A name that the machine
 * lacks is ignored. */
static const struct {
    SDL_Keycode key;
    const char *name;
} KEYBOARD[] = {
    {SDLK_o, "left"},          {SDLK_p, "right"},        {SDLK_q, "up"},
    {SDLK_a, "down"},          {SDLK_SPACE, "fire"},     {SDLK_m, "fire2"},
    {SDLK_RETURN, "start"},    {SDLK_x, "back"},         {SDLK_LSHIFT, "caps"},
    {SDLK_RSHIFT, "caps"},     {SDLK_LCTRL, "symbol"},   {SDLK_RCTRL, "symbol"},
    {SDLK_KP_4, "joy-left"},   {SDLK_KP_6, "joy-right"}, {SDLK_KP_8, "joy-up"},
    {SDLK_KP_2, "joy-down"},   {SDLK_KP_0, "joy-fire"},  {SDLK_TAB, "2nd"},
    {SDLK_BACKSPACE, "clear"}, {SDLK_DELETE, "del"},     {SDLK_PAGEDOWN, "more"},
    {SDLK_F12, "on"},
};

static const struct {
    SDL_GameControllerButton button;
    const char *name;
} GAMEPAD[] = {
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, "left"}, {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "right"},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, "up"},     {SDL_CONTROLLER_BUTTON_DPAD_DOWN, "down"},
    {SDL_CONTROLLER_BUTTON_A, "fire"},         {SDL_CONTROLLER_BUTTON_B, "fire2"},
    {SDL_CONTROLLER_BUTTON_START, "start"},    {SDL_CONTROLLER_BUTTON_BACK, "back"},
};

struct Window {
    const Target *target;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_AudioDeviceID audio;
    GPtrArray *gamepads;
    int64_t due; /* the next frame's time, in microseconds */
};

/* SDL falls back on drivers that show nothing. Those count only if the user asked for one. */
static bool start_video(GError **error) {
    if (!g_getenv("SDL_VIDEODRIVER")) {
        if (!g_getenv("DISPLAY") && !g_getenv("WAYLAND_DISPLAY"))
            return FAIL(error, "there is no display");
        SDL_SetHint(SDL_HINT_VIDEODRIVER, g_getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
    }
    return SDL_Init(SDL_INIT_VIDEO) == 0 ||
           FAIL(error, "there is no display that answers (%s)", SDL_GetError());
}

Window *window_open(const Target *target, const char *title, int32_t scale, GError **error) {
    g_autoptr(Window) window = g_new0(Window, 1);
    window->target = target;
    window->gamepads = g_ptr_array_new();
    if (!start_video(error))
        return NULL;
    int32_t width, height;
    frame_size(target, true, &width, &height);
    scale = scale ? scale : WINDOW_WIDTH / width;
    window->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      width * scale, height * scale, SDL_WINDOW_RESIZABLE);
    window->renderer = SDL_CreateRenderer(window->window, -1, 0);
    window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGBA32,
                                        SDL_TEXTUREACCESS_STREAMING, width, height);
    if (!window->texture) {
        error_set(error, "the window does not open: %s", SDL_GetError());
        return NULL;
    }
    SDL_RenderSetLogicalSize(window->renderer, width, height);
    SDL_RenderSetIntegerScale(window->renderer, SDL_TRUE);
    SDL_StopTextInput();

    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_AudioSpec sound = {.freq = MIXER_RATE, .format = AUDIO_F32, .channels = 1, .samples = 512};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        window->audio = SDL_OpenAudioDevice(NULL, false, &sound, NULL, 0);
    if (window->audio)
        SDL_PauseAudioDevice(window->audio, false);
    return g_steal_pointer(&window);
}

void window_close(Window *window) {
    if (!window)
        return;
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    SDL_Quit();
    g_ptr_array_unref(window->gamepads);
    g_free(window);
}

static void hold_key(const Window *window, SDL_Keycode key, Keys *keys) {
    for (size_t i = 0; i < G_N_ELEMENTS(KEYBOARD); i++)
        if (KEYBOARD[i].key == key)
            keys_hold(keys, window->target, KEYBOARD[i].name);
    keys_hold(keys, window->target, SDL_GetKeyName(key));
}

static void hold_gamepad(const Window *window, SDL_GameController *pad, Keys *keys) {
    for (size_t i = 0; i < G_N_ELEMENTS(GAMEPAD); i++)
        if (SDL_GameControllerGetButton(pad, GAMEPAD[i].button))
            keys_hold(keys, window->target, GAMEPAD[i].name);
    int32_t x = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX);
    int32_t y = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY);
    if (ABS(x) > STICK_THRESHOLD)
        keys_hold(keys, window->target, x < 0 ? "left" : "right");
    if (ABS(y) > STICK_THRESHOLD)
        keys_hold(keys, window->target, y < 0 ? "up" : "down");
}

bool window_poll(Window *window, Keys *keys) {
    *keys = (Keys){0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool pressed = event.type == SDL_KEYDOWN;
        if (event.type == SDL_QUIT || (pressed && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
        if (pressed) /* it counts even if it is up again already */
            hold_key(window, event.key.keysym.sym, keys);
        if (event.type == SDL_CONTROLLERDEVICEADDED)
            g_ptr_array_add(window->gamepads, SDL_GameControllerOpen(event.cdevice.which));
    }
    int count;
    const Uint8 *down = SDL_GetKeyboardState(&count);
    for (int code = 0; code < count; code++)
        if (down[code])
            hold_key(window, SDL_GetKeyFromScancode((SDL_Scancode)code), keys);
    for (uint32_t i = 0; i < window->gamepads->len; i++)
        hold_gamepad(window, window->gamepads->pdata[i], keys);
    return true;
}

/* The sound card's clock drifts from ours, so the queue is topped up or held short. */
static void queue_sound(const Window *window, const GArray *samples) {
    static const float SILENCE[LEAD_SAMPLES];
    size_t queued = SDL_GetQueuedAudioSize(window->audio) / sizeof(float);
    if (queued == 0)
        SDL_QueueAudio(window->audio, SILENCE, sizeof SILENCE);
    if (queued < MOST_QUEUED)
        SDL_QueueAudio(window->audio, samples->data, (Uint32)(samples->len * sizeof(float)));
}

static void keep_pace(Window *window) {
    const Target *target = window->target;
    int64_t now = g_get_monotonic_time();
    if (now > window->due + MOST_LATE_MICROSECONDS)
        window->due = now;
    window->due +=
        (int64_t)target->tick_tstates * target->ticks_per_frame * G_USEC_PER_SEC / target->clock_hz;
    if (window->due > now)
        g_usleep(window->due - now);
}

void window_play(Window *window, const Frame *frame, const GArray *samples) {
    if (window->audio)
        queue_sound(window, samples);
    /* Drawing may take longer than a frame, and the game's speed matters more. */
    int64_t late = g_get_monotonic_time() - window->due;
    if (late < MOST_LATE_MICROSECONDS / 4 || frame->number % 4 == 0) {
        g_autoptr(Picture) picture = frame_picture(frame, true);
        SDL_UpdateTexture(window->texture, NULL, picture->pixels,
                          picture->width * (int)sizeof(Colour));
        SDL_RenderClear(window->renderer);
        SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
        SDL_RenderPresent(window->renderer);
    }
    keep_pace(window);
}
