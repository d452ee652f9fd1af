#include "import/dump.h"

enum { HEADER = 16, VERSION_AT = 4, RATE_AT = 5, VERSION_WITH_RATE = 10 };
enum { END = 0xFD, SKIP_FOURS = 0xFE, FRAME = 0xFF };

bool dump_read_psg(const char *path, const uint8_t *bytes, size_t size, Dump *dump,
                   GError **error) {
    if (size < HEADER)
        return FAIL(error, "%s: the file is truncated in its header; export it again", path);
    if (!dump->rate)
        dump->rate = bytes[VERSION_AT] >= VERSION_WITH_RATE && bytes[RATE_AT] ? bytes[RATE_AT] : 50;

    /* A mark opens a frame. Some programs write the first frame with no mark before it. */
    double frames = size > HEADER && bytes[HEADER] < END;
    for (size_t at = HEADER; at < size && bytes[at] != END; at++) {
        const uint8_t command = bytes[at];
        if (command == FRAME) {
            frames++;
        } else if (++at == size) {
            return FAIL(error, "%s: byte %zu: the file is truncated; export it again", path, at);
        } else if (command == SKIP_FOURS) {
            frames += 4 * bytes[at];
        } else {
            const DumpWrite write = {MAX(frames - 1, 0) / dump->rate, command, bytes[at]};
            g_array_append_val(dump->writes, write);
        }
    }
    dump->seconds = frames / dump->rate;
    return true;
}
