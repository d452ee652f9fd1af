/* [sample NAME] and [recording NAME]: the sound that the game stops for. */
#include "features/sound.h"

#include "codegen/ay_sample.h"
#include "codegen/recorder.h"
#include "codegen/speaker.h"
#include "import/recording.h"

#include <math.h>

enum {
    MEMORY_MOST = 128 * 1024,
    /* A smaller gap in memory is not worth a piece. */
    PIECE_LEAST = 2 * AY_TABLE_BYTES,
    /* Kept back when saying what would fit: for the sample's own code, and what alignment wastes.
     */
    ROOM_MARGIN = 400,
    SAMPLE_HEAT = 20, /* enough to get the banks that are never contended */
};

typedef struct {
    SoundNames names;
    const char *key; /* the one that sets its length */
    int32_t rate;
    int32_t count;  /* of samples */
    Audio *audio;   /* NULL for a recording, and for a file too long for any machine */
    bool plain;     /* one channel, with a nibble for its volume */
    int32_t number; /* among the recordings, or -1 */
} Sample;

/* A sample as a machine plays it. */
typedef struct {
    int32_t channels; /* of the AY, or 0 */
    Pulses pulses;
    int32_t grain;  /* the samples' bytes are a multiple of this */
    int32_t prefix; /* bytes before the samples: a table, or a recording's header */
    int32_t size;   /* bytes of samples */
    uint8_t *bytes; /* prefix and samples */
} Encoded;

/* ---- Loading ---- */

static bool load_sample(Build *build, Sample *sample, GError **error) {
    static const char *const FORMATS[] = {"trained", "plain", NULL};
    const Section *section = sample->names.section;
    g_autofree char *path = section_path(section, "file", error);
    if (!path)
        return false;
    int32_t format = nibbles_is_file(path);
    if (!section_choice(section, "format", FORMATS, &format, error))
        return false;
    sample->plain = format == 1;
    const double seconds = nibbles_is_file(path) ? 0 : audio_seconds(path, error);
    if (seconds < 0)
        return false;
    sample->count = (int32_t)MIN(seconds * sample->rate, INT32_MAX / 2);
    if (sample->count / 2 > MEMORY_MOST && !build->native)
        return true;
    Audio *audio = (nibbles_is_file(path) ? nibbles_read : audio_read)(path, sample->rate, error);
    sample->audio = build_keep(build, audio, (GDestroyNotify)audio_free);
    sample->count = audio ? audio->count : 0;
    return audio != NULL;
}

static bool load_recording(Sample *sample, GError **error) {
    int32_t ms = 2000;
    if (!section_int(sample->names.section, "ms", 20, 0xFF00 * 2000 / sample->rate, &ms, error))
        return false;
    sample->count = (int32_t)((int64_t)ms * sample->rate / 1000);
    sample->plain = true;
    return true;
}

static bool load(Build *build, GError **error) {
    static const char *const KINDS[] = {"sample", "recording"};
    build->samples =
        build_keep(build, g_array_new(FALSE, FALSE, sizeof(Sample)), (GDestroyNotify)g_array_unref);
    for (int32_t recording = 0; recording < 2; recording++) {
        const GPtrArray *sections = settings_sections(build->settings, KINDS[recording]);
        for (guint i = 0; i < sections->len; i++) {
            Sample sample = {sound_declare(build, sections->pdata[i], KINDS[recording], "sample"),
                             recording ? "ms" : "file", AUDIO_RATE_DEFAULT,
                             .number = recording ? (int32_t)i : -1};
            if (!section_int(sections->pdata[i], "rate", AUDIO_RATE_LEAST, AUDIO_RATE_MOST,
                             &sample.rate, error) ||
                !(recording ? load_recording(&sample, error) : load_sample(build, &sample, error)))
                return false;
            g_array_append_val(build->samples, sample);
        }
    }
    return true;
}

/* ---- Encoding ---- */

/* Training takes a fifth of a second or more, so a rebuild uses what the last build made. */
static void encode_trained(Build *build, const Sample *sample, Encoded *encoded) {
    const Audio *audio = sample->audio;
    const gsize size = encoded->prefix + encoded->size;
    g_autofree char *sum = g_compute_checksum_for_data(
        G_CHECKSUM_SHA256, (const guchar *)audio->samples, audio->count * sizeof(float));
    const char *key = sound_text(build, "%s %d %s\n", BLIT80_VERSION, sample->rate, sum);
    const char *path =
        sound_text(build, "%s/.work/%s.trained", build->output_dir, sample->names.name);
    g_autofree char *kept = NULL;
    gsize kept_size = 0;
    if (g_file_get_contents(path, &kept, &kept_size, NULL) && kept_size == strlen(key) + size &&
        g_str_has_prefix(kept, key)) {
        memcpy(encoded->bytes, kept + strlen(key), size);
        return;
    }
    Trellis trellis = {0};
    g_autofree uint8_t *nibbles =
        trellis_encode(audio, ay_sample_player(build->target, sample->rate), &trellis);
    ay_sample_table(&trellis, encoded->channels, encoded->bytes);
    nibbles_pack(nibbles, audio->count, true, encoded->bytes + encoded->prefix, encoded->size);
    g_autoptr(GString) file =
        g_string_append_len(g_string_new(key), (const char *)encoded->bytes, (gssize)size);
    /* If this fails, the next build is only slower. */
    g_file_set_contents(path, file->str, (gssize)file->len, NULL);
}

