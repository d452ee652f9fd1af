/* What the input code shares with each machine's keyboard routines. */
#ifndef CORE_BINDINGS_H
#define CORE_BINDINGS_H

#include "blit80/input.h"

/* A key in the form that the hardware wants. */
typedef struct {
    uint8_t select; /* a 0 bit for its row */
    uint8_t mask;   /* its bit in the row; 0 for no key */
} b80_binding;

#define B80_BUTTON_COUNT 8
#define B80_BINDING(key)                                                                           \
    { (uint8_t) ~(1 << ((key) >> 3)), (uint8_t)(1 << ((key)&7)) }
#define B80_UNBOUND                                                                                \
    { 0xFF, 0 }

/* The rows of the Spectrum's keyboard that the Sinclair joysticks press. */
#define B80_SINCLAIR_1_ROW (B80_KEY_0 >> 3)
#define B80_SINCLAIR_2_ROW (B80_KEY_1 >> 3)

/* One key for each button, lowest bit first. */
extern b80_binding b80_bindings[B80_BUTTON_COUNT];

/* The buttons whose keys, in a table like b80_bindings, are down. */
uint8_t b80_scan(const b80_binding *bindings);

/* The Kempston joystick's five buttons; 0 if the machine has none. */
uint8_t b80_kempston(void);

#endif
