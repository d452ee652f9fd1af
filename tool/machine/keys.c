#include "machine/keys.h"

#include <glib.h>

static const char *const SPECTRUM_KEYS[KEY_ROWS][8] = {
    {"caps", "z", "x", "c", "v"},
    {"a", "s", "d", "f", "g"},
    {"q", "w", "e", "r", "t"},
    {"1", "2", "3", "4", "5"},
    {"0", "9", "8", "7", "6"},
    {"p", "o", "i", "u", "y"},
    {"enter", "l", "k", "j", "h"},
    {"space", "symbol", "m", "n", "b"},
    {"joy-right", "joy-left", "joy-down", "joy-up", "joy-fire"},
};

static const char *const TI86_KEYS[KEY_ROWS][8] = {
    {"arrow-down", "arrow-left", "arrow-right", "arrow-up"},
    {"enter", "plus", "minus", "times", "divide", "power", "clear"},
    {"negate", "3", "6", "9", "close", "tan", "custom"},
    {"point", "2", "5", "8", "open", "cos", "prgm", "del"},
    {"0", "1", "4", "7", "ee", "sin", "table", "x-var"},
    {NULL, "sto", "comma", "square", "ln", "log", "graph", "alpha"},
    {"f5", "f4", "f3", "f2", "f1", "2nd", "exit", "more"},
    {NULL},
    {"on"},
};

/* The keys that the runtime gives each button at the start. */
static const struct {
    const char *name, *spectrum, *ti86;
} BUTTONS[] = {
    {"left", "o", "arrow-left"}, {"right", "p", "arrow-right"}, {"up", "q", "arrow-up"},
    {"down", "a", "arrow-down"}, {"fire", "space", "2nd"},      {"fire2", "m", "alpha"},
    {"start", "enter", "enter"}, {"back", "x", "exit"},
};

static bool is_spectrum(const Target *target) {
    return g_str_equal(target->family, "zx");
}

const char *key_name(const Target *target, int32_t row, int32_t bit) {
    return (is_spectrum(target) ? SPECTRUM_KEYS : TI86_KEYS)[row][bit];
}

const char *button_name(int32_t index) {
    return index < (int32_t)G_N_ELEMENTS(BUTTONS) ? BUTTONS[index].name : NULL;
}

bool keys_hold(Keys *keys, const Target *target, const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(BUTTONS); i++)
        if (g_ascii_strcasecmp(BUTTONS[i].name, name) == 0)
            name = is_spectrum(target) ? BUTTONS[i].spectrum : BUTTONS[i].ti86;
    for (int32_t row = 0; row < KEY_ROWS; row++) {
        for (int32_t bit = 0; bit < 8; bit++) {
            const char *key = key_name(target, row, bit);
            if (key && g_ascii_strcasecmp(key, name) == 0) {
                keys->rows[row] |= (uint8_t)(1 << bit);
                return true;
            }
        }
    }
    return false;
}
