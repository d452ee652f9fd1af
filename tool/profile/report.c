#include "profile/profile.h"

enum { MOST_FUNCTIONS = 30, MOST_PARTS = 8, MOST_LATE = 8 };

static int64_t total_tstates(const Profile *profile) {
    int64_t total = 0;
    for (int32_t i = 0; i < profile->account_count; i++)
        total += profile->accounts[i].tstates;
    return MAX(total, 1);
}

static void add_share(GString *text, const Profile *profile, const char *name, int64_t tstates) {
    g_string_append_printf(text, "%-28s %9.0f %6.1f%%", name, (double)tstates / profile->frames,
                           100.0 * (double)tstates / (double)total_tstates(profile));
}

static void add_functions(GString *text, const Profile *profile) {
    g_string_append_printf(text, "\n%-28s %9s %7s %9s %9s %9s\n", "Function", "T/frame", "share",
                           "calls", "T/call", "in worst");
    g_autoptr(GArray) ranking = profile_ranking(profile);
    int64_t rest = 0;
    for (uint32_t i = 0; i < ranking->len; i++) {
        const Account *account = &profile->accounts[g_array_index(ranking, int32_t, i)];
        if (i >= MOST_FUNCTIONS) {
            rest += account->tstates;
            continue;
        }
        add_share(text, profile, account->name, account->tstates);
        if (account->calls)
            g_string_append_printf(text, " %9.0f %9.0f", (double)account->calls,
                                   (double)account->tstates / (double)account->calls);
        else
            g_string_append_printf(text, " %9s %9s", "", "");
        g_string_append_printf(text, " %9.0f\n", (double)account->in_worst);
    }
    if (rest) {
        add_share(text, profile, "(all others)", rest);
        g_string_append_c(text, '\n');
    }
}

/* The costliest parts outside the game's own code. */
static void add_parts(GString *text, const Profile *profile) {
    int32_t count = places_count(profile->places);
    g_autofree int64_t *tstates = g_new0(int64_t, count);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    char *name = places_get(profile->places, 0)->name;
    for (int32_t i = 0; i < count; i++) {
        const CodePlace *place = places_get(profile->places, i);
        if (place->asset || profile->entered[i])
            name = place->asset ? place->asset : place->name;
        if (place->in_game || !profile->own_tstates[i])
            continue;
        guint row;
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, &row)) {
            row = names->len;
            g_ptr_array_add(names, name);
        }
        tstates[row] += profile->own_tstates[i];
    }
    g_string_append_printf(text, "\n%-28s %9s %7s\n", "Inside the engine", "T/frame", "share");
    for (uint32_t shown = 0; shown < MIN(names->len, MOST_PARTS); shown++) {
        uint32_t most = 0;
        for (uint32_t row = 0; row < names->len; row++)
            most = tstates[row] > tstates[most] ? row : most;
        add_share(text, profile, names->pdata[most], tstates[most]);
        g_string_append_c(text, '\n');
        tstates[most] = 0;
    }
}

static void add_late(GString *text, const Profile *profile) {
    g_string_append_printf(text, "Missed frames: %d", profile->missed);
    int32_t late = 0;
    for (uint32_t i = 0; i < profile->turns->len; i++) {
        const Turn *turn = &g_array_index(profile->turns, Turn, i);
        if (turn->missed && ++late <= MOST_LATE)
            g_string_append_printf(text, "%s%d before frame %d", late == 1 ? " (" : ", ",
                                   turn->missed, turn->frame);
    }
    g_string_append(text, late > MOST_LATE ? ", ...)\n" : late ? ")\n" : "\n");
}

static void add_turns(GString *text, const Profile *profile, int32_t frame_tstates) {
    if (profile->worst < 0) {
        g_string_append(text, "The game made too few calls of b80_present or b80_wait to have a "
                              "worst frame or missed frames.\n");
        return;
    }
    int64_t work = 0;
    for (uint32_t i = 0; i < profile->turns->len; i++)
        work += g_array_index(profile->turns, Turn, i).work;
    const Turn *worst = &g_array_index(profile->turns, Turn, profile->worst);
    g_string_append_printf(text, "Pictures: %u, at %.0f a second; %.0f T of work each, of %d\n",
                           profile->turns->len, 50.0 / profile->pace,
                           (double)work / profile->turns->len, profile->pace * frame_tstates);
    g_string_append_printf(text, "Worst frame: %d, whose picture took %.0f T of work\n",
                           worst->frame, (double)worst->work);
    add_late(text, profile);
    if (profile->pauses)
        g_string_append_printf(text, "Left out of these: %d, after a new map, screen or sample\n",
                               profile->pauses);
}

char *profile_report(const Profile *profile) {
    const Target *target = profile->target;
    int32_t frame_tstates = target->tick_tstates * target->ticks_per_frame;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d frames of %d T-states on %s\n", profile->frames, frame_tstates,
                    target->name);
    add_turns(text, profile, frame_tstates);
    g_string_append_printf(text, "Ticks with interrupts off: %d\n", profile->lost_interrupts);
    add_functions(text, profile);
    add_parts(text, profile);
    return g_string_free(text, false);
}
