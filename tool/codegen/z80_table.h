/* The Z80's instructions, as the emitter knows them. */
#ifndef CODEGEN_Z80_TABLE_H
#define CODEGEN_Z80_TABLE_H

#include <stddef.h>
#include <stdint.h>

/* Each of the first three fields is a list of choices parted by spaces; NULL where there is no
 * operand. An operand in capitals stands for an expression:
 *
 *     N byte    NN word    (NN) memory    (N) port    (ix+D) displacement
 *     TO address to go to    BIT 0 to 7    MODE 0 to 2    RST a multiple of 8 up to 0x38
 *
 * The arithmetic of bytes is listed without its "a,", which the emitter takes but does not need. */
typedef struct {
    const char *names, *first, *second;
    int32_t size, tstates;
} Z80Instruction;

extern const Z80Instruction Z80_INSTRUCTIONS[];
extern const size_t Z80_INSTRUCTION_COUNT;

#define Z80_ARITHMETIC "add adc sub sbc and xor or cp"

#endif
