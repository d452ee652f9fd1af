/* What the player holds down, and the names of the keys. */
#ifndef MACHINE_KEYS_H
#define MACHINE_KEYS_H

#include "target/target.h"

enum {
    KEY_ROW_JOYSTICK = 8, /* the Kempston port's bits; on the TI-86, bit 0 is ON */
    KEY_ROWS,
};

/* A set bit is a held key. Row n is the one that a zero in bit n of the select byte reads. */
typedef struct {
    uint8_t rows[KEY_ROWS];
} Keys;

/* Holds a game button ("left", "fire") or a real key ("q", "enter"), in any letter case. False
 * when this machine has no such key. */
bool keys_hold(Keys *keys, const Target *target, const char *name);
/* The name of a real key, or NULL where the matrix has none. */
const char *key_name(const Target *target, int32_t row, int32_t bit);
/* The name of each game button in turn, then NULL. */
const char *button_name(int32_t index);

#endif
