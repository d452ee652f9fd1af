/* A game that fills memory with constants, and checks them as it runs. */
#ifndef SUPPORT_BULKY_H
#define SUPPORT_BULKY_H

#include <stdint.h>

/* Its folder. It has so many tables of 500 random bytes. If all are as they were built, it sets the
 * byte `verdict` to 1, and otherwise to 2; then main returns. */
char *bulky_game(const char *name, const char *settings, int32_t tables);

#endif
