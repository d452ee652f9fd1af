/* Input: eight game buttons that mean the same on every machine, and the keys behind them.
 * docs/input.md is the manual. */
#ifndef BLIT80_INPUT_H
#define BLIT80_INPUT_H

#include "keys.h"

#include <stdbool.h>
#include <stdint.h>

/* The buttons, as bits.   Spectrum  TI-86 */
#define B80_RIGHT 0x01 /* P         right */
#define B80_LEFT 0x02  /* O         left */
#define B80_DOWN 0x04  /* A         down */
#define B80_UP 0x08    /* Q         up */
#define B80_FIRE 0x10  /* Space     2nd */
#define B80_FIRE2 0x20 /* M         ALPHA */
#define B80_START 0x40 /* Enter     ENTER */
#define B80_BACK 0x80  /* X         EXIT */
#define B80_ANY 0xFF

/* Reads the keys and joysticks, and returns the buttons that are held. Call it once a picture. */
uint8_t b80_buttons(void);

/* What the last b80_buttons found: which of `buttons` were held, and which of them had not been
 * held the time before. */
#define b80_held(buttons) ((uint8_t)(b80_buttons_held & (buttons)))
#define b80_pressed(buttons) ((uint8_t)(b80_buttons_pressed & (buttons)))
extern uint8_t b80_buttons_held, b80_buttons_pressed;

/* Gives a key to each of `buttons`, in place of the one it had. B80_KEY_NONE leaves it none. */
void b80_bind(uint8_t buttons, b80_key key);
/* The key of one button. */
b80_key b80_bound(uint8_t button);

/* The Spectrum's joysticks that b80_buttons reads: at first B80_KEMPSTON | B80_SINCLAIR_1. A
 * Sinclair joystick is five keys, so b80_bind turns it off when it takes one of them. */
#define B80_KEMPSTON 1
#define B80_SINCLAIR_1 2 /* 6 7 8 9 0 */
#define B80_SINCLAIR_2 4 /* 1 2 3 4 5 */
extern uint8_t b80_joysticks;

/* These read the keyboard at once. */
bool b80_key_down(b80_key key);
/* A key that is down, or B80_KEY_NONE. */
b80_key b80_key_any(void);
/* The keys of one row, 0 to 7: a set bit for each that is down. */
uint8_t b80_key_row(uint8_t row);

/* Waits until no key is down, and then for a key. */
b80_key b80_key_wait(void);

/* The key's label in capitals, such as "SPACE"; "" for no key. */
const char *b80_key_name(b80_key key);

#endif
