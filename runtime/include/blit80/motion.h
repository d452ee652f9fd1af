#ifndef BLIT80_MOTION_H
#define BLIT80_MOTION_H

#include <stdbool.h>
#include <stdint.h>

#endif
