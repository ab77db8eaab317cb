/* What one comparison did to the places and declarations of its elements, as data that outlives it. */
#pragma once

#include "mine/follow/element.h"

/* An element in one version. */
typedef struct Footing {
    uint64_t place;       /* its path and its ElementId; 0 where it does not exist */
    uint64_t declaration; /* its name, modifiers, types and supertypes, but not its body or annotations */
} Footing;

uint64_t element_place(const Member *member);

typedef struct ElementStep {
    Footing footing[2];
    /* It only went along with its class or its file, so that the step says nothing about the element. */
    bool is_carried;
} ElementStep;

typedef LIST(ElementStep) ElementStepList;

/* A step for each element that was added, removed, declared differently or put elsewhere. */
ElementStepList element_steps(Arena *arena, const Comparison *comparison);
