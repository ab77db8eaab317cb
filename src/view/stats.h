/* The text of --stats. */
#pragma once

#include "mine/run/run.h"

void stats_write(GString *out, const RunStats *self);
