/* Takes one change through the stages to a verdict, as the miner takes it to findings. */
#pragma once

#include "check/verdict.h"
#include "mine/miner.h"

typedef struct CheckRequest {
    const Change *change;
    Snapshot *staged; /* what a commit of the work tree would record, if that differs; or NULL */
    const MineOptions *mining;
    const CheckOptions *options;
} CheckRequest;

/* It is an error if the selection leaves nothing to check. */
bool check_sides(Verdict *out, Arena *arena, const CheckRequest *request, Error *error);
