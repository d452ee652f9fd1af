/* Runs every instruction in Fuse and in our Spectrums, with its code, its data and I in and out of
 * the ULA's memory. The clocks must agree after each one, and so must A, which checks the floating
 * bus. */
#include "support/check.h"
#include "support/fuse.h"
#include "support/paths.h"
#include "support/process.h"

#include <libspectrum.h>

enum {
    SETUP = 0x8000,
    SLOW_CODE = 0x4000,
    FAST_CODE = 0x8100,
    SLOW_PAGE = 0x7F, /* these are harmless as opcodes too */
    FAST_PAGE = 0xBF,
    OPCODE_BYTES = 4,
    CASE_BYTES = 6 + 3 + OPCODE_BYTES,
    PASSES = 3,
};

typedef struct {
    const char *target;
    uint16_t code;
    uint8_t data_page, port;
} Layout;

typedef struct {
    Machine *machine;
    const Layout *layout;
    uint16_t at;
} Writer;

#define EMIT(writer, ...) emit(writer, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))
#define WORD(value) (uint8_t)(value), (uint8_t)((value) >> 8)

static void emit(Writer *writer, const uint8_t *bytes, size_t count) {
    machine_poke_bytes(writer->machine, writer->at, bytes, count);
    writer->at += (uint16_t)count;
}

/* Points every pair at the data, and leaves the next case's address on the stack for returns. F
 * comes from R, so that conditions go both ways. */
static void write_setup(Writer *w) {
    uint8_t page = w->layout->data_page;
    w->at = SETUP;
    EMIT(w, 0xE1, 0x11, WORD(3 + OPCODE_BYTES)); /* pop hl; ld de,7 */
    EMIT(w, 0xEB, 0x19, 0xE5, 0xD5);             /* ex de,hl; add hl,de; push hl; push de */
    EMIT(w, 0xED, 0x5F, 0x07, 0x6F, 0x26, page); /* ld a,r; rlca; ld l,a; ld h,page */
    EMIT(w, 0xE5, 0xF1, 0xED, 0x47);             /* push hl; pop af; ld i,a */
    EMIT(w, 0x21, 0x10, page, 0x11, 0x20, page); /* ld hl; ld de */
    EMIT(w, 0xDD, 0x21, 0x30, page, 0xC9);       /* ld ix; ret */
}

static void write_case(Writer *w, uint16_t bc, uint8_t a, uint8_t b, uint8_t c, uint8_t d) {
    EMIT(w, 0x31, 0x80, w->layout->data_page, 0xCD, WORD(SETUP)); /* ld sp; call setup */
    EMIT(w, 0x01, WORD(bc), a, b, c, d);
}

static void write_plain_cases(Writer *w, uint16_t bc) {
    uint8_t page = w->layout->data_page;
    for (int32_t i = 0; i < 256; i++) {
        uint8_t op = (uint8_t)i;
        bool prefix = op == 0xCB || op == 0xDD || op == 0xED || op == 0xFD;
        bool leaves = op == 0x76 || op == 0xE9 || op == 0xFB || (op & 0xC7) == 0xC7;
        bool jumps = op == 0xC3 || op == 0xCD || (op & 0xC7) == 0xC2 || (op & 0xC7) == 0xC4;
        if (prefix || leaves)
            continue;
        if (jumps)
            write_case(w, bc, op, WORD(w->at + CASE_BYTES), 0);
        else if (op == 0xD3 || op == 0xDB)
            write_case(w, bc, op, w->layout->port, 0, 0);
        else
            write_case(w, bc, op, 0, page, 0);
        if (op < 0xC0 || op == 0xE1 || op == 0xE3 || op == 0xE5 || op == 0xF9)
            write_case(w, bc, 0xDD, op, 0, page);
    }
}

static void write_prefixed_cases(Writer *w, uint16_t bc) {
    for (int32_t i = 0; i < 256; i++) {
        uint8_t op = (uint8_t)i;
        write_case(w, bc, 0xCB, op, 0, 0);
        if (op % 8 == 6)
            write_case(w, bc, 0xDD, 0xCB, 0, op);
        bool repeats = op >= 0xB0, uses_port = op & 2;
        if (op >= 0x40 && op < 0xC0)
            write_case(w,
                       repeats && !uses_port ? 3
                       : repeats             ? 0x0300 | w->layout->port
                                             : bc,
                       0xED, op, 0, w->layout->data_page);
    }
}

