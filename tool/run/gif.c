/* Each image holds only the rectangle that changed, and lasts until the next change. */
#include "run/gif.h"

#include <gif_lib.h>
#include <string.h>

enum { FRAME_CENTISECONDS = 2, LONGEST_DELAY = 65534, PALETTE_BITS = 4 };

typedef struct {
    int32_t left, top, right, bottom;
} Box;

struct Gif {
    GifFileType *file;
    GByteArray *bytes;
    bool border;
    int32_t width, height, scale;
    /* The image that waits to learn its delay, what it changes, and room for the next. */
    uint8_t *waiting, *next;
    Box changed;
    int32_t delay;
};

static int keep_bytes(GifFileType *file, const GifByteType *bytes, int count) {
    g_byte_array_append(file->UserData, bytes, count);
    return count;
}

static void write_header(Gif *gif, const Target *target) {
    Colour palette[PALETTE_SIZE];
    GifColorType colours[PALETTE_SIZE];
    frame_palette(target, palette);
    for (int32_t i = 0; i < PALETTE_SIZE; i++)
        colours[i] = (GifColorType){palette[i].red, palette[i].green, palette[i].blue};
    ColorMapObject map = {PALETTE_SIZE, PALETTE_BITS, false, colours};
    EGifSetGifVersion(gif->file, true);
    EGifPutScreenDesc(gif->file, gif->width * gif->scale, gif->height * gif->scale, 8, 0, &map);
    const char application[] = "NETSCAPE2.0";
    const uint8_t loop_for_ever[] = {1, 0, 0};
    EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif->file, sizeof application - 1, application);
    EGifPutExtensionBlock(gif->file, sizeof loop_for_ever, loop_for_ever);
    EGifPutExtensionTrailer(gif->file);
}

Gif *gif_new(const Target *target, bool border, int32_t scale) {
    Gif *gif = g_new0(Gif, 1);
    gif->border = border;
    gif->scale = scale;
    frame_size(target, border, &gif->width, &gif->height);
    gif->waiting = g_malloc0(gif->width * gif->height);
    gif->next = g_malloc0(gif->width * gif->height);
    gif->bytes = g_byte_array_new();
    gif->file = EGifOpen(gif->bytes, keep_bytes, NULL);
    write_header(gif, target);
    return gif;
}

void gif_free(Gif *gif) {
    if (!gif)
        return;
    if (gif->file)
        EGifCloseFile(gif->file, NULL);
    g_byte_array_unref(gif->bytes);
    g_free(gif->waiting);
    g_free(gif->next);
    g_free(gif);
}

static void write_waiting(Gif *gif) {
    if (!gif->delay)
        return;
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, gif->delay, NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE,
                     (int)EGifGCBToExtension(&control, extension), extension);
    Box box = gif->changed;
    int32_t scale = gif->scale, width = (box.right - box.left) * scale;
    EGifPutImageDesc(gif->file, box.left * scale, box.top * scale, width,
                     (box.bottom - box.top) * scale, false, NULL);
    g_autofree uint8_t *line = g_malloc(width);
    for (int32_t y = box.top; y < box.bottom; y++) {
        uint8_t *pixels = gif->waiting + y * gif->width + box.left;
        for (int32_t x = 0; scale > 1 && x < width; x++)
            line[x] = pixels[x / scale];
        for (int32_t i = 0; i < scale; i++)
            EGifPutLine(gif->file, scale > 1 ? line : pixels, width);
    }
    gif->delay = 0;
}

/* Empty when nothing has changed. */
static Box find_change(const Gif *gif) {
    Box box = {gif->width, gif->height, 0, 0};
    for (int32_t y = 0; y < gif->height; y++) {
        const uint8_t *before = gif->waiting + y * gif->width, *after = gif->next + y * gif->width;
        if (memcmp(before, after, gif->width) == 0)
            continue;
        int32_t left = 0, right = gif->width;
        while (left < box.left && before[left] == after[left])
            left++;
        while (right > box.right && before[right - 1] == after[right - 1])
            right--;
        box = (Box){left, MIN(box.top, y), right, y + 1};
    }
    return box;
}

void gif_add(Gif *gif, const Frame *frame) {
    frame_render(frame, gif->border, gif->next);
    bool whole = !gif->delay || gif->delay == LONGEST_DELAY;
    Box changed = whole ? (Box){0, 0, gif->width, gif->height} : find_change(gif);
    if (changed.bottom) {
        write_waiting(gif);
        memcpy(gif->waiting, gif->next, gif->width * gif->height);
        gif->changed = changed;
    }
    gif->delay += FRAME_CENTISECONDS;
}

bool gif_write(Gif *gif, const char *path, GError **error) {
    write_waiting(gif);
    EGifCloseFile(g_steal_pointer(&gif->file), NULL);
    return g_file_set_contents(path, (const char *)gif->bytes->data, gif->bytes->len, error);
}
