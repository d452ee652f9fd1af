/* The machine that the host runtime draws on, in place of a Spectrum or a TI-86.
 *
 * The game's code takes no time here. Time passes only while it waits, so what it draws between
 * two waits is shown whole. */
#ifndef BLIT80_HOST_H
#define BLIT80_HOST_H

#include <stdbool.h>
#include <stdint.h>

#if defined B80_TI86
enum { B80_HOST_CLOCK_HZ = 6000000, B80_HOST_TICK_TSTATES = 30000 };
#elif defined B80_ZX48
enum { B80_HOST_CLOCK_HZ = 3500000, B80_HOST_TICK_TSTATES = 69888 };
#else
enum { B80_HOST_CLOCK_HZ = 3546900, B80_HOST_TICK_TSTATES = 70908 };
#endif

/* Top row first, leftmost pixel in bit 7. The TI-86 ignores the attributes and the border. */
typedef struct {
    uint8_t bitmap[B80_SCREEN_HEIGHT][B80_SCREEN_WIDTH / 8];
    uint8_t attributes[B80_SCREEN_HEIGHT / 8][B80_SCREEN_WIDTH / 8];
    uint8_t border;
} b80_host_display;

extern b80_host_display b80_host_screen;

/* Shows the screen until the next interrupt, and runs that. The TI-86 shows a frame every second
 * tick. b80_wait does this until the next fiftieth of a second. */
void b80_host_wait_tick(void);
/* The same with interrupts off: b80_ticks counts on, but no hook or handler runs. */
void b80_host_skip_tick(void);
/* Ticks since the start; unlike b80_ticks, this does not wrap. */
uint32_t b80_host_ticks(void);

/* Every interrupt calls these, before and after the game's handler. */
extern void (*b80_hook_early)(void), (*b80_hook_late)(void);

/* Outputs 0 to 15 are the AY's registers. The speaker's level is 0 or 2; on the link port it is
 * the number of wires pulled low. Offsets are T-states since the last tick, and within it. */
enum { B80_HOST_SPEAKER = 16 };
void b80_host_sound(uint32_t offset, uint8_t output, uint8_t value);
bool b80_host_ear(uint32_t offset);

/* b80_key_row and b80_kempston are here too. b80_buttons calls this first, for key scripts that
 * count its calls. */
void b80_host_buttons_read(void);

/* Reports a wrong use of the API on standard error, at the game's own file and line, once for each
 * place. The caller then does what the Z80 does, or nothing. */
void b80_host_misuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
