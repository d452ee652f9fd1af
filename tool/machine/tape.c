/* Only the BASIC that loaders use is understood: CLEAR, LOAD, POKE, OUT and USR with constants.
 * Other statements are skipped. */
#include "machine/tape.h"

#include <libspectrum.h>
#include <string.h>

enum {
    HEADER_SIZE = 19, /* with the flag and the check byte */
    PROG = 0x5CCB,
    BANKM = 0x5B5C,
    LD_BYTES = 0x0556,
    STACK_BC = 0x2D2B, /* where USR returns to */
    NUMBER_MARK = 0x0E,
    NUMBER_SIZE = 6,
    END_OF_LINE = 0x0D,
};

enum {
    TOKEN_SCREEN = 0xAA,
    TOKEN_USR = 0xC0,
    TOKEN_OUT = 0xDF,
    TOKEN_REM = 0xEA,
    TOKEN_LOAD = 0xEF,
    TOKEN_POKE = 0xF4,
    TOKEN_CLEAR = 0xFD,
};

struct Tape {
    Machine *machine;
    libspectrum_tape *blocks;
    libspectrum_tape_iterator next;
    GByteArray *basic; /* the statements that are left, with line numbers taken out */
    uint32_t at;
};

void tape_free(Tape *tape) {
    if (!tape)
        return;
    libspectrum_tape_free(tape->blocks);
    g_byte_array_unref(tape->basic);
    g_free(tape);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tape, tape_free)

/* The next block with its flag and check byte, or NULL at the end or if it is damaged. */
static const uint8_t *next_block(Tape *tape, size_t *size) {
    libspectrum_tape_block *block = libspectrum_tape_iterator_current(tape->next);
    if (!block)
        return NULL;
    libspectrum_tape_iterator_next(&tape->next);
    const uint8_t *bytes = libspectrum_tape_block_data(block);
    *size = libspectrum_tape_block_data_length(block);
    uint8_t check = 0;
    for (size_t i = 0; i < *size; i++)
        check ^= bytes[i];
    return *size >= 2 && check == 0 ? bytes : NULL;
}

static bool load_bytes(Tape *tape, uint8_t flag, uint16_t address, uint16_t count) {
    size_t size;
    const uint8_t *block = next_block(tape, &size);
    if (!block || block[0] != flag || size != count + 2U)
        return false;
    machine_poke_bytes(tape->machine, address, block + 1, count);
    return true;
}

/* Loads a header and its data, at the header's address unless one is given. Gives the size. */
static int32_t load_file(Tape *tape, int32_t address) {
    size_t size;
    const uint8_t *header = next_block(tape, &size);
    if (!header || size != HEADER_SIZE || header[0] != 0)
        return -1;
    uint16_t count = (uint16_t)(header[12] | header[13] << 8);
    if (address < 0)
        address = header[14] | header[15] << 8;
    return load_bytes(tape, 0xFF, (uint16_t)address, count) ? count : -1;
}

/* Keeps the program's statements as text, without the hidden forms of numbers and the remarks. */
static void list_basic(Tape *tape, int32_t size) {
    for (int32_t line = PROG, end; line + 4 < PROG + size; line = end) {
        end = line + 4 + machine_peek_word(tape->machine, line + 2);
        for (int32_t at = line + 4; at < MIN(end, PROG + size); at++) {
            uint8_t byte = machine_peek(tape->machine, at);
            if (byte == TOKEN_REM || byte == END_OF_LINE)
                break;
            if (byte == NUMBER_MARK)
                at += NUMBER_SIZE - 1;
            else
                g_byte_array_append(tape->basic, &byte, 1);
        }
        g_byte_array_append(tape->basic, (const uint8_t *)":", 1);
    }
}

/* The statement's next number, bare or in VAL's quotes; -1 if it has no more. */
static int32_t next_number(const char **text) {
    *text += strcspn(*text, "0123456789");
    char *end;
    int64_t value = g_ascii_strtoll(*text, &end, 10);
    bool found = end != *text;
    *text = end;
    return found ? (uint16_t)value : -1;
}

