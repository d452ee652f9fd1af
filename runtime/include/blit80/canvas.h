#ifndef BLIT80_CANVAS_H
#define BLIT80_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

#endif
