#include "bindings.h"

#ifdef B80_HOST
#include "../host/host.h"
#endif

uint8_t b80_buttons_held, b80_buttons_pressed;
uint8_t b80_joysticks = B80_KEMPSTON | B80_SINCLAIR_1;

#ifdef B80_TI86

b80_binding b80_bindings[B80_BUTTON_COUNT] = {
    B80_BINDING(B80_KEY_RIGHT), B80_BINDING(B80_KEY_LEFT), B80_BINDING(B80_KEY_DOWN),
    B80_BINDING(B80_KEY_UP),    B80_BINDING(B80_KEY_2ND),  B80_BINDING(B80_KEY_ALPHA),
    B80_BINDING(B80_KEY_ENTER), B80_BINDING(B80_KEY_EXIT)};

#else

b80_binding b80_bindings[B80_BUTTON_COUNT] = {B80_BINDING(B80_KEY_P),     B80_BINDING(B80_KEY_O),
                                              B80_BINDING(B80_KEY_A),     B80_BINDING(B80_KEY_Q),
                                              B80_BINDING(B80_KEY_SPACE), B80_BINDING(B80_KEY_M),
                                              B80_BINDING(B80_KEY_ENTER), B80_BINDING(B80_KEY_X)};

static const b80_binding SINCLAIR_1[B80_BUTTON_COUNT] = {B80_BINDING(B80_KEY_7),
                                                         B80_BINDING(B80_KEY_6),
                                                         B80_BINDING(B80_KEY_8),
                                                         B80_BINDING(B80_KEY_9),
                                                         B80_BINDING(B80_KEY_0),
                                                         B80_UNBOUND,
                                                         B80_UNBOUND,
                                                         B80_UNBOUND};

static const b80_binding SINCLAIR_2[B80_BUTTON_COUNT] = {B80_BINDING(B80_KEY_2),
                                                         B80_BINDING(B80_KEY_1),
                                                         B80_BINDING(B80_KEY_3),
                                                         B80_BINDING(B80_KEY_4),
                                                         B80_BINDING(B80_KEY_5),
                                                         B80_UNBOUND,
                                                         B80_UNBOUND,
                                                         B80_UNBOUND};

#endif

uint8_t b80_buttons(void) {
#ifdef B80_HOST
    b80_host_buttons_read();
#endif
    uint8_t held = b80_scan(b80_bindings);
#ifndef B80_TI86
    if (b80_joysticks & B80_KEMPSTON)
        held |= b80_kempston();
    /* One look at the row spares an idle joystick its scan. */
    if ((b80_joysticks & B80_SINCLAIR_1) && b80_key_row(B80_SINCLAIR_1_ROW))
        held |= b80_scan(SINCLAIR_1);
    if ((b80_joysticks & B80_SINCLAIR_2) && b80_key_row(B80_SINCLAIR_2_ROW))
        held |= b80_scan(SINCLAIR_2);
#endif
    b80_buttons_pressed = held & (uint8_t)~b80_buttons_held;
    b80_buttons_held = held;
    return held;
}
