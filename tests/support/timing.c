#include "support/timing.h"

#include "support/check.h"
#include "support/scenes.h"

enum { FIRST_TIMED = 4, MOST_FRAMES = 500, COST_PRECISION = 100 };

bool run_to_call(Machine *machine, int32_t routine, int32_t counter, int32_t value) {
    while (machine_run_to(machine, routine, MOST_FRAMES))
        if (machine_peek_word(machine, counter) == value)
            return true;
    return false;
}

/* Every way of drawing waits for its turn at a fixed point of the frame, which leaves the tick in
 * scene_base. With a pace to beat, it gives up as soon as it cannot keep that. */
static Pace time_pictures(const Game *game, int32_t pictures, int32_t logic,
                          const MachineOptions *options, const Pace *to_beat) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Machine) machine = machine_open(game->target, game->path, options, &error);
    if (!machine || !machine_run_to_main(machine))
        FAIL_TEST("%s does not start", game->path);
    machine_poke_word(machine, game_symbol(game, "_logic"),
                      (uint16_t)(logic / SCENE_LOGIC_TSTATES));
    int32_t present = game_symbol(game, "_b80_present"), base = game_symbol(game, "scene_base");
    int32_t counter = game_symbol(game, "_picture");
    int32_t ticks = game->target->ticks_per_frame, total = 0;
    Pace pace = {.fewest = G_MAXINT32};
    uint8_t last = 0;
    for (int32_t picture = 0; picture < pictures; picture++) {
        if (!run_to_call(machine, present, counter, picture))
            FAIL_TEST("%s stopped at picture %d", game->path, picture);
        uint8_t now = machine_peek(machine, base), passed = (uint8_t)(now - last);
        last = now;
        if (picture < FIRST_TIMED)
            continue;
        total += passed;
        pace.fewest = MIN(pace.fewest, passed / ticks);
        pace.most = MAX(pace.most, (passed + ticks - 1) / ticks);
        int32_t least = total + (to_beat ? (pictures - 1 - picture) * to_beat->fewest * ticks : 0);
        if (to_beat && (double)least / ticks / (pictures - FIRST_TIMED) > to_beat->frames)
            return (Pace){.frames = MOST_FRAMES};
    }
    if (machine_lost_interrupts(machine))
        FAIL_TEST("%s lost an interrupt", game->path);
    pace.frames = (double)total / ticks / (pictures - FIRST_TIMED);
    return pace;
}

Pace scene_pace(const Game *game, int32_t pictures, int32_t logic, const MachineOptions *options) {
    return time_pictures(game, pictures, logic, options, NULL);
}

int32_t scene_cost(const Game *game, int32_t pictures, const MachineOptions *options) {
    Pace idle = scene_pace(game, pictures, 0, options);
    double frames = idle.frames;
    int32_t period = (int32_t)(frames * game->target->tick_tstates * game->target->ticks_per_frame);
    int32_t fits = 0, fails = period;
    while (fails - fits > COST_PRECISION) {
        int32_t logic = (fits + fails) / 2;
        if (time_pictures(game, pictures, logic, options, &idle).frames > frames)
            fails = logic;
        else
            fits = logic;
    }
    return period - fits;
}