static Encoded encode(Build *build, const Sample *sample) {
    const Target *target = build->target;
    const bool trained = target->has_ay && !sample->plain;
    Encoded encoded = {.channels = trained ? ay_sample_player(target, sample->rate).channels
                                           : target->has_ay,
                       .pulses = pulses_plan(target, sample->rate),
                       .prefix = trained ? AY_TABLE_BYTES : 0};
    encoded.grain = target->has_ay ? 1 : encoded.pulses.samples / 2;
    encoded.size = (sample->count / 2 + encoded.grain - 1) / encoded.grain * encoded.grain;
    if (sample->number >= 0)
        encoded.prefix = RECORDING_HEADER_BYTES;
    encoded.bytes =
        build_keep(build, g_malloc0(encoded.prefix + MIN(encoded.size, 1 << 26)), g_free);
    if (sample->number >= 0)
        recording_header(sample->number, sample->rate, encoded.size, encoded.bytes);
    if (sample->audio && trained) {
        encode_trained(build, sample, &encoded);
    } else if (sample->audio) {
        g_autofree uint8_t *nibbles = sample->plain ? nibbles_plain(sample->audio)
                                                    : pulses_encode(&encoded.pulses, sample->audio);
        nibbles_pack(nibbles, sample->count, false, encoded.bytes + encoded.prefix, encoded.size);
    }
    return encoded;
}

/* ---- For the Z80 ---- */

static Z80 *add_code(Build *build, const char *label, int32_t align) {
    return build_block(build, (BlockSpec){label, "engine", PLACE_FAST, 0, align});
}

/* Adds the loops for a rate, unless an earlier sample did. */
static void add_player(Build *build, GHashTable *added, const Sample *sample,
                       const Encoded *encoded) {
    const char *label = encoded->channels
                            ? sound_text(build, "b80_ay_%d_%d", encoded->channels, sample->rate)
                            : sound_text(build, "b80_pulse_slots_%d", sample->rate);
    if (!g_hash_table_add(added, (gpointer)label))
        return;
    if (encoded->channels)
        ay_sample_write_loops(add_code(build, label, 0), build->target, sample->rate,
                              encoded->channels);
    else
        pulses_write(add_code(build, label, 256), build->target, &encoded->pulses);
}

static bool refuse_length(const Build *build, const Sample *sample, int32_t room, GError **error) {
    const double seconds = MAX(room - ROOM_MARGIN, 0) * 2.0 / sample->rate;
    const bool banks_help = !build->target->banked && build->target->layout == SCREEN_SPECTRUM;
    section_error(
        sample->names.section, sample->key, error,
        "%s lasts %.2f seconds, but %.2f seconds would fit in the memory left at a rate of "
        "%d; shorten it%s%s",
        sample->names.owner, (double)sample->count / sample->rate, floor(100 * seconds) / 100,
        sample->rate, sample->rate > AUDIO_RATE_LEAST ? ", or lower its rate" : "",
        banks_help && sample->number < 0 ? ", or build for zx128" : "");
    return false;
}

static const char *piece_label(Build *build, const Sample *sample, int32_t piece) {
    return sound_text(build, "b80_piece%s_%d", sample->names.label, piece);
}

/* Places the bytes in as many banks as they need, and lists the pieces for the AY's player. */
static bool add_pieces(Build *build, const Sample *sample, const Encoded *encoded, Z80 *list,
                       GError **error) {
    const bool divisible = build->target->banked && sample->number < 0;
    const int32_t total = encoded->prefix + encoded->size;
    for (int32_t piece = 0, done = 0; done < total; piece++) {
        const int32_t room = build_room_most(build, PLACE_BANKED), size = MIN(total - done, room);
        if (done + size < total && (!divisible || size < PIECE_LEAST))
            return refuse_length(build, sample, done + room - encoded->prefix, error);
        const char *label = piece_label(build, sample, piece);
        Z80 *z = build_block(build,
                             (BlockSpec){label, sample->names.owner, PLACE_BANKED, SAMPLE_HEAT, 0});
        if (sample->audio)
            z80_bytes(z, encoded->bytes + done, size);
        else
            z80_space(z, size);
        const int32_t skip = piece ? 0 : encoded->prefix;
        if (encoded->channels)
            ay_sample_write_piece(list, sample->rate, encoded->channels, label, skip, size - skip);
        done += size;
    }
    return true;
}

