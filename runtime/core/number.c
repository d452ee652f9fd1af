#include "blit80/canvas.h"

enum { MOST_DIGITS = 10 };

static char text[MOST_DIGITS + 1];
static uint16_t left;

/* Subtracting is several times faster than the Z80's division. */
static char take_digit(uint16_t unit) {
    char digit = '0';
    uint16_t value = left;
    for (; value >= unit; value -= unit)
        digit++;
    left = value;
    return digit;
}

int16_t b80_number(int16_t x, int16_t y, uint16_t value, uint8_t digits) {
    left = value;
    text[5] = take_digit(10000);
    text[6] = take_digit(1000);
    text[7] = take_digit(100);
    text[8] = take_digit(10);
    text[9] = (char)('0' + left);
    uint8_t count = value >= 10000 ? 5 : value >= 1000 ? 4 : value >= 100 ? 3 : value >= 10 ? 2 : 1;
    if (digits > count)
        count = digits < MOST_DIGITS ? digits : MOST_DIGITS;
    for (uint8_t i = MOST_DIGITS - count; i < 5; i++)
        text[i] = '0';
    return b80_text(x, y, text + MOST_DIGITS - count);
}
