/* The Z80 code of a scene: what its generators share. docs/scrolling.md explains the methods.
 *
 *   plan.c     chooses the method and the screens     present.c  b80_present, from the parts below
 *   room.c     the memory that a plan takes           report.c   the costs that the build predicts
 *   store.c    the maps' data and b80_map_use         lookup.c   b80_tile_at and the flags
 *   jobs.c     b80_place and drawing sprites          order.c    when each sprite is drawn
 *   edge.c     sprites at the window's edge           patch.c    what lay under the last sprites
 *   pace.c     waiting for the rate and the beam      screen.c   addresses on the screen
 *   ring.c     the ring method's buffers              copy.c     a ring to the screen
 *   compose.c  sprites drawn in a ring                ring.h     lists the rest of that method
 *   quick.h    drawing ahead of the beam              runs/      the runs method
 *
 * Routines may clobber every register, IX too, unless they say otherwise. Rows, lines and columns
 * count from the window's top left. Many variables are operands of the instruction that reads
 * them. Code that has SP in the screen or in a table runs with interrupts off, and only at times
 * when none is due. */
#ifndef CODEGEN_SCENE_SCENE_H
#define CODEGEN_SCENE_SCENE_H

#include "build/build.h"
#include "codegen/sprite_layout.h"
#include "fit/blocks.h"

typedef struct Runs Runs;

typedef struct {
    Terrain *terrain;
    Blocks *blocks;
    Runs *runs; /* NULL where the runs method is out of the question */
} SceneMap;

typedef struct {
    int32_t fast, fixed, draw; /* bytes in one stretch of memory */
    int32_t bank;              /* in the 128K's bank 0 */
    int32_t apart;             /* in the TI-86's other stretch */
} SceneRoom;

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
    SceneRoom room;

    /* The plan. */
    Scroller method;
    const char *why_not; /* the runs method */
    bool colour;         /* cells hold attributes; otherwise the window has one */
    bool two_pages;
    bool banked_rings, slow_rings;
    bool quick;       /* a picture may be drawn on the visible screen, ahead of the beam */
    bool early;       /* and starts as soon as the beam has left the screen */
    int32_t slide;    /* how many columns a ring slides before it is moved back; 0 for no limit */
    int32_t unrolled; /* how many rows are copied by code of their own */
    bool coded;       /* the ring is code that draws itself */
    bool wide_grid, wide_quads;
    bool lists_down;     /* the runs method has lists for moves up and down */
    int32_t head_rows;   /* that a head start may draw; 0 for none */
    bool paired;         /* each of its lists draws two rows */
    bool clears;         /* and, at a step under 8, for moves of several steps */
    int32_t group_shift; /* its index has an entry for each 1 << this of the camera's columns */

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

/* Whether a quick picture may draw more between its erasing and its rows, at the cost in
 * scene_extra. */
static inline bool scene_has_extras(const Scene *scene) {
    return scene->method == SCROLLER_RUNS && (scene->clears || scene->changes);
}

/* How far above a sprite its ink may reach, as that colours whole cells. */
static inline int32_t scene_ink_lines(const Scene *scene) {
    return 7 * scene->inks;
}

/* The most that a picture holds. */
static inline int32_t scene_sprites(const Scene *scene) {
    return scene->build->sprites ? scene->view->sprites : 0;
}

static inline int32_t scene_sprite_columns(const Scene *scene) {
    return scene->build->sprites ? cells_touched(scene->build->sprites->width) : 0;
}

/* At run time the scene counts time in sixths of the beam's time for a row of cells. A sprite's
 * cost, in 256 uncontended T-states, is a count of these with a sixth to spare for contention. */
enum { ROW_TSTATES = 8 * 224, UNITS_IN_ROW = 6 };

/* The rows that are drawn, and waited for, as one. */
static inline int32_t scene_band(const Scene *scene) {
    return 1 + scene->paired;
}

static inline int32_t units_above(int32_t tstates) {
    return (tstates * UNITS_IN_ROW + ROW_TSTATES - 1) / ROW_TSTATES;
}

static inline int32_t units_below(int32_t tstates) {
    return tstates * UNITS_IN_ROW / ROW_TSTATES;
}

static inline int32_t units_tstates(int32_t units) {
    return units * ROW_TSTATES / UNITS_IN_ROW;
}

/* Every cost allows at least this for the beam, so that a unit lasts 256 T-states in the border. */
static inline int32_t with_contention(int32_t tstates) {
    return tstates + (tstates + 5) / 6;
}

/* A sprite on its way to the screen. These are offsets from the address that names the job, and
 * each pair is a word. */
enum {
    JOB_FLAT = -2, /* at step 8 of the runs method, its first cell in b80_flat; 0 in open sky */
    JOB_DUE = 0,   /* the last line of a band; LIST_END at the end of scene_order */
    JOB_TOP,
    JOB_COLUMN,
    JOB_COLUMNS,
    JOB_COST,
    JOB_LINES,
    JOB_ADDRESS,
    JOB_BC = 8,
    JOB_ROUTINE = 10,
    JOB_FRAME = 12,
    JOB_SIZE = 16,
    LIST_END = 0xFF,
};

