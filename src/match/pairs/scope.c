/* What names mean among the changed files. Nothing else is read, so an answer may be "unknown". */
#include "match/pairs/scope.h"

#include <string.h>

enum {
    MOST_ANCESTRY = 12
};

static bool ends_with_name(const char *qualified, const char *name, size_t length)
{
    const size_t whole = strlen(qualified);
    return whole >= length && memcmp(qualified + whole - length, name, length) == 0 &&
           (whole == length || qualified[whole - length - 1] == '.');
}

/* Higher for the class that Java would choose first; negative for one that it cannot mean. */
static int nearness(const Class *from, const Class *class)
{
    const SourceFile *file = from->type->file;
    if (class->type->file == file)
        return 4;
    bool by_wildcard = false;
    FOR_EACH (import, file->imports) {
        if (name_equal(import->last, class->type->name))
            return name_equal(import->path, class->type->qualified) ? 3 : -1;
        by_wildcard |= !import->last.text && name_equal(import->path, class->type->file->package);
    }
    return name_equal(file->package, class->type->file->package) ? 2 : by_wildcard;
}

Class *class_named(const Comparison *comparison, const Class *from, const char *type_text)
{
    const size_t length = strcspn(type_text, "<[");
    size_t simple = length;
    while (simple > 0 && type_text[simple - 1] != '.')
        simple--;
    Class *best = NULL;
    int best_nearness = -1;
    const PointerList named =
        table_all(&comparison->classes_by_name[from->side], hash_bytes(type_text + simple, length - simple));
    FOR_EACH (each, named) {
        Class *class = *each;
        if (simple && !ends_with_name(class->type->qualified.text, type_text, length))
            continue;
        const int near = simple ? 4 : nearness(from, class);
        if (near > best_nearness) {
            best = class;
            best_nearness = near;
        }
    }
    return best;
}

ClassList class_supertypes(const Comparison *comparison, const Class *self)
{
    if (self->supertypes_known)
        return self->supertypes;
    Class *cache = comparison->classes[self->side].items[self->id];
    const Node *header = member_syntax(&self->type->header)->node;
    pthread_mutex_lock(&self->store->lock);
    FOR_EACH_CHILD (child, header) {
        Class *supertype = child->role == ROLE_SUPERTYPE && !cache->supertypes_known
                               ? class_named(comparison, self, child->name.text)
                               : NULL;
        if (supertype && supertype != self)
            LIST_PUSH(&self->store->arena, &cache->supertypes, supertype);
    }
    cache->supertypes_known = true;
    pthread_mutex_unlock(&self->store->lock);
    return self->supertypes;
}

/* Nearest first. Code that does not compile may inherit in a circle, so the list is bounded. */
static uint32_t list_ancestors(const Class *out[MOST_ANCESTRY + 1], const Comparison *comparison,
                               const Class *self)
{
    uint32_t count = 1;
    out[0] = self;
    for (uint32_t i = 0; i < count; i++) {
        const ClassList supertypes = class_supertypes(comparison, out[i]);
        FOR_EACH (supertype, supertypes)
            if (count <= MOST_ANCESTRY)
                out[count++] = *supertype;
    }
    return count;
}

bool class_inherits(const Comparison *comparison, const Class *self, const Class *ancestor)
{
    const Class *ancestors[MOST_ANCESTRY + 1];
    for (uint32_t i = self && ancestor && self != ancestor ? list_ancestors(ancestors, comparison, self) : 0;
         i > 1; i--)
        if (ancestors[i - 1] == ancestor)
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

static Unit *field_in(PointerList named, const Class *class)
{
    FOR_EACH (each, named) {
        Unit *unit = *each;
        if (unit->owner == class && unit_is_field(unit))
            return unit;
    }
    return NULL;
}

Unit *class_field(const Comparison *comparison, const Class *self, Name name)
{
    const PointerList named = table_all(&comparison->units_by_name[self->side], name.hash);
    for (const Class *class = self; class && named.count; class = class->outer) {
        Unit *field = field_in(named, class);
        const Class *ancestors[MOST_ANCESTRY + 1];
        const uint32_t count = field ? 0 : list_ancestors(ancestors, comparison, class);
        for (uint32_t i = 1; i < count && !field; i++)
            field = field_in(named, ancestors[i]);
        if (field)
            return field;
    }
    return NULL;
}

Binding term_binding(const Comparison *comparison, Unit *unit, const Term *term)
{
    if (term_variable(term))
        return (Binding){term_variable(term), unit};
    Unit *field = term->kind == NODE_NAME ? class_field(comparison, unit->owner, term->node->name) : NULL;
    return field && unit_syntax(field)->field ? (Binding){unit_syntax(field)->field, field} : (Binding){0};
}
