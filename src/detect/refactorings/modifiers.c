/* Access, other modifiers and annotations, which change in the same ways on every kind of declaration. */
#include "detect/refactorings/families.h"

#include "model/language.h"

#include <string.h>

typedef enum Element {
    CLASS,
    METHOD,
    ATTRIBUTE,
    PARAMETER,
    VARIABLE
} Element;

typedef struct ElementTypes {
    const char *noun;              /* in the roles of locations */
    unsigned tracked;              /* Modifier bits */
    RefactoringType modifier[2];   /* where only that side has it */
    RefactoringType annotation[2]; /* likewise */
    RefactoringType modified_annotation;
    RefactoringType access;
} ElementTypes;

static const ElementTypes elements[] = {
    [CLASS] = {"class",
               MOD_FINAL | MOD_STATIC | MOD_ABSTRACT | MOD_SEALED | MOD_STRICTFP,
               {REMOVE_CLASS_MODIFIER, ADD_CLASS_MODIFIER},
               {REMOVE_CLASS_ANNOTATION, ADD_CLASS_ANNOTATION},
               MODIFY_CLASS_ANNOTATION,
               CHANGE_CLASS_ACCESS_MODIFIER},
    [METHOD] = {"method",
                MOD_FINAL | MOD_STATIC | MOD_ABSTRACT | MOD_SYNCHRONIZED | MOD_NATIVE | MOD_STRICTFP,
                {REMOVE_METHOD_MODIFIER, ADD_METHOD_MODIFIER},
                {REMOVE_METHOD_ANNOTATION, ADD_METHOD_ANNOTATION},
                MODIFY_METHOD_ANNOTATION,
                CHANGE_METHOD_ACCESS_MODIFIER},
    [ATTRIBUTE] = {"attribute",
                   MOD_FINAL | MOD_STATIC | MOD_TRANSIENT | MOD_VOLATILE,
                   {REMOVE_ATTRIBUTE_MODIFIER, ADD_ATTRIBUTE_MODIFIER},
                   {REMOVE_ATTRIBUTE_ANNOTATION, ADD_ATTRIBUTE_ANNOTATION},
                   MODIFY_ATTRIBUTE_ANNOTATION,
                   CHANGE_ATTRIBUTE_ACCESS_MODIFIER},
    [PARAMETER] = {"variable",
                   MOD_FINAL,
                   {REMOVE_PARAMETER_MODIFIER, ADD_PARAMETER_MODIFIER},
                   {REMOVE_PARAMETER_ANNOTATION, ADD_PARAMETER_ANNOTATION},
                   MODIFY_PARAMETER_ANNOTATION,
                   0},
    [VARIABLE] = {"variable",
                  MOD_FINAL,
                  {REMOVE_VARIABLE_MODIFIER, ADD_VARIABLE_MODIFIER},
                  {REMOVE_VARIABLE_ANNOTATION, ADD_VARIABLE_ANNOTATION},
                  MODIFY_VARIABLE_ANNOTATION,
                  0},
};

/* One side of a declaration. A class has no unit, and only a local or a parameter has a variable. */
typedef struct Declared {
    const Class *class;
    Unit *unit;
    const Variable *variable;
    const Member *member;
    const char *access; /* NULL for a variable */
    unsigned modifiers;
    NodeList annotations;
} Declared;

typedef struct DeclaredPair {
    Detector *detector;
    Element element;
    Declared of[2];
} DeclaredPair;

/* A local that became a parameter, or the reverse, is called what it is on the side that has the change. */
static Element element_on(const DeclaredPair *self, Side side)
{
    const Variable *variable = self->of[side].variable;
    return variable && variable->kind == VARIABLE_PARAMETER ? PARAMETER : self->element;
}

static const char *place(const DeclaredPair *self, Side side)
{
    Arena *arena = self->detector->arena;
    const Declared *declared = &self->of[side];
    if (self->element == CLASS)
        return arena_format(arena, "in class %s", declared->class->type->qualified.text);
    if (!declared->variable)
        return self->element == ATTRIBUTE ? attribute_place_text(self->detector, declared->unit)
                                          : place_text(self->detector, declared->unit);
    return arena_format(
        arena, "in %s %s %s", element_on(self, side) == PARAMETER ? "parameter" : "variable",
        shared_variable_text(self->detector, (Binding){declared->variable, declared->unit}),
        place_text(self->detector, unit_holding(arena, declared->unit, declared->variable->node)));
}

