/* Guesses from their glyphs how code divides into pieces: statements, cases, expressions and parameters.
 * A piece's frame is what is left of it when the pieces within it are taken out: `if (1) {} else ;`. */
#pragma once

#include "lang/java/scan/glyphs.h"

typedef enum PieceKind {
    PIECE_MEMBER,
    PIECE_STATEMENT,
    PIECE_DELEGATION, /* `this(...);` or `super(...);` */
    PIECE_CASE,
    PIECE_EXPRESSION,
    PIECE_ELEMENT, /* of an array's initializer */
    PIECE_PARAMETER,
} PieceKind;

typedef struct CodePiece {
    PieceKind kind;
    uint32_t first, end; /* token indexes */
} CodePiece;

typedef struct PieceSource {
    const uint8_t *glyphs;
    const uint32_t *partner; /* for a bracket, the index of the other of its pair; else its own */
} PieceSource;

/* The caller gives room for one more than the piece has tokens. */
typedef struct PieceFrame {
    uint8_t *glyphs;
    uint32_t *starts; /* for each glyph, the first token that it stands for; then the piece's end */
    uint32_t count;
    /* Pairs of brackets that were emptied, and literals and semicolons that stand for several tokens. */
    uint32_t holes;
} PieceFrame;

/* False if the brackets do not balance. */
bool piece_source_init(PieceSource *self, Arena *arena, const Tokens *tokens);
/* The first piece of a run of them, without the comma after an item. Where its end is in doubt, it has the
 * next ones too. */
CodePiece first_piece(const PieceSource *source, CodePiece run);
/* Unless `divides`, nothing is taken out. */
void frame_piece(PieceFrame *out, const PieceSource *source, CodePiece piece, bool divides);
