#include "blocks.h"
#include "runs.h"

void b80_runs_animate(void) {
    uint8_t index = b80_runs_layout.first_animated;
    for (const b80_look *look = &b80_looks[index]; index < b80_runs_layout.look_count;
         index++, look++)
        if (look->left >= b80_layout.first_animated_cell ||
            look->right >= b80_layout.first_animated_cell)
            b80_look_paint(look);
    b80_runs_animated = true;
}
