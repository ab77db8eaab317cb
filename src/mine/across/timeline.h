/* A ledger, indexed: what happened to each method, and which versions are alike. It answers where a new
 * method may have come from. */
#pragma once

#include "mine/across/across.h"

typedef struct Event Event;
typedef LIST(Event *) EventList;
typedef struct Code Code;

typedef struct AlikeCode {
    const Code *code;
    uint32_t similarity;
} AlikeCode;

/* One distinct sequence of tokens. */
struct Code {
    const char *text;
    const Language *language;
    uint32_t number;       /* of its feature set */
    LIST(AlikeCode) alike; /* by number; itself too */
    EventList events;      /* those that leave it in a place, or remove it for good; in order */
};

struct Event {
    const MethodChange *change;
    uint32_t commit;      /* its place in the ledger */
    Code *before, *after; /* NULL where that side is missing or short */
    EventList *place;     /* all events of this method in this class and file, in order */
    /* Within one commit a method may be moved, renamed or given other parameters. That is a removal and an
     * addition here, but neither a death nor a birth. */
    const Event *successor; /* of a removal */
    bool has_predecessor;   /* of an addition */
};

/* An earlier method that a new one is like. */
typedef struct Forerunner {
    const Event *seen;  /* the last that happened to it before the birth */
    const Event *death; /* its removal, before or after the birth, or NULL if it lives on beside the copy */
    uint32_t similarity;
    bool is_revival; /* it was removed from the very class that the new one is in */
} Forerunner;

enum {
    MOST_ORIGINS = 3
};

typedef struct Birth {
    const Event *event;
    Forerunner origins[MOST_ORIGINS]; /* the likeliest first */
    uint32_t origin_count;            /* at least one */
    bool is_common;                   /* several classes have had a method like it, under its name */
} Birth;

typedef LIST(Birth) BirthList;

/* The births that have an origin, in the ledger's order. Fails as across_find does. */
bool timeline_births(BirthList *out, Arena *arena, const Ledger *ledger, const AcrossMeans *means,
                     Error *error);

/* The method as the event leaves it, or as it was when the event removed it. */
static inline const MethodVersion *event_version(const Event *self)
{
    return self->change->after ? self->change->after : self->change->before;
}