/* A blank block that the engine owns. */
void scene_space(const Scene *scene, const char *label, Place place, int32_t size, int32_t align);

/* plan.c */
bool plan_scene(Scene *scene, GError **error);

/* Whether some map lets the camera move down, or along any axis, where that must be fast. */
bool plan_moves_down(const Scene *scene);
bool plan_moves(const Scene *scene);
/* The most cells that a sprite touches. */
int32_t plan_sprite_cells(const Scene *scene);
/* The most that a sprite takes to draw. */
int32_t plan_sprite_tstates(const Scene *scene);
/* With one screen, sees that the window can be copied between two passes of the beam. */
bool plan_copy(Scene *scene);
/* The T-states by which a ring's copy stays clear of the beam, with the sprites drawn on the
 * screen. */
int32_t plan_behind_spare(const Scene *scene);

/* room.c */
SceneRoom room_measure(const Scene *scene);
/* The bytes by which the plan is too large; none or fewer if it fits. */
int32_t room_excess(const Scene *scene);

/* report.c */
/* About what the worst step costs, for choosing between methods. */
int32_t report_step_tstates(const Scene *scene);
void report_scene(const Scene *scene);

/* store.c */
typedef struct {
    const char *label;
    int32_t align;
    bool fast;     /* it is code */
    bool constant; /* b80_map_use has nothing in it to put back */
    GByteArray *bytes;
    int32_t spare; /* zero bytes after them that the game may come to use */
} Part;
/* The memory that the maps take outside the banks, and how much of it must be uncontended. */
typedef struct {
    int32_t fixed, fast;
} Stored;
Stored store_bytes(const Scene *scene);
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
/* What the scene adds to each sprite's own code: by itself, and with rows drawn in between. */
int32_t jobs_draw_tstates(const Scene *scene);
int32_t jobs_overhead_tstates(const Scene *scene);
int32_t jobs_prepare_tstates(const Scene *scene);
/* In: HL = a frame's SPRITE_MASKED, A = x. Out: HL = its routine. */
void jobs_emit_routine(Z80 *z);
/* Raises the cost in A' if the code at HL is slow to fetch. Clobbers: AF, H. */
void jobs_emit_slow_test(const Scene *scene);

/* edge.c */
/* Whether there is scene_cut, a job's routine that serves only on the screen. */
bool edge_can_divert(const Scene *scene);
void edge_emit(const Scene *scene);

/* order.c */
/* A part of scene_prepare. In: HL = the last job, B = how many there are. */
void order_emit_array(const Scene *scene);
void order_emit(const Scene *scene);

/* quick.c */
void quick_emit(const Scene *scene);

/* pace.c */
enum {
    BUS_DOUBT = 850,      /* how many T-states late the floating bus may show the beam */
    DELAY_TSTATES = 24,   /* a turn of a delay */
    LATEST_FIRST = 14365, /* the 48K's tape runs on the 128K's slower beam too */
    LONGEST_LINE = 228,
};
/* Waits HL turns. */
void pace_emit_delay(Z80 *z, const char *label);
/* Waits for the beam to enter the screen, at least C ticks after scene_base. It needs the bus. */
void pace_emit_meet_beam(Z80 *z, const char *label);
/* When the beam reaches a row of the window. */
int32_t beam_time(const Scene *scene, int32_t row);
/* The T-states from the beam's leaving the screen to the interrupt. */
int32_t pace_early_tstates(const Scene *scene);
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

/* runs/ */
/* Makes the plan, or else sets `why_not`. */
bool runs_choose(Scene *scene);
void runs_free(Runs *runs);
/* About what its code takes, with the gaps around aligned tables. */
int32_t runs_code_bytes(const Scene *scene);
/* The T-states by which every step stays clear of the beam, with a head start or without. */
int32_t runs_spare(const Scene *scene, bool ahead);
void runs_add_parts(const Scene *scene, const Runs *runs, GArray *parts);
/* The most that so many cells of a row take, drawn from their looks. */
int32_t runs_cells_tstates(const Scene *scene, int32_t cells);
int32_t runs_erase_tstates(const Scene *scene, bool contended);
/* Whether sprites in open sky are counted and erased by blanking alone; and what that takes. */
bool runs_counts_open(const Scene *scene);
int32_t runs_open_tstates(const Scene *scene);
/* A part of scene_prepare. In: D = a job's top, C = its column. Out: HL = its JOB_FLAT. */
void runs_emit_flat(const Scene *scene);
/* The dearest step of any map, and the camera's place then. */
typedef struct {
    int32_t tstates;
    int32_t column, row;
} Worst;
Worst runs_worst(const Scene *scene);
/* A part of scene_erase. In: HL = a job's JOB_FLAT, B = top, A = lines, E = column, D = columns,
 * SP at its JOB_ADDRESS. Keeps AF' and IY. */
void runs_emit_erase(const Scene *scene);
/* A part of b80_map_use. */
void runs_emit_use(const Scene *scene, Z80 *z);
void runs_emit(const Scene *scene);

/* present.c */
void present_emit(const Scene *scene);

#endif
