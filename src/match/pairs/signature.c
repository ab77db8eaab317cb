#include "match/pairs/signature.h"

#include "base/memo.h"
#include "match/trees/words.h"

#include <glib.h>
#include <string.h>

uint64_t signature_hash(Unit *unit)
{
    uint64_t hash = hash_combine(unit->kind, unit->kind == MEMBER_CONSTRUCTOR ? 0 : unit->name.hash);
    if (!unit_is_callable(unit))
        return hash;
    FOR_EACH (parameter, unit_syntax(unit)->parameters)
        hash = hash_combine(hash, (*parameter)->type.hash);
    return hash + unit_syntax(unit)->receiver.hash;
}

static size_t identifier_length(const char *text)
{
    return strcspn(text, "<>[],.? |&");
}

bool types_agree(const Comparison *comparison, Name before, Name after)
{
    if (name_equal(before, after))
        return true;
    if (comparison->evidence.renames.used == 0)
        return false;
    const char *old = before.text;
    const char *new = after.text;
    while (old && new &&*old &&*new) {
        const size_t old_length = MAX(1, identifier_length(old));
        const size_t new_length = MAX(1, identifier_length(new));
        const bool same = old_length == new_length && memcmp(old, new, old_length) == 0;
        if (!same && !was_renamed(comparison, hash_bytes(old, old_length), hash_bytes(new, new_length)))
            return false;
        old += old_length;
        new += new_length;
    }
    return old && new && !*old && !*new;
}

bool parameter_types_agree(const Comparison *comparison, const Declaration *before, const Declaration *after)
{
    bool agree = before->parameters.count == after->parameters.count;
    for (uint32_t i = 0; agree && i < after->parameters.count; i++)
        agree = types_agree(comparison, before->parameters.items[i]->type, after->parameters.items[i]->type);
    return agree;
}

static bool has_telling_type(const Variable *variable)
{
    return variable && variable->type_node && !variable->is_inferred && !name_is(variable->type, "Object") &&
           !name_is(variable->type, "Any");
}

bool are_strangers(const Comparison *comparison, const Variable *before, const Variable *after)
{
    return has_telling_type(before) && has_telling_type(after) &&
           !spelling_likeness(before->name, after->name) && !name_likeness(before->type, after->type) &&
           !name_likeness(before->name, after->type) && !name_likeness(before->type, after->name) &&
           !types_agree(comparison, before->type, after->type);
}

/* With the words of its name and type, which most pairs have none of in common. */
typedef struct WordedParameter {
    Name name, type;
    uint64_t name_words, type_words;
} WordedParameter;

static WordedParameter worded(const Variable *parameter)
{
    return (WordedParameter){parameter->name, parameter->type, words_of(parameter->name),
                             words_of(parameter->type)};
}

/* It may give 0 in place of a likeness that would not pass `to_beat`. Types cost far more than names. */
static int parameter_likeness(const Comparison *comparison, const WordedParameter *before,
                              const WordedParameter *after, int to_beat)
{
    int name = name_equal(before->name, after->name) ? 100 : 0;
    if (!name && before->name_words & after->name_words)
        name = name_likeness(before->name, after->name) * 7 / 10;
    if ((100 + name) / 2 <= to_beat)
        return 0;
    int type = types_agree(comparison, before->type, after->type) ? 100 : 0;
    if (!type && (70 + name) / 2 > to_beat && before->type_words & after->type_words)
        type = name_likeness(before->type, after->type) * 7 / 10;
    return (type + name) / 2;
}

static int pair_parameters(const Comparison *comparison, const Declaration *before, const Declaration *after)
{
    const uint32_t total = before->parameters.count + after->parameters.count;
    enum {
        MOST_COMPARED = 64
    };
    WordedParameter new[MOST_COMPARED];
    const uint32_t count = MIN(after->parameters.count, MOST_COMPARED);
    for (uint32_t i = 0; i < count; i++)
        new[i] = worded(after->parameters.items[i]);
    uint64_t taken = 0;
    int sum = 0;
    FOR_EACH (parameter, before->parameters) {
        const WordedParameter old = worded(*parameter);
        int best = 0;
        uint32_t best_index = 0;
        for (uint32_t i = 0; i < count && best < 100; i++) {
            const int likeness = taken >> i & 1 ? 0 : parameter_likeness(comparison, &old, &new[i], best);
            best_index = likeness > best ? i : best_index;
            best = MAX(best, likeness);
        }
        taken |= (uint64_t)(best >= 50) << best_index;
        sum += best;
    }
    return MIN(100, 2 * sum / (int)total);
}

static uint64_t add_parameters(uint64_t key, const Declaration *syntax)
{
    FOR_EACH (parameter, syntax->parameters)
        key = hash_combine(key, (*parameter)->name.hash + 3 * (*parameter)->type.hash);
    return hash_combine(key, syntax->parameters.count);
}

/* Overloads and overrides have the same lists, and each round meets them again. */
int parameters_likeness(const Comparison *comparison, const Declaration *before, const Declaration *after)
{
    static MemoSlot known[1 << 12];
    if (!before->parameters.count || !after->parameters.count)
        return before->parameters.count == after->parameters.count ? 100 : 0;
    const uint64_t key = add_parameters(add_parameters(comparison->evidence.habits.renames, before), after);
    uint64_t likeness;
    if (!memo_recall(&likeness, MEMO_SLOT(known, key), key)) {
        likeness = (uint64_t)pair_parameters(comparison, before, after);
        memo_keep(MEMO_SLOT(known, key), key, likeness);
    }
    return (int)likeness;
}

bool is_accessor_body(const Body *body)
{
    if (body->statements.count != 1)
        return false;
    const Statement *only = &body->statements.items[0];
    const Term *value = statement_value(only);
    if (only->terms->kind == NODE_RETURN)
        return value->kind == NODE_NAME && !term_variable(value);
    return only->terms->kind == NODE_ASSIGN && only->terms->size == 3 && term_variable(value) &&
           !statement_variable(only);
}

bool is_stub_body(const Body *body)
{
    if (body->statements.count != 1)
        return false;
    const Statement *only = body->statements.items;
    const NodeKind value = statement_value(only)->kind;
    return only->terms->kind != NODE_ASSIGN &&
           (value == NODE_NULL || value == NODE_BOOLEAN || value == NODE_THIS);
}

bool is_parameterization(Unit *before, Unit *after)
{
    return (unit_syntax(after)->traits & TRAIT_PARAMETERIZED_TEST) &&
           (unit_syntax(before)->traits & TRAIT_TEST) &&
           after->syntax->parameters.count > before->syntax->parameters.count;
}

bool is_fixture(Unit *unit)
{
    return unit_syntax(unit)->traits & TRAIT_FIXTURE;
}
