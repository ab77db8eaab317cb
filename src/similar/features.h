/* Turns source text into what the join compares: the set of its token trigrams, hashed. Only the lexer is
 * used, so any fragment will do, and comments and layout count for nothing. Texts are as the lexer takes
 * them: see model/language.h. */
#pragma once

#include "model/language.h"
#include "similar/sets.h"

/* The set lives in `arena`. Fewer than three tokens make one feature, and no tokens none. */
FeatureSet features_of(Arena *arena, const Language *language, const char *text, uint32_t *token_count);

typedef struct MethodDigest {
    uint64_t code;       /* hash of all its tokens */
    uint64_t parameters; /* hash of those in the brackets after its name */
    uint32_t token_count;
    uint32_t length; /* of what was written */
} MethodDigest;

/* Also writes the trigram that each token ends, and unless `out` is NULL the tokens themselves, without
 * comments and needless layout. Neither takes more items than the member has bytes. */
MethodDigest method_digest(char *out, uint32_t *trigrams, const Member *method);
/* As features_of, from those trigrams. */
FeatureSet features_of_trigrams(Arena *arena, const uint32_t *trigrams, uint32_t token_count);
