/* A quick picture is drawn on the visible screen, ahead of the beam. It starts in one of three
 * ways:
 *
 *   at the interrupt
 *   early       as soon as the beam has left the screen, with what is sure to be done by then
 *   head start  earlier still, with the top rows just behind the beam, which takes another frame
 *
 *   budget.c  the time that each has     quick.c  the choice     start.c  the drawing */
#ifndef CODEGEN_SCENE_QUICK_H
#define CODEGEN_SCENE_QUICK_H

#include "codegen/scene/scene.h"

/* budget.c. All is in units, as scene.h has them. */
/* Of one sprite, in 256ths. */
int32_t budget_erasing(const Scene *scene);
/* From the interrupt until the beam reaches the window. */
int32_t budget_lead(const Scene *scene);
/* For erasing and rows before the interrupt. */
int32_t budget_gap(const Scene *scene);
int32_t budget_head_gap(const Scene *scene, int32_t rows);
/* The earliest time at which the beam has passed all that a head start of so many rows draws. */
int32_t budget_head_time(const Scene *scene, int32_t rows);
enum { EARLY_ROWS_UNITS = 2 }; /* to start and end them, and for rounding */

typedef enum { START_AT_TICK, START_EARLY, START_AHEAD } Start;
/* With every sprite to erase: the T-states that rows have before the interrupt, and the most rows;
 * and those that the rest has until the beam reaches the window. */
typedef struct {
    int32_t room, rows;
    int32_t lead;
} Budget;
Budget budget_of(const Scene *scene, Start start);
/* For a step whose rows take so many T-states. */
bool budget_needs_early(const Scene *scene, int32_t rows);

/* start.c */
void start_emit(const Scene *scene);

#endif
