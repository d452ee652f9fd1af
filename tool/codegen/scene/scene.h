/* The Z80 code of a scene: what its generators share. docs/scrolling.md explains the methods.
 *
 *   plan.c     chooses the method and the screens     present.c  b80_present, from the parts below
 *   store.c    the maps' data and b80_map_use         lookup.c   b80_tile_at and the flags
 *   jobs.c     b80_place and drawing sprites          order.c    when each sprite is drawn
 *   pace.c     waiting for the rate and the beam      screen.c   addresses on the screen
 *   ring.c     the ring method's buffers              strip.c    the map's cells into a ring
 *   copy.c     a ring to the screen                   patch.c    what lay under the last sprites
 *   runs.c     the runs method's drawing              looks.c    its tables and cell code
 *   compose.c  sprites drawn in a ring                report.c   the costs that the build predicts
 *
 * Routines may clobber every register, IX too, unless they say otherwise. Rows, lines and columns
 * count from the window's top left. Many variables are operands of the instruction that reads
 * them. Code that has SP in the screen or in a table runs with interrupts off, and only at times
 * when none is due. */
#ifndef CODEGEN_SCENE_SCENE_H
#define CODEGEN_SCENE_SCENE_H

#include "build/build.h"
#include "fit/blocks.h"
#include "fit/runs.h"

typedef struct {
    Terrain *terrain;
    Blocks *blocks;
    Runs *runs; /* NULL where the runs method is out of the question */
} SceneMap;

typedef struct Scene {
    Build *build;
    const Target *target;
    const View *view;
    GArray *maps; /* SceneMap */

    /* What the game needs. */
    bool changes, animated, kinds, inks;
    bool smooth_x, smooth_y;
    int32_t shifts;                    /* across */
    int32_t sprite_cost, sprite_bytes; /* the dearest sprite, and all, if they are compiled */
    int32_t allowance;                 /* the most T-states that an interrupt takes */
    int32_t overrun; /* how far past that a tick handler can go and no interrupt be lost */

    /* The plan. */
    Scroller method;
    const char *why_not; /* the runs method */
    bool colour;         /* cells hold attributes; otherwise the window has one */
    bool two_pages;
    bool banked_rings, slow_rings;
    bool quick;       /* a picture may be drawn on the visible screen, ahead of the beam */
    bool early;       /* and starts as soon as the beam has left the screen */
    int32_t slide;    /* how many columns a ring slides before it is moved back; 0 for no limit */
    int32_t unrolled; /* how many of the last rows are copied by code of their own */
    bool wide_grid, wide_quads;

    Z80 *code;
} Scene;

static inline SceneMap *scene_map(const Scene *scene, guint index) {
    return &g_array_index(scene->maps, SceneMap, index);
}

static inline bool scene_has_beam(const Scene *scene) {
    return scene->target->layout == SCREEN_SPECTRUM;
}

/* The most cells that a sprite of this width or height lies across, at any pixel. */
static inline int32_t cells_touched(int32_t pixels) {
    return (pixels + 14) / 8;
}

/* Ticks from one picture to the next, at the least. */
static inline int32_t scene_period(const Scene *scene) {
    return MAX(scene->view->period, 1) * scene->target->ticks_per_frame;
}

/* Whether jobs are ever drawn on a screen that is being shown. */
static inline bool scene_is_sorted(const Scene *scene) {
    return scene->quick || !scene->two_pages;
}

static inline bool scene_has_map_patches(const Scene *scene) {
    return scene->method == SCROLLER_RUNS && (scene->changes || scene->animated);
}

/* At run time the scene counts time in sixths of the beam's time for a row of cells. A sprite's
 * cost, in 256 uncontended T-states, is a count of these with a sixth to spare for contention. */
enum { ROW_TSTATES = 8 * 224, UNITS_IN_ROW = 6 };

static inline int32_t units_above(int32_t tstates) {
    return (tstates * UNITS_IN_ROW + ROW_TSTATES - 1) / ROW_TSTATES;
}

static inline int32_t units_below(int32_t tstates) {
    return tstates * UNITS_IN_ROW / ROW_TSTATES;
}

/* The most that the code of cells takes while the beam is in the picture. */
static inline int32_t with_contention(int32_t tstates) {
    return tstates + (tstates + 10) / 11;
}

/* A sprite on its way to the screen. b80_place fills in the input, and scene_prepare turns that
 * into the rest. A link is the address of the next job's JOB_DUE, which is LIST_END at the end. */
enum {
    JOB_LINK = 0,
    JOB_COLUMN = 2,
    JOB_COLUMNS,
    JOB_TOP,
    JOB_LINES,
    JOB_DUE, /* row */
    JOB_COST,
    JOB_ADDRESS,
    JOB_BC = 10,
    JOB_ROUTINE = 12,
    JOB_FRAME = 14,
    JOB_INPUT = 10, /* x, y and the frame */
    JOB_SIZE = 16,
    LIST_END = 0xFF,
};
/* In: HL = within the first half of a job. Out: HL = its link. Clobbers: AF. */
#define NEXT_JOB "ld a,l; and 0xF8; ld l,a; ld a,(hl); inc l; ld h,(hl); ld l,a"

/* A blank block that the engine owns. */
void scene_space(const Scene *scene, const char *label, Place place, int32_t size, int32_t align);

/* plan.c */
bool plan_scene(Scene *scene, GError **error);

