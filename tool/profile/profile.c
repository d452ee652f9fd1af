#include "profile/profile.h"

#include <string.h>

enum { NONE = -1, MOST_PACE = 8, OPCODE_CALL = 0xCD };

/* Calls that stop the game on purpose. The turns that make them are not late. */
static const char *const PAUSES[] = {"b80_map_use", "b80_picture_show", "b80_sample_play",
                                     "b80_sample_record", NULL};

/* The state between steps. */
typedef struct Meter {
    Machine *machine;
    int64_t frame_tstates, origin, next_slice; /* the origin is the start of main's frame */
    int32_t present, wait;                     /* their addresses */
    int32_t called;  /* the place that the game has called, or NONE while its own code runs */
    int32_t resumes; /* the address that the running interrupt returns to, or NONE */
    uint16_t resumes_sp;
    uint16_t last_pc[2]; /* outside the interrupt, and in it */
    int64_t *in_turn;    /* T-states by account */
    int64_t wait_end;    /* when the call that is running last waited; else 0 */
    int64_t last_beat;   /* the time at which the last turn went on; 0 before the first */
    int32_t pausing;     /* turns still to leave out */
} Meter;

static void keep_worst(Profile *profile, const Turn *turn) {
    if (profile->worst != NONE &&
        turn->work <= g_array_index(profile->turns, Turn, profile->worst).work)
        return;
    profile->worst = (int32_t)profile->turns->len;
    for (int32_t i = 0; i < profile->account_count; i++)
        profile->accounts[i].in_worst = profile->meter->in_turn[i];
}

/* A turn's length is taken between the ends of its waits, which keep step with the display; the
 * drawing after a wait takes now longer and now shorter. */
static void end_turn(Profile *profile, int64_t now, bool presented) {
    Meter *meter = profile->meter;
    int64_t beat = meter->wait_end ? meter->wait_end : now, frame = meter->frame_tstates;
    /* What is drawn once the beam has set out shows in the next frame. */
    if (profile->target->first_pixel && beat % frame >= profile->target->first_pixel)
        beat += frame - beat % frame;
    Turn turn = {.frame = (int32_t)((now - meter->origin) / frame),
                 .frames = (int32_t)((beat - meter->last_beat + frame / 2) / frame),
                 .presented = presented};
    for (int32_t i = 0; i < profile->waiting; i++)
        turn.work += meter->in_turn[i];
    if (meter->pausing) {
        meter->pausing--;
        profile->pauses++;
    } else if (meter->last_beat) {
        keep_worst(profile, &turn);
        g_array_append_val(profile->turns, turn);
    }
    meter->last_beat = beat;
    memset(meter->in_turn, 0, profile->account_count * sizeof *meter->in_turn);
}

/* Follows the game into the engine and back, and gives the account. */
static int32_t follow(Profile *profile, int32_t index, int64_t now) {
    Meter *meter = profile->meter;
    bool in_game = places_get(profile->places, index)->in_game;
    if (!in_game && meter->called == NONE) {
        meter->called = index;
        if (g_strv_contains(PAUSES, profile->accounts[index].name))
            meter->pausing = profile->target->page_count; /* each must be drawn afresh */
        meter->wait_end = 0;
        profile->accounts[index].calls++;
    } else if (in_game && meter->called != NONE) {
        int32_t address = places_get(profile->places, meter->called)->start;
        if (address == meter->present || address == meter->wait)
            end_turn(profile, now, address == meter->present);
        meter->called = NONE;
    }
    return in_game ? index : meter->called;
}

static void charge(Profile *profile, int32_t account, int64_t start, int32_t tstates) {
    Meter *meter = profile->meter;
    profile->accounts[account].tstates += tstates;
    meter->in_turn[account] += tstates;
    while (meter->next_slice < start + tstates) {
        uint16_t slice = (uint16_t)(meter->next_slice < start ? profile->waiting : account);
        g_array_append_val(profile->timeline, slice);
        meter->next_slice = meter->origin + (2 * (int64_t)profile->timeline->len + 1) *
                                                meter->frame_tstates / (2L * PROFILE_SLICES);
    }
}

/* A function may begin with a loop, whose turns are not calls. */
static bool is_call(const Profile *profile, uint16_t from, int32_t function) {
    const Machine *machine = profile->meter->machine;
    return places_find(profile->places, machine_bank_at(machine, from), from) != function ||
           machine_peek(machine, from) == OPCODE_CALL;
}

/* A label on an operand does not end a waiting loop. */
static bool is_waiting(const Profile *profile, int32_t index) {
    while (index > 0 && !profile->entered[index] && !places_get(profile->places, index)->waits)
        index--;
    return places_get(profile->places, index)->waits;
}

