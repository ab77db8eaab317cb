/* Tells which versions in a history belong to one method, by following it through moves, renames and changes
 * of signature. It is given the commits in order. */
#pragma once

#include "mine/method_changes.h"
#include "similar/sets.h"

/* A version that a commit puts in a place. */
typedef struct Arrival {
    MethodVersion version;
    FeatureSet features; /* empty if it is too short */
    uint32_t method;     /* its number, once it has been followed */
} Arrival;

/* A version that a commit takes from a place. */
typedef struct Departure {
    uint64_t place, code;
} Departure;

typedef LIST(Arrival *) ArrivalList;
typedef LIST(Departure) DepartureList;

/* Zero all but `method_count` to begin. It keeps the arrivals, so they must outlast it. */
typedef struct Lineage {
    uint32_t method_count; /* the next method's number */
    Arena arena;
    Table places; /* each with the latest arrival there */
    Table settled_places, settled_methods;
} Lineage;

void lineage_follow(Lineage *self, ArrivalList arrivals, DepartureList departures);
/* For a method at the end of the history. False if that place has been settled before. */
bool lineage_settle(Lineage *self, Arrival *arrival);
void lineage_release(Lineage *self);
