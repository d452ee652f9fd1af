#ifndef BLIT80_INPUT_H
#define BLIT80_INPUT_H

#include <stdbool.h>
#include <stdint.h>

#endif
