/* The host program's end of the link. Run by itself, it has none, and these do nothing. */
#ifndef BLIT80_LINK_H
#define BLIT80_LINK_H

#include "protocol.h"

#include <stdbool.h>

/* Waits for the front end's word to start. False when there is none. */
bool b80_link_open(void);
void b80_link_send_screen(MessageKind kind);
/* Ends a fiftieth of a second, and waits for the word to run the next. */
void b80_link_end_frame(void);

/* time.c: lets time pass in a game that asks again and again, but never waits. */
void b80_host_poll(void);
/* Starts time. The program ends after so many frames, unless that is 0. */
void b80_host_start_time(uint32_t frames);
/* Set while the runtime is busy with time or the link, which a signal must then leave alone. */
extern volatile int b80_host_busy;

#endif
