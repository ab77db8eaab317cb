#include "match/pairs/scope.h"

#include <glib.h>
#include <string.h>

Class *class_of_type(const Comparison *comparison, Side side, const Type *type)
{
    const PointerList named =
        type ? table_all(&comparison->classes_by_name[side], type->name.hash) : (PointerList){0};
    FOR_EACH (each, named)
        if (((const Class *)*each)->type == type)
            return *each;
    return NULL;
}

PointerList classes_spelled(const Comparison *comparison, Side side, const char *type_text)
{
    const size_t length = strcspn(type_text, "<[");
    size_t simple = length;
    while (simple > 0 && type_text[simple - 1] != '.')
        simple--;
    return table_all(&comparison->classes_by_name[side], hash_bytes(type_text + simple, length - simple));
}

Class *class_named(const Comparison *comparison, const Class *from, const char *type_text)
{
    /* Most names are no changed class's, and asking about them would read files in vain. */
    if (!classes_spelled(comparison, from->side, type_text).count)
        return NULL;
    g_autofree char *name = g_strndup(type_text, strcspn(type_text, "<["));
    const Meaning meaning =
        resolve_name(comparison->resolver[from->side], (Scope){&from->type->header, NULL}, name);
    return class_of_type(comparison, from->side, meaning.type);
}

Class *class_of_value(const Comparison *comparison, const Unit *unit, const Node *expression)
{
    const Resolved *resolved =
        resolve_node(comparison->resolver[unit->side], (Scope){unit->member, expression});
    return class_of_type(comparison, unit->side, resolved->value.element.type);
}

static const Supertypes *supertypes_of(const Comparison *comparison, const Class *self)
{
    if (!self->supertypes)
        comparison->classes[self->side].items[self->id]->supertypes =
            type_supertypes(comparison->resolver[self->side], self->type);
    return self->supertypes;
}

ClassList class_supertypes(Arena *arena, const Comparison *comparison, const Class *self)
{
    const Supertypes *supertypes = supertypes_of(comparison, self);
    ClassList classes = {0};
    for (uint32_t i = 0; i < supertypes->direct; i++) {
        Class *class = class_of_type(comparison, self->side, supertypes->all.items[i].type);
        if (class)
            LIST_PUSH(arena, &classes, class);
    }
    return classes;
}

bool class_inherits(const Comparison *comparison, const Class *self, const Class *ancestor)
{
    if (!self || !ancestor || self == ancestor)
        return false;
    const MeaningList supertypes = supertypes_of(comparison, self)->all;
    FOR_EACH (supertype, supertypes)
        if (supertype->type == ancestor->type)
            return true;
    return false;
}

Kinship move_kinship(const Comparison *comparison, const Class *from, const Class *to)
{
    /* The old hierarchy decides only where one of the two is gone or new, and no longer shows it. */
    if (class_inherits(comparison, from->partner, to) ||
        (!from->partner && class_inherits(comparison, from, to->partner)))
        return KIN_UP;
    if (class_inherits(comparison, to, from->partner) || class_inherits(comparison, to->partner, from))
        return KIN_DOWN;
    return KIN_NONE;
}

uint32_t class_member_count(const Class *self)
{
    uint32_t count = 0;
    FOR_EACH (unit, self->units)
        count += (*unit)->kind != MEMBER_CONSTRUCTOR;
    return count;
}

bool class_is_companion(const Class *self)
{
    return self->outer && self->type->kind == TYPE_OBJECT &&
           member_syntax(&self->type->header)->traits & TRAIT_COMPANION;
}

bool class_encloses(const Class *self, const Class *inner)
{
    while (inner && inner->outer != self)
        inner = inner->outer;
    return self && inner;
}

bool member_mentions(const Member *member, Name identifier)
{
    if (!member_may_mention(member, identifier))
        return false;
    const Node *root = member_syntax(member)->node;
    for (uint32_t i = 0; i < root->token_count; i++)
        if (root->tokens[i].hash == identifier.hash)
            return true;
    return false;
}

bool class_mentions(const Class *self, Name identifier)
{
    FOR_EACH (import, self->type->file->imports) {
        const char *found = strstr(import->path.text, identifier.text);
        const char *end = found ? found + strlen(identifier.text) : NULL;
        if (found && found > import->path.text && found[-1] == '.' && (*end == '.' || !*end))
            return true;
    }
    FOR_EACH (member, self->type->members)
        if (member_mentions(member, identifier))
            return true;
    return member_mentions(&self->type->header, identifier);
}

Unit *class_field(const Comparison *comparison, const Class *self, Name name)
{
    const PointerList named = table_all(&comparison->units_by_name[self->side], name.hash);
    const Member *field = NULL;
    FOR_EACH (each, named) {
        Unit *unit = *each;
        if (!unit_is_field(unit))
            continue;
        field = field ? field : resolve_field(comparison->resolver[self->side], self->type, name);
        if (!field || unit->member == field)
            return field ? unit : NULL;
    }
    return NULL;
}

/* The first whose type is the class; else NULL. */
static const Variable *parameter_of_class(const Comparison *comparison, Unit *method, const Class *class)
{
    FOR_EACH (parameter, unit_syntax(method)->parameters)
        if (class && (*parameter)->type.text && !strchr((*parameter)->type.text, '[') &&
            class_named(comparison, method->owner, (*parameter)->type.text) == class)
            return *parameter;
    return NULL;
}

const Variable *parameter_for_this(const Comparison *comparison, Unit *method, Unit *other)
{
    if (method->owner->partner == other->owner || other->kind != MEMBER_METHOD || other->host ||
        member_is_static(other->member) || parameter_of_class(comparison, other, other->owner))
        return NULL;
    return parameter_of_class(comparison, method, other->owner->partner);
}

/* How many folders their paths start with that are the same. */
static uint32_t shared_folders(const Class *a, const Class *b)
{
    uint32_t count = 0;
    for (const char *x = a->type->file->path, *y = b->type->file->path; *x && *x == *y; x++, y++)
        count += *x == '/';
    return count;
}

static const Class *nearer_twin(const Comparison *comparison, const Class *from, const Class *to)
{
    enum {
        MOST_TWINS = 16
    };
    const PointerList twins = table_all(&comparison->classes_by_name[to->side], to->type->name.hash);
    for (uint32_t i = 0; twins.count <= MOST_TWINS && i < twins.count; i++) {
        const Class *twin = twins.items[i];
        if (twin != to &&
            (to->outer ? name_equal(twin->type->qualified, to->type->qualified) : !twin->outer) &&
            shared_folders(from, twin) > shared_folders(from, to))
            return twin;
    }
    return NULL;
}

bool have_nearer_twins(const Comparison *comparison, const Class *a, const Class *b)
{
    if (name_equal(a->type->name, b->type->name))
        return name_equal(a->type->qualified, b->type->qualified) && a->partner && b->partner &&
               a->partner != b && a != b;
    const Class *twin = nearer_twin(comparison, a, b);
    return twin && (name_equal(twin->type->qualified, b->type->qualified) || nearer_twin(comparison, b, a));
}

Binding term_binding(const Comparison *comparison, Unit *unit, const Term *term)
{
    if (term_variable(term))
        return (Binding){term_variable(term), unit};
    Unit *field = term->kind == NODE_NAME ? class_field(comparison, unit->owner, term->node->name) : NULL;
    return field && unit_syntax(field)->field ? (Binding){unit_syntax(field)->field, field} : (Binding){0};
}
