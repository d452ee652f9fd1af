/* A parrot: it listens to the EAR socket for two seconds, and repeats what it heard. */
#include "assets.h"

#include <blit80.h>

static void parrot(void) {
    b80_text(0, 24, "Listening");
    b80_sample_record(&recording_voice);
    b80_text(0, 24, "Repeating");
    b80_sample_play(&recording_voice);
    b80_text(0, 24, "         ");
}

int main(void) {
    b80_text(0, 8, "Fire listens again");
    parrot();
    while (!(b80_buttons() & B80_BACK)) {
        if (b80_pressed(B80_FIRE))
            parrot();
        b80_wait();
    }
    return 0;
}
