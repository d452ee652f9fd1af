#include "blit80/motion.h"

/* Draws just enough bits, until they fall under the limit: even, and quicker than dividing. */
uint8_t b80_random_below(uint8_t limit) {
    if (!limit)
        return 0;
    uint8_t most = limit - 1, mask = 0, number;
    while (mask < most)
        mask = (uint8_t)(mask << 1 | 1);
    do
        number = (uint8_t)b80_random() & mask;
    while (number > most);
    return number;
}
