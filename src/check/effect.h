/* What evaluating code may do. State falls into parts, each with a bit for reading it and one for writing it:
 * the world outside, the contents of arrays and of libraries' objects, and the project's fields, which share
 * the other parts by their names. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Effects;

enum {
    STATE_PARTS = 30,
    FIELD_PARTS = STATE_PARTS - 2
};

#define EFFECT_THROWS UINT64_C(1)  /* it may fail, or never end */
#define EFFECT_CHECKS UINT64_C(2)  /* it may fail on purpose */
#define EFFECT_ASSIGNS UINT64_C(4) /* it writes a local */
#define EFFECT_FRESH UINT64_C(8)   /* it may give another value each time, as `new` does */

#define READS_WORLD UINT64_C(16)
#define READS_CONTENTS (READS_WORLD << 1)
#define EFFECT_READS (((UINT64_C(1) << STATE_PARTS) - 1) * READS_WORLD)
#define READS_OBJECTS (EFFECT_READS & ~READS_WORLD)

#define WRITING(reads) ((reads) << STATE_PARTS)
/* Writing every part, as unknown code may. */
#define EFFECT_ACTS WRITING(EFFECT_READS)

static inline Effects reads_field(uint64_t name)
{
    return READS_CONTENTS << (1 + name % FIELD_PARTS);
}

/* Whether one may write what the other reads or writes. */
static inline bool effects_interfere(Effects a, Effects b)
{
    return ((a & (b | WRITING(b & EFFECT_READS))) | (b & WRITING(a & EFFECT_READS))) & EFFECT_ACTS;
}
