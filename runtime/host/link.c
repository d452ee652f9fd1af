#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dladdr1 */
#include "link.h"
#include "../core/bindings.h"
#include "blit80/time.h"
#include "host.h"

#include <dlfcn.h>
#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TICKS_PER_FRAME = B80_TICK_HZ / 50, JOYSTICK_ROW = LINK_KEY_ROWS - 1 };

static FILE *input, *output;
static Command command; /* the last, with the keys that are held */
static uint8_t ear[B80_HOST_TICK_TSTATES * TICKS_PER_FRAME / LINK_EAR_TSTATES + 1];
static uint32_t ear_count;

static void send_message(Message message, const void *bytes, size_t count) {
    if (!output)
        return;
    b80_host_busy++;
    fwrite(&message, sizeof message, 1, output);
    if (count)
        fwrite(bytes, 1, count, output);
    b80_host_busy--;
}

static void receive(void *bytes, size_t count) {
    if (fflush(output) != 0 || fread(bytes, 1, count, input) != count) {
        fflush(stdout);
        _exit(EXIT_SUCCESS); /* the player has closed the game */
    }
}

static void send_variable(void) {
    void *bytes = dlsym(RTLD_DEFAULT, command.name), *found = NULL;
    Dl_info info;
    bool fits = bytes && dladdr1(bytes, &info, &found, RTLD_DL_SYMENT) && found &&
                command.count <= (sizeof bytes == 8 ? ((Elf64_Sym *)found)->st_size
                                                    : ((Elf32_Sym *)found)->st_size);
    send_message((Message){.kind = MESSAGE_VARIABLE, .value = fits}, bytes,
                 fits ? command.count : 0);
}

static void await_command(void) {
    b80_host_busy++;
    for (receive(&command, sizeof command); command.kind == COMMAND_READ;
         receive(&command, sizeof command))
        send_variable();
    if (command.kind == COMMAND_RUN) {
        ear_count = command.count < sizeof ear ? command.count : sizeof ear;
        receive(ear, ear_count);
    }
    b80_host_busy--;
}

static void ask(MessageKind kind) {
    send_message((Message){.kind = kind}, NULL, 0);
    if (output)
        await_command();
}

bool b80_link_open(void) {
    if (!getenv(LINK_VARIABLE))
        return false;
    input = fdopen(LINK_DESCRIPTOR, "rb");
    output = fdopen(dup(LINK_DESCRIPTOR), "wb");
    if (!input || !output) {
        perror("cannot reach blit80 run");
        exit(EXIT_FAILURE);
    }
    static char whole_messages[1 << 18]; /* so that gdb never ends the program within one */
    setvbuf(output, whole_messages, _IOFBF, sizeof whole_messages);
    ask(MESSAGE_STARTED);
    return true;
}

void b80_link_send_screen(MessageKind kind) {
    send_message((Message){.kind = kind}, &b80_host_screen, sizeof b80_host_screen);
}

void b80_link_end_frame(void) {
    ask(MESSAGE_DONE);
}

void b80_host_buttons_read(void) {
    ask(MESSAGE_BUTTONS);
}

void b80_host_sound(uint32_t offset, uint8_t output_number, uint8_t value) {
    int64_t time = (int64_t)b80_host_ticks() * B80_HOST_TICK_TSTATES + offset;
    send_message((Message){time, MESSAGE_SOUND, output_number, value}, NULL, 0);
}

bool b80_host_ear(uint32_t offset) {
    uint32_t time = b80_host_ticks() % TICKS_PER_FRAME * B80_HOST_TICK_TSTATES + offset;
    return time / LINK_EAR_TSTATES < ear_count && ear[time / LINK_EAR_TSTATES];
}

uint8_t b80_key_row(uint8_t row) {
    b80_host_poll();
    return command.keys[row % JOYSTICK_ROW];
}

#ifndef B80_TI86
uint8_t b80_kempston(void) {
    return command.keys[JOYSTICK_ROW];
}
#endif
