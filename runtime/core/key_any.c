#include "blit80/input.h"

b80_key b80_key_any(void) {
    for (b80_key key = 0; key < B80_KEY_COUNT; key += 8) {
        uint8_t down = b80_key_row(key >> 3);
        if (down) {
            for (; !(down & 1); down >>= 1)
                key++;
            return key;
        }
    }
    return B80_KEY_NONE;
}
