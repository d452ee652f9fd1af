/* A program cut into pieces, each with its place in memory. */
#ifndef LINK_PLAN_H
#define LINK_PLAN_H

#include "link/program.h"

/* A stretch of memory that start-up fills with one value. */
typedef struct {
    int32_t bank, address, size, value;
} Fill;

typedef struct {
    GArray *pieces; /* Piece; one for each block of the program comes first */
    GArray *fills;  /* Fill */
    bool spills;    /* part of it is loaded from a second variable */
    bool fits;
} Plan;

Plan *plan_new(Program *program);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* NULL when there is none. */
const Piece *plan_find(const Plan *plan, const char *label);

/* The largest block that could be added. Unless `most`, a game that does not spill must stay so. */
int32_t plan_room(Program *program, Place place, bool most);

#endif
