#include "fit/sheet.h"

#include "base/colour.h"
#include "base/identifier.h"
#include "import/frames.h"
#include "import/input.h"

/* The colours of the chosen frames. */
typedef struct {
    int64_t pixels[256];        /* by luma */
    uint32_t darkest, lightest; /* ranks */
} Census;

static bool is_opaque(Colour colour) {
    return colour.alpha >= 128;
}

/* The frames of the file that the sheet takes, as int32_t. */
static GArray *choose(const char *path, const Frames *frames, const GArray *ranges,
                      GError **error) {
    int32_t count = (int32_t)frames->frames->len;
    int64_t most =
        MIN(LIMIT_FRAMES, LIMIT_SHEET_PIXELS / ((int64_t)frames->width * frames->height));
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (guint i = 0; i < (ranges ? ranges->len : 1); i++) {
        Range range = ranges ? g_array_index(ranges, Range, i) : (Range){0, count - 1};
        if (range.last >= count) {
            error_set(error,
                      "%s: `frames` asks for frame %d, but its %d frames of %dx%d are 0 to %d; "
                      "correct `frames` or `size`",
                      path, range.last, count, frames->width, frames->height, count - 1);
            return NULL;
        }
        for (int32_t index = range.first; index <= range.last; index++)
            g_array_append_val(chosen, index);
        if (chosen->len > most) {
            error_set(error, "%s: a sheet has at most %d frames and %d pixels; set `frames`", path,
                      LIMIT_FRAMES, LIMIT_SHEET_PIXELS);
            return NULL;
        }
    }
    return g_steal_pointer(&chosen);
}

/* The chosen frames, one under another. */
static Picture *gather(const Frames *frames, const GArray *chosen) {
    Picture *strip = picture_new(frames->width, frames->height * (int32_t)chosen->len);
    for (int32_t y = 0; y < strip->height; y++)
        for (int32_t x = 0; x < strip->width; x++)
            *picture_at(strip, x, y) = frames_pixel(
                frames, g_array_index(chosen, int32_t, y / frames->height), x, y % frames->height);
    return strip;
}

/* The luma that parts the pixels into the two most distinct groups (Otsu's method). */
static int32_t best_threshold(const int64_t pixels[256]) {
    double count = 0, sum = 0, dark_count = 0, dark_sum = 0, best = 0;
    int32_t threshold = 128;
    for (int32_t luma = 0; luma < 256; luma++) {
        count += (double)pixels[luma];
        sum += (double)(pixels[luma] * luma);
    }
    for (int32_t luma = 0; luma < 255; luma++) {
        dark_count += (double)pixels[luma];
        dark_sum += (double)(pixels[luma] * luma);
        if (dark_count == 0 || dark_count == count)
            continue;
        double gap = (sum - dark_sum) / (count - dark_count) - dark_sum / dark_count;
        double spread = gap * gap * dark_count * (count - dark_count);
        if (spread > best) {
            best = spread;
            threshold = luma + 1;
        }
    }
    return threshold;
}

/* The rank from which a colour is light. */
static uint32_t light_from(const Colour *pixels, size_t count) {
    Census census = {.darkest = UINT32_MAX};
    for (size_t i = 0; i < count; i++)
        if (is_opaque(pixels[i])) {
            census.pixels[colour_luma(pixels[i])]++;
            census.darkest = MIN(census.darkest, colour_rank(pixels[i]));
            census.lightest = MAX(census.lightest, colour_rank(pixels[i]));
        }
    if (census.darkest != census.lightest && census.darkest >> 24 == census.lightest >> 24)
        return census.lightest;
    return (uint32_t)best_threshold(census.pixels) << 24;
}

static void shade(Sheet *sheet, const Picture *strip, int32_t threshold, GString *note) {
    size_t count = (size_t)strip->width * (size_t)strip->height;
    uint32_t light = threshold ? (uint32_t)threshold << 24 : light_from(strip->pixels, count);
    const Colour *first[SHADE_DARK + 1] = {NULL};
    bool merged = false;
    sheet->shades = g_new0(uint8_t, count);
    for (size_t i = 0; i < count; i++) {
        const Colour *pixel = &strip->pixels[i];
        if (!is_opaque(*pixel))
            continue;
        Shade side = colour_rank(*pixel) >= light ? SHADE_LIGHT : SHADE_DARK;
        sheet->shades[i] = (uint8_t)side;
        if (!first[side])
            first[side] = pixel;
        if (!merged && colour_rgb(*first[side]) != colour_rgb(*pixel)) {
            merged = true;
            g_string_append_printf(note,
                                   "#%06x and #%06x are both %s, as a sprite has two shades (`key` "
                                   "makes a colour transparent; `threshold` moves the divide)",
                                   colour_rgb(*first[side]), colour_rgb(*pixel),
                                   side == SHADE_LIGHT ? "light" : "dark");
        }
    }
}

