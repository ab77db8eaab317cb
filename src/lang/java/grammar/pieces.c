#include "lang/java/grammar/pieces.h"

#include <glib.h>

enum {
    LONGEST_TYPE = 256 /* in tokens, so that a long list of comparisons takes linear time */
};

/* Brackets come at random, so this has no branch on them. */
bool piece_source_init(PieceSource *self, Arena *arena, const Tokens *tokens)
{
    static const int steps[GLYPH_COUNT] = {
        ['('] = 1, ['['] = 1, ['{'] = 1, [')'] = -1, [']'] = -1, ['}'] = -1};
    uint32_t *partner = arena_reserve(arena, (tokens->count + 1) * sizeof(uint32_t));
    uint32_t *open = arena_reserve(arena, (tokens->count + 2) * sizeof(uint32_t));
    int64_t depth = 0;
    for (uint32_t i = 0; i <= tokens->count && depth >= 0; i++) {
        const int step = steps[tokens->glyphs[i]];
        open[depth + 1] = i;
        const uint32_t other = open[depth + (step >= 0)];
        depth += step;
        if (depth < 0)
            return false;
        partner[i] = other;
        partner[other] = i;
    }
    *self = (PieceSource){tokens->glyphs, partner};
    return depth == 0;
}

/* Before the first token too. */
static uint8_t glyph_before(const PieceSource *self, uint32_t index)
{
    return index ? self->glyphs[index - 1] : GLYPH_NONE;
}

/* Past the token, or past the brackets that it opens. */
static uint32_t skip(const PieceSource *self, uint32_t index)
{
    return self->partner[index] + 1;
}

static bool closes_angle(uint8_t glyph)
{
    return glyph == '>' || glyph == GLYPH_LOOSE_ANGLE;
}

static bool may_be_in_type(uint8_t glyph)
{
    return glyph == GLYPH_NAME || closes_angle(glyph) || glyph >= GLYPH_FIRST_WORD ||
           strchr("<.,?[]&", glyph);
}

/* Past a label, or the keyword that starts a statement or a clause and its parentheses; else `index`. */
static uint32_t skip_head(const PieceSource *self, uint32_t index)
{
    static const bool heads[GLYPH_COUNT] = {
        [GLYPH_IF] = true,    [GLYPH_FOR] = true,    [GLYPH_WHILE] = true,       [GLYPH_TRY] = true,
        [GLYPH_CATCH] = true, [GLYPH_SWITCH] = true, [GLYPH_SYNCHRONIZED] = true};
    const uint8_t glyph = self->glyphs[index];
    if (heads[glyph])
        return self->glyphs[index + 1] == '(' ? skip(self, index + 1) : index + 1;
    if (glyph == GLYPH_NAME && self->glyphs[index + 1] == ':')
        return index + 2;
    return index + (glyph == GLYPH_ELSE || glyph == GLYPH_DO || glyph == GLYPH_FINALLY);
}

static uint32_t statement_end(const PieceSource *self, uint32_t i, uint32_t limit)
{
    const uint8_t *glyphs = self->glyphs;
    uint32_t awaited_whiles = 0;
    while (i < limit) {
        bool is_switch = false;
        for (uint32_t next; (next = skip_head(self, i)) > i && next < limit; i = next) {
            awaited_whiles += glyphs[i] == GLYPH_DO;
            is_switch = glyphs[i] == GLYPH_SWITCH;
        }
        /* A switch may be the start of an expression. */
        if (glyphs[i] != '{' || (is_switch && !glyph_is_word(glyphs[skip(self, i)])))
            while (i < limit && glyphs[i] != ';')
                i = skip(self, i);
        i = i < limit ? skip(self, i) : limit;
        if (awaited_whiles && glyphs[i] == GLYPH_WHILE)
            awaited_whiles--;
        else if (glyphs[i] != GLYPH_ELSE && glyphs[i] != GLYPH_CATCH && glyphs[i] != GLYPH_FINALLY)
            break;
    }
    return i;
}

static bool starts_label(uint8_t glyph)
{
    return glyph == GLYPH_CASE || glyph == GLYPH_DEFAULT;
}

/* At the first label that follows a statement. */
static uint32_t case_end(const PieceSource *self, uint32_t i, uint32_t limit)
{
    while (i < limit) {
        const uint8_t glyph = self->glyphs[i];
        i = skip(self, i);
        if ((glyph == ';' || glyph == '{') && starts_label(self->glyphs[i]))
            break;
    }
    return i;
}

static bool is_loose_operator(uint8_t glyph)
{
    return glyph == GLYPH_AND || glyph == GLYPH_OR || glyph == '?' || glyph == ':';
}

