/* A tape holds a line of BASIC, a loader, and then the game's memory in blocks without headers.
 *
 * The loader runs in the page after the interrupt vectors. It has the ROM read each block, over
 * BASIC's own variables too. The ROM enables interrupts as it returns, when its handler would write
 * into what was just loaded, so the loader first points the vectors at a RET of its own. */
#include "base/files.h"
#include "link/package.h"

#include <libspectrum.h>
#include <string.h>

enum { HEADER = 0x00, DATA = 0xFF, PROGRAM = 0, CODE = 3, NAME_BYTES = 10 };
enum {
    MOST_SEGMENTS = 16,
    GAP_WORTH_A_BLOCK = 600 /* loads in the time of a pause and a leader */
};

#define CLEAR "\xFD"
#define LOAD "\xEF"
#define CODE_TOKEN "\xAF"
#define RANDOMIZE "\xF9"
#define USR "\xC0"
#define VAL "\xB0"
#define PRINT "\xF5"

typedef struct {
    int32_t bank, address, size;
    const uint8_t *bytes;
} Segment;

static GArray *find_segments(const Package *package, int32_t longest_gap) {
    GArray *segments = g_array_new(FALSE, FALSE, sizeof(Segment));
    if (package->loading_screen) {
        const Segment screen = {0, package->target->pages[0], target_page_bytes(package->target),
                                package->loading_screen};
        g_array_append_val(segments, screen);
    }
    g_autoptr(GPtrArray) order = pieces_in_order(package->plan->pieces);
    const Piece *before = NULL;
    for (guint i = 0; i < order->len; i++) {
        const Piece *piece = order->pdata[i];
        if (!piece_is_loaded(piece) || !piece->size)
            continue;
        if (!before || before->region != piece->region ||
            piece->address - before->address - before->size > longest_gap) {
            const int32_t bank = MAX(piece->region->bank, 0);
            const Segment segment = {bank, piece->address, 0,
                                     package->image->bytes[bank] + piece->address};
            g_array_append_val(segments, segment);
        }
        Segment *last = &g_array_index(segments, Segment, segments->len - 1);
        last->size = piece->address + piece->size - last->address;
        before = piece;
    }
    return segments;
}

/* ---- The loader ---- */

static int32_t loader_address(const Target *target) {
    return target->vectors + 257;
}

/* The runtime's tape.s, assembled for its place. A list of the segments follows its code. */
static GByteArray *make_loader(const Package *package, const GArray *segments, GError **error) {
    g_autofree char *name = g_strconcat(package->target->name, "-loader.bin", NULL);
    g_autofree char *path = runtime_path(name, error);
    char *code = NULL;
    gsize size = 0;
    if (!path || !g_file_get_contents(path, &code, &size, error))
        return NULL;
    GByteArray *loader = g_byte_array_new_take((uint8_t *)code, size);
    for (guint i = 0; i <= segments->len; i++) {
        const Segment start = {0xFF, noi_find(package->image->symbols->str, "b80_start"), 0, NULL};
        const Segment *segment = i < segments->len ? &g_array_index(segments, Segment, i) : &start;
        const uint8_t entry[] = {(uint8_t)segment->bank, (uint8_t)segment->address,
                                 (uint8_t)(segment->address >> 8), (uint8_t)segment->size,
                                 (uint8_t)(segment->size >> 8)};
        g_byte_array_append(loader, entry, sizeof entry);
    }
    return loader;
}

/* VAL spares each number its hidden second form. The loader only returns on the wrong machine. */
static GString *make_basic(const Target *target) {
    GString *line = g_string_new(NULL);
    g_string_printf(
        line, CLEAR VAL "\"%d\":" LOAD "\"\"" CODE_TOKEN ":" RANDOMIZE USR VAL "\"%d\"%s\r",
        target->vectors - 1, loader_address(target),
        target->banked ? ":" PRINT "\"This game needs a 128K Spectrum in 128 mode.\"" : "");
    const char start[] = {0, 10, (char)line->len, 0};
    return g_string_prepend_len(line, start, sizeof start);
}

/* ---- The tape ---- */

static void add_block(libspectrum_tape *tape, uint8_t flag, const void *bytes, size_t size) {
    uint8_t *data = libspectrum_new(uint8_t, size + 2);
    data[0] = flag;
    memcpy(data + 1, bytes, size);
    data[size + 1] = 0;
    for (size_t i = 0; i <= size; i++)
        data[size + 1] ^= data[i];
    libspectrum_tape_block *block = libspectrum_tape_block_alloc(LIBSPECTRUM_TAPE_BLOCK_ROM);
    libspectrum_tape_block_set_data(block, data);
    libspectrum_tape_block_set_data_length(block, size + 2);
    libspectrum_tape_block_set_pause(block, 1000);
    libspectrum_tape_block_set_pause_tstates(block, 3500000);
    libspectrum_tape_append_block(tape, block);
}

static void add_file(libspectrum_tape *tape, const char *name, uint8_t type, const void *bytes,
                     size_t size, size_t first, size_t second) {
    uint8_t header[17] = {type};
    g_autofree char *plain = g_str_to_ascii(name, "C");
    for (size_t i = 0; i < NAME_BYTES; i++)
        header[1 + i] = i < strlen(plain) && g_ascii_isprint(plain[i]) ? (uint8_t)plain[i] : ' ';
    const size_t words[] = {size, first, second};
    for (size_t i = 0; i < 6; i++)
        header[1 + NAME_BYTES + i] = (uint8_t)(words[i / 2] >> (i % 2 * 8));
    add_block(tape, HEADER, header, sizeof header);
    add_block(tape, DATA, bytes, size);
}

char *package_tape(const Package *package, GError **error) {
    g_autoptr(GArray) segments = NULL;
    for (int32_t gap = GAP_WORTH_A_BLOCK; !segments || segments->len > MOST_SEGMENTS; gap *= 2) {
        g_clear_pointer(&segments, g_array_unref);
        segments = find_segments(package, gap);
    }
    g_autoptr(GByteArray) loader = make_loader(package, segments, error);
    if (!loader)
        return NULL;
    g_autoptr(GString) basic = make_basic(package->target);
    libspectrum_tape *tape = libspectrum_tape_alloc();
    add_file(tape, package->name, PROGRAM, basic->str, basic->len, 10, basic->len);
    add_file(tape, package->name, CODE, loader->data, loader->len,
             (size_t)loader_address(package->target), 0x8000);
    for (guint i = 0; i < segments->len; i++) {
        const Segment *segment = &g_array_index(segments, Segment, i);
        add_block(tape, DATA, segment->bytes, (size_t)segment->size);
    }
    libspectrum_byte *bytes = NULL;
    size_t size = 0;
    const bool written =
        libspectrum_tape_write(&bytes, &size, tape, LIBSPECTRUM_ID_TAPE_TAP) ==
                LIBSPECTRUM_ERROR_NONE
            ? write_file(package->work_dir, "game.tap", bytes, (gssize)size, error)
            : FAIL(error, "%s: libspectrum could not make the tape", package->name);
    libspectrum_free(bytes);
    libspectrum_tape_free(tape);
    return written ? g_build_filename(package->work_dir, "game.tap", NULL) : NULL;
}
