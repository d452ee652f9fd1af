#include "support/play.h"

#include "import/png_file.h"
#include "support/check.h"
#include "support/paths.h"

#include <string.h>

void game_file(const char *dir, const char *name, const void *bytes, gssize size) {
    g_autofree char *path = g_build_filename(dir, name, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_CONSISTENT, 0666, &error))
        FAIL_TEST("%s", error->message);
}

char *game_folder(const char *name, const char *settings, const char *code) {
    char *dir = scratch_dir(name);
    g_autofree char *ini = g_strconcat("[game]\nname = game\nsources = main.c\n", settings, NULL);
    g_autofree char *source =
        g_strconcat("#include <blit80.h>\n#include \"assets.h\"\n", code, "\n", NULL);
    game_file(dir, "blit80.ini", ini, -1);
    game_file(dir, "main.c", source, -1);
    return dir;
}

Game *must_build(const char *dir, const char *target) {
    bool native = g_str_has_prefix(target, "host:");
    g_autofree char *folder = g_strdelimit(g_strdup(target), ":", '-');
    g_autofree char *name = g_path_get_basename(dir);
    g_autofree char *output =
        g_str_has_prefix(dir, BINARY_DIR)
            ? g_build_filename(dir, "build", folder, NULL)
            : g_build_filename(BINARY_DIR, "scratch", "built", name, folder, NULL);
    BuildOptions options = {.dir = dir,
                            .target = native ? "host" : target,
                            .host = native ? target + strlen("host:") : NULL,
                            .output_dir = output};
    g_autoptr(GError) error = NULL;
    Game *game = game_build(&options, &error);
    if (!game)
        FAIL_TEST("building %s for %s: %s", dir, target, error->message);
    return game;
}

void play_add_frame(Play *play, const Frame *frame) {
    uint32_t count = play->pictures->len;
    if (count && frame_same(play->pictures->pdata[count - 1], frame, NULL, NULL)) {
        g_array_index(play->showings, int32_t, count - 1)++;
        return;
    }
    int32_t once = 1;
    g_ptr_array_add(play->pictures, g_memdup2(frame, sizeof *frame));
    g_array_append_val(play->showings, once);
}

static void keep_picture(void *user, const Frame *frame) {
    Play *play = user;
    if (!machine_returned(play->machine))
        play_add_frame(play, frame);
}

/* The frame in which main starts may still show what the loader left. */
static void skip_first_frame(void *user, G_GNUC_UNUSED const Frame *frame) {
    Play *play = user;
    machine_on_frame(play->machine, keep_picture, play);
}

static void check_fault(const Play *play) {
    if (!machine_fault(play->machine))
        return;
    g_autofree char *messages = play_messages(play);
    FAIL_TEST("%s: %s\n%s", play->game->path, machine_fault(play->machine), messages);
}

Play *play_new(Game *game) {
    Play *play = g_new0(Play, 1);
    play->game = game;
    play->pictures = g_ptr_array_new_with_free_func(g_free);
    play->showings = g_array_new(false, false, sizeof(int32_t));
    play->log = g_strconcat(game->path, ".log", NULL);
    return play;
}

Play *play_game(Game *game, const MachineOptions *options) {
    Play *play = play_new(game);
    MachineOptions chosen = options ? *options : (MachineOptions){0};
    chosen.native = game->native;
    chosen.log = play->log;
    g_autoptr(GError) error = NULL;
    play->machine = machine_open(game->target, game->path, &chosen, &error);
    if (!play->machine)
        FAIL_TEST("%s", error->message);
    bool started = machine_run_to_main(play->machine);
    check_fault(play);
    if (!started)
        FAIL_TEST("%s never reached main", game->path);
    machine_on_frame(play->machine, game->native ? keep_picture : skip_first_frame, play);
    return play;
}

Play *play_start(const char *dir, const char *target, const MachineOptions *options) {
    return play_game(must_build(dir, target), options);
}

void play_free(Play *play) {
    if (!play)
        return;
    machine_free(play->machine);
    game_free(play->game);
    g_ptr_array_unref(play->pictures);
    g_array_unref(play->showings);
    g_free(play->log);
    g_free(play);
}

void play_frames(Play *play, int32_t frames) {
    machine_run_frames(play->machine, frames);
    check_fault(play);
}

