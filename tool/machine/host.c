/* A host program as a machine: a child process, driven a frame at a time. */
#include "../../runtime/host/protocol.h"
#include "machine/board.h"

#include <errno.h>
#include <gio/gio.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

G_STATIC_ASSERT((int)LINK_KEY_ROWS == (int)KEY_ROWS);

typedef struct {
    GSubprocess *process;
    int socket;
    FILE *input;
} Host;

static void report_end(Machine *machine) {
    Host *host = machine->board_state;
    g_subprocess_wait(host->process, NULL, NULL);
    bool signalled = g_subprocess_get_if_signaled(host->process);
    if (g_subprocess_get_successful(host->process) ||
        (signalled && g_subprocess_get_term_sig(host->process) == SIGINT))
        machine->exited = true;
    else if (signalled)
        machine_crash(machine, "the program was stopped by a signal: %s",
                      g_strsignal(g_subprocess_get_term_sig(host->process)));
    else
        machine_crash(machine, "the program ended with status %d",
                      g_subprocess_get_exit_status(host->process));
}

/* A program that has ended is noticed when it fails to answer. */
static void send_command(Machine *machine, Command command, const uint8_t *bytes) {
    const Host *host = machine->board_state;
    if (machine->exited || machine->fault)
        return;
    memcpy(command.keys, machine->keys.rows, sizeof command.keys);
    if (machine->options.no_kempston)
        command.keys[KEY_ROW_JOYSTICK] = 0;
    send(host->socket, &command, sizeof command, MSG_NOSIGNAL);
    if (bytes)
        send(host->socket, bytes, command.count, MSG_NOSIGNAL);
}

static bool receive(Machine *machine, void *bytes, size_t count) {
    const Host *host = machine->board_state;
    if (machine->exited || machine->fault)
        return false;
    if (fread(bytes, 1, count, host->input) == count)
        return true;
    report_end(machine);
    return false;
}

static void receive_screen(Machine *machine, Frame *frame) {
    int32_t columns = machine->target->width / 8, lines = machine->target->height;
    uint8_t bytes[FRAME_COLUMNS * (FRAME_LINES + FRAME_LINES / 8) + 1];
    const uint8_t *attributes = bytes + columns * lines, *border = attributes + columns * lines / 8;
    if (!receive(machine, bytes, border + 1 - bytes))
        return;
    frame->number = (int32_t)(machine->now / machine_frame_tstates(machine));
    for (int32_t y = 0; y < lines; y++)
        memcpy(frame->bitmap[y], bytes + y * columns, columns);
    if (machine->target->layout != SCREEN_SPECTRUM)
        return;
    for (int32_t y = 0; y < lines; y++)
        memcpy(frame->attributes[y], attributes + y / 8 * columns, columns);
    memset(frame->border, *border & 7, sizeof frame->border);
}

static void handle(Machine *machine, const Message *message) {
    if (message->kind == MESSAGE_STARTED) {
        machine->returned = false;
        send_command(machine, (Command){.kind = COMMAND_RUN}, NULL);
    } else if (message->kind == MESSAGE_FRAME) {
        receive_screen(machine, &machine->scanning);
        machine_show(machine);
    } else if (message->kind == MESSAGE_RETURNED) {
        receive_screen(machine, &machine->screen);
        machine->returned = true;
    } else if (message->kind == MESSAGE_BUTTONS) {
        if (machine->on_buttons)
            machine->on_buttons(machine->buttons_user);
        send_command(machine, (Command){.kind = COMMAND_KEYS}, NULL);
    } else if (message->kind == MESSAGE_SOUND && machine->on_sound.call) {
        machine->on_sound.call(machine->on_sound.user, message->time, message->output,
                               (uint8_t)message->value);
    }
}

static void run_frame(Machine *machine) {
    if (g_str_equal(machine->target->family, "ti86") && machine->keys.rows[KEY_ROW_JOYSTICK] &&
        !machine->returned)
        machine->exited = true; /* ON always ends a game */
    uint32_t count = machine->ear ? (uint32_t)machine_frame_tstates(machine) / LINK_EAR_TSTATES : 0;
    g_autofree uint8_t *ear = g_malloc(count);
    for (uint32_t i = 0; i < count; i++)
        ear[i] = machine_ear_level(machine, machine->now + i * LINK_EAR_TSTATES) > 0;
    send_command(machine, (Command){.kind = COMMAND_RUN, .count = count}, ear);
    Message message;
    while (receive(machine, &message, sizeof message) && message.kind != MESSAGE_DONE)
        handle(machine, &message);
    machine->now += machine_frame_tstates(machine);
}

static bool read_variable(Machine *machine, const char *name, void *bytes, size_t count) {
    Command command = {.kind = COMMAND_READ, .count = (uint32_t)count};
    g_strlcpy(command.name, name, sizeof command.name);
    send_command(machine, command, NULL);
    Message message;
    return receive(machine, &message, sizeof message) && message.value &&
           receive(machine, bytes, count);
}

static bool load(Machine *machine, const char *path, GError **error) {
    Host *host = machine->board_state = g_new0(Host, 1);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(error, "%s: cannot start it: %s", path, g_strerror(errno));
    host->socket = ends[0];
    host->input = fdopen(ends[0], "rb");

    bool gdb = machine->options.gdb;
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(gdb ? G_SUBPROCESS_FLAGS_STDIN_INHERIT : G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_take_fd(launcher, ends[1], LINK_DESCRIPTOR);
    g_subprocess_launcher_setenv(launcher, LINK_VARIABLE, "1", true);
    if (machine->options.log) {
        unlink(machine->options.log);
        g_subprocess_launcher_set_stderr_file_path(launcher, machine->options.log);
    }
    g_autofree char *program = g_canonicalize_filename(path, NULL);
    const char *arguments[] = {"gdb", "--quiet", program, NULL};
    host->process = g_subprocess_launcher_spawnv(launcher, gdb ? arguments : arguments + 2, error);
    if (!host->process)
        return false;
    g_subprocess_launcher_close(launcher); /* or we would hold the program's end open */
    if (gdb)
        signal(SIGINT, SIG_IGN); /* Ctrl-C is for gdb */
    Message started;
    machine->in_main = receive(machine, &started, sizeof started);
    return true;
}

static void free_host(Machine *machine) {
    Host *host = machine->board_state;
    if (host->input)
        fclose(host->input);
    if (host->process) {
        g_subprocess_wait(host->process, NULL, NULL);
        g_object_unref(host->process);
    }
    g_free(host);
}

const Board HOST_BOARD = {
    .load = load,
    .free = free_host,
    .run_frame = run_frame,
    .read_variable = read_variable,
};
