#include "import/frames.h"

#include "import/document.h"
#include "import/input.h"
#include "import/map.h"

#include <string.h>

static void tag_clear(void *tag) {
    g_free(((FrameTag *)tag)->name);
}

static Frames *frames_new(Picture *picture) {
    if (!picture)
        return NULL;
    Frames *frames = g_new0(Frames, 1);
    frames->picture = picture;
    frames->frames = g_array_new(FALSE, FALSE, sizeof(Frame));
    frames->tags = g_array_new(FALSE, FALSE, sizeof(FrameTag));
    g_array_set_clear_func(frames->tags, tag_clear);
    return frames;
}

void frames_free(Frames *frames) {
    if (!frames)
        return;
    picture_free(frames->picture);
    g_array_unref(frames->frames);
    g_array_unref(frames->tags);
    g_free(frames);
}

Colour frames_pixel(const Frames *frames, int32_t index, int32_t x, int32_t y) {
    const Frame *frame = &g_array_index(frames->frames, Frame, index);
    x -= frame->left;
    y -= frame->top;
    if (x < 0 || y < 0 || x >= frame->width || y >= frame->height)
        return (Colour){0};
    return *picture_at(frames->picture, frame->x + x, frame->y + y);
}

Frames *frames_from_grid(const char *path, const Options *options, GError **error) {
    int32_t width = options->width, height = options->height;
    g_autoptr(Frames) frames = frames_new(picture_read(path, options, error));
    if (!frames)
        return NULL;
    const Picture *picture = frames->picture;
    frames->width = width ? width : picture->width;
    frames->height = width ? height : picture->height;
    int32_t columns = picture->width / frames->width;
    int32_t count = columns * (picture->height / frames->height);
    if (count == 0 || count > LIMIT_FRAMES) {
        error_set(error,
                  "%s: its %dx%d pixels hold %d frames of %dx%d, and a sheet has 1 to %d; correct "
                  "`size`",
                  path, picture->width, picture->height, count, width, height, LIMIT_FRAMES);
        return NULL;
    }
    for (int32_t i = 0; i < count; i++) {
        Frame frame = {.x = i % columns * frames->width,
                       .y = i / columns * frames->height,
                       .width = frames->width,
                       .height = frames->height};
        g_array_append_val(frames->frames, frame);
    }
    return g_steal_pointer(&frames);
}

/* Aseprite leaves the picture's name out, or gives its path on the artist's own computer. */
static char *aseprite_picture_path(const Document *document) {
    const char *name = document_text(json_object_get(document->root, "meta"), "image");
    if (!*name) {
        int stem = (int)(strrchr(document->path, '.') - document->path);
        return g_strdup_printf("%.*s.png", stem, document->path);
    }
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *path = input_beside(document->path, slashed);
    g_autofree char *base = g_path_get_basename(slashed);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path)
                                                 : input_beside(document->path, base);
}

static void read_frame(const Document *document, const json_t *node, Frames *frames) {
    const json_t *area = json_object_get(node, "frame");
    const json_t *trim = json_object_get(node, "spriteSourceSize");
    const json_t *whole = json_object_get(node, "sourceSize");
    Frame frame = {.x = document_int(document, area, "x", 0, frames->picture->width, -1),
                   .y = document_int(document, area, "y", 0, frames->picture->height, -1),
                   .left = document_int(document, trim, "x", -LIMIT_SIDE, LIMIT_SIDE, 0),
                   .top = document_int(document, trim, "y", -LIMIT_SIDE, LIMIT_SIDE, 0),
                   .duration = document_int(document, node, "duration", 0, INT32_MAX, 100)};
    frame.width = document_int(document, area, "w", 0, frames->picture->width - frame.x, -1);
    frame.height = document_int(document, area, "h", 0, frames->picture->height - frame.y, -1);
    int32_t width = document_int(document, whole, "w", 1, LIMIT_SIDE, frame.width);
    int32_t height = document_int(document, whole, "h", 1, LIMIT_SIDE, frame.height);
    if (document_flag(document, node, "rotated", false))
        document_fail(document, node, "it is rotated; export the sheet without rotation");
    if (!document_ok(document)) {
        char *message = (*document->error)->message;
        (*document->error)->message =
            g_strdup_printf("%s (frame %u)", message, frames->frames->len);
        g_free(message);
    }
    frames->width = MAX(frames->width, width);
    frames->height = MAX(frames->height, height);
    g_array_append_val(frames->frames, frame);
}

static void read_tag(const Document *document, const json_t *node, Frames *frames) {
    int32_t last = (int32_t)frames->frames->len - 1;
    int32_t from = document_int(document, node, "from", 0, last, -1);
    int32_t to = document_int(document, node, "to", from, last, -1);
    const char *direction = document_text(node, "direction");
    bool reverse = g_str_has_suffix(direction, "reverse");
    FrameTag tag = {g_strdup(document_text(node, "name")), reverse ? to : from, reverse ? from : to,
                    g_str_has_prefix(direction, "pingpong")};
    g_array_append_val(frames->tags, tag);
}

Frames *frames_from_aseprite(const char *path, const Options *options, GError **error) {
    g_autoptr(Document) document = document_read(path, error);
    if (!document)
        return NULL;
    json_t *member = json_object_get(document->root, "frames");
    g_autoptr(json_t) list =
        json_is_object(member) ? document_members(document, "frames") : json_incref(member);
    const json_t *tags = json_object_get(json_object_get(document->root, "meta"), "frameTags");
    size_t count = json_array_size(list);
    if (count == 0 || count > LIMIT_FRAMES || json_array_size(tags) > LIMIT_TAGS) {
        document_fail(document, NULL,
                      "it has %zu frames and %zu tags, and a sheet has 1 to %d frames and up to %d "
                      "tags; write it with Aseprite's Export Sprite Sheet",
                      count, json_array_size(tags), LIMIT_FRAMES, LIMIT_TAGS);
        return NULL;
    }
    g_autofree char *picture_path = aseprite_picture_path(document);
    g_autoptr(Frames) frames = frames_new(picture_read(picture_path, options, error));
    if (!frames) {
        g_prefix_error(error, "%s: its picture ", path);
        return NULL;
    }
    frames->timed = true;
    for (size_t i = 0; i < count && document_ok(document); i++)
        read_frame(document, json_array_get(list, i), frames);
    for (size_t i = 0; i < json_array_size(tags) && document_ok(document); i++)
        read_tag(document, json_array_get(tags, i), frames);
    return document_ok(document) ? g_steal_pointer(&frames) : NULL;
}
