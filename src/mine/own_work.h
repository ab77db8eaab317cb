/* Tells what a merge did itself from what its branches did. */
#pragma once

#include "detect/analysis.h"

/* A merge that had conflicts is analysed twice, against each way to settle them. What only one analysis
 * finds was done on a branch, so this drops from `own` whatever `rival` lacks. */
void keep_own_work(Analysis *own, const Analysis *rival);
