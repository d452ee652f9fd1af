/* The emitter's table against sdasz80's bytes and libz80ex's clock. */
#include "codegen/z80.h"
#include "codegen/z80_table.h"
#include "support/paths.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>
#include <z80ex/z80ex.h>

enum { MEMORY_SIZE = 0x10000 };

/* Assembles at address 0, and returns the number of bytes. */
static int32_t assemble(const Z80 *z, uint8_t *memory) {
    g_autofree char *dir = scratch_dir("z80");
    g_autofree char *source = g_strconcat("\t.area CODE (ABS)\n\t.org 0\n", z80_text(z), NULL);
    g_autofree char *path = g_build_filename(dir, "code.s", NULL);
    assert_true(g_file_set_contents(path, source, -1, NULL));
    const char *steps[][6] = {{"sdasz80", "-o", "code.s"},
                              {"sdldz80", "-n", "-i", "code.ihx", "code.rel"},
                              {"makebin", "-p", "code.ihx", "code.bin"}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        int status = -1;
        assert_true(g_spawn_sync(dir, (char **)steps[i], NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                                 NULL, NULL, &status, NULL));
        assert_int_equal(status, 0);
    }
    g_autofree char *binary = g_build_filename(dir, "code.bin", NULL);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(binary, &bytes, &size, NULL));
    memcpy(memory, bytes, size);
    return (int32_t)size;
}

static Z80EX_BYTE read_memory(G_GNUC_UNUSED Z80EX_CONTEXT *cpu, Z80EX_WORD address,
                              G_GNUC_UNUSED int m1, void *memory) {
    return ((uint8_t *)memory)[address];
}

static Z80EX_BYTE read_port(G_GNUC_UNUSED Z80EX_CONTEXT *cpu, G_GNUC_UNUSED Z80EX_WORD port,
                            G_GNUC_UNUSED void *data) {
    return 0;
}

static void ignore(G_GNUC_UNUSED Z80EX_CONTEXT *cpu, G_GNUC_UNUSED Z80EX_WORD address,
                   G_GNUC_UNUSED Z80EX_BYTE value, G_GNUC_UNUSED void *data) {
}

/* The time of the instruction at an address: the least over all flags and counts, or the most. */
static int32_t run_time(uint8_t *memory, int32_t address, bool most) {
    const Z80EX_WORD states[][2] = {{0x0000, 0x0001}, {0xFFFF, 0x0100}};
    int32_t times[2] = {0};
    for (int32_t i = 0; i < 2; i++) {
        Z80EX_CONTEXT *cpu = z80ex_create(read_memory, memory, ignore, NULL, read_port, NULL,
                                          ignore, NULL, NULL, NULL);
        z80ex_set_reg(cpu, regPC, (Z80EX_WORD)address);
        z80ex_set_reg(cpu, regAF, states[i][0]);
        z80ex_set_reg(cpu, regBC, states[i][1]);
        do
            times[i] += z80ex_step(cpu);
        while (z80ex_last_op_type(cpu) != 0);
        z80ex_destroy(cpu);
    }
    return most ? MAX(times[0], times[1]) : MIN(times[0], times[1]);
}

static const char *example_of(const char *choice) {
    const char *const examples[][2] = {
        {"N", "18"},          {"NN", "4660"},       {"(NN)", "(4660)"}, {"(N)", "(18)"},
        {"TO", "."},          {"BIT", "5"},         {"MODE", "2"},      {"RST", "16"},
        {"(ix+D)", "(ix+9)"}, {"(iy+D)", "(iy-9)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++)
        if (g_str_equal(choice, examples[i][0]))
            return examples[i][1];
    return choice;
}

static GPtrArray *every_statement(void) {
    GPtrArray *all = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < Z80_INSTRUCTION_COUNT; i++) {
        const Z80Instruction *row = &Z80_INSTRUCTIONS[i];
        g_auto(GStrv) names = g_strsplit(row->names, " ", -1);
        g_auto(GStrv) firsts = g_strsplit(row->first ? row->first : "-", " ", -1);
        g_auto(GStrv) seconds = g_strsplit(row->second ? row->second : "-", " ", -1);
        for (char **name = names; *name; name++)
            for (char **first = firsts; *first; first++)
                for (char **second = seconds; *second; second++)
                    g_ptr_array_add(all, g_strconcat(*name, row->first ? " " : NULL,
                                                     example_of(*first), row->second ? "," : NULL,
                                                     example_of(*second), NULL));
    }
    return all;
}

static void every_instruction_has_its_size_and_time(G_GNUC_UNUSED void **state) {
    g_autoptr(GPtrArray) all = every_statement();
    g_autoptr(Z80) program = z80_new();
    for (guint i = 0; i < all->len; i++)
        z80(program, "start%u: %s; end%u:", i, (char *)all->pdata[i], i);
    const uint32_t sizes = z80_size(program);
    for (guint i = 0; i < all->len; i++)
        z80(program, "db end%u-start%u", i, i);
    g_autofree uint8_t *memory = g_malloc0(MEMORY_SIZE);
    assert_int_equal(assemble(program, memory), z80_size(program));

    int32_t address = 0;
    for (guint i = 0; i < all->len; i++) {
        const char *statement = all->pdata[i];
        g_autoptr(Z80) one = z80_new();
        z80(one, "%s", statement);
        const int32_t size = memory[sizes + i];
        const int32_t time = run_time(memory, address, g_str_has_prefix(statement, "djnz"));
        if (size != z80_size(one) || time != z80_tstates(one))
            fail_msg("%s takes %d bytes and %d T", statement, size, time);
        address += size;
    }
    assert_true(all->len > 550);
}

static void operands_and_data_assemble_as_written(G_GNUC_UNUSED void **state) {
    g_autoptr(Z80) z = z80_new();
    z80(z, "start: ld a,(ix-2); ld (iy+%d),7\n 1$:; ld ixh,b; djnz 1$; in f,(c)", -3);
    z80(z, "five = 5; ld a,(five+1)*(2); ld a,(five); sub a,>0x1234; ld b,(ix)");
    z80_comment(z, "\"text\"\n\tld a,1 ; \xC3\xA9");
    z80_repeat(z, 2, "db 1,-1");
    z80_bytes(z, (const uint8_t[]){9}, 1);
    z80(z, "dw start+0x102");
    const uint8_t expected[] = {0xDD, 0x7E, 0xFE, 0xFD, 0x36, 0xFD, 7,    0xDD, 0x60, 0x10,
                                0xFC, 0xED, 0x70, 0x3E, 12,   0x3A, 5,    0,    0xD6, 0x12,
                                0xDD, 0x46, 0,    1,    0xFF, 1,    0xFF, 9,    2,    1};
    g_autofree uint8_t *memory = g_malloc0(MEMORY_SIZE);
    assert_int_equal(assemble(z, memory), sizeof expected);
    assert_int_equal(z80_size(z), sizeof expected);
    assert_memory_equal(memory, expected, sizeof expected);
}

static void only_space_is_blank(G_GNUC_UNUSED void **state) {
    g_autoptr(Z80) z = z80_new();
    z80(z, "buffer:");
    z80_space(z, 300);
    assert_true(z80_is_blank(z));
    z80(z, "db 0");
    assert_false(z80_is_blank(z));
    assert_int_equal(z80_size(z), 301);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_has_its_size_and_time),
        cmocka_unit_test(operands_and_data_assemble_as_written),
        cmocka_unit_test(only_space_is_blank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
