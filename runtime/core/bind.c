#include "bindings.h"

void b80_bind(uint8_t buttons, b80_key key) {
    uint8_t row = key >> 3, select = 0xFF, mask = 0;
    if (key < B80_KEY_COUNT) {
        select = (uint8_t) ~(1 << row);
        mask = (uint8_t)(1 << (key & 7));
    }
    /* The key may be down from being chosen, and that is no press of the button. */
    if (b80_key_down(key))
        b80_buttons_held |= buttons;
    for (b80_binding *binding = b80_bindings; buttons; buttons >>= 1, binding++)
        if (buttons & 1) {
            binding->select = select;
            binding->mask = mask;
        }
#ifndef B80_TI86
    if (row == B80_SINCLAIR_1_ROW)
        b80_joysticks &= (uint8_t)~B80_SINCLAIR_1;
    if (row == B80_SINCLAIR_2_ROW)
        b80_joysticks &= (uint8_t)~B80_SINCLAIR_2;
#endif
}
