/* The inside of a machine: what all have in common, and the Board that makes each particular. */
#ifndef MACHINE_BOARD_H
#define MACHINE_BOARD_H

#include "machine/machine.h"

#include <z80ex/z80ex.h>

enum {
    BANK_SIZE = 0x4000,
    BANK_COUNT = 8,
    NO_BANK = -1,
    NO_ADDRESS = -1,
    LONGEST_STEP = 512, /* the most T-states by which a step can overrun an event */
};

/* A host program has only load, free, run_frame and read_variable. */
typedef struct {
    /* Makes `board_state`, and sets the memory map and `next_event`. */
    void (*start)(Machine *machine);
    bool (*load)(Machine *machine, const char *path, GError **error);
    void (*free)(Machine *machine);

    /* Called when `next_event` has come, and sets the next. */
    void (*event)(Machine *machine);
    /* Fetches what the display has shown up to now, before the shown memory changes. */
    void (*scan)(Machine *machine);
    /* Copies the whole shown screen. */
    void (*capture)(Machine *machine, Frame *frame);
    /* These take the whole I/O cycle's time. */
    uint8_t (*port_read)(Machine *machine, uint16_t port);
    void (*port_write)(Machine *machine, uint16_t port, uint8_t value);
    /* Does the work of the ROM's routine at an address. False when there is none. */
    bool (*rom_call)(Machine *machine, uint16_t address);

    void (*run_frame)(Machine *machine);
    bool (*read_variable)(Machine *machine, const char *name, void *bytes, size_t count);
} Board;

extern const Board SPECTRUM_BOARD, TI86_BOARD, HOST_BOARD;

/* What a quarter of the address space holds. */
typedef struct {
    uint8_t *bytes;
    int32_t bank;
    bool contended;
} Slot;

typedef struct {
    WriteHook *call;
    void *user;
} WriteListener;

struct Machine {
    const Target *target;
    MachineOptions options;
    const Board *board;
    void *board_state;
    GHashTable *symbols;

    Z80EX_CONTEXT *cpu;
    Slot slots[4];
    int64_t now, next_event;
    int64_t interrupt_until; /* INT is low before this time */
    bool interrupt_taken;    /* since the board last cleared this */
    uint16_t last_pc;

    /* Within one step of the CPU: see bus.c. */
    int32_t cycle;
    uint8_t prefix;
    bool bus_contended, refresh_contended;
    int32_t fetch_wait;    /* added to each opcode fetch */
    const uint8_t *delays; /* the contention at each time since `delays_start`, or NULL */
    int64_t delays_start;
    int32_t beam_from, beam_to; /* the part of that time in which the beam reads memory */
    int64_t pause;              /* when bus_run must return */

    const uint8_t *shown; /* the memory being displayed */
    size_t shown_size;
    Frame scanning, frame, screen;

    int32_t main_address, buttons_address, return_address, return_sp;
    bool in_main, returned, exited;
    char *fault;
    int32_t lost_interrupts;

    Keys keys;
    float *ear;
    size_t ear_count;
    int32_t ear_rate;
    int64_t ear_start;

    FrameHook *on_frame;
    StepHook *on_step;
    void (*on_buttons)(void *user);
    void *frame_user, *step_user, *buttons_user;
    WriteListener on_memory, on_port, on_sound;

    GRand *random;
    uint8_t ram[BANK_COUNT][BANK_SIZE], rom[BANK_SIZE];
};

/* For the boards: machine.c */
void machine_map(Machine *machine, int32_t slot, int32_t bank, bool contended);
/* Shows the frame that has been scanned. */
void machine_show(Machine *machine);
void machine_crash(Machine *machine, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* 0 or 1; or -1 when nothing is playing. */
int32_t machine_ear_level(const Machine *machine, int64_t time);
/* Ends a ROM routine. */
void machine_rom_return(Machine *machine);
void machine_set_carry(Machine *machine, bool carry);

static inline void machine_tell(const Machine *machine, const WriteListener *listener,
                                uint16_t address, uint8_t value) {
    if (listener->call)
        listener->call(listener->user, machine->now, address, value);
}

static inline int64_t machine_frame_tstates(const Machine *machine) {
    return (int64_t)machine->target->tick_tstates * machine->target->ticks_per_frame;
}

/* Waits for the display to let go of the memory. */
static inline void machine_contend(Machine *machine) {
    if (machine->delays)
        machine->now += machine->delays[machine->now - machine->delays_start];
}

/* bus.c */
Z80EX_CONTEXT *bus_new_cpu(Machine *machine);
/* To be called when I or the memory map has changed. */
void bus_find_refresh(Machine *machine);
/* Runs a whole instruction. */
void bus_step(Machine *machine);
/* Runs at least one, and on until a time, an event, a HALT, the ROM, an address to stop at or one
 * of those that the machine watches. INT must be high. */
void bus_run(Machine *machine, int64_t until, int32_t stop);
/* False when the CPU will not take one now. */
bool bus_interrupt(Machine *machine);

#endif
