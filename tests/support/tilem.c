#include "support/tilem.h"

#include "support/check.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    PAGE = 0x4000,
    ROM_SIZE = 16 * PAGE,
    SYSTEM_PAGE = 13,
    STRING_OFFSET = 2 * PAGE + 0x3000, /* as tilem_rom.s has it */
    FIRST_ENTRY = 55,
    ENTRY_HEADER = 16,
    TYPE_PROGRAM = 0x12,
    ZOOM = 2,
    MOST_LOOKS = 1000,
};

/* Reads the file by its published layout, and not through the library that wrote it. */
static void add_variables(const Game *game, uint8_t *rom) {
    g_autofree uint8_t *file = NULL;
    size_t size;
    if (!g_file_get_contents(game->path, (char **)&file, &size, NULL))
        FAIL_TEST("cannot read %s", game->path);
    for (size_t at = FIRST_ENTRY, length; at + ENTRY_HEADER < size; at += ENTRY_HEADER + length) {
        length = file[at + 2] | file[at + 3] << 8;
        assert_in_range(length, 4, MIN(size - at - ENTRY_HEADER, PAGE));
        const uint8_t *data = file + at + ENTRY_HEADER;
        if (file[at + 4] == TYPE_PROGRAM)
            memcpy(rom + PAGE, data + 4, length - 4);
        else
            memcpy(rom + STRING_OFFSET, data, length);
    }
}

static void write_rom(const Game *game, const char *dir) {
    const char *source = SOURCE_DIR "/tests/support/tilem_rom.s";
    g_free(process_run(dir, NULL, LIST("sdasz80", "-o", "stub.rel", source)));
    g_free(process_run(dir, NULL, LIST("sdldz80", "-i", "stub.ihx", "stub.rel")));
    g_free(process_run(dir, NULL, LIST("makebin", "-s", "16384", "stub.ihx", "stub.bin")));
    g_autofree char *path = g_build_filename(dir, "stub.bin", NULL);
    g_autofree char *stub = NULL;
    if (!g_file_get_contents(path, &stub, NULL, NULL))
        FAIL_TEST("cannot read %s", path);
    g_autofree uint8_t *rom = g_malloc0(ROM_SIZE);
    memcpy(rom, stub, PAGE);
    memset(rom + SYSTEM_PAGE * PAGE, 0xC9, PAGE);
    add_variables(game, rom);
    game_file(dir, "stub.rom", rom, ROM_SIZE);
}

Tilem *tilem_start(const Game *game) {
    g_autofree char *dir = g_strconcat(game->path, ".tilem", NULL);
    g_mkdir_with_parents(dir, 0777);
    write_rom(game, dir);
    Tilem *tilem = g_new0(Tilem, 1);
    tilem->display = display_start(dir, 320, 200);
    g_autofree char *rom = g_strdup_printf("--rom=%s/stub.rom", dir);
    tilem->process = process_start(
        dir, LIST(tilem->display->setting, "XDG_CONFIG_HOME", "NO_AT_BRIDGE=1"),
        LIST("tilem2", rom, "--model=ti86", "--without-skin", "--reset", "--normal-speed"));
    return tilem;
}

void tilem_stop(Tilem *tilem) {
    process_kill(tilem->process);
    display_stop(tilem->display);
    g_free(tilem);
}

static void look(const Tilem *tilem, Frame *frame) {
    g_autoptr(Picture) picture = display_grab(tilem->display);
    memset(frame->bitmap, 0, sizeof frame->bitmap);
    for (int32_t y = 0; y < frame->target->height; y++)
        for (int32_t x = 0; x < frame->target->width; x++)
            if (picture_at(picture, x * ZOOM, y * ZOOM)->green < 128)
                frame->bitmap[y][x / 8] |= (uint8_t)(0x80 >> x % 8);
}

void tilem_await(Tilem *tilem, const Frame *frame) {
    Frame seen = *frame;
    int32_t looks = 0;
    do {
        patience(&looks, "TilEm");
        look(tilem, &seen);
    } while (!frame_same(frame, &seen, NULL, NULL) && looks < MOST_LOOKS);
    assert_frames_same(&seen, frame, "TilEm");
}

void tilem_await_exit(Tilem *tilem) {
    Frame black = {.target = target_find("ti86")};
    for (int32_t y = 0; y < black.target->height; y++)
        memset(black.bitmap[y], 0xFF, black.target->width / 8);
    tilem_await(tilem, &black);
}

void assert_tilem_agrees(const char *dir, int32_t frames) {
    g_autoptr(Play) ours = play_start(dir, "ti86", NULL);
    play_frames(ours, frames);
    assert_false(frame_is_blank(machine_frame(ours->machine)));
    g_autoptr(Tilem) tilem = tilem_start(ours->game);
    tilem_await(tilem, machine_frame(ours->machine));
}
