#include "blit80/input.h"

bool b80_key_down(b80_key key) {
    return key < B80_KEY_COUNT && (b80_key_row(key >> 3) & (uint8_t)(1 << (key & 7)));
}
