/* Shows each button's key, and lights it while it is held. START chooses a new key for FIRE. */
#include <blit80.h>

#define LINE 8
#define KEY_X (B80_SCREEN_WIDTH / 4)

static const char *const NAMES[] = {"RIGHT", "LEFT",  "DOWN",  "UP",
                                    "FIRE",  "FIRE2", "START", "BACK"};

static void show_buttons(uint8_t buttons) {
    for (uint8_t i = 0; i < 8; i++) {
        uint8_t button = (uint8_t)(1 << i), y = i * LINE;
        if (!(buttons & button))
            continue;
        b80_text_pen(b80_held(button) ? B80_LIGHT : B80_DARK);
        b80_text(0, y, NAMES[i]);
        b80_text(KEY_X, y, b80_key_name(b80_bound(button)));
    }
}

static void choose_fire_key(void) {
    b80_clear();
    b80_text_pen(B80_DARK);
    b80_text(0, 0, "PRESS A KEY FOR FIRE");
    b80_bind(B80_FIRE, b80_key_wait());
    b80_clear();
    show_buttons(B80_ANY);
}

int main(void) {
    show_buttons(B80_ANY);
    for (;;) {
        b80_wait();
        uint8_t before = b80_held(B80_ANY);
        show_buttons(b80_buttons() ^ before); /* those that changed */
        if (b80_pressed(B80_START))
            choose_fire_key();
    }
}
