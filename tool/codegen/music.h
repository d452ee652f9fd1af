/* Music and effects on the AY.
 *
 * The interrupt's early hook sends the registers from a copy in memory, always in the same time,
 * and takes the effect's channel from the effect if there is one. The late hook unpacks the next
 * frame into that copy. */
#ifndef CODEGEN_MUSIC_H
#define CODEGEN_MUSIC_H

#include "codegen/z80.h"
#include "fit/effect.h"
#include "fit/score.h"

typedef struct {
    bool music, effects;
    bool direct; /* the game writes registers itself, so the hook must leave its selection */
    bool beeper; /* effects are on the beeper, whose tick follows the early hook */
} AyUse;

/* The hooks and the calls of blit80/sound.h that the game needs. */
void music_write_player(Z80 *z, AyUse use);
/* The most that they take in an interrupt, given the worst of the scores. */
int32_t music_player_tstates(AyUse use, int32_t score_tstates);

/* Code that silences what the hooks are playing until they next run. Clobbers: AF, BC, D. */
void music_write_pause(Z80 *z, AyUse use);

/* A b80_music. `parts` starts the labels of the parts, which end in _0, _1 and so on. With no
 * score, it is one byte that never starts. */
void music_write_tune(Z80 *z, const Score *score, const char *parts);
void music_write_part(Z80 *z, const Score *score, const char *parts, int32_t part);
/* A b80_effect. */
void music_write_effect(Z80 *z, const Effect *effect);

#endif
