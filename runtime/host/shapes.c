#include "blit80/canvas.h"
#include "host.h"

#include <stdlib.h>

static void check_pen(uint8_t pen) {
    if (pen > B80_INVERT)
        b80_host_misuse("%d is not a pen; use B80_LIGHT, B80_DARK or B80_INVERT", pen);
}

static void plot(int32_t x, int32_t y, uint8_t pen) {
    if (x < 0 || x >= B80_SCREEN_WIDTH || y < 0 || y >= B80_SCREEN_HEIGHT)
        return;
    if (pen == B80_LIGHT)
        b80_pixel_reset((uint8_t)x, (uint8_t)y);
    else if (pen == B80_DARK)
        b80_pixel_set((uint8_t)x, (uint8_t)y);
    else
        b80_pixel_xor((uint8_t)x, (uint8_t)y);
}

/* Always from the upper end, so that a line can be rubbed out from either. */
void b80_line(int16_t x0, int16_t y0, int16_t x1, int16_t y1, uint8_t pen) {
    if (y1 < y0) {
        b80_line(x1, y1, x0, y0, pen);
        return;
    }
    check_pen(pen);
    const bool steep = y1 - y0 > abs(x1 - x0);
    const int64_t major = steep ? y1 - y0 : abs(x1 - x0);
    const int64_t minor = steep ? abs(x1 - x0) : y1 - y0;
    for (int32_t along = 0; along <= major; along++) {
        const int32_t aside = major ? (int32_t)((along * minor + (major - 1) / 2) / major) : 0;
        const int32_t across = steep ? aside : along;
        plot(x1 < x0 ? x0 - across : x0 + across, y0 + (steep ? along : aside), pen);
    }
}

void b80_fill(int16_t x, int16_t y, int16_t width, int16_t height, uint8_t pen) {
    check_pen(pen);
    for (int32_t down = y < 0 ? 0 : y; down < y + height && down < B80_SCREEN_HEIGHT; down++)
        for (int32_t across = x < 0 ? 0 : x; across < x + width && across < B80_SCREEN_WIDTH;
             across++)
            plot(across, down, pen);
}

void b80_colour(uint8_t column, uint8_t row, uint8_t columns, uint8_t rows, uint8_t colours) {
    for (int32_t y = row; y < row + rows && y < B80_SCREEN_HEIGHT / 8; y++)
        for (int32_t x = column; x < column + columns && x < B80_SCREEN_WIDTH / 8; x++)
            b80_host_screen.attributes[y][x] = colours;
}