static bool takes_the_rest(uint8_t glyph)
{
    return glyph_is_assignment(glyph) || glyph == GLYPH_ARROW;
}

/* The `>` of the type arguments that may start at the `<` at `index`; else `index`. */
static uint32_t type_arguments_end(const PieceSource *self, uint32_t index, uint32_t limit)
{
    limit = MIN(limit, index + LONGEST_TYPE);
    int depth = 0;
    for (uint32_t i = index; i < limit && self->partner[i] >= i && may_be_in_type(self->glyphs[i]);
         i = skip(self, i)) {
        depth += (self->glyphs[i] == '<') - closes_angle(self->glyphs[i]);
        if (!depth)
            return i;
    }
    return index;
}

/* At the first `;`, comma, or closing bracket or `:` that is not its own. An operand also ends at an operator
 * that binds no tighter than `&&`. */
static uint32_t item_end(const PieceSource *self, uint32_t i, uint32_t limit, bool is_operand)
{
    for (int choices = 0; i < limit; i = skip(self, i)) {
        const uint8_t glyph = self->glyphs[i];
        choices += (glyph == '?') - (glyph == ':');
        if (glyph == ';' || glyph == ',' || self->partner[i] < i || choices < 0 ||
            (is_operand && (is_loose_operator(glyph) || takes_the_rest(glyph))))
            break;
        if (glyph == '<')
            i = type_arguments_end(self, i, limit);
    }
    return i;
}

CodePiece first_piece(const PieceSource *source, CodePiece run)
{
    const uint8_t *glyphs = source->glyphs + run.first;
    if (run.kind == PIECE_CASE)
        return (CodePiece){run.kind, run.first, case_end(source, run.first, run.end)};
    if (run.kind != PIECE_STATEMENT)
        return (CodePiece){run.kind, run.first, item_end(source, run.first, run.end, false)};
    const bool delegates = (glyphs[0] == GLYPH_THIS || glyphs[0] == GLYPH_SUPER) && glyphs[1] == '(';
    return (CodePiece){delegates ? PIECE_DELEGATION : run.kind, run.first,
                       statement_end(source, run.first, run.end)};
}

/* The glyph before the dotted, perhaps generic, name that ends before `index`. */
static uint8_t before_name(const PieceSource *self, uint32_t index)
{
    for (int depth = 0;; index--) {
        const uint8_t glyph = glyph_before(self, index);
        depth += closes_angle(glyph) - (glyph == '<');
        const bool is_part =
            depth ? may_be_in_type(glyph) : glyph == GLYPH_NAME || glyph == '.' || glyph == '<';
        if (!index || depth < 0 || !is_part)
            return glyph;
    }
}

/* As against a block or an array's initializer. */
static bool opens_class(const PieceSource *self, uint32_t brace)
{
    uint8_t before = glyph_before(self, brace);
    if (before == ')') {
        before = before_name(self, self->partner[brace - 1]);
        return before == GLYPH_NEW || before == GLYPH_RECORD;
    }
    if (before != GLYPH_NAME)
        return before == '>' || before == GLYPH_DEFAULT;
    while (before == GLYPH_NAME || before == ',' || before == '.')
        before = glyph_before(self, --brace);
    return before != GLYPH_THROWS;
}

static bool opens_arguments_or_parameters(const PieceSource *self, uint32_t parenthesis)
{
    const uint8_t before = glyph_before(self, parenthesis);
    return before == GLYPH_NAME || before == GLYPH_THIS || before == GLYPH_SUPER ||
           (before == '>' && before_name(self, parenthesis) == GLYPH_NEW);
}

/* As against a type, a lambda's parameters, or the head of a `for`, `try` or `catch`. */
static bool opens_expression(const PieceSource *self, uint32_t bracket)
{
    const uint8_t before = glyph_before(self, bracket);
    if (self->glyphs[bracket] == '[' || before == GLYPH_IF || before == GLYPH_WHILE)
        return true;
    if (before == GLYPH_FOR || before == GLYPH_TRY || before == GLYPH_CATCH)
        return false;
    uint32_t i = bracket + 1;
    while (i < self->partner[bracket] && may_be_in_type(self->glyphs[i]))
        i++;
    return i < self->partner[bracket] && self->glyphs[i] != '@' && self->glyphs[i] != GLYPH_ELLIPSIS;
}

/* Past the last call in the chain of names and calls at `i`; else `i`. */
static uint32_t calls_end(const PieceSource *self, uint32_t i, uint32_t limit)
{
    uint32_t end = i;
    for (; i < limit && (self->glyphs[i] == GLYPH_NAME || self->glyphs[i] == GLYPH_THIS); i++) {
        if (self->glyphs[++i] == '(')
            end = i = skip(self, i);
        if (self->glyphs[i] != '.')
            break;
    }
    return end;
}

