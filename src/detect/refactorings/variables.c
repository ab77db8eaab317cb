/* Locals and parameters that were renamed, retyped, extracted, inlined, or made another kind of variable. */
#include "detect/refactorings/families.h"

typedef enum Storage {
    LOCAL,
    PARAMETER,
    FIELD,
    STORAGE_COUNT
} Storage;

static Storage storage_of(const Variable *variable)
{
    if (variable->kind == VARIABLE_FIELD)
        return FIELD;
    return variable->kind == VARIABLE_PARAMETER ? PARAMETER : LOCAL;
}

/* The method that a variable's change is said to be in, on the new side. */
static Unit *holder_of(Detector *self, const CodePair *code, const VariablePair *pair)
{
    const Binding after = pair->binding[AFTER];
    if (after.unit == code->unit[AFTER])
        return unit_holding(self->arena, after.unit, after.variable->node);
    return pair->uses.count
               ? unit_holding(self->arena, code->unit[AFTER], pair->uses.items[0]->statement[AFTER]->node)
               : code->unit[AFTER];
}

typedef struct Roles {
    const char *declaration;
    const char *use;
} Roles;

static void add_change(Detector *self, const CodePair *code, const VariablePair *pair, RefactoringType type,
                       Roles roles)
{
    Arena *arena = self->arena;
    const Binding after = pair->binding[AFTER];
    const bool fields =
        storage_of(pair->binding[BEFORE].variable) == FIELD && storage_of(after.variable) == FIELD;
    const char *place =
        fields ? arena_format(arena, "in class %s",
                              class_body_text(arena, after.unit, after.variable->node->parent->parent))
               : place_text(self, holder_of(self, code, pair));
    const bool retyped =
        type == CHANGE_VARIABLE_TYPE || type == CHANGE_PARAMETER_TYPE || type == CHANGE_ATTRIBUTE_TYPE;
    const char *text[2];
    for (Side side = BEFORE; side <= AFTER; side++)
        text[side] = retyped || fields ? shared_variable_text(self, pair->binding[side])
                                       : short_variable_text(arena, pair->binding[side]);
    Finding *finding = finding_add(self, type, "%s to %s %s", text[BEFORE], text[AFTER], place);
    for (Side side = BEFORE; side <= AFTER; side++) {
        subject_variable(self, finding, pair->binding[side]);
        locate_variable(self, finding, pair->binding[side],
                        side == BEFORE ? "original variable declaration" : roles.declaration);
        FOR_EACH (use, pair->uses)
            locate_statement(self, finding, code->unit[side], (*use)->statement[side],
                             side == BEFORE ? "statement referencing the original variable" : roles.use);
    }
    if (retyped)
        retyping_add(self, finding, (Retyping){{pair->binding[BEFORE], after}, code});
}

static void detect_pair(Detector *self, const CodePair *code, const VariablePair *pair)
{
    static const RefactoringType by_storage[STORAGE_COUNT][STORAGE_COUNT] = {
        [LOCAL] = {RENAME_VARIABLE, PARAMETERIZE_VARIABLE, REPLACE_VARIABLE_WITH_ATTRIBUTE},
        [PARAMETER] = {LOCALIZE_PARAMETER, RENAME_PARAMETER, REPLACE_VARIABLE_WITH_ATTRIBUTE},
        [FIELD] = {REPLACE_ATTRIBUTE_WITH_VARIABLE, PARAMETERIZE_ATTRIBUTE, RENAME_ATTRIBUTE},
    };
    static const RefactoringType type_changes[STORAGE_COUNT] = {CHANGE_VARIABLE_TYPE, CHANGE_PARAMETER_TYPE,
                                                                CHANGE_ATTRIBUTE_TYPE};
    const Variable *before = pair->binding[BEFORE].variable;
    const Variable *after = pair->binding[AFTER].variable;
    if (before->declares_field && after->declares_field) /* the field's findings say it all */
        return;
    if (before->kind == VARIABLE_LAMBDA && name_is(before->name, "_")) /* it had no name, and no use */
        return;
    const bool in_lambda = before->kind == VARIABLE_LAMBDA || after->kind == VARIABLE_LAMBDA;
    /* A parameter that becomes a lambda's is not localized, nor is the reverse parameterized. */
    const bool same_role = in_lambda && before->kind != VARIABLE_FIELD && after->kind != VARIABLE_FIELD;
    /* RefactoringMiner calls those of a lambda variables in Java, but parameters in Python. */
    const bool as_parameters = before->kind == VARIABLE_LAMBDA && after->kind == VARIABLE_LAMBDA &&
                               member_language(code->unit[AFTER]->member)->is_dynamic;
    const Storage from = as_parameters ? PARAMETER : same_role ? LOCAL : storage_of(before);
    const Storage to = as_parameters || same_role ? from : storage_of(after);
    if (from != to || !name_equal(before->name, after->name))
        add_change(self, code, pair, by_storage[from][to],
                   (Roles){"renamed variable declaration", "statement referencing the renamed variable"});
    if (before->type.text && after->type.text && !name_equal(before->type, after->type) &&
        (from == FIELD) == (to == FIELD))
        add_change(self, code, pair, type_changes[from == to ? to : LOCAL],
                   (Roles){"changed-type variable declaration",
                           "statement referencing the variable with changed type"});
}