/* `change` and `what` make a role such as "method declaration with added annotation". */
static void locate(const DeclaredPair *self, Finding *finding, const char *change, const char *what)
{
    Detector *detector = self->detector;
    const char *noun = elements[self->element].noun;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Declared *declared = &self->of[side];
        const char *role = side == BEFORE ? ROLE_TEXT(detector, "original", noun, "declaration")
                                          : ROLE_TEXT(detector, noun, "declaration with", change, what);
        if (self->element == CLASS) {
            subject_class(finding, declared->class);
            locate_class(detector, finding, declared->class, role);
        } else if (!declared->variable) {
            subject_unit(detector, finding, declared->unit);
            locate_unit(detector, finding, declared->unit, role);
        } else {
            const Binding binding = {declared->variable, declared->unit};
            subject_variable(detector, finding, binding);
            locate_variable(detector, finding, binding, role);
            locate_unit(
                detector, finding, unit_holding(detector->arena, declared->unit, declared->variable->node),
                side == BEFORE ? "original method declaration"
                               : ROLE_TEXT(detector, "method declaration with", change, "variable", what));
        }
    }
}

static const char *change_on(Side side)
{
    return side == AFTER ? "added" : "removed";
}

static bool is_translated(const DeclaredPair *self)
{
    return member_language(self->of[BEFORE].member) != member_language(self->of[AFTER].member);
}

/* What a record is, and its components are, without saying so. */
static unsigned implied_by_record(const Declared *self)
{
    if (self->variable || self->member->owner->kind != TYPE_RECORD)
        return 0;
    if (self->class)
        return MOD_FINAL | (self->class->outer ? MOD_STATIC : 0);
    return self->unit->kind == MEMBER_FIELD && !self->unit->host && !(self->modifiers & MOD_STATIC)
               ? MOD_FINAL
               : 0;
}

static void compare_modifiers(const DeclaredPair *self)
{
    const ElementTypes *types = &elements[self->element];
    const Declared *of = self->of;
    /* A dynamic language has access by name and modifiers by annotation, which other findings report. */
    if (member_language(of[AFTER].member)->is_dynamic)
        return;
    if (of[BEFORE].access && strcmp(of[BEFORE].access, of[AFTER].access) != 0)
        locate(self,
               finding_add(self->detector, types->access, "%s to %s %s", of[BEFORE].access, of[AFTER].access,
                           place(self, AFTER)),
               "changed", "access modifier");
    /* A language may have another word for a field that is final, as `val` is. */
    const unsigned unspoken = self->element == ATTRIBUTE && is_translated(self) ? MOD_FINAL : 0;
    const unsigned implied = implied_by_record(&of[BEFORE]) ^ implied_by_record(&of[AFTER]);
    const unsigned changed =
        (of[BEFORE].modifiers ^ of[AFTER].modifiers) & types->tracked & ~unspoken & ~implied;
    for (unsigned bit = 1; bit <= changed; bit <<= 1) {
        const Side side = of[AFTER].modifiers & bit ? AFTER : BEFORE;
        if (changed & bit)
            locate(self,
                   finding_add(self->detector, elements[element_on(self, side)].modifier[side], "%s %s",
                               member_language(of[side].member)->modifier_keyword(bit), place(self, side)),
                   change_on(side), "modifier");
    }
}

static const char *annotation_text(const DeclaredPair *self, Side side, const Node *annotation)
{
    return node_text(self->detector->arena, self->of[side].member, annotation);
}

/* The order of an annotation's named values means nothing. Nor does their punctuation in another language. */
static uint64_t annotation_hash(const DeclaredPair *self, Side side, const Node *annotation)
{
    /* Python's `@total.setter` takes its first part from the property. */
    const Member *member = self->of[side].member;
    const char *dot = strchr(annotation->name.text, '.');
    if (dot && member_syntax(member)->traits & TRAIT_PROPERTY &&
        hash_bytes(annotation->name.text, (size_t)(dot - annotation->name.text)) == member->name.hash)
        return name_of(dot).hash;
    uint64_t values = 0;
    FOR_EACH_CHILD (value, annotation) {
        if (!is_translated(self))
            values += value->hash;
        else
            for (const Token *token = value->tokens; token < value->tokens + value->token_count; token++)
                values += token->kind == TOKEN_SYMBOL ? 0 : token->hash;
    }
    return hash_combine(annotation->name.hash, values);
}

static NodeList annotations_only_on(const DeclaredPair *self, Side side)
{
    NodeList lone = {0};
    FOR_EACH (annotation, self->of[side].annotations) {
        bool shared = annotation_has_moved(self->detector, self->of[side].member, *annotation);
        FOR_EACH (other, self->of[other_side(side)].annotations)
            shared |=
                annotation_hash(self, side, *annotation) == annotation_hash(self, other_side(side), *other);
        if (!shared)
            LIST_PUSH(self->detector->arena, &lone, *annotation);
    }
    return lone;
}

