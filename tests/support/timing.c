#include "support/timing.h"

#include "support/check.h"
#include "support/scenes.h"

enum { FIRST_TIMED = 4, MOST_FRAMES = 500, COST_PRECISION = 100 };

/* Every way of drawing waits for its turn at a fixed point of the frame, which leaves the tick in
 * scene_base. */
Pace scene_pace(const Game *game, int32_t pictures, int32_t logic, const MachineOptions *options) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Machine) machine = machine_open(game->target, game->path, options, &error);
    if (!machine || !machine_run_to_main(machine))
        FAIL_TEST("%s does not start", game->path);
    machine_poke_word(machine, game_symbol(game, "_logic"),
                      (uint16_t)(logic / SCENE_LOGIC_TSTATES));
    int32_t present = game_symbol(game, "_b80_present"), base = game_symbol(game, "scene_base");
    int32_t ticks = game->target->ticks_per_frame, total = 0;
    Pace pace = {.fewest = G_MAXINT32};
    uint8_t last = 0;
    for (int32_t picture = 0; picture < pictures; picture++) {
        if (!machine_run_to(machine, present, MOST_FRAMES))
            FAIL_TEST("%s stopped at picture %d", game->path, picture);
        uint8_t now = machine_peek(machine, base), passed = (uint8_t)(now - last);
        last = now;
        if (picture < FIRST_TIMED)
            continue;
        total += passed;
        pace.fewest = MIN(pace.fewest, passed / ticks);
        pace.most = MAX(pace.most, (passed + ticks - 1) / ticks);
    }
    if (machine_lost_interrupts(machine))
        FAIL_TEST("%s lost an interrupt", game->path);
    pace.frames = (double)total / ticks / (pictures - FIRST_TIMED);
    return pace;
}

int32_t scene_cost(const Game *game, int32_t pictures, const MachineOptions *options) {
    double frames = scene_pace(game, pictures, 0, options).frames;
    int32_t period = (int32_t)(frames * game->target->tick_tstates * game->target->ticks_per_frame);
    int32_t fits = 0, fails = period;
    while (fails - fits > COST_PRECISION) {
        int32_t logic = (fits + fails) / 2;
        if (scene_pace(game, pictures, logic, options).frames > frames)
            fails = logic;
        else
            fits = logic;
    }
    return period - fits;
}
