/* The loop that records. The input is one bit, so a sample is how much of its time that was high.
 */
#ifndef CODEGEN_RECORDER_H
#define CODEGEN_RECORDER_H

#include "codegen/z80.h"
#include "target/target.h"

/* Code that fills `size` bytes at HL in the plain format, and goes on after its last instruction.
 */
void recorder_write(Z80 *z, const Target *target, int32_t rate, int32_t size);

#endif
