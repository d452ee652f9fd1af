#include "run/script.h"

#include "base/suggest.h"
#include "import/input.h"

#include <string.h>

enum { MOST_COUNT = 10000000 };

const char *const SCRIPT_CLOCKS[] = {"frames", "buttons", NULL};
static const char *const MACHINES[] = {"zx48", "ti86"}; /* one of each family */

typedef struct {
    int32_t count;
    Keys keys;
} Hold;

struct Script {
    const Target *target;
    ScriptClock clock;
    GArray *holds;
    uint32_t index; /* of the hold being played */
    int32_t played; /* counts of it */
};

Script *script_new(const Target *target, ScriptClock clock) {
    Script *script = g_new0(Script, 1);
    *script = (Script){target, clock, g_array_new(false, false, sizeof(Hold)), 0, 0};
    return script;
}

void script_free(Script *script) {
    if (!script)
        return;
    g_array_unref(script->holds);
    g_free(script);
}

ScriptClock script_clock(const Script *script) {
    return script->clock;
}

bool script_ended(const Script *script) {
    return script->index == script->holds->len;
}

Keys script_next(Script *script) {
    if (script_ended(script))
        return (Keys){0};
    const Hold *hold = &g_array_index(script->holds, Hold, script->index);
    if (++script->played == hold->count) {
        script->index++;
        script->played = 0;
    }
    return hold->keys;
}

void script_append(Script *script, Keys keys) {
    GArray *holds = script->holds;
    Hold *last = holds->len ? &g_array_index(holds, Hold, holds->len - 1) : NULL;
    if (last && last->count < MOST_COUNT && memcmp(&last->keys, &keys, sizeof keys) == 0)
        last->count++;
    else
        g_array_append_vals(holds, &(Hold){1, keys}, 1);
}

/* Names each held key: as a button where it is one, so that the script serves other targets. */
static void write_keys(GString *text, const Target *target, Keys keys) {
    for (int32_t i = 0; button_name(i); i++) {
        Keys button = {0};
        keys_hold(&button, target, button_name(i));
        for (int32_t row = 0; row < KEY_ROWS; row++) {
            if (keys.rows[row] & button.rows[row])
                g_string_append_printf(text, " %s", button_name(i));
            keys.rows[row] &= (uint8_t)~button.rows[row];
        }
    }
    for (int32_t row = 0; row < KEY_ROWS; row++)
        for (int32_t bit = 0; bit < 8; bit++)
            if (keys.rows[row] >> bit & 1)
                g_string_append_printf(text, " %s:%s", target->family, key_name(target, row, bit));
}

bool script_write(const Script *script, const char *path, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "# Recorded by blit80 run on %s.\nclock %s\n", script->target->name,
                    SCRIPT_CLOCKS[script->clock]);
    for (uint32_t i = 0; i < script->holds->len; i++) {
        const Hold *hold = &g_array_index(script->holds, Hold, i);
        g_string_append_printf(text, "%d", hold->count);
        write_keys(text, script->target, hold->keys);
        g_string_append_c(text, '\n');
    }
    return g_file_set_contents(path, text->str, -1, error);
}

static bool refuse_key(const Target *target, const char *name, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(MACHINES); i++) {
        const Target *other = target_find(MACHINES[i]);
        if (keys_hold(&(Keys){0}, other, name))
            return FAIL(error, "%s has no key `%s`; write `%s:%s` to hold it only where it exists",
                        target->name, name, other->family, name);
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int32_t i = 0; button_name(i); i++)
        g_ptr_array_add(names, (char *)button_name(i));
    for (int32_t i = 0; i < KEY_ROWS * 8; i++)
        if (key_name(target, i / 8, i % 8))
            g_ptr_array_add(names, (char *)key_name(target, i / 8, i % 8));
    g_ptr_array_add(names, NULL);
    g_autofree char *help = suggest(name, (const char *const *)names->pdata);
    return FAIL(error, "there is no key `%.40s`; %s", name, help);
}

/* A key for another family of machines is checked, but not held. */
static bool read_key(const Target *target, const char *word, Keys *keys, GError **error) {
    const char *colon = strchr(word, ':');
    if (!colon)
        return keys_hold(keys, target, word) || refuse_key(target, word, error);
    g_autofree char *family = g_ascii_strdown(word, colon - word);
    for (size_t i = 0; i < G_N_ELEMENTS(MACHINES); i++) {
        const Target *named = target_find(MACHINES[i]);
        Keys unused = {0};
        if (g_str_equal(family, named->family))
            return keys_hold(g_str_equal(family, target->family) ? keys : &unused, named,
                             colon + 1) ||
                   refuse_key(named, colon + 1, error);
    }
    return FAIL(error, "`%s` names no machine; start it with `zx:` or `ti86:`", word);
}

static bool read_clock(Script *script, char **words, GError **error) {
    if (script->holds->len)
        return FAIL(error, "`clock` comes too late; put it before the first count");
    for (int32_t i = 0; SCRIPT_CLOCKS[i] && g_strv_length(words) == 1; i++) {
        if (g_ascii_strcasecmp(words[0], SCRIPT_CLOCKS[i]) == 0) {
            script->clock = (ScriptClock)i;
            return true;
        }
    }
    return FAIL(error, "there is no such clock; write `clock frames` or `clock buttons`");
}

static bool read_line(Script *script, char *line, GError **error) {
    line[strcspn(line, "#")] = '\0';
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (char *rest, *word = strtok_r(line, " \t", &rest); word;
         word = strtok_r(NULL, " \t", &rest))
        g_ptr_array_add(found, word);
    g_ptr_array_add(found, NULL);
    char **words = (char **)found->pdata;
    if (!words[0])
        return true;
    if (g_ascii_strcasecmp(words[0], "clock") == 0)
        return read_clock(script, words + 1, error);

    gint64 count;
    if (!g_ascii_string_to_signed(words[0], 10, 1, MOST_COUNT, &count, NULL))
        return FAIL(error,
                    "`%.40s` is not a count from 1 to %d; a line is a count and then the keys to "
                    "hold, as in `20 right fire`",
                    words[0], MOST_COUNT);
    Hold hold = {.count = (int32_t)count};
    for (char **word = words + 1; *word; word++)
        if (!read_key(script->target, *word, &hold.keys, error))
            return false;
    g_array_append_val(script->holds, hold);
    return true;
}

Script *script_read(const char *path, const Target *target, GError **error) {
    size_t size;
    g_autofree char *text = input_read(path, &size, error);
    if (!text)
        return NULL;
    if (strlen(text) != size) {
        error_set(error, "%s: not a key script, which is plain text; save it as UTF-8", path);
        return NULL;
    }
    g_autoptr(Script) script = script_new(target, CLOCK_FRAMES);
    char *line = text + (g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0);
    for (int32_t number = 1; *line; number++) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (g_str_has_prefix(end, "\r\n") ? 2 : *end != '\0');
        *end = '\0';
        if (!read_line(script, line, error)) {
            g_prefix_error(error, "%s:%d: ", path, number);
            return NULL;
        }
        line = next;
    }
    return g_steal_pointer(&script);
}
