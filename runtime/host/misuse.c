/* Finds the game's own line among the callers, by asking addr2line about each return address. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dladdr */
#include "host.h"
#include "link.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <limits.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_CALLERS = 12, MOST_PLACES = 256, HEX_SIZE = 20 };

/* True the first time that these callers are seen. */
static bool is_new(void *const *callers, int count) {
    static uintptr_t seen[MOST_PLACES];
    static int seen_count;
    uintptr_t hash = 0;
    for (int i = 0; i < count; i++)
        hash = hash * 31 + (uintptr_t)callers[i];
    for (int i = 0; i < seen_count; i++)
        if (seen[i] == hash)
            return false;
    if (seen_count == MOST_PLACES)
        return false;
    seen[seen_count++] = hash;
    return true;
}

/* Starts addr2line, and gives its output: "FILE:LINE" for each caller, innermost first. */
static FILE *look_up(void *const *callers, int count, pid_t *child) {
    char program[PATH_MAX], offsets[MOST_CALLERS][HEX_SIZE];
    char *arguments[MOST_CALLERS + 5] = {"addr2line", "-i", "-e", program};
    snprintf(program, sizeof program, "/proc/%d/exe", (int)getpid());
    Dl_info self, info;
    int ends[2];
    if (!dladdr(&b80_host_screen, &self) || pipe(ends) != 0)
        return NULL;
    for (int i = 0; i < count; i++) {
        bool ours = dladdr(callers[i], &info) && info.dli_fbase == self.dli_fbase;
        /* One byte back is inside the call, which may be the last thing on its line. */
        snprintf(offsets[i], HEX_SIZE, "%tx",
                 ours ? (char *)callers[i] - (char *)self.dli_fbase - 1 : 0);
        arguments[4 + i] = offsets[i];
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    if (posix_spawnp(child, arguments[0], &actions, NULL, arguments, environ) != 0)
        *child = 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return fdopen(ends[0], "r");
}

/* The first line that addr2line knows is this file's, and so shows where the runtime lies. */
static bool find_game_line(FILE *lines, char *place, int size) {
    char runtime[PATH_MAX] = "";
    while (fgets(place, size, lines)) {
        const char *self = strstr(place, "host/misuse.c:");
        if (self)
            snprintf(runtime, sizeof runtime, "%.*s", (int)(self - place), place);
        if (!*runtime || *place == '?' || strncmp(place, runtime, strlen(runtime)) == 0)
            continue;
        char *line = strrchr(place, ':');
        if (line)
            line[1 + strspn(line + 1, "0123456789")] = '\0';
        return line;
    }
    return false;
}

void b80_host_misuse(const char *format, ...) {
    b80_host_busy++;
    void *callers[MOST_CALLERS];
    int count = backtrace(callers, MOST_CALLERS);
    if (is_new(callers, count)) {
        char place[PATH_MAX];
        pid_t child = 0;
        FILE *lines = look_up(callers, count, &child);
        bool found = lines && find_game_line(lines, place, sizeof place);
        if (lines)
            fclose(lines);
        if (child)
            waitpid(child, NULL, 0);
        fprintf(stderr, "%s: misuse: ", found ? place : "the game");
        va_list arguments;
        va_start(arguments, format);
        vfprintf(stderr, format, arguments);
        va_end(arguments);
        fputc('\n', stderr);
    }
    b80_host_busy--;
}
