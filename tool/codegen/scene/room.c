/* The memory that a scene may have, and that a plan would take. */
#include "codegen/scene/ring.h"

/* Bytes. */
enum {
    RING_CODE = 2600,  /* about what the scene's own code takes */
    PLAIN_CODE = 460,  /* and a ring's strips at step 8 */
    SHIFT_CODE = 140,  /* or at each shift */
    SPRITE_CODE = 900, /* and the sprites' shared code */
    CODED_CODE = 700,  /* and what a coded ring adds, with its blocks' alignment */
    CODE_DOUBT = 900,  /* by which all that may fall short */
    EACH_SPRITE = 42,
};

/* What is left in bank 0 once the rest of the memory that C can reach is taken. */
static int32_t bank_room(Build *build, int32_t fixed) {
    Z80 *probe = build_block(build, (BlockSpec){"scene_probe", "engine", PLACE_FIXED, 99, 0});
    z80_space(probe, fixed);
    int32_t room = build_room(build, PLACE_MAIN);
    z80_release(probe);
    return room;
}

SceneRoom room_measure(const Scene *scene) {
    Build *build = scene->build;
    SceneRoom room = {.fast = build_room_most(build, PLACE_FAST),
                      .fixed = build_room_most(build, PLACE_FIXED)};
    if (scene->target->banked) {
        room.draw = 0x4000 - target_page_bytes(scene->target);
        room.bank = bank_room(build, room.fixed);
    }
    if (!scene_has_beam(scene) && build_room(build, PLACE_FIXED) < room.fixed)
        room.apart = build_room(build, PLACE_FIXED);
    return room;
}

static int32_t other_bytes(const Scene *scene) {
    int32_t strips = scene->smooth_x ? SHIFT_CODE * scene->shifts : PLAIN_CODE;
    return (scene->method == SCROLLER_RUNS ? runs_code_bytes(scene) : RING_CODE + strips) +
           (scene->quick ? EACH_SPRITE : EACH_SPRITE - JOB_SIZE) * scene->view->sprites +
           (scene->build->sprites ? SPRITE_CODE : 0) + copy_unrolled_bytes(scene);
}

static int32_t buffer_bytes(const Scene *scene) {
    if (scene->method == SCROLLER_RUNS)
        return scene->two_pages ? 0 : ring_bytes(scene);
    return scene->banked_rings ? 0 : scene->shifts * ring_bytes(scene);
}

/* With room for the sprites to be compiled; or, if that is more, for a quarter of that and a
 * margin. */
static int32_t coded_excess(const Scene *scene) {
    SceneRoom room = scene->room;
    int32_t code = other_bytes(scene) + CODED_CODE;
    int32_t fixed = code + coded_near_bytes(scene) + store_bytes(scene).fixed;
    int32_t sprites = MAX(0, scene->sprite_bytes - (room.draw - coded_far_bytes(scene)));
    return MAX(code - room.fast, fixed + MAX(sprites, sprites / 4 + 2 * CODE_DOUBT) - room.fixed);
}

int32_t room_excess(const Scene *scene) {
    if (scene->coded)
        return coded_excess(scene);
    SceneRoom room = scene->room;
    int32_t buffers = buffer_bytes(scene), other = other_bytes(scene);
    int32_t fixed = room.fixed + room.apart;
    if (scene->banked_rings &&
        (ring_bytes(scene) > 0x4000 || 0x4000 / ring_bytes(scene) * 4 < scene->shifts))
        return scene->shifts * ring_bytes(scene);
    if (scene->slow_rings && scene->two_pages)
        fixed += room.draw / ring_bytes(scene) * ring_bytes(scene);
    Stored stored = store_bytes(scene);
    int32_t over = buffers + other + stored.fixed - fixed;
    if (!scene_has_beam(scene))
        return MAX(over, buffers - room.fixed);
    return MAX(over,
               (scene->slow_rings ? 0 : buffers) + other + stored.fast - SPRITE_CODE - room.fast);
}

bool room_is_ample(const Scene *scene) {
    const Region *memory = scene->target->regions;
    int32_t game = memory->end - memory->start - scene->room.fixed;
    int32_t fast = buffer_bytes(scene) + other_bytes(scene) + scene->sprite_bytes + game;
    /* The sprites' edge copies take up to half as much again. */
    return room_excess(scene) + scene->sprite_bytes + MAX(scene->sprite_bytes / 2, CODE_DOUBT) <=
               0 &&
           fast + CODE_DOUBT <= memory->end - memory->fast_from;
}
