/* A frame's code in each of its forms, and the choice between them. */
#ifndef FEATURES_SPRITE_FORMS_H
#define FEATURES_SPRITE_FORMS_H

#include "build/build.h"
#include "codegen/sprite.h"

typedef enum {
    FORM_SMALLEST, /* drawn by the clipping routine */
    FORM_SHIFTED,
    FORM_PRESHIFTED,
    FORM_COMPILED,
    FORM_UNROLLED, /* compiled for each y & 7 as well, on the Spectrum's canvas */
    FORM_AUTO,
} Form;

/* Ends with NULL. */
extern const char *const FORM_NAMES[];

/* One array of frames. A mirrored copy is a Sprite of its own. */
typedef struct {
    char *name; /* without "sprite_" */
    int32_t width, height, count;
    uint8_t *shades;
    int32_t *originals; /* for each frame the first that looks the same, which alone has code */
    Shade ink;
    uint8_t attribute_keep, attribute_set;
    Form form; /* as the user set it */
} Sprite;

Art sprite_art(const Sprite *sprite, int32_t frame);

/* The ways in which the game draws. */
typedef struct {
    const Canvas *canvas;
    bool modes[MODE_COUNT]; /* on the canvas */
} Uses;

/* Whether the canvas draws at any pixel, and so needs tables of jumps. */
static inline bool uses_jumps(const Uses *uses) {
    return uses->modes[MODE_MASKED] || uses->modes[MODE_OR] || uses->modes[MODE_XOR];
}

/* Whether the game draws in this mode, on the canvas or in a scene. */
static inline bool uses_mode(const Uses *uses, Mode mode) {
    return uses->modes[mode] || (mode == MODE_MASKED && uses->canvas->scene);
}

/* A block that has yet to be added to the build. */
typedef struct {
    char *label;
    int32_t align;
    bool read_unpaged; /* before the bank of the second screen is mapped */
    Z80 *z;
} Draft;

/* Bytes in all, and those of them that the game's file holds. */
typedef struct {
    int32_t all, loaded;
} Bytes;

/* What one form adds to a frame's plain pixels, which are at pixels_FRAME_NAME. It defines those
 * of jumps_FRAME_NAME, masked_FRAME_NAME and aligned_FRAME_NAME that the game needs. */
typedef struct Rendering {
    const Sprite *sprite;
    int32_t frame;
    Form form;
    GArray *drafts; /* Draft */
    Z80 *jobs;      /* for b80_preshift */
    Bytes size;
    int32_t largest;             /* of its blocks */
    int32_t tstates[MODE_COUNT]; /* the mean of each mode that is used */
    int32_t cost;                /* the most that it takes in a scene */
    struct Rendering *edges;     /* what its edge copies add; NULL if it has none */
    bool pairs;                  /* the game has the pair routine */
} Rendering;

/* The routines that frames share: the shifters of one width, or the copiers of one size. Other
 * forms have none. Shifters define jumps_of_WIDTH and masked_of_WIDTH, as the game needs. */
typedef struct {
    GArray *drafts; /* Draft */
    int32_t size;
    int32_t tstates[MODE_COUNT][8]; /* at each shift: of a shifter's line, or of a copier */
} Shared;

/* Equal where two sprites would share the same. */
int32_t shared_key(const Sprite *sprite, Form form);
Shared *shared_new(const Sprite *sprite, Form form, const Uses *uses);
void shared_free(Shared *shared);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shared, shared_free)

Rendering *rendering_new(const Sprite *sprite, int32_t frame, Form form, const Uses *uses,
                         const Shared *shared);
void rendering_free(Rendering *rendering);

/* ---- Faster clipping ---- */

/* Notes that the game has the pair routine, which changes the times of the smallest form. */
void rendering_use_pairs(Rendering *rendering, const Uses *uses);
/* The edge copies that a form lacks, if it is FORM_PRESHIFTED or faster. Their size includes the
 * frame's tables. */
Rendering *rendering_new_edges(const Rendering *rendering, const Uses *uses);
/* Those of a list of Rendering. */
Edges edges_of(const GPtrArray *renderings);
/* sprite_edge_tables, for such a list. */
void edges_emit_tables(const GPtrArray *renderings, const Uses *uses, Z80 *z);
/* The rest of a mode's clipping routine, to follow the column routine. */
void faster_clipping_emit(const Edges *edges, bool pairs, const Uses *uses, Mode mode, Z80 *z);

/* ---- The choice ---- */

typedef struct {
    Bytes largest;  /* stretch of free memory */
    int32_t second; /* the next largest, where the file can fill both */
    int32_t calls;  /* the largest where the canvas's routines lie */
} Room;

/* A Rendering for each original frame of each Sprite, in order: as the user set it, or else the
 * fastest that the room allows. What room is left goes to faster clipping. */
GPtrArray *renderings_choose(const GPtrArray *sprites, const Uses *uses, Room room);

#endif
