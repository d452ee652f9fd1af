/* Shows a full-screen picture until the back button is pressed. */
#include "assets.h"
#include <blit80.h>

int main(void) {
    b80_picture_show(&picture_night);
    while (!(b80_buttons() & B80_BACK))
        b80_wait();
    return 0;
}
