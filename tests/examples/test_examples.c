/* Builds and plays every example on every target. An example's play.keys is played if it has one,
 * and a line such as "; targets: zx48 zx128" in its blit80.ini limits the machines. */
#include "run/session.h"
#include "support/check.h"
#include "support/play.h"

enum { FRAMES = 250 };

static const char *const TARGETS[] = {"zx48", "zx128", "ti86", "host:zx128"};

typedef struct {
    char *dir;
    const char *target;
} Case;

typedef struct {
    bool drew, sounded;
} Signs;

static void see(void *signs, const Frame *frame) {
    if (frame->number > 2 && !((Signs *)signs)->drew)
        ((Signs *)signs)->drew = !frame_is_blank(frame);
}

static void hear(void *signs, G_GNUC_UNUSED int64_t time, G_GNUC_UNUSED uint16_t output,
                 G_GNUC_UNUSED uint8_t value) {
    ((Signs *)signs)->sounded = true;
}

static void it_plays(void **state) {
    const Case *example = *state;
    g_autoptr(Game) game = must_build(example->dir, example->target);
    g_autofree char *keys = g_build_filename(example->dir, "play.keys", NULL);
    g_autofree char *log = g_strconcat(game->path, ".log", NULL);
    g_autofree char *screenshot = g_strconcat(game->path, ".png", NULL);
    SessionOptions options = {.machine.log = log,
                              .keys = g_file_test(keys, G_FILE_TEST_EXISTS) ? keys : NULL,
                              .screenshot = screenshot,
                              .frames = FRAMES};
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = session_start(game, &options, &error);
    Signs signs = {0};
    if (session) {
        machine_on_frame(session_machine(session), see, &signs);
        machine_on_sound(session_machine(session), hear, &signs);
    }
    if (!session || !session_run(session, &error) || !session_save(session, &error))
        FAIL_TEST("%s", error->message);
    assert_true(signs.drew || signs.sounded);
    g_autofree char *misuses = NULL;
    if (game->native && g_file_get_contents(log, &misuses, NULL, NULL))
        assert_string_equal(misuses, "");
}

static bool supports(const char *dir, const char *target) {
    g_autofree char *path = g_build_filename(dir, "blit80.ini", NULL);
    g_autofree char *ini = NULL;
    if (!g_file_get_contents(path, &ini, NULL, NULL))
        return false;
    g_autofree char *listed = g_strdup_printf("^; targets:.*\\b%s\\b",
                                              g_str_has_prefix(target, "host") ? "zx128" : target);
    return !strstr(ini, "; targets:") || g_regex_match_simple(listed, ini, G_REGEX_MULTILINE, 0);
}

int main(void) {
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(struct CMUnitTest));
    g_autoptr(GDir) examples = g_dir_open(SOURCE_DIR "/examples", 0, NULL);
    for (const char *name; examples && (name = g_dir_read_name(examples));) {
        char *dir = g_build_filename(SOURCE_DIR, "examples", name, NULL);
        g_ptr_array_add(owned, dir);
        for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++) {
            if (!supports(dir, TARGETS[i]))
                continue;
            struct CMUnitTest test = {.name = g_strdup_printf("%s on %s", name, TARGETS[i]),
                                      .test_func = it_plays,
                                      .initial_state =
                                          g_memdup2(&(Case){dir, TARGETS[i]}, sizeof(Case))};
            g_ptr_array_add(owned, (char *)test.name);
            g_ptr_array_add(owned, test.initial_state);
            g_array_append_val(tests, test);
        }
    }
    return !tests->len ||
           _cmocka_run_group_tests("examples", (void *)tests->data, tests->len, NULL, NULL);
}
