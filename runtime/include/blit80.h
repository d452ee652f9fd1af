/* blit80: the one header that a game includes. README.md lists the manual's pages. */
#ifndef BLIT80_H
#define BLIT80_H

#include <stdbool.h>
#include <stdint.h>

#include "blit80/canvas.h"
#include "blit80/input.h"
#include "blit80/motion.h"
#include "blit80/picture.h"
#include "blit80/scene.h"
#include "blit80/sound.h"
#include "blit80/sprite.h"
#include "blit80/time.h"

#endif
