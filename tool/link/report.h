/* Says where a game's memory went. */
#ifndef LINK_REPORT_H
#define LINK_REPORT_H

#include "link/plan.h"

/* A bar for each region, and the biggest users. */
void report_memory(GString *out, const Target *target, const Plan *plan, bool colour);
/* Why a plan does not fit: the limit, the excess, the biggest users and what would help. */
void report_overflow(GString *out, const Target *target, const Plan *plan);

#endif
