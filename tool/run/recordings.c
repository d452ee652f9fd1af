#include "run/recordings.h"

#include "import/recording.h"

bool recordings_save(Machine *machine, bool native, const char *program, const char *path,
                     GError **error) {
    g_autoptr(GByteArray) memory = g_byte_array_new();
    if (native) {
        /* A game that never records has no such variable, and the memory stays blank. */
        g_byte_array_set_size(memory, RECORDING_BYTES_MOST);
        memset(memory->data, 0, memory->len);
        machine_read_variable(machine, "b80_last_recording", memory->data, memory->len, NULL);
    }
    for (size_t i = 0; !native && i < G_N_ELEMENTS(RECORDING_BANKS); i++)
        g_byte_array_append(memory, machine_bank(machine, RECORDING_BANKS[i]),
                            RECORDING_BANK_BYTES);
    return recordings_export(memory->data, memory->len, program, path, error);
}
