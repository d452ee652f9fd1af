#include "../core/shapes.h"

#include "blit80/canvas.h"
#include "host.h"

static void plot(int32_t x, int32_t y, uint8_t pen) {
    if (pen == B80_LIGHT)
        b80_pixel_reset((uint8_t)x, (uint8_t)y);
    else if (pen == B80_DARK)
        b80_pixel_set((uint8_t)x, (uint8_t)y);
    else
        b80_pixel_xor((uint8_t)x, (uint8_t)y);
}

static void check_pen(uint8_t pen) {
    if (pen > B80_INVERT)
        b80_host_misuse("%d is not a pen; use B80_LIGHT, B80_DARK or B80_INVERT", pen);
}

void b80_line_inside(const b80_line_run *run) {
    check_pen(run->pen);
    int32_t error = run->error;
    int32_t aside = 0;
    for (int32_t along = 0; along < (run->count ? run->count : 256); along++) {
        const int32_t across = run->steep ? aside : along;
        plot(run->leftwards ? run->x - across : run->x + across,
             run->y + (run->steep ? along : aside), run->pen);
        error -= run->minor;
        if (error < 0) {
            error += run->major;
            aside++;
        }
    }
}

void b80_fill_inside(const b80_area *area) {
    check_pen(area->pen);
    for (int32_t y = area->top; y < area->top + area->lines; y++)
        for (int32_t x = area->left; x <= area->right; x++)
            plot(x, y, area->pen);
}

void b80_colour_inside(const b80_cells *cells) {
    for (int32_t row = 0; row < cells->rows; row++)
        for (int32_t column = 0; column < cells->columns; column++)
            b80_host_screen.attributes[cells->first / 32 + row][cells->first % 32 + column] =
                cells->colours;
}