static void measure(void *user, StepKind kind, uint16_t pc, int64_t start, int32_t tstates) {
    Profile *profile = user;
    Meter *meter = profile->meter;
    Machine *machine = meter->machine;
    if (machine_returned(machine))
        return;
    if (kind == STEP_INTERRUPT) {
        uint16_t sp = machine_get(machine, REG_SP);
        meter->resumes = machine_peek_word(machine, sp);
        meter->resumes_sp = (uint16_t)(sp + 2);
        profile->accounts[profile->interrupt].calls++;
        charge(profile, profile->interrupt, start, tstates);
        return;
    }
    int32_t index = places_find(profile->places, machine_bank_at(machine, pc), pc), account;
    const CodePlace *place = places_get(profile->places, index);
    uint16_t *last_pc = &meter->last_pc[meter->resumes != NONE];
    if (place->in_game && pc == place->start && is_call(profile, *last_pc, index))
        profile->accounts[index].calls++;
    *last_pc = pc;
    profile->entered[index] |= pc == place->start;
    if (meter->resumes == NONE) {
        account = follow(profile, index, start);
    } else {
        account = place->in_game ? index : profile->interrupt;
        if (machine_get(machine, REG_PC) == meter->resumes &&
            machine_get(machine, REG_SP) == meter->resumes_sp)
            meter->resumes = NONE;
    }
    if (kind == STEP_HALTED || is_waiting(profile, index)) {
        account = profile->waiting;
        meter->wait_end = start + tstates;
    } else {
        profile->own_tstates[index] += tstates;
    }
    charge(profile, account, start, tstates);
}

Profile *profile_start(const Game *game, Machine *machine) {
    Profile *profile = g_new0(Profile, 1);
    profile->target = game->target;
    profile->places = places_new(game);
    int32_t count = places_count(profile->places);
    profile->interrupt = count;
    profile->waiting = count + 1;
    profile->account_count = count + 2;
    profile->accounts = g_new0(Account, profile->account_count);
    for (int32_t i = 0; i < count; i++)
        profile->accounts[i].name = places_get(profile->places, i)->name;
    profile->accounts[profile->interrupt].name = "(interrupt)";
    profile->accounts[profile->waiting].name = "(waiting)";
    profile->own_tstates = g_new0(int64_t, count);
    profile->entered = g_new0(bool, count);
    profile->turns = g_array_new(false, false, sizeof(Turn));
    profile->timeline = g_array_new(false, false, sizeof(uint16_t));
    profile->worst = NONE;

    int64_t frame = (int64_t)game->target->tick_tstates * game->target->ticks_per_frame;
    int64_t origin = machine_time(machine) / frame * frame;
    profile->meter = g_new0(Meter, 1);
    *profile->meter = (Meter){
        .machine = machine,
        .frame_tstates = frame,
        .origin = origin,
        .next_slice = origin,
        .present = machine_symbol(machine, "_b80_present"),
        .wait = machine_symbol(machine, "_b80_wait"),
        .called = NONE,
        .resumes = NONE,
        .in_turn = g_new0(int64_t, profile->account_count),
    };
    machine_on_step(machine, measure, profile);
    return profile;
}

/* A game with no fixed rate has the pace that most of its pictures keep. */
static int32_t find_pace(const Profile *profile) {
    int32_t fixed = machine_symbol(profile->meter->machine, "b80_picture_frames");
    if (fixed > 0)
        return fixed;
    int32_t counts[MOST_PACE + 1] = {0}, pace = 1;
    for (uint32_t i = 0; i < profile->turns->len; i++) {
        const Turn *turn = &g_array_index(profile->turns, Turn, i);
        if (turn->presented)
            counts[CLAMP(turn->frames, 1, MOST_PACE)]++;
    }
    for (int32_t frames = 1; frames <= MOST_PACE; frames++)
        if (counts[frames] > counts[pace])
            pace = frames;
    return pace;
}

void profile_stop(Profile *profile) {
    Machine *machine = profile->meter->machine;
    machine_on_step(machine, NULL, NULL);
    profile->lost_interrupts = machine_lost_interrupts(machine);
    uint16_t waiting = (uint16_t)profile->waiting;
    while (profile->timeline->len % PROFILE_SLICES || !profile->timeline->len)
        g_array_append_val(profile->timeline, waiting);
    profile->frames = (int32_t)(profile->timeline->len / PROFILE_SLICES);
    profile->pace = find_pace(profile);
    for (uint32_t i = 0; i < profile->turns->len; i++) {
        Turn *turn = &g_array_index(profile->turns, Turn, i);
        turn->missed = MAX(turn->frames - (turn->presented ? profile->pace : 1), 0);
        profile->missed += turn->missed;
    }
}

void profile_free(Profile *profile) {
    if (!profile)
        return;
    places_free(profile->places);
    g_free(profile->accounts);
    g_free(profile->own_tstates);
    g_free(profile->entered);
    g_array_unref(profile->turns);
    g_array_unref(profile->timeline);
    g_free(profile->meter->in_turn);
    g_free(profile->meter);
    g_free(profile);
}

static int compare_accounts(const void *a, const void *b, void *user) {
    const Account *accounts = user;
    int64_t first = accounts[*(const int32_t *)a].tstates;
    int64_t second = accounts[*(const int32_t *)b].tstates;
    return (first < second) - (first > second);
}

GArray *profile_ranking(const Profile *profile) {
    GArray *ranking = g_array_new(false, false, sizeof(int32_t));
    for (int32_t i = 0; i < profile->account_count; i++)
        if (profile->accounts[i].tstates)
            g_array_append_val(ranking, i);
    g_array_sort_with_data(ranking, compare_accounts, profile->accounts);
    return ranking;
}
