#include "blit80/canvas.h"
#include "shapes.h"

void b80_fill(int16_t x, int16_t y, int16_t width, int16_t height, uint8_t pen) {
    static b80_area area;
    if (width <= 0 || height <= 0 || x >= B80_SCREEN_WIDTH || y >= B80_SCREEN_HEIGHT)
        return;
    /* One past the end; no sum of a place on the screen and a length can wrap unsigned. */
    uint16_t right = (uint16_t)x + (uint16_t)width;
    uint16_t bottom = (uint16_t)y + (uint16_t)height;
    if ((x < 0 && (int16_t)right <= 0) || (y < 0 && (int16_t)bottom <= 0))
        return;
    area.pen = pen;
    area.left = x < 0 ? 0 : (uint8_t)x;
    area.top = y < 0 ? 0 : (uint8_t)y;
    area.right = (uint8_t)(right > B80_SCREEN_WIDTH ? B80_SCREEN_WIDTH - 1 : right - 1);
    area.lines = (uint8_t)((bottom > B80_SCREEN_HEIGHT ? B80_SCREEN_HEIGHT : bottom) - area.top);
    b80_fill_inside(&area);
}