const Frame *play_to_return(Play *play, int32_t frames) {
    bool returned = machine_run_to_return(play->machine, frames);
    check_fault(play);
    if (!returned)
        FAIL_TEST("%s: main did not return in %d frames", play->game->path, frames);
    return machine_screen(play->machine);
}

void play_hold(Play *play, const char *names) {
    Keys keys = {0};
    g_auto(GStrv) words = g_strsplit(names, " ", -1);
    for (char **word = words; *word; word++)
        if (!keys_hold(&keys, play->game->target, *word))
            FAIL_TEST("there is no key `%s`", *word);
    machine_set_keys(play->machine, keys);
}

uint32_t play_variable(Play *play, const char *name, size_t size) {
    uint32_t value = 0;
    g_autoptr(GError) error = NULL;
    if (!machine_read_variable(play->machine, name, &value, MIN(size, sizeof value), &error))
        FAIL_TEST("%s", error->message);
    return GUINT32_FROM_LE(value);
}

char *play_messages(const Play *play) {
    char *text;
    return g_file_get_contents(play->log, &text, NULL, NULL) ? text : g_strdup("");
}

void save_frame(const Frame *frame, const char *path) {
    g_autoptr(Picture) picture = frame_picture(frame, false);
    g_autoptr(GError) error = NULL;
    if (!png_file_write(path, picture, &error))
        FAIL_TEST("%s", error->message);
}

void assert_frames_same(const Frame *expected, const Frame *actual, const char *what) {
    int32_t x, y;
    if (frame_same(expected, actual, &x, &y))
        return;
    g_autofree char *dir = scratch_dir("mismatch");
    g_autofree char *expected_path = g_build_filename(dir, "expected.png", NULL);
    g_autofree char *actual_path = g_build_filename(dir, "actual.png", NULL);
    save_frame(expected, expected_path);
    save_frame(actual, actual_path);
    FAIL_TEST("%s: in frame %d, pixel %d,%d has colour %d, not %d; see %s and %s", what,
              actual->number, x, y, frame_colour(actual, x, y), frame_colour(expected, x, y),
              expected_path, actual_path);
}

static Play *play_through(const char *dir, const char *prefix, const char *target, int32_t frames) {
    g_autofree char *name = g_strconcat(prefix, target, NULL);
    Play *play = play_start(dir, name, NULL);
    play_to_return(play, frames);
    return play;
}

void assert_same_ending(const char *dir, const char *target, int32_t frames) {
    g_autoptr(Play) host = play_through(dir, "host:", target, frames);
    g_autoptr(Play) z80 = play_through(dir, "", target, frames);
    const Frame *expected = machine_screen(host->machine), *actual = machine_screen(z80->machine);
    assert_frames_same(expected, actual, z80->game->path);
    assert_memory_equal(expected->bitmap, actual->bitmap, sizeof actual->bitmap);
    assert_memory_equal(expected->attributes, actual->attributes, sizeof actual->attributes);
}

static uint32_t first_drawn(const Play *play) {
    uint32_t index = 0;
    while (index < play->pictures->len && frame_is_blank(play->pictures->pdata[index]))
        index++;
    return index;
}

int32_t assert_plays_agree(const Play *expected, const Play *actual) {
    uint32_t from = first_drawn(expected), to = first_drawn(actual);
    uint32_t wanted = expected->pictures->len - from, shown = actual->pictures->len - to;
    for (uint32_t i = 0; i < MIN(wanted, shown); i++) {
        g_autofree char *what = g_strdup_printf("%s, picture %u", actual->game->path, i);
        assert_frames_same(expected->pictures->pdata[from + i], actual->pictures->pdata[to + i],
                           what);
    }
    if (shown != wanted)
        FAIL_TEST("%s showed %u pictures, not %u", actual->game->path, shown, wanted);
    assert_int_equal(machine_lost_interrupts(actual->machine), 0);
    return (int32_t)shown;
}

int32_t assert_same_pictures(const char *dir, const char *target, int32_t frames) {
    g_autoptr(Play) host = play_through(dir, "host:", target, frames);
    g_autoptr(Play) z80 = play_through(dir, "", target, frames);
    return assert_plays_agree(host, z80);
}
