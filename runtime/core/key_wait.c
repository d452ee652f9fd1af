#include "blit80/input.h"
#include "blit80/time.h"

/* Looking only once a frame rides out a key's bounce. */
b80_key b80_key_wait(void) {
    b80_key key;
    do
        b80_wait();
    while (b80_key_any() != B80_KEY_NONE);
    do
        b80_wait();
    while ((key = b80_key_any()) == B80_KEY_NONE);
    return key;
}