static void tag_clear(void *data) {
    SheetTag *tag = data;
    g_free(tag->name);
    g_array_unref(tag->frames);
}

/* A tag keeps those of its frames that were chosen, and is dropped with the last of them. */
static GArray *convert_tags(const Frames *frames, const GArray *chosen) {
    GArray *tags = g_array_new(FALSE, FALSE, sizeof(SheetTag));
    g_array_set_clear_func(tags, tag_clear);
    g_autoptr(GHashTable) taken = identifier_set_new();
    g_autofree int32_t *place = g_new0(int32_t, frames->frames->len); /* 1 + its new index */
    for (int32_t i = (int32_t)chosen->len; i > 0; i--)
        place[g_array_index(chosen, int32_t, i - 1)] = i;

    for (guint i = 0; i < frames->tags->len; i++) {
        const FrameTag *source = &g_array_index(frames->tags, FrameTag, i);
        int32_t span = ABS(source->to - source->from);
        int32_t way = source->to < source->from ? -1 : 1;
        g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int32_t));
        for (int32_t step = 0; step <= span || (source->ping_pong && step < 2 * span); step++) {
            int32_t index = place[source->from + way * (span - ABS(span - step))] - 1;
            if (index >= 0)
                g_array_append_val(order, index);
        }
        if (order->len == 0)
            continue;
        g_autofree char *name = identifier_part(source->name);
        SheetTag tag = {g_strdup(identifier_claim(taken, name)), g_steal_pointer(&order)};
        g_array_append_val(tags, tag);
    }
    return tags;
}

static Frames *read_frames(const char *path, const Options *options, GError **error) {
    if (input_is(path, ".aseprite") || input_is(path, ".ase")) {
        error_set(error,
                  "%s: this is Aseprite's own format; use File > Export Sprite Sheet with JSON "
                  "data, and name the .json",
                  path);
        return NULL;
    }
    if (!input_is(path, ".json"))
        return frames_from_grid(path, options, error);
    GError *fault = NULL;
    g_autoptr(Frames) frames = frames_from_aseprite(path, options, &fault);
    if (frames && options->width &&
        (options->width != frames->width || options->height != frames->height))
        error_set(&fault, "%s: its frames are %dx%d, but `size` is %dx%d; leave `size` out", path,
                  frames->width, frames->height, options->width, options->height);
    if (!fault)
        return g_steal_pointer(&frames);
    g_propagate_error(error, fault);
    return NULL;
}

Sheet *sheet_read(const char *path, const Options *options, GError **error) {
    g_autoptr(Frames) frames = read_frames(path, options, error);
    g_autoptr(GArray) chosen = frames ? choose(path, frames, options->frames, error) : NULL;
    if (!chosen)
        return NULL;
    g_autoptr(Picture) strip = gather(frames, chosen);

    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){.width = frames->width,
                     .height = frames->height,
                     .count = (int32_t)chosen->len,
                     .durations = frames->timed ? g_new(int32_t, chosen->len) : NULL,
                     .tags = convert_tags(frames, chosen)};
    for (guint i = 0; frames->timed && i < chosen->len; i++)
        sheet->durations[i] =
            g_array_index(frames->frames, Frame, g_array_index(chosen, int32_t, i)).duration;

    GString *note = g_string_new(NULL);
    shade(sheet, strip, options->threshold, note);
    int32_t right = frames->picture->width % frames->width;
    int32_t below = frames->picture->height % frames->height;
    if (!frames->timed && !options->frames && (right || below))
        g_string_append_printf(note, "%sframes of %dx%d leave %d pixels at the right and %d below",
                               note->len ? "; " : "", frames->width, frames->height, right, below);
    sheet->note = g_string_free(note, note->len == 0);
    return sheet;
}

Sheet *sheet_load(const Section *section, GError **error) {
    g_auto(Options) options = {0};
    g_autofree char *path = section_path(section, "file", error);
    if (!path || !options_from_section(&options, section, error))
        return NULL;
    return sheet_read(path, &options, error);
}

void sheet_free(Sheet *sheet) {
    if (!sheet)
        return;
    g_free(sheet->shades);
    g_free(sheet->durations);
    g_array_unref(sheet->tags);
    g_free(sheet->note);
    g_free(sheet);
}