/* The end of the operand to take out of an expression at `i`; else `i`. */
static uint32_t operand_end(const PieceSource *self, CodePiece piece, uint32_t i)
{
    const uint8_t before = i == piece.first ? GLYPH_NONE : self->glyphs[i - 1];
    const bool follows_wildcard =
        before == '?' && (glyph_before(self, i - 1) == '<' || glyph_before(self, i - 1) == ',');
    if (!before || (is_loose_operator(before) && !follows_wildcard)) {
        const uint32_t end = item_end(self, i, piece.end, true);
        if (!takes_the_rest(self->glyphs[end]) && end - i < piece.end - piece.first)
            return end;
    }
    if (before == '.' || before == GLYPH_COLONS || closes_angle(before) || glyph_is_word(before))
        return i;
    const uint32_t end = calls_end(self, i, piece.end);
    return end - i < piece.end - piece.first ? end : i;
}

/* The end of the value that is assigned, returned or tested at `i`; else `i`. */
static uint32_t value_end(const PieceSource *self, CodePiece piece, uint32_t i)
{
    const uint8_t before = i == piece.first ? GLYPH_NONE : self->glyphs[i - 1];
    const bool in_for =
        before == ';' && self->glyphs[piece.first] == GLYPH_FOR && i < self->partner[piece.first + 1];
    const bool is_value = takes_the_rest(before) || before == GLYPH_RETURN || before == GLYPH_THROW || in_for;
    return is_value && self->glyphs[i] != '{' && self->glyphs[i] != GLYPH_THROW
               ? item_end(self, i, piece.end, false)
               : i;
}

/* Whether the rest of the piece, from `i` on, is the body of its loop or `else`, or the code of its case. */
static bool starts_body(const PieceSource *self, CodePiece piece, uint32_t i)
{
    if (i == piece.first)
        return false;
    const uint8_t first = self->glyphs[piece.first], before = self->glyphs[i - 1];
    if (piece.kind == PIECE_CASE)
        return before == ':' && !starts_label(self->glyphs[i]);
    return before == GLYPH_ELSE ||
           ((first == GLYPH_FOR || first == GLYPH_WHILE) && i == skip(self, piece.first + 1));
}

/* Past the annotation at `i`, whose arguments read unlike any others. */
static uint32_t annotation_end(const PieceSource *self, uint32_t i)
{
    while ((self->glyphs[i] == '@' || self->glyphs[i] == '.') && self->glyphs[i + 1] == GLYPH_NAME)
        i += 2;
    return self->glyphs[i] == '(' ? skip(self, i) : i;
}

/* Adds the glyph for the tokens from `first` up to `end`, and returns `end`. */
static uint32_t put(PieceFrame *out, uint8_t glyph, uint32_t first, uint32_t end)
{
    out->glyphs[out->count] = glyph;
    out->starts[out->count++] = first;
    out->holes += end > first + 1;
    return end;
}

void frame_piece(PieceFrame *out, const PieceSource *source, CodePiece piece, bool divides)
{
    bool has_operands = piece.kind == PIECE_EXPRESSION;
    bool in_label = false; /* where only its insides tell a pattern from a call */
    uint32_t whole_end = divides ? 0 : piece.end;
    for (uint32_t i = piece.first; i < piece.end;) {
        const uint8_t glyph = source->glyphs[i];
        in_label = glyph == GLYPH_CASE || (in_label && glyph != ':' && glyph != GLYPH_ARROW);
        if (glyph == '@' && i >= whole_end)
            whole_end = annotation_end(source, i);
        if (in_label || i < whole_end) {
            i = put(out, glyph, i, i + 1);
            continue;
        }
        if (i + 1 < piece.end && starts_body(source, piece, i)) {
            put(out, ';', i, piece.end);
            break;
        }
        uint32_t end = value_end(source, piece, i);
        end = end == i && has_operands ? operand_end(source, piece, i) : end;
        if (end > i + 1) {
            i = put(out, GLYPH_LITERAL, i, end);
            continue;
        }
        end = source->partner[i];
        const bool is_class = glyph == '{' && opens_class(source, i);
        has_operands &= !is_class;
        if (end > i + 1 &&
            (glyph == '{' ? !is_class : glyph == '(' && opens_arguments_or_parameters(source, i)))
            i = put(out, glyph, i, end);
        else if (end > i + 2 && !is_class && opens_expression(source, i))
            i = put(out, GLYPH_LITERAL, put(out, glyph, i, i + 1), end);
        else
            i = put(out, glyph, i, i + 1);
    }
    out->starts[out->count] = piece.end;
}
