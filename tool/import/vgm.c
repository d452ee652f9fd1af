#include "import/dump.h"

enum { TIME_RATE = 44100, LEAST_HEADER = 0x40 };
enum { VERSION_AT = 0x08, LOOP_AT = 0x1C, DATA_AT = 0x34, AY_CLOCK_AT = 0x74, AY_TYPE_AT = 0x78 };
enum { WAIT = 0x61, WAIT_60TH = 0x62, WAIT_50TH = 0x63, END = 0x66, BLOCK = 0x67, AY_WRITE = 0xA0 };
enum { CLOCK_BITS = 0x3FFFFFFF, SECOND_CHIP = 0x80, TYPE_YAMAHA = 0x10, FLAG_HALF_CLOCK = 0x10 };

/* Where the header keeps the clocks of the chips that tunes are most often made for. */
static const struct {
    size_t at;
    const char *name;
} CHIPS[] = {
    {0x2C, "YM2612"}, {0x0C, "SN76489"}, {0x10, "YM2413"},  {0x30, "YM2151"}, {0x44, "YM2203"},
    {0x48, "YM2608"}, {0x4C, "YM2610"},  {0x50, "YM3812"},  {0x5C, "YMF262"}, {0x80, "Game Boy"},
    {0x84, "NES"},    {0x9C, "SCC"},     {0xA4, "HuC6280"}, {0xB0, "POKEY"},  {0xC8, "SAA1099"},
};

/* The length of the commands up to each code, operands included; 0 where none is defined. */
static const struct {
    uint8_t last, length;
} LENGTHS[] = {
    {0x00, 1}, {0x2F, 0},  {0x3F, 2}, {0x4E, 3}, {0x50, 2},  {0x5F, 3}, {0x60, 0}, {0x61, 3},
    {0x63, 1}, {0x65, 0},  {0x66, 1}, {0x67, 7}, {0x68, 12}, {0x6F, 0}, {0x8F, 1}, {0x91, 5},
    {0x92, 6}, {0x93, 11}, {0x94, 2}, {0x95, 5}, {0x9F, 0},  {0xBF, 3}, {0xDF, 4}, {0xFF, 5},
};

/* A field that lies past the header's end counts as zero. */
static uint32_t field(const uint8_t *bytes, size_t end, size_t at) {
    uint32_t value = 0;
    if (at + sizeof value <= end)
        memcpy(&value, bytes + at, sizeof value);
    return GUINT32_FROM_LE(value);
}

static size_t command_length(const uint8_t *command, size_t left) {
    size_t row = 0;
    while (*command > LENGTHS[row].last)
        row++;
    return LENGTHS[row].length +
           (size_t)(*command == BLOCK ? field(command, left, 3) & INT32_MAX : 0);
}

static int32_t command_wait(const uint8_t *command) {
    switch (*command) {
    case WAIT:
        return command[1] | command[2] << 8;
    case WAIT_60TH:
        return TIME_RATE / 60;
    case WAIT_50TH:
        return TIME_RATE / 50;
    default:
        return *command >> 4 == 7 ? (*command & 15) + 1 : *command >> 4 == 8 ? *command & 15 : 0;
    }
}

static bool read_chips(const char *path, const uint8_t *bytes, size_t end, Dump *dump,
                       GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(CHIPS) && !dump->other_chip; i++)
        if (field(bytes, end, CHIPS[i].at))
            dump->other_chip = CHIPS[i].name;
    const int32_t clock = (int32_t)(field(bytes, end, AY_CLOCK_AT) & CLOCK_BITS);
    if (clock < 2)
        return FAIL(error, "%s: the tune is for another chip (%s); export it for the AY-3-8910",
                    path, dump->other_chip ? dump->other_chip : "not an AY or YM2149");
    const uint32_t type = field(bytes, end, AY_TYPE_AT);
    dump->clock = (type & TYPE_YAMAHA) && (type >> 8 & FLAG_HALF_CLOCK) ? clock / 2 : clock;
    return true;
}

bool dump_read_vgm(const char *path, const uint8_t *bytes, size_t size, Dump *dump,
                   GError **error) {
    const size_t offset = field(bytes, size, VERSION_AT) >= 0x150 ? field(bytes, size, DATA_AT) : 0;
    const size_t start = offset ? DATA_AT + offset : LEAST_HEADER;
    const size_t loop = LOOP_AT + (size_t)field(bytes, size, LOOP_AT);
    if (start < size && !read_chips(path, bytes, start, dump, error))
        return false;

    int64_t time = 0;
    for (size_t at = start, length; at < size; at += length) {
        const uint8_t *command = bytes + at;
        length = command_length(command, size - at);
        if (length == 0)
            return FAIL(error, "%s: byte %zu: 0x%02X is not a VGM command; export the tune again",
                        path, at, *command);
        if (length > size - at)
            break;
        dump->seconds = (double)time / TIME_RATE;
        if (*command == END)
            return true;
        if (at <= loop)
            dump->loop = dump->seconds;
        if (*command == AY_WRITE && command[1] & SECOND_CHIP) {
            dump->other_chip = "second AY";
        } else if (*command == AY_WRITE) {
            const DumpWrite write = {dump->seconds, command[1], command[2]};
            g_array_append_val(dump->writes, write);
        }
        time += command_wait(command);
    }
    return FAIL(error, "%s: byte %zu: the file is truncated; export it again", path, size);
}
