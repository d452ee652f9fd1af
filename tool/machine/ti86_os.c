#include "machine/ti86_os.h"

#include <string.h>
#include <tifiles.h>

enum {
    RST_FIND_SYMBOL = 0x0010,
    RST_MOVE_TO_OP1 = 0x0020,
    ASM_RETURN = 0x0100, /* our own choice */
    FLUSH_ALL_MENUS = 0x49DC,
    PUT_S = 0x4A37,
    CLR_SCRN = 0x4A82,
    HOME_UP = 0x4A95,
    RUN_INDIC_OFF = 0x4AB1,

    CONTRAST = 0xC008,
    OP1 = 0xC089,
    FLAGS = 0xC3E5,
    FPS = 0xD28D,
    OPS = 0xD291,
    ASM_EXEC_RAM = 0xD748,
    ASM_LIMIT = 0xFA70,
    STACK = 0xFBE0,
    SCREEN = 0xFC00,

    /* Absolute addresses count through all of RAM from here. */
    ABSOLUTE_RAM = 0xC000,
    FIRST_VARIABLE = 2 * BANK_SIZE + 0x1234, /* uneven, so that big ones straddle pages */
    TYPE_PROGRAM = 0x12,
    NAME_SIZE = 8,
    OP_SIZE = 11,
};

struct TiOs {
    Machine *machine;
    GHashTable *variables; /* names, and their absolute addresses */
};

void ti_os_free(TiOs *os) {
    if (!os)
        return;
    g_hash_table_unref(os->variables);
    g_free(os);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TiOs, ti_os_free)

static uint8_t *absolute(Machine *machine, int32_t address) {
    uint32_t offset = (uint32_t)(address - ABSOLUTE_RAM) % sizeof machine->ram;
    return &machine->ram[offset / BANK_SIZE][offset % BANK_SIZE];
}

static void clear_screen(Machine *machine) {
    for (int32_t address = SCREEN; address <= 0xFFFF; address++)
        machine_poke(machine, address, 0);
}

static bool start_program(Machine *machine, const VarEntry *entry) {
    const uint8_t *data = entry->data;
    if (entry->size < 4 || (data[0] | data[1] << 8) + 2U != entry->size || data[2] != 0x8E ||
        data[3] != 0x28 || entry->size - 4 > ASM_LIMIT - ASM_EXEC_RAM)
        return false;
    machine_poke_bytes(machine, ASM_EXEC_RAM, data + 4, entry->size - 4);
    machine_poke(machine, CONTRAST, 16);
    machine_poke_word(machine, FPS, 0x8000);
    machine_poke_word(machine, OPS, 0xBFFF);
    machine_set(machine, REG_SP, STACK);
    machine_push(machine, ASM_RETURN);
    machine_set(machine, REG_PC, ASM_EXEC_RAM);
    machine_set(machine, REG_IY, FLAGS);
    machine_set(machine, REG_IM, 1);
    machine_set(machine, REG_IFF, 1);
    return true;
}

static bool receive(TiOs *os, const FileContent *content) {
    bool started = false;
    int32_t offset = FIRST_VARIABLE;
    for (uint32_t i = 0; i < content->num_entries; i++) {
        const VarEntry *entry = content->entries[i];
        if (offset + entry->size > sizeof os->machine->ram)
            return false;
        g_hash_table_insert(os->variables, g_strdup(entry->name),
                            GINT_TO_POINTER(ABSOLUTE_RAM + offset));
        for (uint32_t at = 0; at < entry->size; at++)
            *absolute(os->machine, ABSOLUTE_RAM + offset++) = entry->data[at];
        if (entry->type == TYPE_PROGRAM && !started)
            started = start_program(os->machine, entry);
    }
    return started;
}

static void ignore_log(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                       G_GNUC_UNUSED const char *message, G_GNUC_UNUSED void *user) {
}

TiOs *ti_os_open(Machine *machine, const char *path, GError **error) {
    g_autoptr(TiOs) os = g_new0(TiOs, 1);
    os->machine = machine;
    os->variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    /* A bad file is reported as our own error. */
    guint handler = g_log_set_handler("tifiles", G_LOG_LEVEL_MASK, ignore_log, NULL);
    FileContent *content = tifiles_content_create_regular(CALC_TI86);
    bool whole = tifiles_file_read_regular(path, content) == 0; /* which frees it on failure */
    g_log_remove_handler("tifiles", handler);
    bool started = whole && content->checksum == content->stored_checksum && receive(os, content);
    if (whole)
        tifiles_content_delete_regular(content);
    if (!started) {
        error_set(error, "%s: not a whole TI-86 assembly program; build it again", path);
        return NULL;
    }
    return g_steal_pointer(&os);
}

static void find_symbol(TiOs *os) {
    Machine *machine = os->machine;
    char name[NAME_SIZE + 1] = "";
    for (int32_t i = 0; i < MIN(machine_peek(machine, OP1 + 1), NAME_SIZE); i++)
        name[i] = (char)machine_peek(machine, OP1 + 2 + i);
    int32_t address = GPOINTER_TO_INT(g_hash_table_lookup(os->variables, name));
    machine_set(machine, REG_BC, (uint16_t)(address >> 16 << 8));
    machine_set(machine, REG_DE, (uint16_t)address);
    machine_set_carry(machine, !address);
    machine->board->port_write(machine, 6, 0x47); /* the index of variables is left mapped */
}

/* The routines at 0x4000 and above need the OS's own page there; the board has checked that. */
static bool run_routine(TiOs *os, uint16_t address) {
    Machine *machine = os->machine;
    switch (address) {
    case RST_FIND_SYMBOL:
        find_symbol(os);
        return true;
    case RST_MOVE_TO_OP1:
        for (int32_t i = 0; i < OP_SIZE; i++)
            machine_poke(machine, OP1 + i, machine_peek(machine, machine_get(machine, REG_HL) + i));
        return true;
    case CLR_SCRN:
        clear_screen(machine);
        return true;
    default:
        return address == FLUSH_ALL_MENUS || address == PUT_S || address == HOME_UP ||
               address == RUN_INDIC_OFF;
    }
}

bool ti_os_call(TiOs *os, uint16_t address) {
    if (address == ASM_RETURN)
        os->machine->exited = true;
    else if (run_routine(os, address))
        machine_rom_return(os->machine);
    else
        return false;
    return true;
}
