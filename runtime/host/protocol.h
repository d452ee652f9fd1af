/* What a host program and `blit80 run` say to each other, over a socket that the program inherits.
 *
 * The program starts by reading commands. COMMAND_RUN makes it run for a fiftieth of a second,
 * sending messages, of which the last is MESSAGE_DONE. It ends when the socket closes. */
#ifndef BLIT80_PROTOCOL_H
#define BLIT80_PROTOCOL_H

#include <stdint.h>

/* Set in the program's environment when there is a socket. */
#define LINK_VARIABLE "B80_LINK"

enum {
    LINK_DESCRIPTOR = 3,
    LINK_KEY_ROWS = 9, /* the last is the Kempston joystick */
    LINK_NAME_SIZE = 128,
    LINK_EAR_TSTATES = 16,
};

typedef enum {
    COMMAND_RUN,  /* then `count` EAR levels, a byte for every LINK_EAR_TSTATES */
    COMMAND_KEYS, /* answers MESSAGE_BUTTONS */
    COMMAND_READ, /* asks for `count` bytes of a variable */
} CommandKind;

typedef struct {
    uint32_t kind, count;
    uint8_t keys[LINK_KEY_ROWS];
    char name[LINK_NAME_SIZE];
} Command;

typedef enum {
    MESSAGE_STARTED,  /* a second one means that gdb has started the program again */
    MESSAGE_FRAME,    /* then the screen: bitmap, attributes and border */
    MESSAGE_RETURNED, /* likewise, when main has returned */
    MESSAGE_SOUND,
    MESSAGE_BUTTONS, /* the game is about to read them */
    MESSAGE_DONE,
    MESSAGE_VARIABLE, /* then its bytes, if `value` is 1 */
} MessageKind;

typedef struct {
    int64_t time;
    uint32_t kind;
    uint16_t output, value;
} Message;

#endif
