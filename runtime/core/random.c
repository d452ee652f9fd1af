#include "blit80/motion.h"

static uint16_t state = 1;

/* Marsaglia's xorshift. These three shifts give the full period, and suit an 8-bit processor. */
uint16_t b80_random(void) {
    uint8_t low = (uint8_t)state, high = (uint8_t)(state >> 8);
    high ^= (uint8_t)(state >> 1); /* state ^= state << 7 */
    low ^= (uint8_t)(low << 7);
    low ^= high >> 1; /* state ^= state >> 9 */
    high ^= low;      /* state ^= state << 8 */
    state = (uint16_t)(high << 8 | low);
    return state;
}

void b80_random_seed(uint16_t seed) {
    state = seed ? seed : 1;
}