static void enter_code(Machine *machine, uint16_t address) {
    machine_push(machine, STACK_BC);
    machine_set(machine, REG_PC, address);
    machine_set(machine, REG_BC, address);
    machine_set(machine, REG_HL_ALT, 0x2758);
    machine_set(machine, REG_IY, 0x5C3A);
    machine_set(machine, REG_I, 0x3F);
    machine_set(machine, REG_IM, 1);
    machine_set(machine, REG_IFF, 1);
}

/* True when the statement has handed over to machine code, or failed. */
static bool run_statement(Tape *tape, const char *text) {
    Machine *machine = tape->machine;
    uint8_t keyword = (uint8_t)text[0];
    bool calls = strchr(text, TOKEN_USR), screen = strchr(text, TOKEN_SCREEN);
    int32_t first = next_number(&text), second = next_number(&text);
    if (calls) {
        enter_code(machine, (uint16_t)first);
    } else if (keyword == TOKEN_CLEAR && first >= 0) {
        machine_set(machine, REG_SP, (uint16_t)(first - 21)); /* as deep as BASIC's own calls */
    } else if (keyword == TOKEN_POKE) {
        machine_poke(machine, first, (uint8_t)second);
    } else if (keyword == TOKEN_OUT) {
        machine->board->port_write(machine, (uint16_t)first, (uint8_t)second);
    } else if (keyword == TOKEN_LOAD && load_file(tape, screen ? 0x4000 : first) < 0) {
        machine_crash(machine, "the tape has a missing or damaged block");
    }
    return calls || machine->fault;
}

static void run_basic(Tape *tape) {
    while (tape->at < tape->basic->len) {
        const char *start = (const char *)tape->basic->data + tape->at;
        const char *end = memchr(start, ':', tape->basic->len - tape->at);
        g_autofree char *statement = g_strndup(start, end - start);
        tape->at += (uint32_t)(end - start) + 1;
        if (run_statement(tape, g_strchug(statement)))
            return;
    }
    tape->machine->exited = true;
}

/* A bad tape is reported as our own error. */
static libspectrum_error ignore_error(libspectrum_error error, G_GNUC_UNUSED const char *format,
                                      G_GNUC_UNUSED va_list arguments) {
    return error;
}

Tape *tape_open(Machine *machine, const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    size_t size;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    libspectrum_error_function = ignore_error;
    g_autoptr(Tape) tape = g_new0(Tape, 1);
    *tape = (Tape){machine, libspectrum_tape_alloc(), .basic = g_byte_array_new()};
    int32_t basic_size = -1;
    if (!libspectrum_tape_read(tape->blocks, (uint8_t *)bytes, size, LIBSPECTRUM_ID_TAPE_TAP,
                               NULL) &&
        libspectrum_tape_iterator_init(&tape->next, tape->blocks))
        basic_size = load_file(tape, PROG);
    if (machine->target->banked)
        machine_poke(machine, BANKM, 0x10);
    machine_set(machine, REG_SP, 0xFF40);
    list_basic(tape, basic_size);
    run_basic(tape);
    if (machine->exited || machine->fault) {
        error_set(error, "%s: not a whole tape that loads and starts a program; build it again",
                  path);
        return NULL;
    }
    return g_steal_pointer(&tape);
}

bool tape_rom_call(Tape *tape, uint16_t address) {
    Machine *machine = tape->machine;
    if (address == STACK_BC) {
        run_basic(tape);
        return true;
    }
    if (address != LD_BYTES)
        return false;
    uint16_t start = machine_get(machine, REG_IX), count = machine_get(machine, REG_DE);
    uint8_t flag = (uint8_t)(machine_get(machine, REG_AF) >> 8);
    /* The real routine returns through the stack, so a block must not load over that. */
    machine_set_carry(machine, load_bytes(tape, flag, start, count));
    machine_set(machine, REG_IX, (uint16_t)(start + count));
    machine_set(machine, REG_DE, 0);
    machine_set(machine, REG_IFF, 1);
    machine_rom_return(machine);
    return true;
}
