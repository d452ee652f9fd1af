/* The host's interrupts. They come when the game waits, so a run is the same every time. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sigaction and setitimer */
#include "blit80/time.h"
#include "host.h"
#include "link.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    TICKS_PER_FRAME = B80_TICK_HZ / 50,
    TICKS_PER_SCAN = TICKS_PER_FRAME > 1 ? 2 : 1,
    POLLS_PER_TICK = 1000, /* about as many as a Z80 has time for */
    ALARM_MICROSECONDS = 4000,
    ALARMS_BEFORE_STUCK = 25,
};

volatile uint16_t b80_ticks;
volatile int b80_host_busy;
void (*b80_hook_early)(void), (*b80_hook_late)(void);

static void (*game_handler)(void);
static uint32_t ticks, last_frame, polls;
static volatile sig_atomic_t alarms; /* since the game last waited */
static bool in_interrupt;

uint32_t b80_host_ticks(void) {
    return ticks;
}

void b80_on_tick(void (*handler)(void)) {
    game_handler = handler;
}

void b80_host_skip_tick(void) {
    b80_host_busy++;
    alarms = 0;
    polls = 0;
    ticks++;
    if (ticks % TICKS_PER_SCAN == 0)
        b80_link_send_screen(MESSAGE_FRAME);
    if (ticks % TICKS_PER_FRAME == 0) {
        b80_link_end_frame();
        if (ticks / TICKS_PER_FRAME == last_frame) {
            fflush(stdout);
            _exit(EXIT_SUCCESS);
        }
    }
    b80_ticks++;
    b80_host_busy--;
}

void b80_host_wait_tick(void) {
    if (in_interrupt) {
        b80_host_misuse("a tick handler must not wait: on a Z80 the game would hang here");
        return;
    }
    b80_host_busy++;
    b80_host_skip_tick();
    in_interrupt = true;
    if (b80_hook_early)
        b80_hook_early();
    if (game_handler)
        game_handler();
    if (b80_hook_late)
        b80_hook_late();
    in_interrupt = false;
    b80_host_busy--;
}

void b80_wait(void) {
    do
        b80_host_wait_tick();
    while (ticks % TICKS_PER_FRAME != 0 && !in_interrupt);
}

void b80_host_poll(void) {
    if (++polls >= POLLS_PER_TICK && !in_interrupt)
        b80_host_wait_tick();
}

/* A game may also spin on a variable that its handler sets, or end in `for (;;);`. Once it has
 * used far more processor time than any picture takes, each alarm interrupts it for a frame. */
static void interrupt_stuck_game(int signal_number) {
    (void)signal_number;
    if (b80_host_busy || ++alarms < ALARMS_BEFORE_STUCK)
        return;
    b80_wait();
    alarms = ALARMS_BEFORE_STUCK;
}

void b80_host_start_time(uint32_t frames) {
    last_frame = frames;
    struct sigaction action = {.sa_handler = interrupt_stuck_game, .sa_flags = SA_RESTART};
    sigaction(SIGVTALRM, &action, NULL);
    struct timeval period = {.tv_usec = ALARM_MICROSECONDS};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, NULL);
}
