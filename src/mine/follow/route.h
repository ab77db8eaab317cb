/* The way from one commit to another, with the steps that elements took along it. Where the first is no
 * ancestor of the second, it leads back to what they share, and then forwards. Tests are left out. */
#pragma once

#include "mine/follow/steps.h"
#include "mine/miner.h"

typedef struct RouteRequest {
    Repo *repo;
    ContentId ends[2];
    const MineOptions *options;
    unsigned jobs;
    void (*show_progress)(void *context, uint32_t done, uint32_t total);
    void *context;
} RouteRequest;

typedef struct Route {
    Arena *arena;
    IdList commits;    /* in the order in which it passes them */
    Table steps[2];    /* RouteSteps, by their place on that side */
    TextList warnings; /* where elements may have been lost from sight */
} Route;

typedef struct RouteStep {
    ElementStep step;
    uint32_t commit; /* an index into `commits` */
    bool is_merge;
} RouteStep;

bool route_find(Route *out, Arena *arena, const RouteRequest *request, Error *error);
/* The steps between the two ends alone, for elements that no commit hands on, as when a class is copied in
 * one and removed in another. */
bool route_find_direct(Route *out, Arena *arena, const RouteRequest *request, Error *error);
