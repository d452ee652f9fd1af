/* Four-bit samples for the AY's volume registers.
 *
 * Each sample has a table, trained on it, of states: a volume for each channel, and a base. A
 * nibble picks one of 16 offsets, and the base of the present state plus that offset is the next
 * state. So the same table can hold plain levels, differences, or anything between. The search
 * looks ahead along the paths through the states. It counts what is heard while some channels
 * have their new volume and others not yet, on all the kinds of chip. */
#ifndef FIT_TRELLIS_H
#define FIT_TRELLIS_H

#include "base/ay.h"
#include "import/audio.h"

enum { TRELLIS_STATES = 60, TRELLIS_OFFSETS = 16, TRELLIS_FIRST_STATE = TRELLIS_STATES / 2 };

typedef struct {
    int32_t channels; /* 2 or 3, written in order */
    double gap;       /* from one channel's write to the next, as a part of a sample's time */
} TrellisPlayer;

typedef struct {
    uint8_t volumes[TRELLIS_STATES][AY_CHANNELS];
    int32_t bases[TRELLIS_STATES];
    int32_t offsets[TRELLIS_OFFSETS];
} Trellis;

/* Trains the table and gives one nibble a sample, each in its own byte. The caller frees them. */
uint8_t *trellis_encode(const Audio *audio, TrellisPlayer player, Trellis *trellis);

#endif
