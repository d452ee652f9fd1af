/* A tune with effects over it, and a chime made by setting the AY directly. */
#include "assets.h"

#include <blit80.h>

static void chime(void) {
    b80_music_stop();
    b80_ay_tone(0, B80_AY_HZ(880));
    b80_ay_mix(0, B80_AY_TONE);
    b80_ay_volume(0, B80_AY_ENVELOPE);
    b80_ay_envelope_ms(B80_AY_FALL, 1500);
}

int main(void) {
    b80_text(0, 8, "Up: jump    Left: coin");
    b80_text(0, 24, "Down: crash");
    b80_text(0, 40, "Fire: chime Start: music");
    b80_music_play(&music_ferry);
    while (!(b80_buttons() & B80_BACK)) {
        if (b80_pressed(B80_UP))
            b80_effect_play(&effect_jump);
        if (b80_pressed(B80_LEFT))
            b80_effect_play(&effect_coin);
        if (b80_pressed(B80_DOWN))
            b80_effect_play(&effect_crash);
        if (b80_pressed(B80_FIRE))
            chime();
        if (b80_pressed(B80_START))
            b80_music_play(&music_ferry);
        b80_wait();
    }
    b80_music_stop();
    return 0;
}
