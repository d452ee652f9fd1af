#include "import/png_file.h"

#include "import/input.h"

#include <png.h>
#include <string.h>

typedef struct {
    const char *path;
    GError **error;
    const char *next;
    size_t left;
    Picture *picture;
} Reader;

static void on_error(png_structp png, const char *message) {
    const Reader *reader = png_get_error_ptr(png);
    error_set(reader->error, "%s: this is not a valid PNG (%s); export it again as PNG",
              reader->path, message);
    png_longjmp(png, 1);
}

/* libpng warns only of chunks that do not affect the pixels. */
static void on_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *message) {
}

static void on_read(png_structp png, png_bytep bytes, size_t count) {
    Reader *reader = png_get_io_ptr(png);
    if (count > reader->left)
        png_error(png, "it ends early");
    memcpy(bytes, reader->next, count);
    reader->next += count;
    reader->left -= count;
}

static bool decode(png_structp png, png_infop info, Reader *reader) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, reader, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours give a clearer message */
    png_read_info(png, info);
    reader->picture = input_picture(reader->path, png_get_image_width(png, info),
                                    png_get_image_height(png, info), reader->error);
    if (!reader->picture)
        return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        for (int32_t y = 0; y < reader->picture->height; y++)
            png_read_row(png, (png_bytep)picture_at(reader->picture, 0, y), NULL);
    return true;
}

Picture *png_file_read(const char *path, GError **error) {
    Reader reader = {.path = path, .error = error};
    g_autofree char *contents = input_read(path, &reader.left, error);
    if (!contents)
        return NULL;
    reader.next = contents;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!decode(png, info, &reader))
        g_clear_pointer(&reader.picture, picture_free);
    png_destroy_read_struct(&png, &info, NULL);
    return reader.picture;
}

static bool encode(const char *path, png_image image, const void *pixels, const Colour *palette,
                   GError **error) {
    image.version = PNG_IMAGE_VERSION;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree char *bytes = g_malloc(size);
    if (!png_image_write_to_memory(&image, bytes, &size, 0, pixels, 0, palette))
        return FAIL(error, "%s: %s", path, image.message);
    return g_file_set_contents(path, bytes, (gssize)size, error);
}

bool png_file_write(const char *path, const Picture *picture, GError **error) {
    png_image image = {
        .width = picture->width, .height = picture->height, .format = PNG_FORMAT_RGBA};
    return encode(path, image, picture->pixels, NULL, error);
}

bool png_file_write_indexed(const char *path, int32_t width, int32_t height, const uint8_t *indices,
                            const Colour palette[16], GError **error) {
    png_image image = {.width = width,
                       .height = height,
                       .format = PNG_FORMAT_RGBA_COLORMAP,
                       .flags = PNG_IMAGE_FLAG_FAST,
                       .colormap_entries = 16};
    return encode(path, image, indices, palette, error);
}
