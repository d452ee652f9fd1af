#include "host.h"

#include <blit80.h>
#include <string.h>

void b80_picture_show(const b80_picture *picture) {
    if (!picture) {
        b80_host_misuse("b80_picture_show was given a null picture");
        return;
    }
#ifdef B80_TI86
    memcpy(b80_host_screen.bitmap, picture->screen, sizeof b80_host_screen.bitmap);
#else
    for (int y = 0; y < B80_SCREEN_HEIGHT; y++)
        memcpy(b80_host_screen.bitmap[y],
               picture->screen + y / 64 * 2048 + y % 8 * 256 + y / 8 % 8 * 32,
               sizeof b80_host_screen.bitmap[y]);
    memcpy(b80_host_screen.attributes, picture->screen + sizeof b80_host_screen.bitmap,
           sizeof b80_host_screen.attributes);
#endif
}
