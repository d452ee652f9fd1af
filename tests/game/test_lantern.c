/* Plays examples/lantern on every target. */
#include "run/session.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/play.h"

#define LANTERN SOURCE_DIR "/examples/lantern"

enum {
    LEVELS = 3,
    FRAMES_A_PICTURE = 2,
    /* A level's first pictures draw the whole window, and may take longer. */
    SETTLED = 3,
    /* Every star, lamp and pick-up, and the enemies that the script jumps on. */
    FINAL_SCORE = 1210,
    FINAL_LIVES = 5,
    /* Of about 1,050 pictures. One that changes a tile among several sprites can be a frame late.
     */
    MOST_LATE_ON_A_SPECTRUM = 3,
};

/* What one level's pictures did, from its SETTLED picture to its last. */
typedef struct {
    int32_t first_frame, last_frame, pictures;
} Pace;

typedef struct {
    Pace levels[LEVELS];
    int32_t level_count;
    uint32_t score, lives;
    bool exited;
    Frame ending; /* the first thing shown for long after scoring */
} Outcome;

static uint32_t variable(Session *session, const char *name, size_t size) {
    uint32_t value = 0;
    assert_true(machine_read_variable(session_machine(session), name, &value, size, NULL));
    return value;
}

/* `counted` is the game's own count of pictures, which wraps, and is 0 at each level's start. */
static void note_picture(Outcome *outcome, uint8_t counted, uint8_t before, int32_t frame) {
    if (counted != (uint8_t)(before + 1))
        return;
    Pace *pace = outcome->level_count ? &outcome->levels[outcome->level_count - 1] : NULL;
    if (!pace || counted != (uint8_t)(pace->pictures + 1)) {
        assert_true(outcome->level_count < LEVELS);
        pace = &outcome->levels[outcome->level_count++];
    }
    if (++pace->pictures == SETTLED)
        pace->first_frame = frame;
    pace->last_frame = frame;
}

static Outcome *play(const char *target, const char *keys, int32_t frames) {
    enum { LONG_SHOWING = 100 };
    g_autoptr(Game) game = must_build(LANTERN, target);
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = session_start(game, &(SessionOptions){.keys = keys}, &error);
    if (!session)
        FAIL_TEST("%s", error->message);
    Outcome *outcome = g_new0(Outcome, 1);
    Frame last = *session_frame(session);
    for (int32_t showing = 0, before = 0; session_frames(session) < frames;) {
        if (!session_step(session, (Keys){0}, &error))
            FAIL_TEST("%s", error->message);
        if (machine_returned(session_machine(session)))
            break;
        uint8_t counted = (uint8_t)variable(session, "pictures", 1);
        note_picture(outcome, counted, (uint8_t)before, session_frames(session));
        before = counted;
        outcome->score = variable(session, "score", 2);
        outcome->lives = variable(session, "lives", 1);
        showing = frame_same(&last, session_frame(session), NULL, NULL) ? showing + 1 : 0;
        last = *session_frame(session);
        if (showing == LONG_SHOWING && outcome->score && !outcome->ending.target)
            outcome->ending = last;
    }
    outcome->exited = machine_returned(session_machine(session));
    return outcome;
}

/* Gives the frames by which its pictures were late. */
static int32_t assert_won(const Outcome *outcome) {
    assert_int_equal(outcome->level_count, LEVELS);
    assert_int_equal(outcome->score, FINAL_SCORE);
    assert_int_equal(outcome->lives, FINAL_LIVES);
    int32_t late = 0;
    for (const Pace *pace = outcome->levels; pace < outcome->levels + LEVELS; pace++)
        late +=
            pace->last_frame - pace->first_frame - (pace->pictures - SETTLED) * FRAMES_A_PICTURE;
    return late;
}

static void the_script_wins(void **state) {
    enum { FRAMES = 2900 };
    const char *target = *state;
    g_autofree char *imitation = g_strconcat("host:", target, NULL);
    g_autofree Outcome *expected = play(imitation, LANTERN "/play.keys", FRAMES);
    g_autofree Outcome *actual = play(target, LANTERN "/play.keys", FRAMES);
    bool calculator = g_str_equal(target, "ti86");
    assert_int_equal(assert_won(expected), 0);
    int32_t late = assert_won(actual);
    print_message("%d frames late\n", late);
    assert_in_range(late, 0, calculator ? 0 : MOST_LATE_ON_A_SPECTRUM);
    assert_frames_same(&expected->ending, &actual->ending, "the ending");
    assert_int_equal(actual->exited, calculator);
}

/* Walking on without a jump loses every life, and a new game then starts afresh. */
static void the_game_can_be_lost(G_GNUC_UNUSED void **state) {
    g_autofree char *dir = scratch_dir("lantern-lost");
    g_autofree char *keys = g_build_filename(dir, "lose.keys", NULL);
    game_file(dir, "lose.keys", "clock buttons\n5\n1 fire\n400 right\n", -1);
    g_autofree Outcome *lost = play("zx48", keys, 1500);
    assert_int_equal(lost->level_count, 1);
    assert_int_equal(lost->lives, 0);

    game_file(dir, "lose.keys", "clock buttons\n5\n1 fire\n400 right\n1 fire\n5\n1 fire\n9\n", -1);
    g_autofree Outcome *again = play("host:zx48", keys, 1500);
    assert_int_equal(again->level_count, 2);
    assert_int_equal(again->levels[0].pictures, lost->levels[0].pictures);
    assert_int_equal(again->lives, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        {"the_script_wins_on_zx48", the_script_wins, NULL, NULL, "zx48"},
        {"the_script_wins_on_zx128", the_script_wins, NULL, NULL, "zx128"},
        {"the_script_wins_on_ti86", the_script_wins, NULL, NULL, "ti86"},
        cmocka_unit_test(the_game_can_be_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
