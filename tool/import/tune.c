#include "import/tune.h"

#include "import/dump.h"
#include "import/input.h"

#include <errno.h>
#include <math.h>
#include <zlib.h>

static const uint8_t WIDTHS[AY_REGISTERS] = {0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F,
                                             0x3F, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F};

/* zlib passes a file that is not compressed straight through. */
static GByteArray *read_unzipped(const char *path, GError **error) {
    enum { LIMIT = LIMIT_FILE_BYTES / 8 };
    gzFile file = gzopen(path, "rb");
    if (!file) {
        error_set(error, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    uint8_t batch[1 << 14];
    int got = 0;
    while (bytes->len <= LIMIT && (got = gzread(file, batch, sizeof batch)) > 0)
        g_byte_array_append(bytes, batch, got);
    if (gzclose(file) != Z_OK || got < 0)
        error_set(error, "%s: the file is truncated or damaged; copy or export it again", path);
    else if (bytes->len > LIMIT)
        error_set(error, "%s: a dump may have %d MB at most; shorten the tune", path, LIMIT >> 20);
    else if (bytes->len == 0)
        error_set(error, "%s: the file is empty; export the tune again", path);
    else
        return g_steal_pointer(&bytes);
    return NULL;
}

static bool read_dump(const char *path, Dump *dump, GError **error) {
    g_autoptr(GByteArray) file = read_unzipped(path, error);
    if (!file)
        return false;
    const size_t magic = MIN(file->len, 4);
    if (memcmp(file->data, "PSG\x1A", magic) == 0)
        return dump_read_psg(path, file->data, file->len, dump, error);
    if (memcmp(file->data, "Vgm ", magic) == 0)
        return dump_read_vgm(path, file->data, file->len, dump, error);
    return FAIL(error, "%s: not a PSG or VGM register dump; export one from the tracker", path);
}

static int32_t frame_at(double seconds) {
    return (int32_t)floor(seconds * TUNE_RATE + 0.45);
}

/* Writes that come close together are one update by the tracker's player, and stay in one frame:
 * to part the two bytes of a period would sound a wrong note. */
static void gather_frames(const Dump *dump, Tune *tune) {
    const double burst_seconds = 0.002;
    TuneFrame now = {.regs[AY_SHAPE] = TUNE_NO_SHAPE};
    double burst = 0;
    guint next = 0;
    for (int32_t frame = 0; frame < tune->count; frame++) {
        for (; next < dump->writes->len; next++) {
            const DumpWrite *write = &g_array_index(dump->writes, DumpWrite, next);
            if (write->time - burst > burst_seconds)
                burst = write->time;
            if (frame_at(burst) > frame)
                break;
            if (write->reg < AY_REGISTERS)
                now.regs[write->reg] = write->value & WIDTHS[write->reg];
        }
        tune->frames[frame] = now;
        now.regs[AY_SHAPE] = TUNE_NO_SHAPE;
    }
}

/* A note too low for the Spectrum's chip goes up by octaves. */
static void scale_period(uint8_t *regs, double ratio, int32_t most) {
    double period = (regs[0] | regs[1] << 8) * ratio;
    while (period > most)
        period /= 2;
    const long rounded = lround(period);
    regs[0] = (uint8_t)rounded;
    regs[1] = (uint8_t)(rounded >> 8);
}

/* Whether the envelope repeats fast enough to be a bass note. */
static bool has_envelope_notes(const Tune *tune) {
    for (int32_t i = 0; i < tune->count; i++) {
        const uint8_t *regs = tune->frames[i].regs;
        if ((regs[AY_SHAPE] & 9) == 8 && regs[AY_ENVELOPE + 1] == 0)
            return true;
    }
    return false;
}

static void convert_clock(Tune *tune, int32_t clock) {
    const double ratio = (double)AY_CLOCK / clock;
    /* The envelope's periods are too coarse to follow a slight change, and would go out of tune
     * with the tones. Such a piece stays as it is, within a quarter of a semitone. */
    if (fabs(ratio - 1) < (has_envelope_notes(tune) ? 0.015 : 0.001))
        return;
    for (int32_t i = 0; i < tune->count; i++) {
        uint8_t *regs = tune->frames[i].regs;
        for (int32_t channel = 0; channel < AY_CHANNELS; channel++)
            scale_period(regs + AY_TONE + 2 * channel, ratio, AY_TONE_MOST);
        scale_period(regs + AY_ENVELOPE, ratio, UINT16_MAX);
        regs[AY_NOISE] = (uint8_t)MIN(lround(regs[AY_NOISE] * ratio), AY_NOISE_MOST);
    }
}

static bool is_silent(const Tune *tune) {
    for (int32_t i = 0; i < tune->count; i++)
        for (int32_t channel = 0; channel < AY_CHANNELS; channel++)
            if (tune->frames[i].regs[AY_VOLUME + channel])
                return false;
    return true;
}

Tune *tune_read(const char *path, TuneOrigin origin, GError **error) {
    g_autoptr(GArray) writes = g_array_new(FALSE, FALSE, sizeof(DumpWrite));
    Dump dump = {
        .writes = writes, .clock = origin.clock ? origin.clock : AY_CLOCK, .rate = origin.rate};
    if (!read_dump(path, &dump, error))
        return NULL;
    if (dump.seconds > TUNE_SECONDS_MOST) {
        error_set(error, "%s: %.0f seconds are past the limit of %d; export one pass of the tune",
                  path, dump.seconds, TUNE_SECONDS_MOST);
        return NULL;
    }
    if (writes->len == 0 || frame_at(dump.seconds) == 0) {
        error_set(error, "%s: the tune is empty: it has nothing for the AY; export it again", path);
        return NULL;
    }
    g_autoptr(Tune) tune = g_new0(Tune, 1);
    tune->count = frame_at(dump.seconds);
    tune->loop = MIN(frame_at(dump.loop), tune->count - 1);
    tune->other_chip = dump.other_chip;
    tune->frames = g_new(TuneFrame, tune->count);
    gather_frames(&dump, tune);
    convert_clock(tune, dump.clock);
    if (is_silent(tune)) {
        error_set(error, "%s: the tune is silent: every volume is 0; unmute it and export it again",
                  path);
        return NULL;
    }
    return g_steal_pointer(&tune);
}

void tune_free(Tune *tune) {
    if (tune)
        g_free(tune->frames);
    g_free(tune);
}
