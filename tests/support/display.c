#include "support/display.h"

#include "support/check.h"

#include <X11/XWDFile.h>

Display *display_start(const char *dir, int32_t width, int32_t height) {
    Display *display = g_new0(Display, 1);
    display->dir = g_strdup(dir);
    g_autofree char *screen = g_strdup_printf("%dx%dx24", width, height);
    display->server = process_start(dir, NULL,
                                    LIST("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                                         "-nocursor", "-fbdir", ".", "-screen", "0", screen));
    g_autoptr(GRegex) number = g_regex_new("^(\\d+)\n", G_REGEX_MULTILINE, 0, NULL);
    for (int32_t waits = 0; !display->setting; patience(&waits, "Xvfb")) {
        g_autofree char *output = process_output(display->server);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(number, output, 0, &match))
            display->setting = g_match_info_expand_references(match, "DISPLAY=:\\1", NULL);
    }
    /* With no window manager, keys go to the window under the pointer. */
    g_free(process_run(dir, LIST(display->setting), LIST("xdotool", "mousemove", "50", "50")));
    return display;
}

void display_stop(Display *display) {
    g_subprocess_send_signal(display->server, SIGTERM);
    process_finish(display->server, NULL);
    g_free(display->dir);
    g_free(display->setting);
    g_free(display);
}

/* Xvfb keeps its screen in a file, in xwd's format. */
Picture *display_grab(const Display *display) {
    g_autofree char *path = g_build_filename(display->dir, "Xvfb_screen0", NULL);
    g_autofree char *file = NULL;
    if (!g_file_get_contents(path, &file, NULL, NULL))
        FAIL_TEST("Xvfb did not write %s", path);
    const XWDFileHeader *header = (const void *)file;
    Picture *picture =
        picture_new(GINT32_FROM_BE(header->pixmap_width), GINT32_FROM_BE(header->pixmap_height));
    const uint32_t *pixels = (const void *)(file + GUINT32_FROM_BE(header->header_size) +
                                            GUINT32_FROM_BE(header->ncolors) * sz_XWDColor);
    for (int32_t i = 0; i < picture->width * picture->height; i++)
        picture->pixels[i] = (Colour){(uint8_t)(pixels[i] >> 16), (uint8_t)(pixels[i] >> 8),
                                      (uint8_t)pixels[i], 255};
    return picture;
}

void display_key(const Display *display, const char *command, const char *key) {
    g_free(process_run(display->dir, LIST(display->setting), LIST("xdotool", command, key)));
}