static void detect_value(Detector *self, const NamedValue *value)
{
    Arena *arena = self->arena;
    const Side side = value->side;
    const Binding binding = value->binding;
    const bool field = binding.variable->kind == VARIABLE_FIELD;
    const char *verb = side == AFTER ? "extracted" : "inlined";
    const char *noun = field ? "attribute" : "variable";
    Finding *finding =
        field ? finding_add(self, side == AFTER ? EXTRACT_ATTRIBUTE : INLINE_ATTRIBUTE, "%s in class %s",
                            unit_text(arena, binding.unit), unit_class_text(arena, binding.unit))
              : finding_add(self, side == AFTER ? EXTRACT_VARIABLE : INLINE_VARIABLE, "%s %s",
                            short_variable_text(arena, binding),
                            place_text(self, unit_holding(arena, binding.unit, binding.variable->node)));
    subject_unit(self, finding, value->unit[other_side(side)]);
    subject_variable(self, finding, binding);
    locate_variable(self, finding, binding, ROLE_TEXT(self, verb, noun, "declaration"));
    for (Side each = BEFORE; each <= AFTER; each++) {
        const char *role = ROLE_TEXT(
            self, each == side ? "statement with the name of the" : "statement with the initializer of the",
            verb, noun);
        FOR_EACH (use, value->uses)
            locate_statement(self, finding, value->unit[each], (*use)->statement[each], role);
    }
}

/* By Variable: the locals whose declarations went from one method to another, as moved code or with a helper.
 * Those were not extracted or inlined, though some other method may spell out their values. */
static Table list_moved_locals(Detector *self)
{
    Table moved = {0};
    FOR_EACH (move, self->comparison->moved_code) {
        FOR_EACH (pair, (*move)->pairs) {
            const Variable *const declared[2] = {statement_variable((*pair)->statement[BEFORE]),
                                                 statement_variable((*pair)->statement[AFTER])};
            for (Side side = BEFORE; side <= AFTER && declared[BEFORE] && declared[AFTER]; side++)
                table_add(&moved, self->arena, pointer_key(declared[side]), declared[side]);
        }
    }
    FOR_EACH (each, self->comparison->relocations) {
        const Side side = (*each)->side;
        FOR_EACH (pair, (*each)->code.variables)
            if (name_equal(pair->binding[BEFORE].variable->name, pair->binding[AFTER].variable->name) &&
                pair->binding[other_side(side)].variable->kind == VARIABLE_LOCAL)
                table_add(&moved, self->arena, pointer_key(pair->binding[side].variable), pair);
    }
    return moved;
}

void detect_variables(Detector *self)
{
    const Table moved = list_moved_locals(self);
    FOR_EACH (code, self->comparison->code) {
        FOR_EACH (pair, (*code)->variables)
            detect_pair(self, *code, pair);
        FOR_EACH (value, (*code)->values)
            if (!table_first(&moved, pointer_key(value->binding.variable)))
                detect_value(self, value);
    }
}