/* Gives the number of cases. */
static int32_t write_program(Machine *machine, const Layout *layout) {
    Writer writer = {machine, layout, 0};
    write_setup(&writer);
    writer.at = layout->code;
    uint16_t bc = (uint16_t)(layout->data_page << 8 | layout->port);
    write_plain_cases(&writer, bc);
    write_prefixed_cases(&writer, bc);
    int32_t cases = (writer.at - layout->code) / CASE_BYTES;
    EMIT(&writer, 0xC3, WORD(layout->code));
    assert_true(writer.at >> 8 < (layout->code == SLOW_CODE ? SLOW_PAGE : FAST_PAGE));
    return cases;
}

static void write_snapshot(Machine *machine, const char *dir) {
    libspectrum_init();
    libspectrum_snap *snap = libspectrum_snap_alloc();
    bool banked = machine_target(machine)->banked;
    libspectrum_snap_set_machine(snap, banked ? LIBSPECTRUM_MACHINE_128 : LIBSPECTRUM_MACHINE_48);
    libspectrum_snap_set_pc(snap, machine_get(machine, REG_PC));
    libspectrum_snap_set_tstates(snap, 0);
    libspectrum_snap_set_iff1(snap, 0);
    libspectrum_snap_set_iff2(snap, 0);
    for (int32_t bank = 0; bank < 8; bank++)
        libspectrum_snap_set_pages(snap, bank, g_memdup2(machine_bank(machine, bank), 0x4000));
    uint8_t *bytes = NULL;
    size_t size = 0;
    int flags;
    assert_int_equal(
        libspectrum_snap_write(&bytes, &size, &flags, snap, LIBSPECTRUM_ID_SNAPSHOT_SZX, NULL, 0),
        0);
    game_file(dir, "timing.szx", bytes, (gssize)size);
    libspectrum_free(bytes);
    libspectrum_snap_free(snap);
}

static void compare(const Layout *layout) {
    const Target *target = target_find(layout->target);
    g_autoptr(Machine) machine = machine_new(target, NULL);
    int32_t cases = write_program(machine, layout);
    for (Register reg = 0; reg < REG_COUNT; reg++)
        machine_set(machine, reg, reg == REG_PC ? layout->code : 0);
    g_autofree char *dir = scratch_dir("timing");
    write_snapshot(machine, dir);
    g_autoptr(GString) script = g_string_new(NULL);
    fuse_break(script, "print ula:tstates\nprint z80:a\ncontinue", "%d", SETUP);
    fuse_break(script, "exit 0", "%d", layout->code);
    g_string_append_printf(script, "\nignore 2 %d", PASSES);
    g_autoptr(GArray) fuse = fuse_run(dir, target, script->str, LIST("--snapshot", "timing.szx"));
    assert_true(fuse->len >= 2U * PASSES * cases);

    for (int32_t i = 0; i < PASSES * cases; i++) {
        assert_true(machine_run_to(machine, SETUP, 1));
        int32_t time = (int32_t)(machine_time(machine) % target->tick_tstates);
        int32_t a = machine_get(machine, REG_AF) >> 8;
        const int32_t *wanted = &g_array_index(fuse, int32_t, 2 * i);
        int32_t opcode = layout->code + ((i + cases - 1) % cases + 1) * CASE_BYTES - OPCODE_BYTES;
        if (time != wanted[0] || a != wanted[1])
            FAIL_TEST("%s: after %02X %02X at 0x%04X, T is %d and A %d; Fuse has %d and %d",
                      layout->target, machine_peek(machine, opcode),
                      machine_peek(machine, opcode + 1), opcode, time, a, wanted[0], wanted[1]);
    }
}

static void every_instruction_takes_as_long_as_in_fuse(void **state) {
    compare(&(Layout){*state, SLOW_CODE, SLOW_PAGE, 0xFF});
    compare(&(Layout){*state, SLOW_CODE, FAST_PAGE, 0xFF});
    compare(&(Layout){*state, FAST_CODE, SLOW_PAGE, 0xFE});
    compare(&(Layout){*state, FAST_CODE, FAST_PAGE, 0xFE});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_instruction_takes_as_long_as_in_fuse, "zx48"),
        cmocka_unit_test_prestate(every_instruction_takes_as_long_as_in_fuse, "zx128"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
