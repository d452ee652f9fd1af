/* How much stack a program needs, from its functions' frames and what calls what. */
#ifndef LINK_STACK_H
#define LINK_STACK_H

#include "link/program.h"

/* Both are for a program that has been traced. */
int32_t stack_for_game(const Program *program);
int32_t stack_for_ticks(const Program *program);

#endif
