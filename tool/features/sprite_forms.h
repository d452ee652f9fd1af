/* A sprite's code in each of its forms, and the choice between them. */
#ifndef FEATURES_SPRITE_FORMS_H
#define FEATURES_SPRITE_FORMS_H

#include "build/build.h"
#include "codegen/sprite.h"

typedef enum {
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
    Shade ink;
    uint8_t attribute_keep, attribute_set;
    Form form; /* as the user set it */
} Sprite;

Art sprite_art(const Sprite *sprite, int32_t frame);
/* The first frame that looks the same as this one. Only that has code and pixels. */
int32_t sprite_original(const Sprite *sprite, int32_t frame);

/* The ways in which the game draws. */
typedef struct {
    const Canvas *canvas;
    bool modes[MODE_COUNT]; /* on the canvas */
} Uses;

/* A block that has yet to be added to the build. */
typedef struct {
    char *label;
    int32_t align;
    bool read_unpaged; /* before the bank of the second screen is mapped */
    Z80 *z;
} Draft;

/* What one form adds to a sprite's plain pixels. For each original frame N, it defines those of
 * these labels that the game needs: jumps_N_NAME, masked_N_NAME and aligned_N_NAME. */
typedef struct {
    Form form;
    GArray *drafts;              /* Draft */
    int32_t size;                /* with room for alignment */
    int32_t tstates[MODE_COUNT]; /* the mean of each mode that is used */
    int32_t *costs;              /* for each original frame, the most that it takes in a scene */
} Rendering;

/* NULL if it would take more than `room` bytes. */
Rendering *rendering_new(const Sprite *sprite, Form form, const Uses *uses, int32_t room);
void rendering_free(Rendering *rendering);

/* For each Sprite, its Rendering: as the user set it, or else the fastest that `room` allows. */
GPtrArray *renderings_choose(const GPtrArray *sprites, const Uses *uses, int32_t room);

#endif
