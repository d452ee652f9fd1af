/* The Z80 emitter: takes Zilog assembly text, counts its bytes and T-states from one table of
 * instructions, and writes it out for sdasz80.
 *
 *     z80(z, "_b80_name:; ld hl,table+%d; 1$:; ld a,(ix-2); inc ixh; djnz 1$; ret", offset);
 *
 * Statements end with ';' or a newline. Operands may be expressions in sdasz80's syntax, with no
 * '#' and with <x and >x for the low and high byte. Labels are visible to the whole program, but
 * "1$" lasts only until the next ordinary label. "db", "dw" and "name = value" are statements
 * too. An unknown instruction or a constant out of range is a fault of the tool, and aborts. */
#ifndef CODEGEN_Z80_H
#define CODEGEN_Z80_H

#include <glib.h>
#include <stdint.h>

typedef struct Z80 Z80;

Z80 *z80_new(void);
void z80_free(Z80 *z);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Z80, z80_free)

void z80(Z80 *z, const char *format, ...) G_GNUC_PRINTF(2, 3);
void z80_repeat(Z80 *z, int32_t times, const char *format, ...) G_GNUC_PRINTF(3, 4);
void z80_bytes(Z80 *z, const uint8_t *bytes, size_t count);
/* Reserves bytes that start as zero. A block with nothing else takes no room in the file. */
void z80_space(Z80 *z, int32_t count);
/* Takes back all that z80_space reserved in a block that has nothing else. */
void z80_release(Z80 *z);
/* Any text is safe here. */
void z80_comment(Z80 *z, const char *format, ...) G_GNUC_PRINTF(2, 3);
void z80_append(Z80 *z, const Z80 *other);

int32_t z80_size(const Z80 *z);
/* The sum over all that was emitted, without contention. DJNZ counts as taken; other conditional
 * jumps, calls and returns, and repeating block instructions, count as not taken. */
int32_t z80_tstates(const Z80 *z);
/* True when only z80_space has added bytes. */
gboolean z80_is_blank(const Z80 *z);
const char *z80_text(const Z80 *z);

#endif
