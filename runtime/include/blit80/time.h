#ifndef BLIT80_TIME_H
#define BLIT80_TIME_H

#include <stdbool.h>
#include <stdint.h>

#endif
