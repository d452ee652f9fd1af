/* A sampled gong: through the AY, the beeper or the link port, whichever the machine has. */
#include "assets.h"

#include <blit80.h>

int main(void) {
    b80_text(0, 8, "Fire strikes the gong");
    b80_sample_play(&sample_gong);
    while (!(b80_buttons() & B80_BACK)) {
        if (b80_pressed(B80_FIRE))
            b80_sample_play(&sample_gong);
        b80_wait();
    }
    return 0;
}
