/* A quick picture adds up costs before it draws. This holds each part of the drawing to its cost.
 */
#ifndef SUPPORT_BUDGETS_H
#define SUPPORT_BUDGETS_H

#include "support/play.h"

/* How often each was seen. */
typedef struct {
    int32_t rows, erasings, sprites, head_starts;
} Budgets;

/* Plays a Spectrum game to its end, and on the host, whose pictures it must show. */
Budgets assert_keeps_to_budgets(const char *dir, const char *target, int32_t frames);

#endif