bool plan_moves_down(const Scene *scene);
/* The most cells that a sprite touches. */
int32_t plan_sprite_cells(const Scene *scene);
/* The most that a sprite takes to draw. */
int32_t plan_sprite_tstates(const Scene *scene);
/* The T-states by which a picture stays clear of the beam: a step of the runs method, which starts
 * at the interrupt; and a ring's copy with the sprites drawn on the screen. */
int32_t plan_runs_spare(const Scene *scene);
int32_t plan_behind_spare(const Scene *scene);

/* report.c */
void report_scene(const Scene *scene);

/* store.c */
typedef struct {
    const char *label;
    int32_t align;
    Place place;
    GByteArray *bytes;
    int32_t spare; /* zero bytes after them that the game may come to use */
} Part;
/* Takes the bytes over. */
void parts_add(GArray *parts, const char *label, int32_t align, Place place, GByteArray *bytes,
               int32_t spare);
/* The memory that the map in use takes. */
int32_t store_bytes(const Scene *scene);
void store_emit(const Scene *scene);

/* lookup.c */
void lookup_emit(const Scene *scene);

/* screen.c */
/* In: D = the high byte of a line on either page. Out: A = that of its attributes. */
#define SCREEN_ATTRIBUTE_PAGE "ld a,d; rrca; rrca; rrca; xor d; and 3; xor d; and 0xC3; or 0x18"
/* Puts the first page's address for the line and column in those registers into a pair. */
void screen_emit_address(const Scene *scene, char line, char column, const char *pair);
void screen_emit(const Scene *scene);

/* jobs.c */
void jobs_emit(const Scene *scene);
/* What the scene adds to each sprite's own code. */
int32_t jobs_overhead_tstates(const Scene *scene);
int32_t jobs_prepare_tstates(const Scene *scene);

/* order.c */
/* Parts of scene_prepare. To insert a job: A = its due row, BC = its columns, IX = its input. */
void order_emit_start(const Scene *scene);
void order_emit_insert(const Scene *scene);
void order_emit_check(const Scene *scene);

/* pace.c */
/* When the beam reaches a row of the window. */
int32_t beam_time(const Scene *scene, int32_t row);
/* The T-states that there are for a quick picture, from the interrupt until the beam reaches the
 * window. */
int32_t pace_quick_lead(const Scene *scene);
/* How many sprites can be erased between the beam's leaving the screen and the interrupt. */
int32_t pace_early_patches(const Scene *scene);
/* How many unrolled rows are set up while the beam comes down to the window. */
int32_t pace_late_setups(const Scene *scene);
/* Whether a whole window can be copied behind the beam. */
bool pace_copy_fits(const Scene *scene);
/* The T-states that such a copy leaves for sprites drawn on the screen at the bottom row. */
int32_t pace_copy_spare(const Scene *scene);
void pace_emit(const Scene *scene);

/* ring.c */
enum { RING_ROW_TSTATES = 108 }; /* of scene_ring_row */
int32_t ring_slots(const Scene *scene);
int32_t ring_slots_in_line(const Scene *scene);
int32_t ring_stride(const Scene *scene);
int32_t ring_slot_offset(const Scene *scene, int32_t slot);
int32_t ring_bytes(const Scene *scene);
void ring_emit_slots(const Scene *scene);
void ring_emit(const Scene *scene);

/* compose.c */
void compose_emit(const Scene *scene);

/* strip.c */
typedef struct {
    int32_t least, most;
} Span;
Span strip_tstates(const Scene *scene, bool across, bool shifted);
void strip_emit(const Scene *scene);

/* copy.c */
/* Uncontended, for a row of the window. */
int32_t copy_row_tstates(const Scene *scene, int32_t row);
/* The most that it takes while the beam is in the picture. */
int32_t copy_row_bound(const Scene *scene, int32_t row);
/* The least between a row's start and the writing of its attributes. */
int32_t copy_attribute_delay(const Scene *scene);
bool copy_can_unroll(const Scene *scene);
int32_t copy_unrolled_bytes(const Scene *scene);
/* The least that the setup of one unrolled row takes. */
int32_t copy_setup_tstates(const Scene *scene);
void copy_emit(const Scene *scene);

/* patch.c */
/* The most that erasing the largest sprite takes. */
int32_t patch_tstates(const Scene *scene, bool contended);
void patch_emit(const Scene *scene);

/* looks.c */
int32_t looks_limit(const Scene *scene, const SceneMap *map);
/* Where erasing enters a look. It passes over the attribute unless a sprite has ink. */
int32_t looks_erase_offset(const Scene *scene);
int32_t looks_shift_bytes(const Scene *scene);
int32_t looks_code_bytes(const Scene *scene);
void looks_add_parts(const Scene *scene, const SceneMap *map, GArray *parts);
void looks_emit(const Scene *scene);

/* runs.c */
/* The most T-states that a row takes for a step to a camera in this column. */
int32_t runs_row_tstates(const Scene *scene, const GArray *row, int32_t column);
/* The most that splitting a run in two can add to that. */
int32_t runs_split_tstates(const Scene *scene);
/* One row of a patch, uncontended. */
int32_t runs_patch_tstates(const Scene *scene, int32_t columns, bool erasing);
/* The worst steps of any map. */
typedef struct {
    int32_t tstates;     /* that the window's rows take together */
    int32_t column, row; /* the camera's place then */
    int32_t lag; /* the most that rows and sprites fall behind the beam, if they start with it */
} Worst;
/* The sprites take so many T-states, and are thought to crowd the upper part of the window. */
Worst runs_worst(const Scene *scene, int32_t sprites);
void runs_emit_patch(const Scene *scene);
void runs_emit(const Scene *scene);

/* present.c */
void present_emit(const Scene *scene);

#endif