static void add_modified(const DeclaredPair *self, const Node *before, const Node *after)
{
    Finding *finding = finding_add(self->detector, elements[element_on(self, AFTER)].modified_annotation,
                                   "%s to %s %s", annotation_text(self, BEFORE, before),
                                   annotation_text(self, AFTER, after), place(self, AFTER));
    locate_node(self->detector, finding, BEFORE, self->of[BEFORE].member, before, "original annotation");
    locate_node(self->detector, finding, AFTER, self->of[AFTER].member, after, "modified annotation");
    locate(self, finding, "modified", "annotation");
}

static void compare_annotations(const DeclaredPair *self)
{
    const NodeList lone[2] = {annotations_only_on(self, BEFORE), annotations_only_on(self, AFTER)};
    FOR_EACH (before, lone[BEFORE]) {
        FOR_EACH (after, lone[AFTER]) {
            if (*before && *after && name_equal((*before)->name, (*after)->name)) {
                add_modified(self, *before, *after);
                *before = *after = NULL;
            }
        }
    }
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (annotation, lone[side]) {
            if (!*annotation)
                continue;
            Finding *finding =
                finding_add(self->detector, elements[element_on(self, side)].annotation[side], "%s %s",
                            annotation_text(self, side, *annotation), place(self, side));
            locate_node(self->detector, finding, side, self->of[side].member, *annotation,
                        side == AFTER ? "added annotation" : "removed annotation");
            locate(self, finding, change_on(side), "annotation");
        }
    }
}

static void compare(Detector *detector, Element element, Declared before, Declared after)
{
    if (header_is_broken(member_syntax(before.member)) || header_is_broken(member_syntax(after.member)))
        return;
    const DeclaredPair self = {detector, element, {before, after}};
    compare_modifiers(&self);
    compare_annotations(&self);
}

static Declared declared_class(const Class *class)
{
    const Declaration *header = member_syntax(&class->type->header);
    return (Declared){
        class, NULL, NULL, &class->type->header, class_access(class), header->modifiers, header->annotations};
}

static Declared declared_unit(Unit *unit)
{
    const Declaration *syntax = unit_syntax(unit);
    return (Declared){
        NULL, unit, NULL, unit->member, unit_access(unit), syntax->modifiers, syntax->annotations};
}

static Declared declared_variable(Binding binding)
{
    return (Declared){NULL,
                      binding.unit,
                      binding.variable,
                      binding.unit->member,
                      NULL,
                      binding.variable->modifiers,
                      binding.variable->annotations};
}

static Declared declared_nested_field(Arena *arena, Binding binding)
{
    return declared_unit(nested_field(arena, binding.unit, binding.variable));
}

static void compare_variables(Detector *self, const VariablePair *pair)
{
    const Variable *before = pair->binding[BEFORE].variable;
    const Variable *after = pair->binding[AFTER].variable;
    if (before->declares_field && after->declares_field)
        return;
    if (before->kind == VARIABLE_FIELD && after->kind == VARIABLE_FIELD)
        compare(self, ATTRIBUTE, declared_nested_field(self->arena, pair->binding[BEFORE]),
                declared_nested_field(self->arena, pair->binding[AFTER]));
    else if (before->kind != VARIABLE_FIELD && after->kind != VARIABLE_FIELD &&
             !before->type.text == !after->type.text &&
             (before->modifiers != after->modifiers || before->annotations.count || after->annotations.count))
        compare(self, VARIABLE, declared_variable(pair->binding[BEFORE]),
                declared_variable(pair->binding[AFTER]));
}

static void compare_members(Detector *self, const UnitPair *pair)
{
    Unit *const *unit = pair->code.unit;
    if (unit[BEFORE]->kind != MEMBER_INITIALIZER && !pair->grouped)
        compare(self, unit_is_field(unit[BEFORE]) ? ATTRIBUTE : METHOD, declared_unit(unit[BEFORE]),
                declared_unit(unit[AFTER]));
}

static void compare_classes(Detector *self, const Class *class)
{
    if (class->type->header.hash != class->partner->type->header.hash)
        compare(self, CLASS, declared_class(class), declared_class(class->partner));
    /* The same bytes imply other modifiers in another kind of class. */
    if (class->type->kind != class->partner->type->kind)
        FOR_EACH (unit, class->units)
            FOR_EACH (pair, (*unit)->pairs)
                if ((*pair)->unchanged && !(*pair)->moved)
                    compare_members(self, *pair);
}

void detect_modifiers(Detector *self)
{
    FOR_EACH (class, self->comparison->classes[BEFORE])
        if ((*class)->partner)
            compare_classes(self, *class);
    FOR_EACH (pair, self->comparison->changed_pairs)
        compare_members(self, *pair);
    FOR_EACH (code, self->comparison->code)
        FOR_EACH (pair, (*code)->variables)
            compare_variables(self, pair);
}
