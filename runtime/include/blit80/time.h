/* Time, as the machine's interrupt counts it. docs/time.md is the manual. */
#ifndef BLIT80_TIME_H
#define BLIT80_TIME_H

#include <stdint.h>

/* Interrupts in a second. */
#ifdef B80_TI86
#define B80_TICK_HZ 200
#else
#define B80_TICK_HZ 50
#endif

/* Interrupts since the game started. It wraps, so compare differences. */
#ifdef B80_HOST
extern volatile uint16_t b80_ticks;
#else
/* SDCC may read a variable a byte at a time, and a tick could come between the two. */
#define b80_ticks b80_read_ticks()
uint16_t b80_read_ticks(void) __preserves_regs(a, b, c, h, l, iyh, iyl);
#endif

/* Has every interrupt call the handler; NULL stops that. */
void b80_on_tick(void (*handler)(void));

/* Returns at the start of the next fiftieth of a second. */
void b80_wait(void);

#endif
