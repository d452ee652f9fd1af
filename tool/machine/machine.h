/* The built-in machines, which need no ROM, and the host target behind the same calls.
 *
 *     g_autoptr(Machine) machine = machine_open(target, "game.tap", NULL, &error);
 *     machine_run_to_main(machine);
 *     machine_run_frames(machine, 100);
 *     const Frame *frame = machine_frame(machine);
 *
 * Times are T-states since the machine was made; an interrupt is due at each multiple of the
 * target's tick_tstates. To "run a frame" is to run to the next whole fiftieth of a second, in
 * which the Spectrum shows one Frame and the TI-86 two. docs/running.md lists what is not
 * emulated. */
#ifndef MACHINE_MACHINE_H
#define MACHINE_MACHINE_H

#include "base/error.h"
#include "machine/frame.h"
#include "machine/keys.h"

typedef struct Machine Machine;

/* Zero is the default for each. */
typedef struct {
    bool no_contention;
    bool no_floating_bus; /* unused ports read 0xFF, as on a +2A */
    bool no_kempston;
    bool slow_ti86; /* a real unit's wait at each opcode fetch and each LCD row */
    uint32_t seed;  /* of the junk in RAM */

    bool native;     /* the program is a host executable that imitates the target */
    bool gdb;        /* run that under gdb */
    const char *log; /* a file for its standard error, in place of ours */
} MachineOptions;

/* A Z80 machine with junk in its RAM and no program. Options may be NULL. */
Machine *machine_new(const Target *target, const MachineOptions *options);
/* Loads a .tap, .86p, .86g or host executable, and stops before its first instruction. Symbols
 * come from the .noi beside it, if there is one. */
Machine *machine_open(const Target *target, const char *path, const MachineOptions *options,
                      GError **error);
void machine_free(Machine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, machine_free)

/* Running. Time still passes after the program has exited or crashed. */

/* Runs the start-up code, up to main. False if that is not reached. */
bool machine_run_to_main(Machine *machine);
void machine_run_frames(Machine *machine, int32_t frames);
/* Runs until main returns, for at most so many frames. False if it did not. */
bool machine_run_to_return(Machine *machine, int32_t frames);

const Target *machine_target(const Machine *machine);
int64_t machine_time(const Machine *machine);
bool machine_returned(const Machine *machine); /* main has */
bool machine_exited(const Machine *machine);   /* to BASIC or the calculator's OS */
/* Why the program crashed, or NULL. */
const char *machine_fault(const Machine *machine);
/* Interrupts that were never taken while main ran. */
int32_t machine_lost_interrupts(const Machine *machine);

/* The last frame shown. */
const Frame *machine_frame(const Machine *machine);
/* The screen's memory as it stands; or, once main has returned, as it stood then. */
const Frame *machine_screen(Machine *machine);

/* Copies a global array or variable of the game's C, on any target. The name has no underscore. */
bool machine_read_variable(Machine *machine, const char *name, void *bytes, size_t count,
                           GError **error);

/* Input */

void machine_set_keys(Machine *machine, Keys keys);
/* Plays sound into EAR from now on: the bit is 1 above zero. The samples are copied. */
void machine_set_ear(Machine *machine, const float *samples, size_t count, int32_t rate);

/* Hooks: one of each kind, and NULL removes it. */

/* Sound outputs 0 to 15 are the AY's registers. */
enum {
    SOUND_SPEAKER = 16, /* the beeper, 0 or 2; or how many of the link port's two wires are low */
};

typedef void FrameHook(void *user, const Frame *frame);
/* The address is a memory address, a port or a sound output. */
typedef void WriteHook(void *user, int64_t time, uint16_t address, uint8_t value);

void machine_on_frame(Machine *machine, FrameHook *hook, void *user);
void machine_on_sound(Machine *machine, WriteHook *hook, void *user);
/* Called as the game enters b80_buttons, in time to set the keys that it will find. */
void machine_on_buttons(Machine *machine, void (*hook)(void *user), void *user);

/* All that follows is for Z80 machines only. */

typedef enum {
    STEP_INSTRUCTION,
    STEP_HALTED,
    STEP_INTERRUPT, /* taking one; pc is the address interrupted */
} StepKind;
typedef void StepHook(void *user, StepKind kind, uint16_t pc, int64_t start, int32_t tstates);

/* Called before the byte changes. */
void machine_on_memory_write(Machine *machine, WriteHook *hook, void *user);
void machine_on_port_write(Machine *machine, WriteHook *hook, void *user);
/* Called after each step. */
void machine_on_step(Machine *machine, StepHook *hook, void *user);

/* Runs at least one instruction, then on until the address is next to run, for at most so many
 * frames. False if it was not reached. */
bool machine_run_to(Machine *machine, int32_t address, int32_t frames);
/* Runs to the first instruction boundary at or after a time. */
void machine_run_until(Machine *machine, int64_t time);
/* Calls a routine with the registers as they are, and puts PC back. Gives the T-states from its
 * first instruction to the end of its RET, or -1 if it did not return in so many frames. Set
 * REG_IFF to 0 first to keep interrupts out of that time. */
int64_t machine_call(Machine *machine, int32_t address, int32_t frames);

typedef enum {
    REG_AF,
    REG_BC,
    REG_DE,
    REG_HL,
    REG_AF_ALT,
    REG_BC_ALT,
    REG_DE_ALT,
    REG_HL_ALT,
    REG_IX,
    REG_IY,
    REG_PC,
    REG_SP,
    REG_I,
    REG_R,
    REG_IM,
    REG_IFF,
    REG_COUNT,
} Register;

uint16_t machine_get(const Machine *machine, Register reg);
void machine_set(Machine *machine, Register reg, uint16_t value);
void machine_push(Machine *machine, uint16_t value);

/* Memory as it is now mapped. These take no time and call no hook. */
uint8_t machine_peek(const Machine *machine, int32_t address);
uint16_t machine_peek_word(const Machine *machine, int32_t address);
void machine_poke(Machine *machine, int32_t address, uint8_t value);
void machine_poke_word(Machine *machine, int32_t address, uint16_t value);
void machine_poke_bytes(Machine *machine, int32_t address, const void *bytes, size_t count);
/* The 16 KB of a RAM bank or page, 0 to 7. The 48K has 5, 2 and 0, in that order. */
uint8_t *machine_bank(Machine *machine, int32_t bank);
/* The RAM bank mapped at an address, or -1 for ROM. */
int32_t machine_bank_at(const Machine *machine, int32_t address);

/* The value of a linker symbol such as "_main", or -1. A bank other than 0 is in the bits above
 * the 16 of the address. */
int32_t machine_symbol(const Machine *machine, const char *name);

/* The T-states that the ULA holds up an access to its memory, which begins so long after an
 * interrupt. */
int32_t spectrum_delay(const Target *target, int32_t time);

#endif
