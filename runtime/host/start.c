/* The host program's start. The linker's --wrap=main sends the C library here first. */
#include "blit80/time.h"
#include "host.h"
#include "link.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_FRAMES = 3000, BLACK_ON_WHITE = 0x38, WHITE = 7 };

int game_main(void) __asm__("__real_main");
int b80_host_main(int count, char **arguments) __asm__("__wrap_main");

b80_host_display b80_host_screen;

static int run_alone(int count, char **arguments) {
    char *end = "";
    long frames = count > 1 ? strtol(arguments[1], &end, 10) : DEFAULT_FRAMES;
    if (count > 2 || *end || frames < 1 || frames > INT32_MAX / B80_TICK_HZ) {
        fprintf(stderr,
                "Usage: %s [FRAMES]\nRuns the game with no screen or keys, for %d frames unless "
                "told.\nTo play it, use: blit80 run --target host\n",
                arguments[0], DEFAULT_FRAMES);
        return EXIT_FAILURE;
    }
    b80_host_start_time((uint32_t)frames);
    game_main();
    return EXIT_SUCCESS;
}

int b80_host_main(int count, char **arguments) {
    memset(b80_host_screen.attributes, BLACK_ON_WHITE, sizeof b80_host_screen.attributes);
    b80_host_screen.border = WHITE;
    if (!b80_link_open())
        return run_alone(count, arguments);
    b80_host_start_time(0);
    game_main();
    b80_link_send_screen(MESSAGE_RETURNED);
    for (;;) {
#ifdef B80_TI86
        b80_host_skip_tick(); /* the calculator has taken its interrupt back */
#else
        b80_host_wait_tick();
#endif
    }
}
