#include "../core/bindings.h"

#define ROW_COUNT 8

uint8_t b80_scan(const b80_binding *bindings) {
    uint8_t held = 0;
    for (uint8_t button = 0; button < B80_BUTTON_COUNT; button++)
        for (uint8_t row = 0; row < ROW_COUNT; row++)
            if (!(bindings[button].select >> row & 1) && (b80_key_row(row) & bindings[button].mask))
                held |= (uint8_t)(1 << button);
    return held;
}
