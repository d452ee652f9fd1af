#include "support/budgets.h"

#include "../../runtime/z80/runs.h"
#include "codegen/scene/scene.h"
#include "support/check.h"

/* The labels that are watched. Most of those that end a part are an operand of its last work. */
enum {
    PRESENT,
    ROWS,
    ROWS_END,
    ERASE,
    ERASE_END,
    JOB,
    JOB_END,
    QUICK,
    HEAD_START,
    LABELS,
};
static const char *const NAMES[LABELS] = {
    "_b80_present",   "scene_runs_rows", "scene_runs_sp",    "scene_erase",      "scene_erase_sp",
    "scene_draw_job", "scene_next_draw", "scene_quick_rest", "scene_head_start",
};

typedef struct {
    const Play *play;
    int32_t at[LABELS];
    double units;   /* that have passed outside interrupts, as the scene counts them */
    double started; /* the part in hand */
    double allowed, erased;
    bool quick, ahead;
    int32_t resume; /* where the interrupt in hand returns to, or -1 */
    Budgets seen;
} Watch;

static int32_t byte_at(const Watch *watch, const char *label, int32_t offset) {
    int32_t address = game_symbol(watch->play->game, label);
    return address < 0 ? 0 : machine_peek(watch->play->machine, address + offset);
}

static int32_t rows_cost(const Watch *watch) {
    const Machine *machine = watch->play->machine;
    int32_t paired = byte_at(watch, "_b80_runs_layout", offsetof(b80_runs_header, is_paired));
    int32_t entry = machine_peek_word(machine, game_symbol(watch->play->game, "scene_runs_index"));
    int32_t stop = byte_at(watch, "scene_runs_first", 0) + (machine_get(machine, REG_AF) >> 9);
    int32_t cost = 0;
    for (; (entry - stop) % 256; entry += (int32_t)sizeof(b80_entry) << paired)
        cost += machine_peek(machine, entry + (int32_t)offsetof(b80_entry, cost));
    return cost;
}

static void hold(const char *what, double taken, double allowed) {
    if (taken > allowed)
        FAIL_TEST("%s took %.1f units, and %.1f were allowed for", what, taken, allowed);
}

static void end_picture(Watch *watch) {
    int32_t count = byte_at(watch, "scene_last_visible", 0);
    int32_t cost = byte_at(watch, "scene_erasing", count) -
                   byte_at(watch, "scene_opening", byte_at(watch, "scene_last_open", 0));
    if (watch->quick && count && cost < UINT8_MAX) {
        hold("erasing", watch->erased, cost + 1 + watch->ahead * count);
        watch->seen.erasings++;
    }
    watch->erased = 0;
    watch->quick = watch->ahead = false;
}

/* A call of the rows has one unit for itself, and they may be out by one in rounding. */
static void reach(Watch *watch, int32_t label) {
    const Machine *machine = watch->play->machine;
    double taken = watch->units - watch->started;
    if (label == PRESENT) {
        end_picture(watch);
    } else if (label == QUICK) {
        watch->quick = true;
    } else if (label == HEAD_START) {
        watch->ahead = true;
        watch->seen.head_starts++;
    } else if (label == ROWS_END) {
        hold("rows", taken, watch->allowed);
        watch->seen.rows++;
    } else if (label == ERASE_END) {
        watch->erased += taken;
    } else if (label == JOB_END && watch->allowed > 0 && watch->quick) {
        hold("a sprite", taken, watch->allowed);
        watch->seen.sprites++;
    }
    watch->started = watch->units;
    watch->allowed = label == ROWS ? rows_cost(watch) + 1.7
                     : label == JOB
                         ? machine_peek(machine, machine_get(machine, REG_HL) + JOB_COST) +
                               byte_at(watch, "scene_overheads", 1)
                         : 0;
}

static void note_step(void *user, StepKind kind, uint16_t pc, int64_t start, int32_t tstates) {
    Watch *watch = user;
    const Target *target = watch->play->game->target;
    int32_t next = machine_get(watch->play->machine, REG_PC);
    int32_t line = ((int32_t)(start % target->tick_tstates) - target->first_pixel);
    bool border = line < 0 || line >= target->height * target->line_tstates;
    if (kind == STEP_INTERRUPT)
        watch->resume = pc;
    if (watch->resume >= 0) {
        watch->resume =
            kind == STEP_INSTRUCTION && next - watch->resume >= 0 && next - watch->resume <= 1
                ? -1
                : watch->resume;
        return;
    }
    watch->units += border ? tstates / 256.0 : (double)tstates * UNITS_IN_ROW / ROW_TSTATES;
    for (int32_t label = 0; label < LABELS; label++)
        if (next == watch->at[label] && machine_bank_at(watch->play->machine, next) != 7)
            reach(watch, label);
}

Budgets assert_keeps_to_budgets(const char *dir, const char *target, int32_t frames) {
    g_autofree char *imitation = g_strconcat("host:", target, NULL);
    g_autoptr(Play) host = play_start(dir, imitation, NULL);
    g_autoptr(Play) play = play_start(dir, target, NULL);
    Watch watch = {.play = play, .resume = -1};
    for (int32_t label = 0; label < LABELS; label++)
        watch.at[label] =
            game_symbol(play->game, NAMES[label]) - (label == ROWS_END || label == ERASE_END);
    machine_on_step(play->machine, note_step, &watch);
    play_to_return(host, frames);
    play_to_return(play, frames);
    assert_true(assert_plays_agree(host, play) > 1);
    return watch.seen;
}
