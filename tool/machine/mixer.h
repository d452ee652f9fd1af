/* Turns a machine's writes to its AY, beeper or link port into sound. */
#ifndef MACHINE_MIXER_H
#define MACHINE_MIXER_H

#include "machine/machine.h"

enum { MIXER_RATE = 44100 };

typedef struct Mixer Mixer;

/* Listens from now on, through the machine's sound hook. */
Mixer *mixer_new(Machine *machine);
void mixer_free(Mixer *mixer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mixer, mixer_free)

/* Appends the sound made since the last call to an array of float: mono, from -1 to 1. The filter
 * keeps back about half a millisecond until it is told that this call is the last. */
void mixer_take(Mixer *mixer, GArray *samples, bool last);

#endif
