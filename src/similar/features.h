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
    uint32_t length;     /* of what was written */
} MethodDigest;

typedef struct MethodTokens {
    uint32_t *trigrams; /* that each token ends */
    uint32_t *ends;     /* from the start of the member */
    uint32_t count;
    bool has_bad; /* one is a LEXEME_BAD */
} MethodTokens;

typedef struct LexedMethod {
    const Member *member; /* NULL for none */
    const MethodTokens *tokens;
} LexedMethod;

/* Also fills the empty `tokens`, and unless `out` is NULL writes the tokens themselves, without comments and
 * needless layout. None takes more items than the member has bytes. It is quicker if `earlier` is much alike.
 */
MethodDigest method_digest(char *out, MethodTokens *tokens, const Member *method, LexedMethod earlier);
/* As features_of, from those trigrams. */
FeatureSet features_of_trigrams(Arena *arena, const uint32_t *trigrams, uint32_t token_count);
