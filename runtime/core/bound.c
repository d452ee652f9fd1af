#include "bindings.h"

static uint8_t lowest_bit(uint8_t bits) {
    uint8_t index = 0;
    for (; !(bits & 1); bits >>= 1)
        index++;
    return index;
}

b80_key b80_bound(uint8_t button) {
    if (!button)
        return B80_KEY_NONE;
    const b80_binding *binding = &b80_bindings[lowest_bit(button)];
    if (!binding->mask)
        return B80_KEY_NONE;
    return (b80_key)(lowest_bit((uint8_t)~binding->select) * 8 + lowest_bit(binding->mask));
}