static void add_recorder(Build *build, const Sample *sample, const Encoded *encoded,
                         const char *label) {
    const char *piece = piece_label(build, sample, 0);
    Z80 *z = build_block(build, (BlockSpec){label, sample->names.owner, PLACE_FAST, 0, 0});
    sound_write_pause(build, z);
    if (build->target->banked)
        z80(z, "ld a,%s_bank; call b80_page_in_tick", piece);
    z80(z, "ld hl,%s+%d", piece, encoded->prefix);
    recorder_write(z, build->target, sample->rate, encoded->size);
    z80_comment(z, "The header, a byte at a time so that this code is not taken for a recording.");
    z80(z, "ld hl,%s", piece);
    for (int32_t i = 0; i < encoded->prefix; i++)
        z80(z, "ld (hl),%d; inc hl", encoded->bytes[i]);
    z80(z, "%s; jp b80_sample_done", build->target->banked ? "xor a; call b80_page_in_tick" : "");
}

/* The TI-86 keeps one interrupt waiting, which counts itself. */
static int32_t ticks_missed(const Target *target, const Sample *sample) {
    const double ticks =
        (double)sample->count / sample->rate * target->clock_hz / target->tick_tstates;
    return (int32_t)MAX(lround(ticks) - (target->first_pixel == 0), 0);
}

static bool generate_sample(Build *build, GHashTable *added, const Sample *sample, GError **error) {
    const Encoded encoded = encode(build, sample);
    add_player(build, added, sample, &encoded);
    const char *recorder =
        sample->number >= 0 ? sound_text(build, "b80_recorder%s", sample->names.label) : "0";
    if (sample->number >= 0)
        add_recorder(build, sample, &encoded, recorder);

    /* The list is read between two samples, so it must be in fast memory. */
    Z80 *z =
        build_block(build, (BlockSpec){sample->names.label, sample->names.owner, PLACE_FAST, 0, 0});
    const char *first = piece_label(build, sample, 0);
    z80(z, "dw %d,1$,%s; 1$:", ticks_missed(build->target, sample) & 0xFFFF, recorder);
    if (!encoded.channels)
        sound_write_pause(build, z);
    if (encoded.channels)
        z80(z, "ld hl,2$; ld de,%s; jp b80_ay_sample; 2$:", encoded.channels > 1 ? first : "0");
    else
        z80(z, "ld hl,%s+%d; ld bc,%d; jp b80_pulses_%d", first, encoded.prefix,
            encoded.size / encoded.grain & 0xFFFF, sample->rate);
    g_autoptr(Z80) list = z80_new();
    if (!add_pieces(build, sample, &encoded, list, error))
        return false;
    if (encoded.channels)
        ay_sample_write_end(list);
    z80_append(z, list);
    build_advise(build, "%s lasts %.2f seconds, and each second less would free %d bytes",
                 sample->names.owner, (double)sample->count / sample->rate, sample->rate / 2);
    return true;
}

static bool generate(Build *build, GError **error) {
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    bool tables = false;
    for (guint i = 0; i < build->samples->len; i++) {
        Sample *sample = &g_array_index(build->samples, Sample, i);
        if (build_uses(build, sample->names.label)) {
            g_ptr_array_add(used, sample);
            tables |= !sample->plain;
        }
    }
    if (used->len && build->target->has_ay)
        ay_sample_write_core(add_code(build, "b80_ay_sample", 0), tables);
    if (tables && build->target->has_ay)
        z80_space(add_code(build, "b80_ay_table", AY_TABLE_BYTES), AY_TABLE_BYTES);
    g_autoptr(GHashTable) added = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < used->len; i++)
        if (!generate_sample(build, added, used->pdata[i], error))
            return false;
    return true;
}

/* ---- For the host ---- */

static bool generate_native(Build *build, G_GNUC_UNUSED GError **error) {
    GString *source = build->source;
    for (guint i = 0; i < build->samples->len; i++) {
        const Sample *sample = &g_array_index(build->samples, Sample, i);
        const Encoded encoded = encode(build, sample);
        const char *bytes = sound_text(build, "b80_bytes%s", sample->names.label);
        g_string_append_printf(source, "static uint8_t %s[] = ", bytes);
        sound_list_bytes(build, encoded.bytes, encoded.prefix + encoded.size);
        g_string_append_printf(source,
                               ";\nconst b80_sample %s = {%d, %d, %d, %s, %d, (const uint16_t[]){",
                               sample->names.name, 2 * encoded.size, sample->rate, encoded.channels,
                               encoded.channels > 1 ? bytes : "0", encoded.pulses.pulses);
        for (int32_t level = 0; level < NIBBLE_LEVELS; level++)
            g_string_append_printf(source, "%d,", encoded.pulses.widths[level]);
        g_string_append_printf(source, "}, %s + %d, %s};\n", bytes, encoded.prefix,
                               sample->number >= 0 ? bytes : "0");
    }
    return true;
}

static const SectionKind SECTIONS[] = {
    {"sample", true, (const char *const[]){"file", "rate", "format", NULL}},
    {"recording", true, (const char *const[]){"ms", "rate", NULL}},
    {0},
};

const Feature SAMPLES_FEATURE = {
    .sections = SECTIONS, .load = load, .generate = generate, .generate_native = generate_native};
