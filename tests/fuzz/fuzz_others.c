/* The smaller readers, each of which is given every input: blit80.ini with the options of art, key
 * scripts, and PSG and VGM music. */
#include "fuzz.h"

#include "import/options.h"
#include "import/tune.h"
#include "run/script.h"

static void read_settings(void) {
    const char *keys[OPTION_COUNT + 1] = {NULL};
    for (int i = 0; i < OPTION_COUNT; i++) /* `project` would look at other files */
        keys[i] = g_str_equal(OPTION_KINDS[i].key, "project") ? "file" : OPTION_KINDS[i].key;
    SectionKind game = {"game", false, keys}, map = {"map", true, keys};
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    g_ptr_array_add(kinds, &game);
    g_ptr_array_add(kinds, &map);
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = settings_load(".", kinds, NULL, &error);
    g_assert(!settings == !!error);
    if (!settings)
        return;
    settings_override(settings, "ti86");
    const GPtrArray *maps = settings_sections(settings, "map");
    for (guint i = 0; i < maps->len; i++) {
        g_auto(Options) options = {0};
        int32_t numbers[2];
        options_from_section(&options, maps->pdata[i], NULL);
        section_ints(maps->pdata[i], "size", 1, 64, 2, numbers, NULL);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *path = fuzz_file("blit80.ini", bytes, size);
    read_settings();
    g_autoptr(GError) tune_error = NULL, script_error = NULL;
    g_autoptr(Tune) tune = tune_read(path, (TuneOrigin){0}, &tune_error);
    g_assert(!tune == !!tune_error);
    g_autoptr(Script) script =
        script_read(path, target_find(size % 2 ? "zx48" : "ti86"), &script_error);
    g_assert(!script == !!script_error);
    return 0;
}
