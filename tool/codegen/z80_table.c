#include "codegen/z80_table.h"

#include <glib.h>

#define REGISTER "a b c d e h l"
#define NOT_HL "a b c d e"
#define HALF "ixh ixl iyh iyl"
#define PAIR "bc de hl sp"
#define INDEX "ix iy"
#define INDEXED "(ix+D) (iy+D)"
#define CONDITION "nz z nc c po pe p m"
#define SHIFT "rlc rrc rl rr sla sra srl"

const Z80Instruction Z80_INSTRUCTIONS[] = {
    {"ld", REGISTER, REGISTER, 1, 4},
    {"ld", REGISTER, "(hl)", 1, 7},
    {"ld", "(hl)", REGISTER, 1, 7},
    {"ld", REGISTER, "N", 2, 7},
    {"ld", "(hl)", "N", 2, 10},
    {"inc dec", REGISTER, NULL, 1, 4},
    {"inc dec", PAIR, NULL, 1, 6},
    {"inc dec", "(hl)", NULL, 1, 11},
    {Z80_ARITHMETIC, REGISTER, NULL, 1, 4},
    {Z80_ARITHMETIC, "(hl)", NULL, 1, 7},
    {Z80_ARITHMETIC, "N", NULL, 2, 7},

    {"ld", "a", "(bc) (de)", 1, 7},
    {"ld", "(bc) (de)", "a", 1, 7},
    {"ld", "a", "(NN)", 3, 13},
    {"ld", "(NN)", "a", 3, 13},
    {"ld", "a", "i r", 2, 9},
    {"ld", "i r", "a", 2, 9},
    {"ld", PAIR, "NN", 3, 10},
    {"ld", "hl", "(NN)", 3, 16},
    {"ld", "(NN)", "hl", 3, 16},
    {"ld", "bc de sp ix iy", "(NN)", 4, 20},
    {"ld", "(NN)", "bc de sp ix iy", 4, 20},
    {"ld", "sp", "hl", 1, 6},
    {"push", "af bc de hl", NULL, 1, 11},
    {"pop", "af bc de hl", NULL, 1, 10},
    {"add", "hl", PAIR, 1, 11},
    {"adc sbc", "hl", PAIR, 2, 15},
    {"ex", "de", "hl", 1, 4},
    {"ex", "af", "af'", 1, 4},
    {"ex", "(sp)", "hl", 1, 19},

    {"nop halt di ei exx daa cpl ccf scf rlca rrca rla rra", NULL, NULL, 1, 4},
    {"neg", NULL, NULL, 2, 8},
    {"im", "MODE", NULL, 2, 8},
    {"rld rrd", NULL, NULL, 2, 18},
    {"ldi ldd cpi cpd ini ind outi outd", NULL, NULL, 2, 16},
    {"ldir lddr cpir cpdr inir indr otir otdr", NULL, NULL, 2, 16},

    {SHIFT, REGISTER, NULL, 2, 8},
    {SHIFT, "(hl)", NULL, 2, 15},
    {"bit set res", "BIT", REGISTER, 2, 8},
    {"bit", "BIT", "(hl)", 2, 12},
    {"set res", "BIT", "(hl)", 2, 15},

    {"jp", "TO", NULL, 3, 10},
    {"jp", CONDITION, "TO", 3, 10},
    {"jp", "(hl)", NULL, 1, 4},
    {"jr", "TO", NULL, 2, 12},
    {"jr", "nz z nc c", "TO", 2, 7},
    {"djnz", "TO", NULL, 2, 13},
    {"call", "TO", NULL, 3, 17},
    {"call", CONDITION, "TO", 3, 10},
    {"ret", NULL, NULL, 1, 10},
    {"ret", CONDITION, NULL, 1, 5},
    {"reti retn", NULL, NULL, 2, 14},
    {"rst", "RST", NULL, 1, 11},

    {"in", REGISTER " f", "(c)", 2, 12},
    {"out", "(c)", REGISTER, 2, 12},
    {"in", "a", "(N)", 2, 11},
    {"out", "(N)", "a", 2, 11},

    {"ld", INDEX, "NN", 4, 14},
    {"ld", "sp", INDEX, 2, 10},
    {"push", INDEX, NULL, 2, 15},
    {"pop", INDEX, NULL, 2, 14},
    {"add", "ix", "bc de ix sp", 2, 15},
    {"add", "iy", "bc de iy sp", 2, 15},
    {"inc dec", INDEX, NULL, 2, 10},
    {"ex", "(sp)", INDEX, 2, 23},
    {"jp", "(ix) (iy)", NULL, 2, 8},
    {"ld", REGISTER, INDEXED, 3, 19},
    {"ld", INDEXED, REGISTER, 3, 19},
    {"ld", INDEXED, "N", 4, 19},
    {Z80_ARITHMETIC, INDEXED, NULL, 3, 19},
    {"inc dec", INDEXED, NULL, 3, 23},
    {SHIFT, INDEXED, NULL, 4, 23},
    {"bit", "BIT", INDEXED, 4, 20},
    {"set res", "BIT", INDEXED, 4, 23},

    {"ld", NOT_HL, HALF, 2, 8},
    {"ld", HALF, NOT_HL, 2, 8},
    {"ld", "ixh ixl", "ixh ixl", 2, 8},
    {"ld", "iyh iyl", "iyh iyl", 2, 8},
    {"ld", HALF, "N", 3, 11},
    {"inc dec " Z80_ARITHMETIC, HALF, NULL, 2, 8},
};

const size_t Z80_INSTRUCTION_COUNT = G_N_ELEMENTS(Z80_INSTRUCTIONS);
